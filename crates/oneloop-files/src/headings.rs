//! The usual names of the columns in a table of edges or of trips, the likeliest first.

/// Where one begins.
pub const FROM: &[&str] = &[
    "from",
    "source",
    "u",
    "from_node_id",
    "from_node",
    "from_id",
    "fromnodeid",
    "source_id",
    "src",
    "start",
    "start_node",
    "origin",
    "tail",
    "node1",
];
/// Where one ends.
pub const TO: &[&str] = &[
    "to",
    "target",
    "v",
    "to_node_id",
    "to_node",
    "to_id",
    "tonodeid",
    "target_id",
    "dst",
    "end",
    "end_node",
    "destination",
    "head",
    "node2",
];

//! The usual names of the columns in a table of edges or of trips, the likeliest first, and the
//! names that suggest that a column matters.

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

/// A name is suspect if it has one of these anywhere, once its `_` are taken out.
const DIRECTION_PARTS: [&str; 17] = [
    "oneway",
    "twoway",
    "bothways",
    "direct",
    "bidir",
    "symmetric",
    "mutual",
    "reciprocal",
    "reverse",
    "backward",
    "traveldir",
    "trafdir",
    "trafficdir",
    "flowdir",
    "einbahn",
    "sensunique",
    "rcost",
];
/// Or if its first word is one of these. Esri's `TF_Minutes` is the time against a line's direction.
const DIRECTION_WORDS: [&str; 8] =
    ["dir", "both", "tf", "rev", "back", "return", "sens", "sentido"];
const CLOSURE_WORDS: [&str; 6] = ["closed", "closure", "blocked", "impassable", "passable", "open"];
const COST_WORDS: [&str; 5] = ["cost", "costs", "weight", "impedance", "penalty"];

/// What a column of a table of edges seems to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Governs {
    /// Which way an edge goes.
    Direction,
    /// Whether it can be used.
    Closure,
    /// What it costs.
    Cost,
}

/// What a column of this name seems to decide.
pub fn governs(name: &str) -> Option<Governs> {
    let name = name.trim().to_lowercase().replace([' ', '-'], "_");
    let (joined, first) = (name.replace('_', ""), name.split('_').next().unwrap_or_default());
    let has_word = |words: &[&str]| name.split('_').any(|word| words.contains(&word));
    // A tag such as `oneway:bicycle` refines another, and `max_weight` is a lorry's.
    if name.contains(':') || first == "max" || joined.contains("director") {
        None
    } else if DIRECTION_PARTS.iter().any(|part| joined.contains(part))
        || DIRECTION_WORDS.contains(&first)
        || name.ends_with("_ba")
    {
        Some(Governs::Direction)
    } else if has_word(&CLOSURE_WORDS) {
        Some(Governs::Closure)
    } else {
        has_word(&COST_WORDS).then_some(Governs::Cost)
    }
}

/// What a column seems to decide, whatever its name, if it holds this value.
pub fn value_governs(value: &str) -> Option<Governs> {
    const DIRECTIONS: [&str; 8] =
        ["undirected", "bidirectional", "both", "oneway", "one-way", "twoway", "two-way", "<->"];
    let is_among =
        |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value.trim()));
    if is_among(&DIRECTIONS) {
        Some(Governs::Direction)
    } else {
        is_among(&["closed", "blocked", "impassable"]).then_some(Governs::Closure)
    }
}

impl Governs {
    /// The warning for a `column` that is not used, where the costs are those of `weight`.
    pub fn warning(self, column: &str, weight: &str) -> String {
        match self {
            Self::Direction => {
                format!("`{column}` looks as if it says which way an edge goes, but it is not used")
            }
            Self::Closure => format!("`{column}` looks as if it closes edges, but it is not used"),
            Self::Cost => format!(
                "`{column}` looks like a cost, but the cost is `{weight}`; choose with --weight"
            ),
        }
    }
}

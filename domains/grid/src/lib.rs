//! Shortest paths on grid maps: A*, jump point search and flow fields.

use std::collections::BTreeMap;

use crate::vehicle::Vehicle;

/// How a graph was read. An index keeps it as JSON.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct About {
    pub weight: String,
    pub weights: Vec<String>,
    pub is_undirected: bool,
    /// The name of the profile that OpenStreetMap data was read with.
    pub profile: Option<String>,
    pub profile_checksum: Option<u32>,
    #[serde(default)]
    pub vehicle: Vehicle,
    /// Whether the traveller cannot turn round at a stop along a road.
    #[serde(default)]
    pub keeps_heading: bool,
    /// What the reader decided, and from what, by subject.
    #[serde(default)]
    pub decided: BTreeMap<String, String>,
    #[serde(default)]
    pub unused_columns: Vec<String>,
    /// Whether the points are known to lie on a plane.
    #[serde(default)]
    pub has_plane: bool,
    /// How long a unit of a projected map is, at its middle.
    #[serde(default)]
    pub metres_per_unit: Option<f64>,
}

impl About {
    /// Whether it is OpenStreetMap data, with costs in seconds.
    pub fn is_by_travel_time(&self) -> bool {
        self.profile.is_some() && self.weight == "time"
    }
}

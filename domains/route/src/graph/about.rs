use std::collections::BTreeMap;

use crate::vehicle::Vehicle;

/// How a graph was read. An index keeps it as JSON.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct About {
    pub(crate) weight: String,
    pub(crate) weights: Vec<String>,
    pub(crate) is_undirected: bool,
    /// The name of the profile that OpenStreetMap data was read with.
    pub(crate) profile: Option<String>,
    pub(crate) profile_checksum: Option<u32>,
    #[serde(default)]
    pub(crate) vehicle: Vehicle,
    /// Whether the traveller cannot turn round at a stop along a road.
    #[serde(default)]
    pub(crate) keeps_heading: bool,
    /// What the reader decided, and from what, by subject.
    #[serde(default)]
    pub(crate) decided: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) unused_columns: Vec<String>,
    /// Whether the points are known to lie on a plane.
    #[serde(default)]
    pub(crate) has_plane: bool,
    /// How long a unit of a projected map is, at its middle.
    #[serde(default)]
    pub(crate) metres_per_unit: Option<f64>,
}

impl About {
    /// Whether it is OpenStreetMap data, with costs in seconds.
    pub(crate) fn is_by_travel_time(&self) -> bool {
        self.profile.is_some() && self.weight == "time"
    }
}

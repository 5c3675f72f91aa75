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
}

impl About {
    /// Whether it is OpenStreetMap data, with costs in seconds.
    pub(crate) fn is_by_travel_time(&self) -> bool {
        self.profile.is_some() && self.weight == "time"
    }
}

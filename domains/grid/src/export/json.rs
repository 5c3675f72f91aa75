//! An answer's details as JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::answer::Details;
use crate::point::Point;

/// A cell is `[x, y]`.
impl Serialize for Point {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

impl Serialize for Details {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, cells) = (serializer.serialize_map(None)?, self.route.cells());
        if self.is_whole {
            map.serialize_entry("path", cells)?;
            map.serialize_entry(
                "turning_points",
                &self.route.turning_points().collect::<Vec<_>>(),
            )?;
        } else if !cells.is_empty() {
            map.serialize_entry("partial_path", cells)?;
        }
        if let Some(reached_goal) = &self.reached_goal {
            map.serialize_entry("reached_goal", reached_goal)?;
        }
        map.end()
    }
}

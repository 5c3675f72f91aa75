//! Map files: numbers, letters, Moving AI, pictures, ROS and Tiled.

mod doubts;
mod heading;
mod labels;
mod letters;
mod lists;
mod moving_ai;
mod netpbm;
mod numbers;
mod picture;
#[cfg(feature = "png")]
mod png;
mod reader;
#[cfg(feature = "ros")]
mod ros;
mod rows;
mod scenario;
#[cfg(feature = "tiled")]
mod tiled;
mod walls;

pub use reader::{DEFAULT_MUD_COST, MapReader};
pub use scenario::{Query, read_scenario};

use crate::map_file::MapFile;

/// The largest map, with eight bytes for each of its numbers.
#[cfg(feature = "disk")]
const MAX_BYTES: u64 = 512 << 20;

/// A numbered line.
type Line<'a> = (usize, &'a str);

//! A picture as a map.

use super::walls::Walls;
use super::{MapFile, netpbm};
use crate::{Map, Moves, WALL};

/// Why a picture cannot be read.
pub(super) type Fault = Box<dyn std::error::Error>;

/// The grey in which ROS saves a cell that the robot has not seen.
pub(super) const UNKNOWN_GREY: u8 = 205;

/// A decoded picture.
pub(super) struct Pixels {
    pub(super) width: u32,
    pub(super) height: u32,
    /// Grey, or red, green and blue. An even number ends in the opacity.
    pub(super) channels: usize,
    pub(super) samples: Vec<u8>,
}

impl Pixels {
    pub(super) fn is_the_format(bytes: &[u8]) -> bool {
        netpbm::is_the_format(bytes) || (cfg!(feature = "png") && bytes.starts_with(b"\x89PNG"))
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        match oneloop_files::binary_format(bytes) {
            #[cfg(feature = "png")]
            _ if bytes.starts_with(b"\x89PNG") => super::png::decode(bytes),
            _ if netpbm::is_the_format(bytes) => netpbm::decode(bytes),
            Some(other) => Err(other.into()),
            None => Err("this is no PNG, PGM, PBM or PPM picture".into()),
        }
    }

    /// The map whose open cells are the pixels of which `is_open` holds, given colour and opacity.
    pub(super) fn to_map(&self, is_open: impl Fn(&[u8], u8) -> bool) -> Result<Map, Fault> {
        let cost = |pixel: &[u8]| {
            let (colour, opacity) = match pixel.split_last() {
                Some((&alpha, colour)) if pixel.len().is_multiple_of(2) => (colour, alpha),
                _ => (pixel, u8::MAX),
            };
            if is_open(colour, opacity) { 1 } else { WALL }
        };
        let costs = self.samples.chunks_exact(self.channels).map(cost).collect();
        Ok(Map::from_vec(self.width, self.height, costs)?)
    }

    pub(super) fn into_file(self, walls: &Walls) -> Result<MapFile, Fault> {
        let names: Vec<String> = walls.names().map(str::to_lowercase).collect();
        let walls_are_dark = match names.concat().as_str() {
            "" | "dark" | "black" => true,
            "light" | "white" => false,
            _ => return Err("for a picture, --wall is `dark` or `light`".into()),
        };
        let map = self.to_map(|colour, opacity| is_dark(colour, opacity) != walls_are_dark)?;
        let mut file = MapFile::new(map, None, None, Moves::Eight);
        let is_of_ros = |grey: &u8| [0, UNKNOWN_GREY, 254, 255].contains(grey);
        if self.samples.contains(&UNKNOWN_GREY) && self.samples.iter().all(is_of_ros) {
            let doubt = "this looks like a ROS map, whose grey cells are unknown; they are read as \
                         light, so give the map's YAML file to keep off them";
            file.warnings.push(doubt.into());
        }
        Ok(file)
    }
}

/// Whether a pixel, laid on white, is darker than middle grey.
fn is_dark(colour: &[u8], opacity: u8) -> bool {
    let weights: &[u32] = if colour.len() == 3 { &[299, 587, 114] } else { &[1000] };
    let darkness: u32 =
        colour.iter().zip(weights).map(|(&value, weight)| u32::from(!value) * weight).sum();
    darkness * u32::from(opacity) > 255 * 255 * 1000 / 2
}

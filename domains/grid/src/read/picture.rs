//! A picture as a map.

use oneloop_files::{Error, Setting};

use super::walls::Walls;
use super::{MapFile, netpbm};
use crate::map::{Map, WALL};
use crate::rules::Moves;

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

    pub(super) fn into_file(self, name: &str, walls: &Walls) -> Result<MapFile, Error> {
        let wall = |shade: &str, meaning: &str| Setting::to("wall", shade).meaning(meaning);
        let is_unknown = |colour: &[u8]| colour.iter().all(|&value| value == UNKNOWN_GREY);
        let map = match walls.names().collect::<String>().to_lowercase().as_str() {
            "" if self.is_of_ros() => {
                let cause =
                    "this is a ROS map's picture, whose grey cells are unknown; read its YAML file";
                let choices = [wall("grey", "to keep off them"), wall("dark", "to cross them")];
                return Err(Error::new(name, cause).cured_by(choices));
            }
            "" | "dark" | "black" => self.to_map(|colour, opacity| !is_dark(colour, opacity)),
            "light" | "white" => self.to_map(is_dark),
            "grey" | "gray" => {
                self.to_map(|colour, opacity| !is_dark(colour, opacity) && !is_unknown(colour))
            }
            _ => {
                let choices = ["dark", "light", "grey"].map(|shade| wall(shade, ""));
                return Err(Error::new(name, "a picture's wall is a shade").cured_by(choices));
            }
        };
        let map = map.map_err(|cause| Error::new(name, cause))?;
        Ok(MapFile::new(map, None, None, Moves::Eight))
    }

    /// Whether it has ROS's grey, and otherwise only black and white.
    fn is_of_ros(&self) -> bool {
        let is_saved = |grey: &u8| [0, UNKNOWN_GREY, 254, 255].contains(grey);
        self.samples.contains(&UNKNOWN_GREY) && self.samples.iter().all(is_saved)
    }
}

/// Whether a pixel, laid on white, is darker than middle grey.
fn is_dark(colour: &[u8], opacity: u8) -> bool {
    let weights: &[u32] = if colour.len() == 3 { &[299, 587, 114] } else { &[1000] };
    let darkness: u32 =
        colour.iter().zip(weights).map(|(&value, weight)| u32::from(!value) * weight).sum();
    darkness * u32::from(opacity) > 255 * 255 * 1000 / 2
}

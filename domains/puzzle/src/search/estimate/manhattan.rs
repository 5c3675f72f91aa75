use super::Formula;
use crate::direction::Direction::{Down, Right};
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

/// The rows and columns between each tile and its home.
#[derive(Debug)]
pub(crate) struct Manhattan;

impl Formula for Manhattan {
    fn of(frame: &Frame, tiles: &impl Tiles) -> u32 {
        let distance = |cell| {
            let (place, home) = (frame.place(cell), frame.home(tiles.tile(cell)));
            [Right, Down].map(|way| u32::from(place.along(way).abs_diff(home.along(way))))
        };
        (0..frame.size.cells()).filter(|&cell| tiles.tile(cell) != 0).flat_map(distance).sum()
    }

    #[inline(always)]
    fn after(frame: &Frame, _: &impl Tiles, slide: Slide, before: u32) -> u32 {
        let Slide { tile, to, direction, .. } = slide;
        let is_past_home = frame.place(to).along(direction) > frame.home(tile).along(direction);
        before + 2 * u32::from(is_past_home) - 1
    }
}

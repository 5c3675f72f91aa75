use super::Formula;
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

/// The tiles that are not at home.
pub(crate) struct Misplaced;

fn is_away(frame: &Frame, tile: usize, cell: usize) -> u32 {
    u32::from(tile != 0 && frame.home(tile) != frame.place(cell))
}

impl Formula for Misplaced {
    fn of(frame: &Frame, tiles: &impl Tiles) -> u32 {
        (0..frame.size.cells()).map(|cell| is_away(frame, tiles.tile(cell), cell)).sum()
    }

    fn after(frame: &Frame, _: &impl Tiles, slide: Slide, before: u32) -> u32 {
        before + is_away(frame, slide.tile, slide.to) - is_away(frame, slide.tile, slide.from)
    }
}

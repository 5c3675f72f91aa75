//! Estimates of the moves that a board needs.

pub(crate) mod disorder;
pub(crate) mod kinds;
mod linear_conflict;
mod manhattan;
mod misplaced;

pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;
pub(crate) use misplaced::Misplaced;

use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

/// An estimate that needs nothing but the board, and follows it from move to move.
pub(crate) trait Formula: Sync {
    fn of(frame: &Frame, tiles: &impl Tiles) -> u32;
    fn after(frame: &Frame, tiles: &impl Tiles, slide: Slide, before: u32) -> u32;
}

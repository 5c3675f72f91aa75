//! Lower bounds on the moves that a board needs.

mod linear_conflict;
mod manhattan;

pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;

use std::fmt::Debug;
use std::hash::Hash;

use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

/// An estimate that follows a board from move to move.
pub(crate) trait Estimator: Sync {
    /// What it keeps beside the board.
    type Memo: Copy + Eq + Hash + Send + Sync;
    /// What a slide does to that. Applied twice, it does nothing.
    type Change: Copy + Send + Sync + 'static;

    fn memo(&self, tiles: &impl Tiles) -> Self::Memo;
    fn change(&self, memo: &Self::Memo, slide: Slide) -> Self::Change;
    fn toggle(memo: &mut Self::Memo, change: &Self::Change);
    fn value(&self, frame: &Frame, tiles: &impl Tiles, memo: &Self::Memo) -> u32;
    fn value_after(
        &self,
        frame: &Frame,
        before: (&impl Tiles, &Self::Memo, u32),
        slide: Slide,
        change: &Self::Change,
    ) -> u32;
}

/// An estimate that needs nothing but the board.
pub(crate) trait Formula: Debug + Sync {
    fn of(frame: &Frame, tiles: &impl Tiles) -> u32;
    fn after(frame: &Frame, tiles: &impl Tiles, slide: Slide, before: u32) -> u32;
}

impl<F: Formula> Estimator for F {
    type Memo = ();
    type Change = ();

    fn memo(&self, _: &impl Tiles) {}

    fn change(&self, (): &(), _: Slide) {}

    fn toggle((): &mut (), (): &()) {}

    fn value(&self, frame: &Frame, tiles: &impl Tiles, (): &()) -> u32 {
        F::of(frame, tiles)
    }

    #[inline(always)]
    fn value_after(
        &self,
        frame: &Frame,
        before: (&impl Tiles, &(), u32),
        slide: Slide,
        (): &(),
    ) -> u32 {
        F::after(frame, before.0, slide, before.2)
    }
}

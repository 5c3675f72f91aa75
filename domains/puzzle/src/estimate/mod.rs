//! Lower bounds on the moves that a board needs.

mod linear_conflict;
mod manhattan;

pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;

use std::fmt::Debug;
use std::hash::Hash;

use crate::Size;
use crate::frame::{Frame, Slide};
use crate::pattern::{MAX_PATTERN_CELLS, Patterns};
use crate::tiles::Tiles;

/// An estimate that never overshoots, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Heuristic {
    /// The rows and columns between each tile and its home
    Manhattan,
    /// Manhattan, plus two for each tile that must leave its line to let others pass
    LinearConflict,
    /// Pattern databases of up to six tiles each, for boards of up to 25 cells
    Pdb,
    /// Pattern databases of up to eight tiles each on boards of up to 16 cells: 577 MB for 4x4
    PdbLarge,
}

impl Heuristic {
    /// The one whose tables pay for themselves: on a board of 17 to 25 cells, only if the answer
    /// must be optimal.
    pub fn suited_to(size: Size, must_be_optimal: bool) -> Self {
        let most_cells = if must_be_optimal { MAX_PATTERN_CELLS } else { 16 };
        if size.cells() <= most_cells && !size.is_line() { Self::Pdb } else { Self::LinearConflict }
    }
}

/// A [`Heuristic`] with its tables.
#[derive(Debug)]
pub(crate) enum Estimate {
    Manhattan,
    LinearConflict,
    Patterns(Box<Patterns>),
}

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

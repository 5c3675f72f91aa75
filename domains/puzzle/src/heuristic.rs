//! The estimates to choose from.

use crate::limits::MAX_PATTERN_CELLS;
use crate::size::Size;

/// An estimate that never overshoots, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are not at home
    Misplaced,
    /// The rows and columns between each tile and its home
    Manhattan,
    /// Manhattan, plus two for each tile that must leave its line to let others pass
    LinearConflict,
    /// Pattern databases of up to six tiles each, for boards of up to 25 cells
    Pdb,
    /// Stronger pattern databases, for 5x5 and boards of up to 16 cells: up to 577 MB
    PdbLarge,
}

impl Heuristic {
    /// The one whose tables pay for themselves: on a board of 17 to 25 cells, only if the answer
    /// must be optimal.
    pub fn suited_to(size: Size, must_be_optimal: bool) -> Self {
        let most_cells = if must_be_optimal { MAX_PATTERN_CELLS } else { 16 };
        match (size.width(), size.height()) {
            _ if size.cells() > most_cells || size.is_line() => Self::LinearConflict,
            (5, 5) => Self::PdbLarge,
            _ => Self::Pdb,
        }
    }
}

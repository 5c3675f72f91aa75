//! The sizes that boards may have.

/// The most cells along a side.
pub const MAX_SIDE: usize = 128;
/// The most cells of a board that has pattern databases.
pub(crate) const MAX_PATTERN_CELLS: usize = 25;
/// The most shortest solutions that an answer lists. All are counted.
pub const MOST_LISTED_SOLUTIONS: usize = 1000;

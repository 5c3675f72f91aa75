//! The sizes that maps, costs and units may have.

/// The most that a cell may cost.
pub const MAX_CELL_COST: u32 = 1_000_000;
/// The most cells along a side.
pub const MAX_SIDE: u32 = 32_767;
/// The most cells in a map: 8,192 by 8,192.
pub const MAX_CELLS: usize = 1 << 26;
/// The widest unit, in cells.
pub const MAX_UNIT_SIZE: u32 = 64;

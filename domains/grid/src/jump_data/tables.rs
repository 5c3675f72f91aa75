//! The tables of JPS+.

use super::boxes::Boxes;

#[derive(Clone, Debug)]
pub(crate) struct Tables {
    /// For each cell and direction. A leading run ends where it turns, or where a run to its side
    /// leads somewhere.
    pub(crate) runs: Vec<[u16; 8]>,
    pub(crate) landmarks: Landmarks,
    pub(crate) boxes: Option<Boxes>,
}

pub(crate) const LANDMARKS: usize = 8;

/// A cell's distance from each landmark. What is further than `i32::MAX`, or out of reach, counts
/// as that far, which keeps the estimate consistent.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Distances(pub(crate) [i32; LANDMARKS]);

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    pub(crate) cells: Vec<Distances>,
    /// Twice the cost that a distance of one stands for.
    pub(crate) unit: u64,
    /// The length of a straight step; zero where all cells cost the same, and the ends cancel.
    pub(crate) end_length: u64,
}

impl Tables {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.runs.as_slice())
            + size_of_val(self.landmarks.cells.as_slice())
            + self.boxes.as_ref().map_or(0, Boxes::bytes)
    }
}

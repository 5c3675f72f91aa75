//! What counts as one move.

use std::fmt;

use itertools::Itertools;

use crate::direction::Direction;
use crate::solution::Move;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Metric {
    /// One tile, one cell
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "stm"))]
    Tiles,
    /// Any number of tiles in a line, pushed together
    #[cfg_attr(feature = "cli", value(alias = "mtm"))]
    MultiTile,
}

impl Metric {
    /// How many moves these slides are.
    pub fn count(self, moves: &[Move]) -> u32 {
        match self {
            Self::Tiles => moves.len() as u32,
            Self::MultiTile => moves.iter().map(|step| step.direction).dedup().count() as u32,
        }
    }
}

/// A run of tiles that go the same way, which one finger pushes. It displays as `7+8 left`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Push {
    /// The tiles, from the one beside the blank to the one that is pushed.
    pub tiles: Vec<u16>,
    /// The way that they go.
    pub direction: Direction,
    /// The number of its first move, from one, and of its last.
    pub numbers: (u32, u32),
}

impl Push {
    /// `7`, or `7-9` where it counts as several moves.
    pub fn number(&self) -> String {
        let (first, last) = self.numbers;
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    }
}

impl fmt::Display for Push {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.tiles.iter().format("+"), self.direction))
    }
}

/// The slides as pushes, numbered in `metric`.
pub fn pushes(moves: &[Move], metric: Metric) -> Vec<Push> {
    let mut done = 0;
    let push = |run: &[Move]| {
        let first = done + 1;
        done += metric.count(run);
        Push {
            tiles: run.iter().map(|step| step.tile).collect(),
            direction: run[0].direction,
            numbers: (first, done),
        }
    };
    moves.chunk_by(|a, b| a.direction == b.direction).map(push).collect()
}

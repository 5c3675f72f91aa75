use std::fmt;

use itertools::Itertools;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// One piece, any distance, round corners too
    #[default]
    Moves,
    /// One piece, one cell
    Steps,
}

/// The way that a piece slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "they say it themselves")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// One of `UDLR`.
    pub(crate) fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The change in column and row.
    pub fn offset(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "down", "left", "right"][*self as usize])
    }
}

/// One piece sliding. Serde writes it as `{"piece": "A", "slides": "RRD"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The piece's letter.
    pub piece: char,
    /// Its way, a cell at a time.
    pub slides: Vec<Direction>,
}

impl Move {
    /// The way in words, such as `right 2, down 1`.
    pub fn way(&self) -> String {
        let runs = self.slides.iter().dedup_with_count();
        runs.map(|(cells, direction)| format!("{direction} {cells}")).join(", ")
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Move", 2)?;
        fields.serialize_field("piece", &self.piece)?;
        fields.serialize_field(
            "slides",
            &self.slides.iter().map(|way| way.letter()).collect::<String>(),
        )?;
        fields.end()
    }
}

//! What a [`Request`](crate::Request) is answered with.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::board::Board;
use crate::solution::Move;

/// The answer to a [`Request`](crate::Request).
pub type Answer = oneloop_solve::Answer<Details>;

/// What the puzzle adds to an answer. Serde writes the tiles of the `goal`, `lower_bound`, the tiles
/// moved as `actions`, and the ways that they slide as the letters of `moves`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Details {
    /// The goal that was used.
    pub goal: Board,
    /// It is proved that no solution has fewer moves than this; `None` if there is no solution.
    pub lower_bound: Option<u32>,
    /// The slides to the goal. If a limit stopped the search, they are the best solution so far.
    pub moves: Option<Vec<Move>>,
}

impl Serialize for Details {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("goal", self.goal.tiles())?;
        if let Some(lower_bound) = &self.lower_bound {
            map.serialize_entry("lower_bound", lower_bound)?;
        }
        if let Some(moves) = &self.moves {
            let tiles: Vec<_> = moves.iter().map(|step| step.tile).collect();
            let letters: String = moves.iter().map(|step| step.direction.letter()).collect();
            map.serialize_entry("actions", &tiles)?;
            map.serialize_entry("moves", &letters)?;
        }
        map.end()
    }
}

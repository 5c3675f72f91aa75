//! What a [`Request`](crate::Request) is answered with.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::board::Board;
use crate::labels::Labels;
use crate::notation::notation;
use crate::solution::Move;

/// The answer to a [`Request`](crate::Request).
pub type Answer = oneloop_solve::Answer<Details>;

/// What the puzzle adds to an answer. Serde writes the tiles of the `goal`, `lower_bound`, the tiles
/// moved as `actions`, and the ways that they slide as the letters of `moves` and, with counts, of `notation`.
/// All shortest solutions are `count` and `solutions`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Details {
    /// The goal that was used.
    pub goal: Board,
    /// It is proved that no solution has fewer moves than this; `None` if there is no solution.
    pub lower_bound: Option<u32>,
    /// The slides to the goal. If a limit stopped the search, they are the best solution so far.
    pub moves: Option<Vec<Move>>,
    /// If they were [asked for](crate::Request::all), and there are any.
    pub all: Option<ShortestSolutions>,
    pub(crate) labels: Option<Arc<Labels>>,
}

/// All the shortest solutions of a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShortestSolutions {
    /// How many there are.
    pub count: u128,
    /// The first [`MOST_LISTED_SOLUTIONS`](crate::MOST_LISTED_SOLUTIONS).
    pub listed: Vec<Vec<Move>>,
}

/// What is written on a tile.
#[derive(serde::Serialize)]
#[serde(untagged)]
enum Name<'a> {
    Number(u16),
    Word(&'a str),
}

fn name(word: &str) -> Name<'_> {
    word.parse().map_or(Name::Word(word), Name::Number)
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.direction.letter()).collect()
}

impl Serialize for Details {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match &self.labels {
            Some(labels) => {
                let names: Vec<_> = labels.goal.iter().map(|word| name(word)).collect();
                map.serialize_entry("goal", &names)?;
            }
            None => map.serialize_entry("goal", self.goal.tiles())?,
        }
        if let Some(lower_bound) = &self.lower_bound {
            map.serialize_entry("lower_bound", lower_bound)?;
        }
        if let Some(moves) = &self.moves {
            let tile = |step: &Move| match &self.labels {
                Some(labels) => name(&labels.names[usize::from(step.tile)]),
                None => Name::Number(step.tile),
            };
            map.serialize_entry("actions", &moves.iter().map(tile).collect::<Vec<_>>())?;
            map.serialize_entry("moves", &letters(moves))?;
            map.serialize_entry("notation", &notation(moves))?;
        }
        if let Some(ShortestSolutions { count, listed }) = &self.all {
            map.serialize_entry("count", count)?;
            let solutions: Vec<_> = listed.iter().map(|moves| letters(moves)).collect();
            map.serialize_entry("solutions", &solutions)?;
        }
        map.end()
    }
}

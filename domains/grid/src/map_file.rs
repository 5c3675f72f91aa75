//! What a map file holds.

use std::sync::Arc;

use crate::error::Error;
use crate::grid::Grid;
use crate::jump_data::boxes::Fans;
use crate::map::Map;
use crate::point::Point;
use crate::rules::{Moves, Rules};

/// A map as a file gives it. Two are equal if their cells, marks and moves are.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct MapFile {
    /// The cells.
    pub map: Map,
    /// The start, if exactly one cell is marked so.
    pub start: Option<Point>,
    /// The goal, if exactly one cell is marked so.
    pub goal: Option<Point>,
    /// The moves that are usual for the format.
    pub moves: Moves,
    /// Remarks that cannot change an answer, such as a named wall that no cell has.
    pub warnings: Vec<String>,
    /// The file is of 0 and 1, and no wall was named. Its 0 is the wall, though in many mazes 1 is.
    pub may_be_inverted: bool,
    /// The boxes of a prepared file, with the map and the rules that they hold for.
    pub(crate) prepared: Option<Arc<(Map, Rules, Fans)>>,
}

impl MapFile {
    /// A map with its marks.
    pub fn new(map: Map, start: Option<Point>, goal: Option<Point>, moves: Moves) -> Self {
        Self {
            map,
            start,
            goal,
            moves,
            warnings: Vec::new(),
            may_be_inverted: false,
            prepared: None,
        }
    }

    /// The rules for which a prepared file has boxes.
    pub fn prepared_rules(&self) -> Option<Rules> {
        self.prepared.as_ref().map(|prepared| prepared.1)
    }

    /// The grid of this map, with the file's boxes if they hold for these rules and cells.
    ///
    /// # Errors
    /// As [`Grid::build_tables`].
    pub fn into_grid(self, rules: Rules) -> Result<Grid, Error> {
        let mut grid = Grid::new(self.map, rules);
        if let Some((map, own_rules, boxes)) = self.prepared.map(Arc::unwrap_or_clone)
            && (&map, own_rules) == (grid.map(), rules)
        {
            grid.restore_boxes(boxes)?;
        }
        Ok(grid)
    }
}

impl PartialEq for MapFile {
    fn eq(&self, other: &Self) -> bool {
        (&self.map, self.start, self.goal, self.moves)
            == (&other.map, other.start, other.goal, other.moves)
    }
}

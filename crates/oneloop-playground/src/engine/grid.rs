//! The grid tab.

use anyhow::{Result, bail};
use oneloop::{Indexed, Limits, Problem};
use oneloop_grid::{Corners, Grid, Map, Moves, Point, Rules, Walk, Workspace};
use serde::{Deserialize, Serialize};

use super::recording::{Recorder, Recording};
use super::strategies::{Chosen, Run, Runs};

const MAX_CELLS: usize = 256 * 256;
/// In [`Terrain::cells`], a cell whose cost follows the slider.
pub(super) const MUD: i32 = -1;

/// A map as the page holds it. A cell is its place, counted row by row.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Terrain {
    pub(super) width: u32,
    pub(super) height: u32,
    /// Zero for a wall, [`MUD`], or a cost.
    pub(super) cells: Vec<i32>,
    pub(super) start: u32,
    pub(super) goal: u32,
    pub(super) mud: u32,
    pub(super) moves: u8,
}

pub(super) fn check_size(cells: usize) -> Result<()> {
    if cells > MAX_CELLS {
        bail!(
            "the playground shows maps of up to 256 by 256 cells; `oneloop grid` takes larger ones"
        );
    }
    Ok(())
}

impl Terrain {
    /// The map with its start and goal.
    pub(super) fn to_map(&self) -> Result<(Map, Point, Point)> {
        check_size(self.cells.len())?;
        let cost = |&cell: &i32| if cell == MUD { self.mud } else { cell.cast_unsigned() };
        let costs: Vec<_> = self.cells.iter().map(cost).collect();
        let map = Map::from_slice(self.width, self.height, &costs)?;
        let [start, goal] =
            [self.start, self.goal].map(|i| Point::new(i % self.width, i / self.width));
        map.check_end(start).and(map.check_end(goal))?;
        Ok((map, start, goal))
    }

    pub(super) fn moves(&self) -> Moves {
        if self.moves == 8 { Moves::Eight } else { Moves::Four }
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Request {
    terrain: Terrain,
    chosen: Chosen,
}

#[derive(Debug, Serialize)]
pub(super) struct Detail {
    recording: Recording,
    route: Vec<usize>,
    /// What the recorded priorities count for a cost of one, where they are costs.
    unit: f64,
}

pub(super) fn search(Request { terrain, chosen }: &Request) -> Result<Runs<Detail>> {
    let (map, start, goal) = terrain.to_map()?;
    let grid = Grid::new(map, Rules::new(terrain.moves(), Corners::Never));
    let (walk, unit) = (Walk::new(&grid, goal), grid.rules().cost_unit() as f64);
    let estimate = |place| walk.heuristic(&walk.state_at(place)) as f64 / unit;
    let limits = Limits::none().expansions(MAX_CELLS as u64 + 1);
    chosen.with_the_five(|options, is_chosen| {
        let mut request = oneloop_grid::Request::new(start, goal);
        (request.options, request.by_the_book) = (options, true);
        let mut recorder = Recorder::new(is_chosen.then_some(&estimate));
        let answer = request.solve(&grid, &mut Workspace::default(), &limits, &mut recorder)?;
        let cells = answer.details.route.cells().iter().filter(|_| answer.details.is_whole);
        let route = cells.map(|cell| walk.index_of(cell)).collect();
        Ok(Run::new(&answer.record, Detail { recording: recorder.recording, route, unit }))
    })
}

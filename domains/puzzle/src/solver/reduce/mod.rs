//! Solves a board of any size by finishing one outer line after another, a tile at a time.

mod area;
mod carry;

use oneloop::frontier::Heap;
use oneloop::store::Hashed;
use oneloop::{Limit, Limits, Search, Statistics, Status, WeightedAStar};
use oneloop_solve::Driver;

use area::{Area, Spot};
use carry::{Carry, Places};

use crate::board::Board;
use crate::direction::Direction;
use crate::error::Error;
use crate::metric::Metric;
use crate::search::sliding::Estimate;
use crate::solver::Solver;
use crate::solver::query::Query;

/// What is left after this many moves is kept if it has at most this many cells.
const LARGEST_REMAINDER: usize = 150;

pub(crate) struct Reduction {
    pub(crate) moves: Vec<Direction>,
    /// The whole board first, and then ever smaller parts.
    pub(crate) remainders: Vec<Remainder>,
    pub(crate) statistics: Statistics,
    pub(crate) stopped: Option<Limit>,
}

/// The part of the board that is still to be solved, as a puzzle of its own.
pub(crate) struct Remainder {
    pub(crate) moves_before: usize,
    pub(crate) board: Board,
    pub(crate) goal: Board,
}

struct Reducer<'a> {
    board: Board,
    goal: &'a Board,
    cells_by_tile: Vec<usize>,
    finished: Vec<bool>,
    search: Search<WeightedAStar, Hashed<Places, Direction, u32>, Heap<f64, u32>>,
    limits: &'a Limits<'a>,
    reduction: Reduction,
}

/// `board` must be able to reach `goal`.
pub(crate) fn reduce(board: &Board, goal: &Board, limits: &Limits<'_>) -> Result<Reduction, Error> {
    let whole = Remainder { moves_before: 0, board: board.clone(), goal: goal.clone() };
    let mut reducer = Reducer {
        board: board.clone(),
        goal,
        cells_by_tile: board.cells_by_tile(),
        finished: vec![false; goal.size().cells()],
        // The estimate is exact in the open. The weight keeps the search out of its many ties.
        search: Search::new::<Carry<'_>>(WeightedAStar(1.5)),
        limits,
        reduction: Reduction {
            moves: Vec::new(),
            remainders: vec![whole],
            statistics: Statistics::default(),
            stopped: None,
        },
    };
    match reducer.run() {
        Err(Error::Stopped(limit)) => reducer.reduction.stopped = Some(limit),
        other => other?,
    }
    Ok(reducer.reduction)
}

impl Reducer<'_> {
    fn run(&mut self) -> Result<(), Error> {
        if self.goal.size().is_line() {
            return self.walk_the_blank_home();
        }
        let mut area = Area::whole(self.goal.size());
        let blank_home = self.spot(self.goal.blank_cell());
        while let Some((line, inward)) = area.peel(blank_home) {
            self.finish_line(&line, inward)?;
            if area.spots().count() <= LARGEST_REMAINDER {
                let remainder = self.remainder(area)?;
                self.reduction.remainders.push(remainder);
            }
        }
        let Remainder { board, goal, .. } = self.remainder(area)?;
        let solver = Solver::with(&goal, Estimate::LinearConflict, 2);
        let mut driver = Driver::unobserved(&self.limits.after(self.reduction.statistics.expanded));
        let query = Query { solver: &solver, board: &board, metric: Metric::Tiles };
        let last = query.deepen(u32::MAX, &mut driver, &mut |_, _| true)?;
        self.follow(
            last.status(),
            last.statistics(),
            last.moves().into_iter().flatten().map(|step| step.direction),
        )
    }

    /// In a single line, that is all that can be done.
    fn walk_the_blank_home(&mut self) -> Result<(), Error> {
        let (from, to) = (self.board.blank_cell(), self.goal.blank_cell());
        let onward = if self.goal.size().height() == 1 { Direction::Left } else { Direction::Up };
        let direction = if from < to { onward } else { onward.opposite() };
        self.follow(
            Status::Solved,
            Statistics::default(),
            std::iter::repeat_n(direction, from.abs_diff(to)),
        )
    }

    fn finish_line(&mut self, line: &[Spot], inward: Direction) -> Result<(), Error> {
        let [singles @ .., next_to_last, last] = line else { return Ok(()) };
        for &home in singles.iter().chain([next_to_last]) {
            self.carry(&[home], Area::between(home, home))?;
            self.set_finished(home, true);
        }
        // The last tile cannot get in past the one before it, so those two go in together.
        let corner = Area::between(*next_to_last, last.moved(inward).moved(inward));
        self.carry(&[*last], corner)?;
        self.set_finished(*next_to_last, false);
        self.carry(&[*next_to_last, *last], corner)?;
        self.set_finished(*next_to_last, true);
        self.set_finished(*last, true);
        Ok(())
    }

    /// Brings the one tile that belongs on `homes` into `area`, or takes the two home within it.
    fn carry(&mut self, homes: &[Spot], area: Area) -> Result<(), Error> {
        let place = |home: &Spot| {
            let tile = self.goal.tiles()[home.cell(self.goal.size())];
            self.spot(self.cells_by_tile[usize::from(tile)])
        };
        let start = Places {
            blank: self.spot(self.board.blank_cell()),
            first: place(&homes[0]),
            second: homes.get(1).map(place),
        };
        let problem = Carry { size: self.goal.size(), finished: &self.finished, homes, area };
        self.search.start(&problem, [start])?;
        let outcome =
            self.search.run(&problem, &self.limits.after(self.reduction.statistics.expanded))?;
        let moves = outcome.solution().into_iter().flat_map(|path| path.actions.iter().copied());
        self.follow(outcome.status(), outcome.statistics(), moves)
    }

    fn follow(
        &mut self,
        status: Status,
        statistics: Statistics,
        moves: impl Iterator<Item = Direction>,
    ) -> Result<(), Error> {
        self.reduction.statistics += statistics;
        for direction in moves {
            let blank = self.board.blank_cell();
            if let Some(tile) = self.board.slide(direction) {
                self.cells_by_tile[usize::from(tile)] = blank;
                self.reduction.moves.push(direction);
            }
        }
        match status {
            Status::Solved => Ok(()),
            Status::Stopped(limit) => Err(Error::Stopped(limit)),
            _ => unreachable!("every piece of a solvable board has a solution"),
        }
    }

    /// The tiles in `area`, numbered anew from one.
    fn remainder(&self, area: Area) -> Result<Remainder, Error> {
        let tiles = |board: &Board| -> Vec<u16> {
            area.spots().map(|spot| board.tiles()[spot.cell(board.size())]).collect()
        };
        let mut sorted = tiles(self.goal);
        sorted.sort_unstable();
        let part = |board: &Board| {
            let renumbered = tiles(board)
                .into_iter()
                .map(|tile| sorted.partition_point(|&other| other < tile) as u16);
            Board::new(area.size()?, renumbered.collect::<Vec<_>>())
        };
        Ok(Remainder {
            moves_before: self.reduction.moves.len(),
            board: part(&self.board)?,
            goal: part(self.goal)?,
        })
    }

    fn spot(&self, cell: usize) -> Spot {
        Spot::of(cell, self.goal.size())
    }

    fn set_finished(&mut self, spot: Spot, is_finished: bool) {
        self.finished[spot.cell(self.goal.size())] = is_finished;
    }
}

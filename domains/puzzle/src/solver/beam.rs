//! A beam, guided by a measure of disorder that is no lower bound but ranks boards far better.

use oneloop::{Beam, Heuristic, Limits, Node, Outcome, Search};

use crate::board::Board;
use crate::direction::Direction::{Down, Right};
use crate::error::Error;
use crate::metric::Metric;
use crate::search::estimate::{Formula, LinearConflict};
use crate::search::frame::Frame;
use crate::search::pushing::Pushing;
use crate::search::sliding::Sliding;
use crate::search::tiles::{Small, Tiles, with_packing};
use crate::solution::{Move, in_moves};
use crate::solver::Solver;

/// Disorder is `d² + 3d` for each tile that is `d` cells from home, plus 12 for each that must leave
/// its line. The square makes a beam fetch stragglers while that is still cheap. The weights were
/// chosen on random 24-puzzles.
#[derive(Default)]
struct Disorder(Vec<u32>);

const LINEAR_CONFLICTS: u32 = 6;

/// A tile's share, beside what its distance counts in the linear conflict estimate.
#[inline(always)]
fn straggling(frame: &Frame, tile: usize, cell: usize) -> i32 {
    let steps = |way| i32::from(frame.place(cell).along(way).abs_diff(frame.home(tile).along(way)));
    let distance = steps(Right) + steps(Down);
    distance * (distance - 3)
}

fn disorder(frame: &Frame, tiles: &impl Tiles) -> u32 {
    let cells = (0..frame.size.cells()).filter(|&cell| tiles.tile(cell) != 0);
    let stragglers = cells.map(|cell| straggling(frame, tiles.tile(cell), cell)).sum();
    (LINEAR_CONFLICTS * LinearConflict::of(frame, tiles)).saturating_add_signed(stragglers)
}

impl<T: Tiles> Heuristic<Sliding<'_, T>> for Disorder {
    #[inline(always)]
    fn estimate(
        &mut self,
        problem: &Sliding<'_, T>,
        node: &Node<'_, Sliding<'_, T>>,
    ) -> Option<u32> {
        // A slide changes that estimate by at most three.
        const ANY: u32 = 3;
        let frame = problem.frame;
        let value = match node.parent {
            None => disorder(frame, node.state),
            Some(parent) => {
                let slide = frame.slide(parent.state, parent.state.blank(), *parent.action);
                let conflicts =
                    LinearConflict::after(frame, parent.state, slide, ANY) as i32 - ANY as i32;
                let own = straggling(frame, slide.tile, slide.to)
                    - straggling(frame, slide.tile, slide.from);
                self.0[parent.id.index()]
                    .saturating_add_signed(LINEAR_CONFLICTS as i32 * conflicts + own)
            }
        };
        // States are numbered as they come, and one that comes again has its value already.
        if node.id.index() == self.0.len() {
            self.0.push(value);
        }
        Some(value)
    }

    fn is_admissible(&self, _: &Sliding<'_, T>) -> bool {
        false
    }

    fn memory(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl<T: Tiles> Heuristic<Pushing<'_, T>> for Disorder {
    fn estimate(
        &mut self,
        problem: &Pushing<'_, T>,
        node: &Node<'_, Pushing<'_, T>>,
    ) -> Option<u32> {
        Some(disorder(problem.frame, node.state))
    }

    fn is_admissible(&self, _: &Pushing<'_, T>) -> bool {
        false
    }
}

pub(crate) fn search(
    solver: &Solver,
    board: &Board,
    metric: Metric,
    width: usize,
    limits: &Limits<'_>,
) -> Result<Outcome<(), Move, u32>, Error> {
    macro_rules! run {
        ($problem:expr) => {{
            let problem = &$problem;
            let mut search = Search::of(problem, Beam(width)).with_heuristic(Disorder::default());
            in_moves(board, search.solve(problem, Tiles::pack(board), limits)?)
        }};
    }
    Ok(match metric {
        Metric::Tiles => with_packing!(board.size(), T => run!(solver.sliding::<T>())),
        Metric::MultiTile if board.size().cells() <= Small::CELLS => {
            run!(solver.pushing::<Small>())
        }
        Metric::MultiTile => run!(solver.pushing::<Board>()),
    })
}

//! The puzzle tab.

use anyhow::{Result, bail};
use oneloop::Signal;
use oneloop_puzzle::{Board, Goal, Heuristic, Size, Solver};
use serde::Deserialize;

use super::strategies::{Chosen, Runs, Setting};

const MAX_SIDE: usize = 4;
/// Enough for every board that a 3x3 puzzle can reach.
const MOST_EXPANSIONS: u64 = 200_000;

#[derive(Debug, Deserialize)]
pub(super) struct Request {
    /// A square board, row by row.
    tiles: Vec<u16>,
    chosen: Chosen,
}

/// A run's detail is the tiles to slide, if it is the chosen one.
pub(super) fn search(Request { tiles, chosen }: &Request) -> Result<Runs<Vec<u16>>> {
    let side = tiles.len().isqrt();
    if side > MAX_SIDE {
        bail!("the playground shows boards of up to 4 by 4; `oneloop puzzle` takes larger ones");
    }
    let start = Board::new(Size::new(side, side)?, tiles.clone())?;
    let goal = Goal::BlankLast.board(start.size());
    if !start.can_reach(&goal) {
        bail!("no slides lead from this board to the goal; shuffle it");
    }
    let solver = Solver::new(&goal, Heuristic::LinearConflict, None, 1, &Signal::new())?;
    let problem = solver.problem();
    let setting = Setting { problem: &problem, start, unit: 1.0, most_expansions: MOST_EXPANSIONS };
    chosen.with_the_five(|turn| {
        let outcome = setting.search(turn, ())?;
        let mut board = setting.start.clone();
        let ways =
            outcome.solution().filter(|_| turn.is_chosen).into_iter().flat_map(|p| &p.actions);
        Ok(setting.report(&outcome, ways.filter_map(|&way| board.slide(way)).collect()))
    })
}

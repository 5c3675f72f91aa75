//! The puzzle tab.

use anyhow::{Result, bail};
use oneloop::{Limits, Signal};
use oneloop_puzzle::{Board, Goal, Heuristic, Size, Solver};
use serde::Deserialize;

use super::strategies::{Chosen, Run, Runs};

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
    let limits = Limits::none().expansions(MOST_EXPANSIONS);
    chosen.with_the_five(|options, is_chosen| {
        let mut request = oneloop_puzzle::Request::new(start.clone());
        request.options = options;
        let answer = request.solve(&solver, &limits, &mut ())?;
        let moves = answer.details.moves.iter().flatten().filter(|_| is_chosen);
        Ok(Run::new(&answer.record, moves.map(|step| step.tile).collect()))
    })
}

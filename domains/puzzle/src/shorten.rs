//! Where an optimum may be out of reach: some solution first, and then shorter ones.
//!
//! Reduction always gives an answer. IDA\* then tries to prove or beat it, and a beam solves anew
//! as large a remainder as it can afford. Each further round gives both twice the budget.

use oneloop::heuristic::Incremental;
use oneloop::{Beam, Limit, Limits, Outcome, Problem, Search, Statistics, Status};
use oneloop_solve::{Choice, Driver};

use crate::heuristic::Estimate;
use crate::reduce::{Reduction, Remainder, reduce};
use crate::solution::path_from;
use crate::tiles::{Small, Tiles, with_packing};
use crate::{Board, Direction, Effort, Error, Solution, Solver};

/// Row by row and column by column, as a person would.
const REDUCE: Choice = Choice::Own("reduce");
/// IDA\*'s expansions in the first round. With tables on up to 16 cells, it usually gets there.
const PROBE: u64 = 200_000;
const PROBE_WITH_TABLES: u64 = 300_000_000;
/// A beam's width, times the estimate, times the cells, in the first round: 6,000 wide on 5x5.
const BEAM_BUDGET: u64 = 12_000_000;
/// A narrower beam gets lost, and a wider one adds little.
const BEAM_WIDTHS: [u64; 2] = [400, 10_000];

struct Shortening<'a, 'l> {
    solver: &'a Solver,
    limits: Limits<'l>,
    reduction: &'a Reduction,
    best: Vec<Direction>,
    strategy: Choice,
    statistics: Statistics,
}

pub(crate) fn solve(
    solver: &Solver,
    board: &Board,
    effort: Effort,
    driver: &mut Driver<'_>,
) -> Result<Solution, Error> {
    let limits = driver.limits();
    let mut lower_bound = solver.problem().heuristic(board);
    let reduction = reduce(board, solver.goal(), &limits)?;
    let Reduction { statistics, stopped, .. } = reduction;
    if let Some(limit) = stopped {
        let outcome = Outcome::stopped(limit, Some(path_from(board, reduction.moves)), statistics);
        return Ok(Solution { outcome, lower_bound, strategy: REDUCE });
    }
    let best = without_reversals(reduction.moves.iter().copied());
    let mut work =
        Shortening { solver, limits, reduction: &reduction, best, strategy: REDUCE, statistics };
    let has_small_tables = solver.has_patterns() && board.size().cells() <= Small::CELLS;
    let (probe, mut has_memory) = (if has_small_tables { PROBE_WITH_TABLES } else { PROBE }, true);
    let rounds = if effort == Effort::Quick { 1 } else { u64::BITS };
    for scale in (0..rounds).map(|round| 1_u64 << round) {
        let shorter = (work.best.len() as u32).saturating_sub(1);
        driver.set_limits(work.budget(probe.saturating_mul(scale)));
        let probed = solver.deepen(board, shorter, driver)?;
        work.statistics += probed.statistics();
        if let Some(moves) = probed.moves() {
            work.offer(moves.iter().map(|step| step.direction), Choice::Ida);
        }
        let ran_dry = probed.status() == Status::Incomplete;
        lower_bound = lower_bound.max(if ran_dry { shorter + 1 } else { probed.lower_bound });
        if has_memory && work.best.len() > lower_bound as usize {
            has_memory = work.try_beams(scale)?;
        }
        if work.best.len() <= lower_bound as usize || work.is_stopped() {
            break;
        }
    }
    let is_optimal = work.best.len() <= lower_bound as usize;
    let outcome = Outcome::solved(path_from(board, work.best), is_optimal, work.statistics);
    Ok(Solution { outcome, lower_bound, strategy: work.strategy })
}

fn without_reversals(moves: impl Iterator<Item = Direction>) -> Vec<Direction> {
    let mut kept = Vec::new();
    for direction in moves {
        if kept.pop_if(|last| *last == direction.opposite()).is_none() {
            kept.push(direction);
        }
    }
    kept
}

impl<'l> Shortening<'_, 'l> {
    /// The caller's limits, with at most this many expansions.
    fn budget(&self, expansions: u64) -> Limits<'l> {
        self.limits.after(self.statistics.expanded).at_most(expansions)
    }

    fn is_stopped(&self) -> bool {
        self.limits.after(self.statistics.expanded).reached().is_some()
    }

    fn offer(&mut self, moves: impl Iterator<Item = Direction>, strategy: Choice) {
        let moves = without_reversals(moves);
        if moves.len() < self.best.len() {
            (self.best, self.strategy) = (moves, strategy);
        }
    }

    /// Goes from the whole board to ever smaller remainders, until a beam solves one. Returns
    /// `false` if memory ran out.
    fn try_beams(&mut self, scale: u64) -> Result<bool, Error> {
        let mut most_cells = usize::MAX;
        for Remainder { moves_before, board, goal } in &self.reduction.remainders {
            // Tiles cannot pass each other on a long thin board, which no estimate here knows, so a
            // beam gets lost there.
            let (across, down) = (board.size().width(), board.size().height());
            let is_thin = across.max(down) > 2 * across.min(down) + 5 + scale.ilog2() as usize;
            if is_thin || board.size().cells() > most_cells {
                continue;
            }
            let own = (goal != self.solver.goal())
                .then(|| Solver::with(goal, Estimate::LinearConflict, 2));
            let solver = own.as_ref().unwrap_or(self.solver);
            let estimate = u64::from(solver.problem().heuristic(board)).max(1);
            let affordable =
                BEAM_BUDGET.saturating_mul(scale) / estimate / board.size().cells() as u64;
            let width = affordable.min(BEAM_WIDTHS[1].saturating_mul(scale));
            let most_moves = self.reduction.moves.len() - moves_before;
            if width < BEAM_WIDTHS[0] || self.is_stopped() {
                continue;
            }
            let limits = self
                .budget(width.saturating_mul(most_moves.min(3 * estimate as usize + 20) as u64));
            let outcome = with_packing!(board.size(), T => beam::<T>(solver, board, width as usize, &limits))?;
            self.statistics += outcome.statistics();
            if let Some(path) = outcome.solution() {
                let before = &self.reduction.moves[..*moves_before];
                self.offer(
                    before.iter().chain(&path.actions).copied(),
                    Choice::Beam(width as usize),
                );
                break;
            } else if outcome.status() == Status::Stopped(Limit::Memory) {
                return Ok(false);
            }
            // A remainder that is only a little smaller would fail too, at the same price.
            most_cells = board.size().cells() * 2 / 3;
        }
        Ok(true)
    }
}

fn beam<T: Tiles>(
    solver: &Solver,
    board: &Board,
    width: usize,
    limits: &Limits<'_>,
) -> Result<Outcome<(), Direction, u32>, Error> {
    let problem = solver.sliding::<T>();
    let mut search = Search::new::<crate::sliding::Sliding<'_, T>>(Beam(width))
        .with_heuristic(Incremental::default());
    search.start(&problem, [T::pack(board)])?;
    let forget_states = |path: oneloop::Path<T, _, _>| oneloop::Path {
        states: vec![(); path.states.len()],
        actions: path.actions,
        cost: path.cost,
    };
    Ok(search.run(&problem, limits)?.map_path(forget_states))
}

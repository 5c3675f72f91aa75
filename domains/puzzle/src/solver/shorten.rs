//! Some solution first, and then shorter ones.
//!
//! Reduction always gives an answer. IDA\* then tries to prove or beat it, and a beam solves anew
//! as large a remainder as it can afford. Each further round gives both three times the budget.

use oneloop::{Incumbent, Limit, Limits, Outcome, Path, Status};
use oneloop_solve::{Choice, Driver};

use crate::direction::Direction;
use crate::error::Error;
use crate::metric::Metric;
use crate::search::estimate::disorder::{FITTED, MOST_CELLS};
use crate::search::estimate::{Formula, LinearConflict};
use crate::search::sliding::Estimate;
use crate::search::tiles::Small;
use crate::solution::{Move, Solution, path_from};
use crate::solver::query::Query;
use crate::solver::reduce::{Reduction, Remainder, reduce};
use crate::solver::{Effort, Solver, beam};

/// Row by row and column by column, as a person would.
pub(crate) const REDUCE: Choice = Choice::Own("reduce");
/// IDA\*'s expansions in the first round. With tables on up to 16 cells, it usually gets there.
const PROBE: u64 = 200_000;
const PROBE_WITH_TABLES: u64 = 300_000_000;
const PROBE_OF_PUSHES: u64 = 2_000_000;
/// A beam's width, times the estimate, times the price of a node, in the first round: 11,000 wide on 7x7.
pub(crate) const BEAM_BUDGET: u64 = 2_400_000;
/// A narrower beam gets lost.
const WIDTH_A_CELL: u64 = 12;
/// In the first round a wider one adds little.
const WIDEST: u64 = 12_000;
const GROWTH: u64 = 3;

/// The shortest solution of one board so far.
pub(crate) struct Shortening<'a> {
    query: Query<'a>,
    reduction: Option<Reduction>,
    pub(crate) incumbent: Incumbent<(), Move, u32>,
    /// The search that found it.
    pub(crate) strategy: Choice,
}

pub(crate) fn solve(
    query: Query<'_>,
    effort: Effort,
    driver: &mut Driver<'_>,
) -> Result<Solution, Error> {
    let (limits, mut work) = (driver.limits(), Shortening::new(query));
    work.incumbent.prove_at_least(query.estimate());
    if let Some(limit) = work.reduce(&limits)? {
        let outcome = Outcome::stopped(limit, None, work.incumbent.statistics());
        return Ok(Solution::new(outcome, work.incumbent.lower_bound(), REDUCE));
    }
    let cells = query.board.size().cells() as u64;
    let is_small = cells <= Small::CELLS as u64;
    let probe = match query.metric {
        Metric::Tiles if is_small && query.solver.has_patterns() => PROBE_WITH_TABLES,
        Metric::MultiTile if is_small => PROBE_OF_PUSHES,
        // A push has many successors, and each is estimated from scratch.
        Metric::MultiTile => (PROBE * 625 / (cells * cells)).min(PROBE),
        Metric::Tiles => PROBE,
    };
    if query.metric == Metric::MultiTile && !is_small {
        work.adopt(Query { metric: Metric::Tiles, ..query }, &limits)?;
    }
    let (rounds, mut has_memory) = (if effort == Effort::Quick { 1 } else { u64::BITS }, true);
    for scale in (0..rounds).map(|round| GROWTH.saturating_pow(round)) {
        driver.set_limits(work.left(&limits).at_most(probe.saturating_mul(scale)));
        work.probe(driver)?;
        if has_memory && !work.incumbent.is_proved() {
            has_memory = work.try_beams(BEAM_BUDGET.saturating_mul(scale), &limits)?;
        }
        work.incumbent.report(&limits);
        if work.incumbent.is_proved() || work.left(&limits).reached().is_some() {
            break;
        }
    }
    let lower_bound = work.incumbent.lower_bound();
    Ok(Solution::new(work.incumbent.into_outcome(Status::Incomplete), lower_bound, work.strategy))
}

/// The default answer to a board that gets no tables.
pub(crate) fn by_default(query: Query<'_>, limits: &Limits<'_>) -> Result<Solution, Error> {
    let solver = Solver::with(query.solver.goal(), Estimate::LinearConflict, 8);
    solve(Query { solver: &solver, ..query }, Effort::Quick, &mut Driver::unobserved(limits))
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

impl<'a> Shortening<'a> {
    pub(crate) fn new(query: Query<'a>) -> Self {
        Self { query, reduction: None, incumbent: Incumbent::default(), strategy: REDUCE }
    }

    fn left<'l>(&self, limits: &Limits<'l>) -> Limits<'l> {
        limits.after(self.incumbent.statistics().expanded)
    }

    fn offer(&mut self, moves: impl Iterator<Item = Direction>, strategy: Choice) {
        let path = path_from(self.query.board, without_reversals(moves));
        if self.incumbent.offer(Path { cost: self.query.metric.count(&path.actions), ..path }) {
            self.strategy = strategy;
        }
    }

    /// Finds a first solution, unless there is one. Gives the limit that kept it from that.
    pub(crate) fn reduce(&mut self, limits: &Limits<'_>) -> Result<Option<Limit>, Error> {
        if self.reduction.is_none() {
            let reduction = reduce(self.query.board, self.query.solver.goal(), limits)?;
            self.incumbent.absorb(Outcome::incomplete(reduction.statistics));
            if reduction.stopped.is_some() {
                return Ok(reduction.stopped);
            }
            self.offer(reduction.moves.iter().copied(), REDUCE);
            self.reduction = Some(reduction);
        }
        Ok(None)
    }

    /// Takes up the default answer to another query about the same board.
    fn adopt(&mut self, other: Query<'_>, limits: &Limits<'_>) -> Result<(), Error> {
        let found = by_default(other, &self.left(limits))?;
        self.incumbent.absorb(Outcome::incomplete(found.statistics()));
        if let Some(moves) = found.moves() {
            self.offer(moves.iter().map(|step| step.direction), found.strategy);
        }
        Ok(())
    }

    /// IDA\* for a shorter solution, or the proof that there is none.
    fn probe(&mut self, driver: &mut Driver<'_>) -> Result<(), Error> {
        let best = self.incumbent.cost().unwrap_or(u32::MAX);
        let probed = self.query.deepen(best.saturating_sub(1), driver, &mut |_, _| true)?;
        let ran_dry = probed.status() == Status::Incomplete;
        self.incumbent.prove_at_least(if ran_dry { best } else { probed.lower_bound });
        if self.incumbent.absorb(probed.outcome) {
            self.strategy = Choice::Ida;
        }
        Ok(())
    }

    /// Goes from the whole board to ever smaller remainders, until a beam solves one. Returns
    /// `false` if memory ran out.
    pub(crate) fn try_beams(&mut self, budget: u64, limits: &Limits<'_>) -> Result<bool, Error> {
        let Some(reduction) = self.reduction.take() else { return Ok(true) };
        let has_memory = self.try_beams_on(&reduction, budget, limits);
        self.reduction = Some(reduction);
        has_memory
    }

    fn try_beams_on(
        &mut self,
        reduction: &Reduction,
        budget: u64,
        limits: &Limits<'_>,
    ) -> Result<bool, Error> {
        let (Query { solver, metric, .. }, scale) = (self.query, (budget / BEAM_BUDGET).max(1));
        let mut most_cells = MOST_CELLS;
        for Remainder { moves_before, board, goal } in &reduction.remainders {
            // Tiles cannot pass each other on a long thin board, which no estimate here knows, so a
            // beam gets lost there.
            let (across, down, cells) =
                (board.size().width(), board.size().height(), board.size().cells());
            let is_thin = across.max(down) > 2 * across.min(down) + 5 + scale.ilog2() as usize;
            if is_thin || cells > most_cells {
                continue;
            }
            let own =
                (goal != solver.goal()).then(|| Solver::with(goal, Estimate::LinearConflict, 2));
            let solver = own.as_ref().unwrap_or(solver);
            let estimate = u64::from(LinearConflict::of(&solver.frame, board)).max(1);
            // A push has more successors than a slide.
            let price = if metric == Metric::Tiles { 1 } else { (across + down) as u64 / 2 };
            let width = (budget / estimate / price).min(WIDEST.saturating_mul(scale));
            if width < WIDTH_A_CELL * cells as u64 || self.left(limits).reached().is_some() {
                continue;
            }
            let layers = (reduction.moves.len() - moves_before).min(2 * estimate as usize + 20);
            let share = self.left(limits).at_most(width.saturating_mul(layers as u64));
            let outcome =
                beam::search(Query { solver, board, metric }, width as usize, &FITTED, &share)?;
            self.incumbent.absorb(Outcome::incomplete(outcome.statistics()));
            if outcome.status() == Status::Stopped(Limit::Memory) {
                return Ok(false);
            }
            if let Some(path) = outcome.solution().or(outcome.partial()) {
                let mut moves = reduction.moves[..*moves_before].to_vec();
                moves.extend(path.actions.iter().map(|step| step.direction));
                if outcome.solution().is_some() {
                    self.offer(moves.into_iter(), Choice::Beam(width as usize));
                    break;
                } else if self.finish(moves, Choice::Beam(width as usize), limits)? {
                    break;
                }
            }
            // A remainder that is only a little smaller would fail too, at the same price.
            most_cells = cells * 2 / 3;
        }
        Ok(true)
    }

    /// A beam that got lost has mostly left only a few tiles out of place, which reduction then sees to.
    /// Says whether that is the best solution so far.
    fn finish(
        &mut self,
        moves: Vec<Direction>,
        beam: Choice,
        limits: &Limits<'_>,
    ) -> Result<bool, Error> {
        let (mut board, before) = (self.query.board.clone(), self.incumbent.cost());
        for &direction in &moves {
            board.slide(direction);
        }
        let rest = reduce(&board, self.query.solver.goal(), &self.left(limits))?;
        self.incumbent.absorb(Outcome::incomplete(rest.statistics));
        if rest.stopped.is_none() {
            self.offer(moves.into_iter().chain(rest.moves), beam);
        }
        Ok(self.incumbent.cost() != before)
    }

    /// Leaves the best solution with a search that was stopped. That is never worse than the default
    /// answer to a board that is not proved by default, which takes a moment past the limits to find.
    pub(crate) fn rescue(mut self, mut solution: Solution) -> Result<Solution, Error> {
        let Status::Stopped(limit) = solution.status() else { return Ok(solution) };
        if limit == Limit::Cancelled || solution.strategy == REDUCE {
            self.reduce(&Limits::none())?;
        } else {
            self.adopt(self.query, &Limits::none())?;
        }
        solution.unproved = self.incumbent.best().cloned();
        Ok(solution)
    }
}

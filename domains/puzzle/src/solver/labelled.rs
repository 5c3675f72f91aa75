//! A goal that several numbered boards meet.
//!
//! If they are few, each is solved as a plain board is. Otherwise A\* searches boards on which
//! tiles of one kind are the same.

use itertools::Itertools;
use oneloop::heuristic::FromProblem;
use oneloop::store::Hashed;
use oneloop::{Incumbent, Limits, Outcome, Path, Status};
use oneloop_solve::{Choice, Driver};

use super::Effort;
use super::auto::{drive, is_always_proved};
use super::query::Query;
use super::reduce::reduce;
use crate::board::Board;
use crate::direction::Direction;
use crate::error::Error;
use crate::labels::Labels;
use crate::limits::MAX_PATTERN_CELLS;
use crate::search::estimate::kinds::KindDistance;
use crate::search::matching::Matching;
use crate::search::tiles::{Small, Tiles};
use crate::solution::{Move, Solution, in_moves, path_from};

const MOST_NUMBERINGS: usize = 1500;
/// The expansions of a search that need not end in a proof, times the cells.
const PROBE: u64 = 8_000_000;

type Best = Incumbent<(), Move, u32>;

pub(crate) fn solve(
    query: Query<'_>,
    labels: &Labels,
    effort: Effort,
    driver: &mut Driver<'_>,
) -> Result<Solution, Error> {
    let (Query { solver, board, .. }, limits) = (query, driver.limits());
    let (size, choice) = (board.size(), driver.choice());
    if !board.can_reach(solver.goal()) {
        return drive(query, effort, driver);
    }
    let may_settle = choice == Choice::Auto && effort != Effort::Optimal && !is_always_proved(size);
    let may_number =
        matches!(choice, Choice::Auto | Choice::Ida) && size.cells() <= MAX_PATTERN_CELLS;
    let numberings = (may_number && !may_settle)
        .then(|| labels.numberings(board, solver.goal(), MOST_NUMBERINGS))
        .flatten();
    if may_settle && effort == Effort::Quick {
        driver.set_limits(limits.at_most(PROBE / size.cells() as u64));
    }
    let mut solution = match numberings {
        Some(boards) => by_numberings(query, boards, driver)?,
        None if choice.is_blind() => {
            on_the_loop(query, labels, &KindDistance::new(labels, size, query.metric), driver)?
        }
        None => on_the_loop(query, labels, &distance(query, labels, &driver.limits())?, driver)?,
    };
    if matches!(solution.status(), Status::Stopped(_)) {
        let (mut best, strategy) = some_solution(query, labels)?;
        solution.unproved.take().map(|known| best.offer(known));
        if may_settle {
            best.absorb(Outcome::incomplete(solution.statistics()));
            best.prove_at_least(solution.lower_bound);
            let outcome = best.into_outcome(Status::Incomplete);
            return Ok(Solution::new(outcome, solution.lower_bound, strategy));
        }
        solution.unproved = best.best().cloned();
    }
    Ok(solution)
}

fn by_numberings(
    query: Query<'_>,
    mut boards: Vec<Board>,
    driver: &mut Driver<'_>,
) -> Result<Solution, Error> {
    boards.sort_by_cached_key(|board| Query { board, ..query }.estimate());
    let least = boards.first().map_or(0, |board| Query { board, ..query }.estimate());
    let (limits, mut best) = (driver.limits(), Best::default());
    for board in &boards {
        driver.set_limits(limits.after(best.statistics().expanded));
        let found = match best.cost() {
            None => drive(Query { board, ..query }, Effort::Optimal, driver)?,
            Some(0) => break,
            Some(cost) => Query { board, ..query }.deepen(cost - 1, driver, &mut |_, _| true)?,
        };
        best.absorb(Outcome::incomplete(found.statistics()));
        if let Some(moves) = found.best_moves() {
            best.offer(measured(query, moves.iter().map(|step| step.direction)));
        }
        if let Status::Stopped(limit) = found.status() {
            let stopped = Outcome::stopped(limit, None, best.statistics());
            let unproved = best.best().cloned();
            return Ok(Solution { unproved, ..Solution::new(stopped, least, Choice::Ida) });
        }
    }
    best.prove_at_least(best.cost().unwrap_or(0));
    Ok(Solution::new(best.into_outcome(Status::Incomplete), least, Choice::Ida))
}

/// The estimate, with tables if a short search shows the board to be hard.
pub(crate) fn distance(
    query: Query<'_>,
    labels: &Labels,
    limits: &Limits<'_>,
) -> Result<KindDistance, Error> {
    const EASY: u64 = 600_000;
    let mut distance = KindDistance::new(labels, query.board.size(), query.metric);
    if distance.may_have_tables() && limits.after(EASY).reached().is_none() {
        let trial = &mut Driver::unobserved(&limits.expansions(EASY));
        if !on_the_loop(query, labels, &distance, trial)?.is_optimal() {
            distance.add_tables(&query.solver.frame, query.metric, limits);
        }
    }
    Ok(distance)
}

fn on_the_loop(
    query: Query<'_>,
    labels: &Labels,
    distance: &KindDistance,
    driver: &mut Driver<'_>,
) -> Result<Solution, Error> {
    let Query { solver, board, metric } = query;
    let (size, kinds) = (board.size(), labels.by_kind(board));
    let name = |kind| {
        let cell = labels.wanted.iter().position(|&wanted| wanted == Some(kind));
        cell.map_or_else(|| crate::labels::ANY.to_owned(), |cell| labels.goal[cell].clone())
    };
    macro_rules! run {
        ($packing:ty) => {{
            let estimate = &|tiles: &$packing| distance.of(tiles);
            let problem = Matching { frame: &solver.frame, metric, estimate };
            let draw = |tiles: &$packing| tiles.unpack(size).drawing_with(name);
            let observer = driver.observer_naming(&draw, &|push| format!("{push:?}"));
            let (start, store) = (Tiles::pack(&kinds), &mut Hashed::default());
            in_moves(
                board,
                driver.search_shared(&problem, start, store, &mut FromProblem, observer)?,
            )
        }};
    }
    let outcome = if size.cells() <= Small::CELLS { run!(Small) } else { run!(Board) };
    Ok(Solution::new(outcome, distance.of(&kinds), driver.choice()))
}

fn measured(query: Query<'_>, slides: impl Iterator<Item = Direction>) -> Path<(), Move, u32> {
    let path = path_from(query.board, slides);
    Path { cost: query.metric.count(&path.actions), ..path }
}

/// The best of three quick solutions, each cut off where it first meets the goal.
fn some_solution(query: Query<'_>, labels: &Labels) -> Result<(Best, Choice), Error> {
    let (mut best, mut strategy, none) = (Best::default(), Choice::Auto, Limits::none());
    let mut offer = |slides: Vec<Direction>, choice| {
        let mut board = query.board.clone();
        let needed = |&way: &Direction| !labels.is_met(&board) && board.slide(way).is_some();
        if best.offer(measured(query, slides.into_iter().take_while(needed))) {
            strategy = choice;
        }
    };
    offer(reduce(query.board, query.solver.goal(), &none)?.moves, super::shorten::REDUCE);
    let mut driver =
        Driver::unobserved(&none.expansions(PROBE / query.board.size().cells() as u64));
    driver.choose(Choice::WeightedAStar(3.0));
    let distance = KindDistance::new(labels, query.board.size(), query.metric);
    let weighted = on_the_loop(query, labels, &distance, &mut driver)?;
    let whole = super::shorten::by_default(query, &none)?;
    for found in [weighted, whole] {
        if let Some(moves) = found.moves() {
            offer(moves.iter().map(|step| step.direction).collect_vec(), found.strategy);
        }
    }
    Ok((best, strategy))
}

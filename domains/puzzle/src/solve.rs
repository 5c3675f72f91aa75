//! The entrance: a request in, an answer out.

use std::sync::Arc;

use oneloop::heuristic::{FromProblem, Incremental};
use oneloop::store::Hashed;
use oneloop::{Limits, Status};
use oneloop_solve::words::counted;
use oneloop_solve::{Choice, Driver, DynObserver, Options};

use crate::answer::{Answer, Details};
use crate::board::Board;
use crate::error::Error;
use crate::labels::Labels;
use crate::metric::Metric;
use crate::puzzle::Puzzle;
use crate::search::tiles::{Tiles, with_packing};
use crate::solution::{Solution, in_moves};
use crate::solver::auto::drive;
use crate::solver::query::Query;
use crate::solver::shorten::Shortening;
use crate::solver::{Effort, Solver, every, labelled};

/// A board to solve, under any strategy.
///
/// ```
/// use oneloop::Limits;
/// use oneloop_puzzle::{Goal, Preparation, Request};
///
/// let (request, limits) = (Request::new("1 2/_ 3".parse()?), Limits::none());
/// let goal = Goal::BlankLast.board(request.board.size());
/// let solver = Preparation::default().solver(&goal, [&request.board], &limits)?;
/// let answer = request.solve(&solver, &limits, &mut ())?;
/// assert_eq!(serde_json::to_value(&answer)?["moves"], "L");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The board.
    pub board: Board,
    /// How hard `auto` works for fewer moves.
    pub effort: Effort,
    /// What counts as one move.
    pub metric: Metric,
    /// How to search.
    pub options: Options,
    /// Whether to count and list all the shortest solutions. The effort is then [`Effort::Optimal`].
    pub all: bool,
    labels: Option<Arc<Labels>>,
}

impl Request {
    /// A request with the defaults.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            effort: Effort::default(),
            metric: Metric::default(),
            options: Options::default(),
            all: false,
            labels: None,
        }
    }

    /// A request with the defaults, for a solver of the puzzle's [goal](Puzzle::goal).
    pub fn of(puzzle: &Puzzle) -> Self {
        Self { labels: puzzle.labels.clone(), ..Self::new(puzzle.board.clone()) }
    }

    /// Answers it for the goal of `solver`.
    ///
    /// # Errors
    /// When the board is not of the goal's size, or the strategy is not the puzzle's.
    pub fn solve(
        &self,
        solver: &Solver,
        limits: &Limits<'_>,
        observer: &mut dyn DynObserver,
    ) -> Result<Answer, Error> {
        let query = Query { solver, board: &self.board, metric: self.metric };
        let mut driver = Driver::new(&self.options, limits, observer);
        let labels = self.labels.as_deref();
        let labels = labels.filter(|labels| labels.wanted.len() == self.board.size().cells());
        let effort = if self.all { Effort::Optimal } else { self.effort };
        let solution = match (driver.choice(), labels) {
            (_, Some(labels)) => labelled::solve(query, labels, effort, &mut driver),
            (Choice::Auto, _) => drive(query, effort, &mut driver),
            (choice, _) if choice != Choice::Ida && self.board.can_reach(solver.goal()) => {
                Shortening::new(query).rescue(on_the_loop(query, &mut driver)?)
            }
            _ => drive(query, Effort::Optimal, &mut driver),
        }?;
        driver.choose(solution.strategy);
        let mut record = driver.record(&solution.outcome);
        let lower_bound = (record.status != Status::Unsolvable).then_some(solution.lower_bound);
        let least = format!(
            "No solution has fewer than {}.",
            counted(solution.lower_bound as usize, "move")
        );
        record.note = match &solution.unproved {
            _ if lower_bound.is_none() && labels.is_some() => Some(
                "No order of the tiles that meets the goal can be reached by sliding.".to_owned(),
            ),
            _ if lower_bound.is_none() => Some(why_unsolvable(&self.board, solver.goal())),
            _ if record.optimal => None,
            Some(best) => {
                let best = counted(best.cost as usize, "move");
                Some(format!(
                    "The best solution so far has {best}, and is not proved optimal. {least}"
                ))
            }
            None => Some(least),
        };
        let moves = solution.best_moves().map(<[_]>::to_vec);
        let left = limits.after(record.statistics.expanded);
        let is_wanted = self.all && record.status == Status::Solved;
        let all = is_wanted.then(|| every::shortest(query, labels, &left)).transpose()?;
        if let Some(Err(limit)) = all {
            record.status = Status::Stopped(limit);
            record.note = Some("A solution was found, but not all the shortest.".to_owned());
        }
        let (goal, labels) = (solver.goal().clone(), labels.and(self.labels.clone()));
        let all = all.and_then(Result::ok);
        Ok(Answer::new(record, Details { goal, lower_bound, moves, all, labels }))
    }
}

fn on_the_loop(query: Query<'_>, driver: &mut Driver<'_>) -> Result<Solution, Error> {
    let Query { solver, board, metric } = query;
    let outcome = match metric {
        Metric::Tiles => with_packing!(board.size(), T => {
            let draw = |tiles: &T| tiles.unpack(board.size()).drawing();
            let observer = driver.observer_naming(&draw, &ToString::to_string);
            let (problem, start, store) = (solver.sliding::<T>(), T::pack(board), &mut Hashed::default());
            in_moves(board, driver.search_with(&problem, start, store, Incremental::default(), observer)?)
        }),
        Metric::MultiTile => {
            let observer = driver.observer_naming(&Board::drawing, &|push| format!("{push:?}"));
            let (problem, store) = (&solver.pushing(), &mut Hashed::default());
            let start = board.clone();
            in_moves(
                board,
                driver.search_shared(problem, start, store, &mut FromProblem, observer)?,
            )
        }
    };
    Ok(Solution::new(outcome, query.estimate(), driver.choice()))
}

fn why_unsolvable(board: &Board, goal: &Board) -> String {
    if board.size().is_line() {
        "In a single line no tile can pass another, and these are not in the goal's order."
            .to_owned()
    } else {
        format!(
            "The board is {} from the goal, and the blank is {} from its home. Every move is one swap \
             and one step, so both would have to be odd or both even. Swapping any two numbered tiles mends that.",
            counted(board.swaps_to(goal), "swap"),
            counted(board.blank_steps_to(goal), "step"),
        )
    }
}

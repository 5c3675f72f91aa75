//! The entrance: a request in, an answer out.

use oneloop::heuristic::Incremental;
use oneloop::store::Hashed;
use oneloop::{Limits, Problem, Status};
use oneloop_solve::words::counted;
use oneloop_solve::{Choice, Driver, Options, Watcher};

use crate::tiles::{Tiles, with_packing};
use crate::{Answer, Board, Details, Effort, Error, Solution, Solver};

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
    /// How to search.
    pub options: Options,
}

impl Request {
    /// A request with the defaults.
    pub fn new(board: Board) -> Self {
        Self { board, effort: Effort::default(), options: Options::default() }
    }

    /// Answers it for the goal of `solver`.
    ///
    /// # Errors
    /// When the board is not of the goal's size, or the strategy is not the puzzle's.
    pub fn solve(
        &self,
        solver: &Solver,
        limits: &Limits<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, Error> {
        let (board, goal) = (&self.board, solver.goal());
        let mut driver = Driver::new(&self.options, limits, watcher);
        let solution = match driver.choice() {
            Choice::Auto => solver.drive(board, self.effort, &mut driver),
            choice if choice != Choice::Ida && board.can_reach(goal) => {
                with_packing!(board.size(), T => on_the_loop::<T>(solver, board, &mut driver))
            }
            _ => solver.drive(board, Effort::Optimal, &mut driver),
        }?;
        driver.choose(solution.strategy);
        let mut record = driver.record(&solution.outcome);
        let lower_bound = (record.status != Status::Unsolvable).then_some(solution.lower_bound);
        record.note = match lower_bound {
            None => Some(why_unsolvable(board, goal)),
            Some(_) if record.optimal => None,
            Some(least) => {
                Some(format!("No solution has fewer than {}.", counted(least as usize, "move")))
            }
        };
        let moves = solution.outcome.into_solution().map(|path| path.actions);
        Ok(Answer::new(record, Details { lower_bound, moves }))
    }
}

fn on_the_loop<T: Tiles>(
    solver: &Solver,
    board: &Board,
    driver: &mut Driver<'_>,
) -> Result<Solution, Error> {
    let (problem, start, store) = (solver.sliding::<T>(), T::pack(board), &mut Hashed::default());
    let (estimate, observer) = (problem.heuristic(&start), driver.observer());
    let outcome = driver.search_with(&problem, start, store, Incremental::default(), observer)?;
    Ok(Solution::new(board, outcome, estimate, driver.choice()))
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

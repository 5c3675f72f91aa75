//! One board under one strategy.

use std::fmt::Debug;

use oneloop::check::Checker;
use oneloop::heuristic::Incremental;
use oneloop::store::Hashed;
use oneloop::{Ida, InPlace, Problem, Status};
use oneloop_harness::{Answer, Choice, Job, Result, words};

use super::text;
use crate::solver::Visitor;
use crate::tiles::{Tiles, with_packing};
use crate::{Board, Direction, Effort, Solution, Solver};

/// More than a trace has room for.
const TRACED_EXPANSIONS: u64 = 10_000;

pub(super) struct Asked<'a> {
    pub(super) solver: &'a Solver,
    pub(super) effort: Effort,
    pub(super) show: bool,
}

impl Asked<'_> {
    pub(super) fn answer(&self, board: &Board, job: &mut Job<'_>) -> Result<Answer> {
        let solution = self.search(board, job)?;
        let mut answer = job.answer(&solution.outcome).strategy(solution.strategy);
        if solution.status() == Status::Unsolvable {
            return Ok(answer.note(text::why_unsolvable(board, self.solver.goal())));
        }
        if !solution.is_optimal() {
            let moves = words::counted(solution.lower_bound as usize, "move");
            answer = answer.note(format_args!("No solution has fewer than {moves}."));
        }
        answer = answer.field("lower_bound", &solution.lower_bound);
        let Some(moves) = solution.moves() else { return Ok(answer) };
        let tiles: Vec<_> = moves.iter().map(|step| step.tile).collect();
        let letters: String = moves.iter().map(|step| step.direction.letter()).collect();
        let film = || text::film(board, moves);
        Ok(answer
            .field("actions", &tiles)
            .field("moves", &letters)
            .text(|| if self.show { film() } else { text::steps(moves) })
            .brief(|| if self.show { format!("\n{}\n", film()) } else { text::in_a_line(moves) }))
    }

    fn search(&self, board: &Board, job: &mut Job<'_>) -> Result<Solution> {
        let (solver, is_solvable) = (self.solver, board.can_reach(self.solver.goal()));
        let effort = match job.choice() {
            Choice::Auto => self.effort,
            Choice::Ida => Effort::Optimal,
            _ if is_solvable => {
                return with_packing!(board.size(), T => on_the_loop::<T>(solver, board, job));
            }
            _ => Effort::Optimal,
        };
        if is_solvable {
            solver.in_place(board, Inspect(job))?;
        }
        Ok(solver.solve(board, effort, job.threads(), &job.limits())?)
    }
}

fn on_the_loop<T: Tiles>(solver: &Solver, board: &Board, job: &mut Job<'_>) -> Result<Solution> {
    let (problem, start, mut store) = (solver.sliding::<T>(), T::pack(board), Hashed::default());
    let (estimate, strategy) = (problem.heuristic(&start), job.choice().name());
    let outcome = job.setup(&problem, &mut store).heuristic(Incremental::default()).run(start)?;
    Ok(Solution::new(board, outcome, estimate, strategy))
}

/// Serves `--check`, and `--trace` by running the beginning of IDA\* apart, since the real run may
/// be on several threads.
struct Inspect<'a, 'j>(&'a mut Job<'j>);

impl Visitor for Inspect<'_, '_> {
    type Output = Result<()>;

    fn visit<P>(self, problem: &P, start: P::State) -> Self::Output
    where
        P: InPlace<Cost = u32, State: Debug + Send + Sync> + Sync,
        P::Action: Debug + Send + Sync + Into<Direction>,
    {
        let job = self.0;
        job.check(|| Checker::new(problem, start.clone()).in_place())?;
        if let Some(tracer) = job.tracer() {
            let mut ida = Ida::in_place(problem, start).with_observer(tracer);
            drop(ida.run(&job.limits().at_most(TRACED_EXPANSIONS))?);
            job.restart_clock();
        }
        Ok(())
    }
}

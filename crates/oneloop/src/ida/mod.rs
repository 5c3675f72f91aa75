//! IDA\*: depth-first passes under a rising bound. It keeps no frontier.

mod batched;
mod descent;
#[cfg(feature = "std")]
mod parallel;
mod pass;
mod stack;
mod table;
mod walk;

pub use batched::BatchedIda;
pub use table::Transpositions;
pub use walk::{Copying, Undoing};

use pass::{Pass, Progress};
use walk::Walk;

use crate::heuristic::FromProblem;
use crate::{
    Cost, Error, Heuristic, InPlace, Limits, Observer, Outcome, OutcomeOf, Problem, Statistics,
    Status,
};

/// Iterative-deepening A\*: the least cost, in memory that grows only with the length of the path.
///
/// It may visit a state many times, so it suits spaces with few ways to each state and few
/// distinct costs. A successor counts as generated when its turn comes, as in Korf's paper.
#[must_use]
pub struct Ida<'p, P: Problem, W, O = ()> {
    problem: &'p P,
    start: P::State,
    pass: Pass<P, W>,
    observer: O,
    /// Whether `pass` is part of the way through its bound.
    under_way: bool,
    cost_bound: P::Cost,
    pauses: bool,
    end: Option<Result<Status, Error>>,
}

type WithTable<P, H> =
    Copying<<P as Problem>::State, Transpositions<<P as Problem>::State, <P as Problem>::Cost, H>>;

impl<'p, P: Problem> Ida<'p, P, Copying<P::State, FromProblem>> {
    /// IDA\* from the five methods alone. It never returns to a state on its current path.
    pub fn new(problem: &'p P, start: P::State) -> Self {
        Ida::with_heuristic(problem, start, FromProblem)
    }
}

impl<'p, P: Problem, H: Heuristic<P>> Ida<'p, P, Copying<P::State, H>> {
    /// As [`new`](Ida::new), with estimates from `heuristic`.
    pub fn with_heuristic(problem: &'p P, start: P::State, heuristic: H) -> Self {
        Self::with_walk(problem, start.clone(), Copying::new(start, heuristic))
    }

    /// Starts again with a transposition table of at most `bytes`, so that a state that is reached
    /// in many ways is seldom searched twice. Each state is taken to own as much heap as the start.
    pub fn with_table(self, bytes: usize) -> Ida<'p, P, WithTable<P, H>> {
        let Self { problem, start, pass, cost_bound, pauses, .. } = self;
        let table = Transpositions::new(pass.walk.heuristic, bytes, problem.heap_bytes(&start));
        Ida { cost_bound, pauses, ..Ida::with_heuristic(problem, start, table) }
    }
}

impl<'p, P: InPlace> Ida<'p, P, Undoing<P::State>> {
    /// IDA\* that applies and undoes actions on one state. It notices only those cycles that cost
    /// nothing, so where there is no goal but a cycle it runs until a limit stops it.
    pub fn in_place(problem: &'p P, start: P::State) -> Self {
        Self::with_walk(problem, start.clone(), Undoing::new(start))
    }
}

impl<'p, P: Problem, W: Walk<P>> Ida<'p, P, W> {
    fn with_walk(problem: &'p P, start: P::State, walk: W) -> Self {
        let (pass, cost_bound) = (Pass::new(walk), P::Cost::MAX);
        Self {
            problem,
            start,
            pass,
            observer: (),
            under_way: false,
            cost_bound,
            pauses: false,
            end: None,
        }
    }
}

impl<'p, P: Problem, W: Walk<P>, O: Observer<P>> Ida<'p, P, W, O> {
    /// Tells `observer` what the search does.
    pub fn with_observer<O2>(self, observer: O2) -> Ida<'p, P, W, O2> {
        let Self { problem, start, pass, under_way, cost_bound, pauses, end, .. } = self;
        Ida { problem, start, pass, observer, under_way, cost_bound, pauses, end }
    }

    /// Gives up, as [`Status::Incomplete`], once the bound would pass `cost`.
    pub fn with_cost_bound(self, cost: P::Cost) -> Self {
        Self { cost_bound: cost, ..self }
    }

    /// Returns after each pass, as [`Status::Incomplete`] with a higher lower bound, until it
    /// [has ended](Self::has_ended). The passes so far foretell the cost of the next.
    pub fn pausing_between_passes(self) -> Self {
        Self { pauses: true, ..self }
    }

    /// Whether a further call would only repeat the last outcome.
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// With an admissible heuristic, no solution costs less than this.
    pub fn lower_bound(&self) -> P::Cost {
        self.pass.bound
    }

    /// Searches until it ends or one of `limits` is reached. Call it again to resume.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn run(&mut self, limits: &Limits<'_>) -> Result<OutcomeOf<P>, Error> {
        self.run_passes(limits, Self::continue_pass)
    }

    fn run_passes(
        &mut self,
        limits: &Limits<'_>,
        mut continue_pass: impl FnMut(&mut Self, &Limits<'_>) -> Result<Progress, Error>,
    ) -> Result<OutcomeOf<P>, Error> {
        if !self.problem.has_goal() {
            return Err(Error::NoGoal);
        }
        let began = self.pass.statistics.expanded;
        while self.end.is_none() {
            if let Some(signal) = limits.signal {
                signal.report_lower_bound(self.pass.bound.to_f64() as f32);
            }
            let left = limits.after(self.pass.statistics.expanded - began);
            self.end = match continue_pass(self, &left) {
                _ if self.problem.has_failed() => Some(Err(Error::ProblemFailed)),
                Ok(Progress::Stopped(limit)) => return Ok(self.outcome(Status::Stopped(limit))),
                Ok(Progress::Found) => Some(Ok(Status::Solved)),
                Ok(Progress::Finished) => self.raise_bound().map(Ok),
                Err(error) => Some(Err(error)),
            };
            if let Some(Ok(status)) = self.end {
                self.observer.finish(status);
            } else if self.pauses {
                break;
            }
        }
        Ok(self.outcome(self.end.unwrap_or(Ok(Status::Incomplete))?))
    }

    fn continue_pass(&mut self, limits: &Limits<'_>) -> Result<Progress, Error> {
        let began = self.pass.statistics.expanded;
        if !self.under_way {
            if let Some(progress) = self.pass.begin(self.problem, &self.start)? {
                return Ok(progress);
            }
            if let Err(limit) = limits.stride(0, 0) {
                return Ok(Progress::Stopped(limit));
            }
            self.under_way = true;
            self.pass.expand_start(self.problem, &mut self.observer)?;
        }
        let left = limits.after(self.pass.statistics.expanded - began);
        self.pass.run(self.problem, &left, &mut self.observer)
    }

    /// Prepares the next pass, or says why there is none.
    fn raise_bound(&mut self) -> Option<Status> {
        self.under_way = false;
        match self.pass.next_bound() {
            None => Some(Status::Unsolvable),
            Some(bound) if bound > self.cost_bound => Some(Status::Incomplete),
            Some(bound) => {
                self.pass.bound = bound;
                None
            }
        }
    }

    fn outcome(&self, status: Status) -> OutcomeOf<P> {
        let mut statistics: Statistics = self.pass.statistics;
        let way = match status {
            Status::Solved => {
                statistics.generated -= self.pass.untried_siblings();
                Some(self.pass.way())
            }
            Status::Stopped(_) => Some((self.pass.closest.clone(), self.pass.closest_cost)),
            _ => None,
        };
        let path = way.map(|way| pass::replay(self.problem, &self.start, way));
        Outcome::new(status, path, self.pass.walk.is_admissible(self.problem), statistics)
    }
}

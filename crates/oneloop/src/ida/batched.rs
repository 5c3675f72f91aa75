//! IDA\* that has the look-ups of several nodes in flight.

use alloc::{boxed::Box, vec::Vec};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::descent::{Beyond, Descent, Found, Visit};
use super::pass::replay;
use crate::cost::check_estimate;
use crate::jobs::{Job, run_all};
use crate::{Cost, Error, Limit, Limits, Lookup, Outcome, OutcomeOf, Status};

/// A pass is shared out once the search has shown itself to be this large.
const WORTH_SHARING: u64 = 20_000;
/// Subtrees differ in size by orders of magnitude, so each thread needs many.
const SUBTREES_A_THREAD: u64 = 1024;
/// A smaller subtree seldom fills its batches.
const EXPANSIONS_A_SUBTREE: u64 = 1024;
/// A tree too narrow to give that many by this depth is shared out as it is.
const DEEPEST_SPLIT: usize = 64;
/// The expansions between two looks at what the other threads have found.
const TURN: u64 = 8192;

/// IDA\* that expands several nodes together. It [asks](Lookup::ask) for the estimates of all their
/// successors before it [reads](Lookup::read) any, and takes no branch on whether one fits the bound.
///
/// It gives the path of [`Ida::in_place`](crate::Ida::in_place), and on one thread its counts: the few
/// nodes that shared a batch with the path, but whose turn never came, are left out. It too takes
/// its moves from [`actions_after`](crate::InPlace::actions_after), and notices only those cycles that cost nothing.
#[must_use]
pub struct BatchedIda<'p, P: Lookup> {
    problem: &'p P,
    start: P::State,
    descent: Descent<P>,
    /// Whether `descent` is part of the way through its bound.
    under_way: bool,
    cost_bound: P::Cost,
    pauses: bool,
    end: Option<Result<Status, Error>>,
}

/// A pass is over, or this limit came first.
type Progress = Result<Option<Limit>, Error>;

impl<'p, P: Lookup> BatchedIda<'p, P> {
    /// A search from `start`.
    pub fn new(problem: &'p P, start: P::State) -> Self {
        let (descent, cost_bound) = (Descent::new(P::Cost::ZERO), P::Cost::MAX);
        Self { problem, start, descent, under_way: false, cost_bound, pauses: false, end: None }
    }

    /// Gives up, as [`Status::Incomplete`], once the bound would pass `cost`.
    pub fn with_cost_bound(self, cost: P::Cost) -> Self {
        Self { cost_bound: cost, ..self }
    }

    /// Returns after each pass, as [`Status::Incomplete`] with a higher lower bound, until it
    /// [has ended](Self::has_ended).
    pub fn pausing_between_passes(self) -> Self {
        Self { pauses: true, ..self }
    }

    /// Whether a further call would only repeat the last outcome.
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// With an admissible heuristic, no solution costs less than this.
    pub fn lower_bound(&self) -> P::Cost {
        self.descent.bound
    }

    /// Searches until it ends or one of `limits` is reached. Call it again to resume.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn run(&mut self, limits: &Limits<'_>) -> Result<OutcomeOf<P>, Error> {
        self.run_passes(limits, &mut Self::continue_pass)
    }

    fn run_passes(
        &mut self,
        limits: &Limits<'_>,
        continue_pass: &mut dyn FnMut(&mut Self, &Limits<'_>) -> Progress,
    ) -> Result<OutcomeOf<P>, Error> {
        let began = self.descent.statistics.expanded;
        while self.end.is_none() {
            if let Some(signal) = limits.signal {
                signal.report_lower_bound(self.descent.bound.to_f64() as f32);
            }
            let left = limits.after(self.descent.statistics.expanded - began);
            self.end = match continue_pass(self, &left) {
                _ if self.problem.has_failed() => Some(Err(Error::ProblemFailed)),
                Err(error) => Some(Err(error)),
                Ok(_) if self.descent.found.is_some() => Some(Ok(Status::Solved)),
                Ok(Some(limit)) => return Ok(self.outcome(Status::Stopped(limit))),
                Ok(None) => self.raise_bound().map(Ok),
            };
            if self.pauses {
                break;
            }
        }
        Ok(self.outcome(self.end.unwrap_or(Ok(Status::Incomplete))?))
    }

    fn begin_pass(&mut self) -> Result<(), Error> {
        let Self { problem, start, descent, .. } = self;
        descent.statistics.generated = descent.statistics.generated.max(1);
        descent.beyond = Beyond::NONE;
        let estimate = problem.read(problem.ask(start)).map(check_estimate).transpose()?;
        if estimate.is_some_and(|estimate| descent.beyond.admits(estimate, descent.bound, true)) {
            descent.begin(core::iter::once(Visit::start(start.clone())));
        }
        Ok(())
    }

    fn continue_pass(&mut self, limits: &Limits<'_>) -> Progress {
        if !core::mem::replace(&mut self.under_way, true) {
            self.begin_pass()?;
        }
        self.descent.run(self.problem, limits)
    }

    /// Prepares the next pass, or says why there is none.
    fn raise_bound(&mut self) -> Option<Status> {
        self.under_way = false;
        match self.descent.beyond.next_bound(self.descent.bound) {
            None => Some(Status::Unsolvable),
            Some(bound) if bound > self.cost_bound => Some(Status::Incomplete),
            Some(bound) => {
                self.descent.bound = bound;
                None
            }
        }
    }

    fn outcome(&self, status: Status) -> OutcomeOf<P> {
        let mut statistics = self.descent.statistics;
        let path = self.descent.found.as_ref().map(|Found { actions, cost, ahead_of_turn }| {
            statistics = statistics.since(*ahead_of_turn);
            replay(self.problem, &self.start, (actions.clone(), *cost))
        });
        Outcome::new(status, path, self.problem.heuristic_is_admissible(), statistics)
    }
}

impl<P> BatchedIda<'_, P>
where
    P: Lookup<State: Send + Sync, Action: Send + Sync, Ticket: Send + Sync> + Sync,
{
    /// As [`run`](Self::run), on this many threads. It returns the path that one thread would, but
    /// counts the work of all. After a limit it resumes at the start of the current bound.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn run_parallel(
        &mut self,
        threads: usize,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<P>, Error> {
        self.run_passes(limits, &mut |ida, limits| {
            let too_small = ida.descent.statistics.expanded < WORTH_SHARING
                || limits.expansions / threads.max(1) as u64 / SUBTREES_A_THREAD
                    < DEEPEST_SPLIT as u64;
            if threads < 2 || too_small || ida.under_way {
                ida.continue_pass(limits)
            } else {
                ida.share_pass(threads, limits)
            }
        })
    }

    fn share_pass(&mut self, threads: usize, limits: &Limits<'_>) -> Progress {
        self.begin_pass()?;
        let (problem, top) = (self.problem, &mut self.descent);
        let began = top.statistics.expanded;
        let wanted = (began / EXPANSIONS_A_SUBTREE).min(threads as u64 * SUBTREES_A_THREAD);
        for _ in 0..DEEPEST_SPLIT {
            if (top.waiting().len() as u64) < wanted {
                top.expand_all(problem)?;
            }
        }
        let shared = Shared {
            problem,
            top,
            limits: limits.after(top.statistics.expanded - began),
            next_subtree: AtomicUsize::new(0),
            first_ending: AtomicUsize::new(usize::MAX),
            turns: AtomicUsize::new(0),
        };
        let share = shared.limits.expansions / threads as u64;
        let mut workers: Vec<_> = (0..threads).map(|_| (Descent::new(top.bound), None)).collect();
        let jobs = workers.iter_mut().map(|(descent, ending)| -> Job<'_> {
            let shared = &shared;
            Box::new(move || *ending = shared.work(descent, share))
        });
        run_all(threads, jobs.collect());
        for (descent, _) in &workers {
            top.statistics += descent.statistics;
            top.beyond.absorb(descent.beyond);
        }
        top.abandon();
        let endings = workers.into_iter().filter_map(|(descent, ending)| Some((ending?, descent)));
        let Some(((_, progress), descent)) = endings.min_by_key(|((subtree, _), _)| *subtree)
        else {
            return Ok(None);
        };
        top.found = descent.found.or(top.found.take());
        progress
    }
}

/// What the threads of one pass share.
struct Shared<'a, P: Lookup> {
    problem: &'a P,
    /// The roots of the subtrees wait here.
    top: &'a Descent<P>,
    limits: Limits<'a>,
    next_subtree: AtomicUsize,
    /// The earliest subtree with a goal, a limit or an error. One thread would never get past it.
    first_ending: AtomicUsize,
    /// The whole turns so far, for the progress bar.
    turns: AtomicUsize,
}

impl<P: Lookup> Shared<'_, P> {
    /// Searches subtrees until none is left, or one ends the pass: then, which and how.
    fn work(&self, descent: &mut Descent<P>, expansions: u64) -> Option<(usize, Progress)> {
        loop {
            let index = self.next_subtree.fetch_add(1, Relaxed);
            let root = self.top.waiting().iter().nth_back(index)?;
            descent.begin(self.top.way_to(root).into_iter().cloned());
            while !descent.waiting().is_empty() {
                if index > self.first_ending.load(Relaxed) {
                    return None;
                }
                let progress = self.take_turn(descent, expansions);
                let is_found = descent.found.is_some() && descent.waiting().is_empty();
                if is_found || progress != Ok(None) || self.problem.has_failed() {
                    self.first_ending.fetch_min(index, Relaxed);
                    return Some((index, progress));
                }
            }
        }
    }

    fn take_turn(&self, descent: &mut Descent<P>, expansions: u64) -> Progress {
        let done = descent.statistics.expanded;
        if let Some(limit) = self.limits.expansions(expansions - done).reached() {
            return Ok(Some(limit));
        }
        let turn = Limits::none().expansions(TURN.min(expansions - done));
        let limit = descent.run(self.problem, &turn.memory(self.limits.memory))?;
        let made = (descent.statistics.expanded / TURN - done / TURN) as usize;
        let turns = self.turns.fetch_add(made, Relaxed) as u64;
        self.limits.report(self.top.statistics.expanded + turns * TURN);
        Ok(limit.filter(|&limit| limit != Limit::Expansions))
    }
}

//! A\* on several threads: Kishimoto, Fukunaga and Botea's hash-distributed A\*.

mod shared;
mod worker;

use alloc::vec::Vec;
use std::thread;

use shared::{Place, Shared};
use worker::{Share, Worker};

use crate::heuristic::FromProblem;
use crate::search::price;
use crate::store::{HashedFor, Store};
use crate::{
    Cost, Error, Heuristic, Limits, Outcome, OutcomeOf, Path, PathOf, Problem, Statistics,
};

const MOST_THREADS: usize = 1024;

/// A\* on several threads. A state's hash says which thread owns it. Each thread runs the loop on its
/// own states, and posts every other successor to its owner.
///
/// A goal only sets a bound. The search ends when no thread has a state below the bound and no
/// state is in the post, which proves the least cost. Which of the cheapest paths it gives, and
/// the counts, vary from run to run. It pays where the estimate costs more than the posting.
#[derive(Debug)]
#[must_use]
pub struct ParallelAStar<'p, P: Problem> {
    problem: &'p P,
    start: P::State,
    threads: usize,
}

impl<'p, P> ParallelAStar<'p, P>
where
    P: Problem<State: Send, Action: Send> + Sync,
{
    /// A search on this many threads.
    pub fn new(problem: &'p P, start: P::State, threads: usize) -> Self {
        Self { problem, start, threads: threads.clamp(1, MOST_THREADS) }
    }

    /// Searches until it ends or one of `limits` is reached. It cannot be resumed.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative, or a thread cannot be started: see [`Error`].
    pub fn run(self, limits: &Limits<'_>) -> Result<OutcomeOf<P>, Error> {
        self.run_with(|| (HashedFor::<P>::default(), FromProblem), limits)
    }

    /// As [`run`](Self::run), where each thread gets its store and its heuristic from `parts`.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with<T: Store<P> + Send, H: Heuristic<P>>(
        self,
        parts: impl Fn() -> (T, H) + Sync,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<P>, Error> {
        let Self { problem, start, threads } = self;
        let (shared, inboxes) = Shared::new(start, threads);
        let results: Vec<_> = thread::scope(|scope| {
            let spawn = |(me, inbox)| {
                let (shared, parts) = (&shared, &parts);
                let work = move || Worker { problem, shared, me, inbox, limits }.run(parts);
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                spawned.map_err(|_| shared.end(Err(Error::NoThread))).ok()
            };
            let workers: Vec<_> = inboxes.into_iter().enumerate().filter_map(spawn).collect();
            let joined = workers.into_iter().map(thread::ScopedJoinHandle::join);
            joined
                .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        let mut statistics = Statistics { generated: 1, ..Statistics::default() };
        for result in &results {
            statistics += result.statistics;
        }
        Ok(match shared.into_result()? {
            (Some(limit), _) => Outcome::stopped(limit, None, statistics),
            (None, None) => Outcome::unsolvable(statistics),
            (None, Some(goal)) => {
                let is_proved = results.iter().all(|result| result.is_admissible);
                Outcome::solved(path_to(problem, &results, goal), is_proved, statistics)
            }
        })
    }
}

/// Follows the parents from one thread's store to another's.
fn path_to<P: Problem, T: Store<P>>(
    problem: &P,
    results: &[Share<P, T>],
    goal: Place,
) -> PathOf<P> {
    let (mut path, mut ids, mut place) = (Path::default(), Vec::new(), Some(goal));
    while let Some(Place { thread, id }) = place {
        let Share { store, origins, .. } = &results[thread];
        let at_home =
            store.record(id).last_step().map(|(id, action)| (Place { thread, id }, action));
        let abroad = || origins.get(id.index())?.as_ref().map(|(from, action)| (*from, action));
        let step = at_home.or_else(abroad);
        ids.push(id);
        path.states.push(store.state(problem, id));
        path.actions.extend(step.map(|(_, action)| action.clone()));
        place = step.map(|(from, _)| from);
    }
    ids.reverse();
    path.states.reverse();
    path.actions.reverse();
    // A parent may have become cheaper without its descendants having heard.
    path.cost = price(problem, &path, &ids, P::Cost::ZERO);
    path
}

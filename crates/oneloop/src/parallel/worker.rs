//! One thread's loop over its own states.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::shared::{Inbox, LEAD, Letter, Place, Shared};
use crate::cost::{check_step, extend};
use crate::frontier::{Buckets, Frontier};
use crate::heuristic::Bounded;
use crate::store::{Store, Wrapped};
use crate::wrapper::{Filtered, Wrapper};
use crate::{
    AStar, Cost, Error, Heuristic, Limit, Limits, Node, Observer, Problem, Search, Searches,
    StateId, Statistics, Step,
};

/// A thread reads and sends its post once a turn. Turns grow with the search: the post then costs
/// little beside cheap expansions, and an urgent letter waits for only a small share of the work.
const EXPANDED_A_STEP_OF_TURN: u64 = 1024;
const LONGEST_TURN: u64 = 256;

pub(super) struct Worker<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) shared: &'a Shared<P>,
    pub(super) me: usize,
    pub(super) inbox: Inbox<P>,
    pub(super) limits: &'a Limits<'a>,
}

/// What a thread leaves behind.
pub(super) struct Share<P: Problem, T> {
    pub(super) store: T,
    /// By number: the last step to a state whose route came by post, and so is a start in the store.
    pub(super) origins: Vec<Option<(Place, P::Action)>>,
    pub(super) statistics: Statistics,
    pub(super) is_admissible: bool,
}

/// A step to a state of another thread: its owner, the state, the action and its cost.
type Export<P> = (usize, <P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost);

/// The state whose route changed last.
#[derive(Default)]
struct Rerouted(Option<StateId>);

impl<P: Problem> Observer<P> for Rerouted {
    #[inline(always)]
    fn generate(&mut self, node: &Node<'_, P>) {
        self.0 = Some(node.id);
    }

    #[inline(always)]
    fn improve(&mut self, node: &Node<'_, P>) {
        self.0 = Some(node.id);
    }
}

/// A problem's heuristic, serving a [`Wrapper`] of that problem.
struct Inward<H>(H);

impl<W: Wrapper, H: Heuristic<W::Inner>> Heuristic<W> for Inward<H> {
    #[inline(always)]
    fn estimate(&mut self, problem: &W, node: &Node<'_, W>) -> Option<W::Cost> {
        self.0.estimate(problem.inner(), &node.cast())
    }

    fn is_admissible(&self, problem: &W) -> bool {
        self.0.is_admissible(problem.inner())
    }

    #[inline(always)]
    fn enter(&mut self, problem: &W, node: &Node<'_, W>) -> bool {
        self.0.enter(problem.inner(), &node.cast())
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    fn memory(&self) -> usize {
        self.0.memory()
    }
}

struct Running<'a, P: Problem, T: Store<P>, H> {
    worker: &'a Worker<'a, P>,
    #[expect(clippy::type_complexity, reason = "it is named only here")]
    search:
        Search<AStar, Wrapped<T>, Buckets<P::Cost, P::Cost>, Inward<Bounded<H, P::Cost>>, Rerouted>,
    origins: Vec<Option<(Place, P::Action)>>,
    bundles: Vec<Vec<Letter<P>>>,
    sent: u64,
    received: u64,
}

/// A panic in the user's code must not leave the other threads waiting for post.
struct EndsOnPanic<'a, P: Problem>(&'a Shared<P>);

impl<P: Problem> Drop for EndsOnPanic<'_, P> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.end(Ok(Some(Limit::Cancelled)));
        }
    }
}

impl<P: Problem> Worker<'_, P> {
    pub(super) fn run<T: Store<P>, H: Heuristic<P>>(
        self,
        parts: impl Fn() -> (T, H),
    ) -> Share<P, T> {
        let _guard = EndsOnPanic(self.shared);
        let (store, heuristic) = parts();
        let is_admissible = heuristic.is_admissible(self.problem);
        let search = Search::from_parts(AStar, Wrapped(store), Buckets::default())
            .with_heuristic(Inward(Bounded::new(heuristic)))
            .with_observer(Rerouted::default());
        let bundles = (0..self.shared.threads()).map(|_| Vec::new()).collect();
        let mut running =
            Running { worker: &self, search, origins: Vec::new(), bundles, sent: 0, received: 0 };
        self.shared.end(running.run(is_admissible));
        let mut statistics = running.search.statistics();
        // The sender has counted each letter already.
        statistics.generated = statistics.generated + running.sent - running.received;
        Share {
            store: running.search.into_store().0,
            origins: running.origins,
            statistics,
            is_admissible,
        }
    }
}

impl<P: Problem, T: Store<P>, H: Heuristic<P>> Running<'_, P, T, H> {
    /// Works until the search ends, and gives the limit if this thread reached one.
    fn run(&mut self, is_admissible: bool) -> Result<Option<Limit>, Error> {
        let &Worker { problem, shared, me, ref inbox, limits } = self.worker;
        if !limits.allows(T::least_memory(problem).saturating_mul(shared.threads())) {
            return Ok(Some(Limit::Memory));
        }
        let exports = RefCell::new(Vec::<Export<P>>::new());
        let mine = &Filtered::new(problem, |_, action, state, step| {
            let owner = shared.owner_of(state);
            if owner != me {
                exports.borrow_mut().push((owner, state.clone(), action.clone(), step));
            }
            owner == me
        });
        self.search.start(mine, [])?;
        let mut improvements = 0;
        while !shared.has_ended() {
            for bundle in inbox.try_iter() {
                self.read(mine, bundle)?;
                shared.finish_one();
            }
            if improvements != shared.improvements.load(SeqCst) {
                improvements = shared.improvements.load(SeqCst);
                self.search.heuristic_mut().0.bound = shared.bound();
            }
            let least = self.search.frontier_mut().least();
            let level = least.map_or(f64::INFINITY, |least| least.to_f64().max(0.0) + 0.0);
            shared.set_level(me, level);
            // Running ahead would expand states that cost more than the goal, and flood the others.
            if least.is_some() && shared.is_ahead(level) {
                std::thread::yield_now();
                continue;
            }
            let before = self.search.statistics().expanded;
            let step = self.take_turn(mine, level, &exports)?;
            self.post(level);
            let done = self.search.statistics().expanded - before;
            if done > 0 {
                let expanded = shared.expanded.fetch_add(done, Relaxed) + done;
                let memory = self.search.memory_on(mine) + size_of_val(&self.origins[..]);
                limits.report(expanded);
                if let Err(limit) = limits.stride(expanded, memory.saturating_mul(shared.threads()))
                {
                    return Ok(Some(limit));
                }
            }
            match step {
                Step::Goal(id) => {
                    shared.offer_goal(self.search.recorded_cost(id), Place { thread: me, id });
                    if !is_admissible {
                        break;
                    }
                    // All that waits here costs at least as much.
                    self.search.frontier_mut().clear();
                }
                Step::Expanded(_) | Step::DeadEnd(_) => {}
                Step::Exhausted => {
                    shared.set_level(me, f64::INFINITY);
                    shared.finish_one();
                    // The bundle's place in the count passes to this thread.
                    self.read(mine, inbox.recv().unwrap_or_default())?;
                }
            }
        }
        Ok(None)
    }

    /// Steps while the priorities stay near `level`, for one turn at most. Gives the last step.
    fn take_turn<W>(
        &mut self,
        mine: &W,
        level: f64,
        exports: &RefCell<Vec<Export<P>>>,
    ) -> Result<Step, Error>
    where
        W: Wrapper<Inner = P, State = P::State, Action = P::Action, Cost = P::Cost>,
    {
        let mut left =
            (self.search.statistics().expanded / EXPANDED_A_STEP_OF_TURN).min(LONGEST_TURN);
        loop {
            let step = self.search.step(mine)?;
            self.search.resume();
            let Step::Expanded(id) = step else { return Ok(step) };
            self.address(id, exports.borrow_mut().drain(..))?;
            let is_near = |least: P::Cost| least.to_f64() <= level * LEAD;
            if left == 0 || !self.search.frontier_mut().least().is_some_and(is_near) {
                return Ok(step);
            }
            left -= 1;
        }
    }

    fn read<W>(&mut self, mine: &W, bundle: Vec<Letter<P>>) -> Result<(), Error>
    where
        W: Wrapper<Inner = P, State = P::State, Action = P::Action, Cost = P::Cost>,
    {
        for Letter { state, cost, origin, notes } in bundle {
            self.received += 1;
            self.search.observer_mut().0 = None;
            self.search.heuristic_mut().0.inner.take_notes(notes);
            self.search.on(mine).add_start(&state, cost)?;
            if let Some(id) = self.search.observer_mut().0 {
                self.origins.resize_with(self.origins.len().max(id.index() + 1), || None);
                self.origins[id.index()] = origin;
            }
        }
        if mine.has_failed() { Err(Error::ProblemFailed) } else { Ok(()) }
    }

    fn address(
        &mut self,
        id: StateId,
        exports: impl Iterator<Item = Export<P>>,
    ) -> Result<(), Error> {
        let (from, so_far) = (Place { thread: self.worker.me, id }, self.search.recorded_cost(id));
        for (owner, state, action, step) in exports {
            check_step(step)?;
            let notes = self.search.heuristic_mut().0.inner.notes_for(&action);
            let (cost, origin) = (extend(so_far, step)?, Some((from, action)));
            self.bundles[owner].push(Letter { state, cost, origin, notes });
            self.sent += 1;
        }
        Ok(())
    }

    fn post(&mut self, level: f64) {
        for (owner, bundle) in self.bundles.iter_mut().enumerate() {
            if !bundle.is_empty() {
                self.worker.shared.lower_level(owner, level);
                let next = Vec::with_capacity(bundle.len());
                self.worker.shared.send(owner, core::mem::replace(bundle, next));
            }
        }
    }
}

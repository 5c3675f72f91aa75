//! What the threads share: the post, the best goal, and the count that proves the end.

use alloc::{vec, vec::Vec};
use core::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::heuristic::Notes;
use crate::store::hash_of;
use crate::{Cost, Error, Limit, Problem, StateId};

/// How far a thread's priorities may exceed another's. With no lead, costs that never tie would
/// leave one thread at work.
pub(super) const LEAD: f64 = 1.005;

/// A state, by its owner and its number there.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) thread: usize,
    pub(super) id: StateId,
}

/// A route to a state, on its way to the state's owner.
pub(super) struct Letter<P: Problem> {
    pub(super) state: P::State,
    pub(super) cost: P::Cost,
    /// `None` at the start.
    pub(super) origin: Option<(Place, P::Action)>,
    pub(super) notes: Option<Notes>,
}

pub(super) type Inbox<P> = Receiver<Vec<Letter<P>>>;

pub(super) struct Shared<P: Problem> {
    post: Vec<Sender<Vec<Letter<P>>>>,
    /// The threads at work, plus the bundles in the post. Only what it counts can raise it, so
    /// once it is zero nothing is left.
    unfinished: AtomicUsize,
    /// By thread, about the least priority that waits for it. Only the speed rests on them.
    levels: Vec<AtomicU64>,
    best: Mutex<Option<(P::Cost, Place)>>,
    /// How often `best` has changed, which spares the threads its lock.
    pub(super) improvements: AtomicUsize,
    pub(super) expanded: AtomicU64,
    ending: OnceLock<Result<Option<Limit>, Error>>,
}

impl<P: Problem> Shared<P> {
    /// With `start` in the post.
    pub(super) fn new(start: P::State, threads: usize) -> (Self, Vec<Inbox<P>>) {
        let (post, inboxes) = (0..threads).map(|_| channel()).unzip();
        let shared = Self {
            post,
            unfinished: AtomicUsize::new(threads),
            levels: (0..threads).map(|_| AtomicU64::new(f64::INFINITY.to_bits())).collect(),
            best: Mutex::new(None),
            improvements: AtomicUsize::new(0),
            expanded: AtomicU64::new(0),
            ending: OnceLock::new(),
        };
        let owner = shared.owner_of(&start);
        shared.send(
            owner,
            vec![Letter { state: start, cost: P::Cost::ZERO, origin: None, notes: None }],
        );
        (shared, inboxes)
    }

    pub(super) fn threads(&self) -> usize {
        self.post.len()
    }

    /// Hashed twice, or an owner's states would crowd one part of its hash table.
    #[inline]
    pub(super) fn owner_of(&self, state: &P::State) -> usize {
        (((hash_of(&hash_of(state)) >> 32) * self.threads() as u64) >> 32) as usize
    }

    pub(super) fn send(&self, owner: usize, bundle: Vec<Letter<P>>) {
        self.unfinished.fetch_add(1, SeqCst);
        // An owner is gone only once the search has ended.
        _ = self.post[owner].send(bundle);
    }

    /// Says that `level` is the least priority of `thread`. The bits of such floats sort as they do.
    pub(super) fn set_level(&self, thread: usize, level: f64) {
        self.levels[thread].store(level.to_bits(), SeqCst);
    }

    /// Comes before the post that it announces, whose reader then sets its level again.
    pub(super) fn lower_level(&self, thread: usize, level: f64) {
        self.levels[thread].fetch_min(level.to_bits(), SeqCst);
    }

    /// Whether some thread has states that are clearly more urgent than those at `level`.
    pub(super) fn is_ahead(&self, level: f64) -> bool {
        let is_behind = |other: &AtomicU64| f64::from_bits(other.load(SeqCst)) * LEAD < level;
        self.levels.iter().any(is_behind)
    }

    /// Counts off a bundle that was read, or a thread that has nothing left to do.
    pub(super) fn finish_one(&self) {
        if self.unfinished.fetch_sub(1, SeqCst) == 1 {
            self.end(Ok(None));
        }
    }

    pub(super) fn offer_goal(&self, cost: P::Cost, place: Place) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.is_none_or(|(known, _)| cost < known) {
            *best = Some((cost, place));
            self.improvements.fetch_add(1, SeqCst);
        }
    }

    pub(super) fn bound(&self) -> Option<P::Cost> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).map(|(cost, _)| cost)
    }

    /// Ends the search, and wakes the threads that wait for post. The first reason counts.
    pub(super) fn end(&self, reason: Result<Option<Limit>, Error>) {
        if self.ending.set(reason).is_ok() {
            (0..self.threads()).for_each(|thread| self.send(thread, Vec::new()));
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ending.get().is_some()
    }

    /// The limit that stopped the search, and the best goal.
    pub(super) fn into_result(self) -> Result<(Option<Limit>, Option<Place>), Error> {
        let best = self.best.into_inner().unwrap_or_else(PoisonError::into_inner);
        let limit = self.ending.into_inner().unwrap_or(Ok(Some(Limit::Cancelled)))?;
        Ok((limit, best.map(|(_, place)| place)))
    }
}

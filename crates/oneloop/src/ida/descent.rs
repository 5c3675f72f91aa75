//! One depth-first pass under a bound, a batch of nodes at a time.
//!
//! The top nodes of the stack are replaced by their children, in order. The stack thus stays in
//! depth-first order, and the pass ends at the goal that one node at a time would have reached.

use alloc::{vec, vec::Vec};
use core::hint::{cold_path, select_unpredictable};

use super::expansion::Expansion;
use crate::{Cost, Error, InPlace, Limit, Limits, Problem, Statistics};

/// Their successors keep as many reads from memory under way as a core can wait for.
pub(super) const BATCH: usize = 32;
/// Old batches are reused once they take this much more than was needed last time, which stays in the cache.
const SPARE_BYTES: usize = 256 << 10;
const NO_PARENT: u32 = u32::MAX;

pub struct Visit<P: Problem> {
    pub(super) state: P::State,
    pub(super) cost: P::Cost,
    /// The parent's batch times [`BATCH`], plus its place there.
    pub(super) parent: u32,
    pub(super) last: Option<P::Action>,
}

impl<P: Problem> Visit<P> {
    pub(super) fn start(state: P::State) -> Self {
        Self { state, cost: P::Cost::ZERO, parent: NO_PARENT, last: None }
    }
}

impl<P: Problem> Clone for Visit<P> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), last: self.last.clone(), ..*self }
    }
}

pub(super) struct Found<P: Problem> {
    pub(super) actions: Vec<P::Action>,
    pub(super) cost: P::Cost,
    /// The work on nodes whose turn comes after the goal's.
    pub(super) ahead_of_turn: Statistics,
}

/// The least cost plus estimate seen beyond a bound.
#[derive(Clone, Copy)]
pub struct Beyond<C> {
    least: C,
    has_met_the_most: bool,
}

impl<C: Cost> Beyond<C> {
    pub(super) const NONE: Self = Self { least: C::MAX, has_met_the_most: false };

    /// Whether a node fits is a coin toss, so this is written to need no branch.
    #[inline(always)]
    pub(super) fn admits(&mut self, total: C, bound: C) -> bool {
        if total >= C::MAX {
            cold_path();
            self.has_met_the_most = true;
        }
        let excess = select_unpredictable(total > bound, total, C::MAX);
        self.least = select_unpredictable(excess < self.least, excess, self.least);
        total <= bound
    }

    /// Nothing lies between the bound and `least`.
    pub(super) fn begins_at(least: C) -> Self {
        Self { least, has_met_the_most: true }
    }

    #[cfg(feature = "std")]
    pub(super) fn absorb(&mut self, other: Self) {
        self.has_met_the_most |= other.has_met_the_most;
        if other.least < self.least {
            self.least = other.least;
        }
    }

    /// The bound of the next pass; `None` if this one saw everything.
    pub(super) fn next_bound(self, bound: C) -> Option<C> {
        Some(self.least).filter(|&least| least > bound && (least < C::MAX || self.has_met_the_most))
    }
}

/// Passes that expand a batch of nodes at a time, in the way of `E`.
pub struct Descent<P: Problem, E> {
    pub(super) bound: P::Cost,
    pub(super) beyond: Beyond<P::Cost>,
    pub(super) statistics: Statistics,
    /// The earliest goal so far. Only nodes that come before it still wait.
    pub(super) found: Option<Found<P>>,
    /// The first `waiting` are the stack. The rest are room for more.
    stack: Vec<Visit<P>>,
    waiting: usize,
    expansion: E,
    /// The expanded nodes, from which paths are read.
    batches: Vec<Vec<Visit<P>>>,
    unused_batches: Vec<usize>,
    most_batches: usize,
}

impl<P: InPlace, E: Expansion<P>> Descent<P, E> {
    const SPARE_BATCHES: usize = 16 + SPARE_BYTES / (BATCH * size_of::<Visit<P>>());

    pub(super) fn new(bound: P::Cost) -> Self {
        Self {
            bound,
            beyond: Beyond::NONE,
            statistics: Statistics::default(),
            found: None,
            stack: Vec::new(),
            waiting: 0,
            expansion: E::new(),
            batches: Vec::new(),
            unused_batches: Vec::new(),
            most_batches: Self::SPARE_BATCHES,
        }
    }

    pub(super) fn waiting(&self) -> &[Visit<P>] {
        &self.stack[..self.waiting]
    }

    /// Leaves only the last node of `way` waiting, with the others as its ancestors.
    pub(super) fn begin(&mut self, way: impl Iterator<Item = Visit<P>>) {
        self.unused_batches = (0..self.batches.len()).collect();
        self.waiting = 0;
        for mut visit in way {
            if self.waiting > 0 {
                visit.parent = (self.take_batch(1) * BATCH) as u32;
            }
            match self.stack.first_mut() {
                Some(bottom) => *bottom = visit,
                None => self.stack.push(visit),
            }
            self.waiting = 1;
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn abandon(&mut self) {
        self.waiting = 0;
    }

    /// The nodes from the start to `visit`.
    #[cfg(feature = "std")]
    pub(super) fn way_to<'a>(&'a self, visit: &'a Visit<P>) -> Vec<&'a Visit<P>> {
        let mut way: Vec<_> = way_back(&self.batches, visit).collect();
        way.reverse();
        way
    }

    /// Searches until nothing waits, or gives the limit that came first.
    pub(super) fn run(&mut self, problem: &P, limits: &Limits<'_>) -> Result<Option<Limit>, Error> {
        let began = self.statistics.expanded;
        while self.waiting > 0 && !problem.has_failed() {
            limits.report(self.statistics.expanded);
            let memory = (self.stack.len() + self.batches.len() * BATCH) * size_of::<Visit<P>>();
            let mut stride = match limits.stride(self.statistics.expanded - began, memory) {
                Ok(stride) => stride as usize,
                Err(limit) => return Ok(Some(limit)),
            };
            while stride > 0 && self.waiting > 0 {
                if self.unused_batches.is_empty() && self.batches.len() >= self.most_batches {
                    self.collect_batches();
                }
                let size = BATCH.min(stride).min(self.waiting);
                let batch = self.take_batch(size);
                self.expand(problem, batch)?;
                stride -= size;
            }
        }
        Ok(None)
    }

    /// Replaces every waiting node by its children.
    #[cfg(feature = "std")]
    pub(super) fn expand_all(&mut self, problem: &P) -> Result<(), Error> {
        let mut batches = Vec::new();
        while self.waiting > 0 {
            batches.push(self.take_batch(BATCH.min(self.waiting)));
        }
        batches.into_iter().rev().try_for_each(|batch| self.expand(problem, batch))
    }

    /// Moves the top nodes into a batch, and gives its number.
    #[inline(always)]
    fn take_batch(&mut self, size: usize) -> usize {
        let number = self.unused_batches.pop().unwrap_or_else(|| {
            self.batches.push(Vec::with_capacity(BATCH));
            self.batches.len() - 1
        });
        self.waiting -= size;
        self.batches[number].clear();
        self.batches[number].extend_from_slice(&self.stack[self.waiting..][..size]);
        number
    }

    fn expand(&mut self, problem: &P, batch: usize) -> Result<(), Error> {
        let Self { expansion, batches, stack, .. } = self;
        let (mut nodes, mut first) = (&batches[batch][..], batch * BATCH);
        let mut goal = None;
        for (nth, node) in nodes.iter().enumerate() {
            if problem.is_goal(&node.state) {
                cold_path();
                goal = Some(nth);
            }
        }
        if let Some(goal) = goal {
            // What comes after a goal is dropped, but is counted here as it is in earlier batches.
            let place = (first + goal) as u32;
            self.statistics += work_below(problem, batches, place);
            (self.found, self.waiting) = (Some(found(problem, batches, place)), 0);
            (nodes, first) = (&nodes[goal + 1..], first + goal + 1);
        }
        let (listed, kept) = expansion.sift(problem, nodes, self.bound, &mut self.beyond)?;
        self.statistics.expanded += nodes.len() as u64;
        self.statistics.generated += listed as u64;
        if stack.len() < self.waiting + kept {
            stack.resize(2 * (self.waiting + kept), batches[batch][0].clone());
        }
        let children = &mut stack[self.waiting..][..kept];
        self.waiting += kept;
        if expansion.make(problem, nodes, first as u32, children)? {
            self.drop_cycles(self.waiting - kept);
        }
        Ok(())
    }

    /// Drops the nodes from this height up that free moves have led round in a circle. The bound ends every other cycle.
    #[cold]
    fn drop_cycles(&mut self, from: usize) {
        for height in from..core::mem::replace(&mut self.waiting, from) {
            let node = &self.stack[height];
            let free = way_back(&self.batches, node).skip(1).take_while(|it| it.cost == node.cost);
            if !{ free }.any(|earlier| earlier.state == node.state) {
                self.stack.swap(self.waiting, height);
                self.waiting += 1;
            }
        }
    }

    /// Finds the batches that hold no ancestor of a waiting node.
    #[cold]
    fn collect_batches(&mut self) {
        let mut ancestors = vec![0_u32; self.batches.len()];
        for visit in self.waiting() {
            for Visit { parent, .. } in way_back(&self.batches, visit) {
                let (batch, bit) = (*parent as usize / BATCH, 1 << (*parent as usize % BATCH));
                match ancestors.get_mut(batch) {
                    Some(places) if *places & bit == 0 => *places |= bit,
                    _ => break,
                }
            }
        }
        self.unused_batches.extend((0..ancestors.len()).filter(|&batch| ancestors[batch] == 0));
        self.most_batches = 2 * (ancestors.len() - self.unused_batches.len()) + Self::SPARE_BATCHES;
    }
}

/// `visit` and its ancestors.
fn way_back<'a, P: Problem>(
    batches: &'a [Vec<Visit<P>>],
    visit: &'a Visit<P>,
) -> impl Iterator<Item = &'a Visit<P>> {
    core::iter::successors(Some(visit), |visit| {
        batches.get(visit.parent as usize / BATCH)?.get(visit.parent as usize % BATCH)
    })
}

/// The work on the nodes of a batch whose turn comes after that of the one at `place`.
fn work_below<P: InPlace>(problem: &P, batches: &[Vec<Visit<P>>], place: u32) -> Statistics {
    let (below, mut work) =
        (&batches[place as usize / BATCH][..place as usize % BATCH], Statistics::default());
    for other in below.iter().filter(|other| !problem.is_goal(&other.state)) {
        work.generated += problem.actions_after(&other.state, other.last.as_ref()).count() as u64;
        work.expanded += 1;
    }
    work
}

#[cold]
fn found<P: InPlace>(problem: &P, batches: &[Vec<Visit<P>>], mut place: u32) -> Found<P> {
    let (mut actions, mut ahead_of_turn) = (Vec::new(), Statistics::default());
    let goal = &batches[place as usize / BATCH][place as usize % BATCH];
    let mut child: Option<&Visit<P>> = None;
    for visit in way_back(batches, goal) {
        ahead_of_turn += work_below(problem, batches, place);
        let mut siblings = problem.actions_after(&visit.state, visit.last.as_ref());
        let untried = child.and_then(|child| {
            siblings.position(|action| problem.apply_action(&visit.state, &action) == child.state)
        });
        ahead_of_turn.generated += untried.unwrap_or(0) as u64;
        actions.extend(visit.last.clone());
        (place, child) = (visit.parent, Some(visit));
    }
    actions.reverse();
    Found { actions, cost: goal.cost, ahead_of_turn }
}

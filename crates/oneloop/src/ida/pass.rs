//! One depth-first pass under a bound, on an explicit stack.

use alloc::vec::Vec;

use super::walk::{Walk, node_at};
use crate::cost::{check_estimate, check_step, extend};
use crate::{Cost, Error, Limit, Limits, Observer, Path, PathOf, Problem, Statistics};

/// A move that waits on the stack, or lies on the current path.
pub struct Move<P: Problem> {
    pub(super) action: P::Action,
    /// The cost of the path up to and including this move.
    pub(super) cost: P::Cost,
    /// The estimate after it, if that could be worked out beforehand.
    estimate: Option<P::Cost>,
    pub(super) is_free: bool,
    /// The moves before it on the path.
    depth: u32,
    /// The siblings whose turn comes after its own.
    siblings_after: u32,
}

impl<P: Problem> Clone for Move<P> {
    fn clone(&self) -> Self {
        Self { action: self.action.clone(), ..*self }
    }
}

pub(super) enum Progress {
    Found,
    Finished,
    Stopped(Limit),
}

pub(super) struct Pass<P: Problem, W> {
    pub(super) walk: W,
    pub(super) bound: P::Cost,
    /// The least cost plus estimate seen beyond the bound, if `cut_off`.
    beyond: P::Cost,
    cut_off: bool,
    pub(super) path: Vec<Move<P>>,
    pub(super) waiting: Vec<Move<P>>,
    /// The way to the state with the lowest estimate.
    pub(super) closest: Vec<P::Action>,
    lowest_estimate: P::Cost,
    pub(super) statistics: Statistics,
}

impl<P: Problem, W: Walk<P>> Pass<P, W> {
    pub(super) fn new(walk: W) -> Self {
        Self {
            walk,
            bound: P::Cost::ZERO,
            beyond: P::Cost::MAX,
            cut_off: false,
            path: Vec::new(),
            waiting: Vec::new(),
            closest: Vec::new(),
            lowest_estimate: P::Cost::MAX,
            statistics: Statistics::default(),
        }
    }

    pub(super) fn return_to(&mut self, start: &P::State) {
        self.walk.restart(start);
        self.path.clear();
        self.waiting.clear();
    }

    /// Visits the start. Returns how the pass ended, if that was all there was to do.
    pub(super) fn begin(
        &mut self,
        problem: &P,
        start: &P::State,
    ) -> Result<Option<Progress>, Error> {
        self.return_to(start);
        (self.beyond, self.cut_off) = (P::Cost::MAX, false);
        self.statistics.generated = self.statistics.generated.max(1);
        let Some(estimate) = self.walk.estimate(problem, &[]) else {
            return Ok(Some(Progress::Finished));
        };
        if check_estimate(estimate)? > self.bound {
            self.note_beyond(estimate, true);
            return Ok(Some(Progress::Finished));
        }
        Ok(problem.is_goal(start).then_some(Progress::Found))
    }

    /// Expands the start, which [`begin`](Self::begin) has visited.
    pub(super) fn expand_start(
        &mut self,
        problem: &P,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Error> {
        let estimate = self.walk.estimate(problem, &[]).unwrap_or(P::Cost::ZERO);
        let node = node_at(&[], self.walk.state(), self.walk.state());
        observer.generate(&node);
        observer.expand(&node);
        self.expand(problem, None, P::Cost::ZERO, estimate)
    }

    pub(super) fn run<O: Observer<P>>(
        &mut self,
        problem: &P,
        limits: &Limits<'_>,
        observer: &mut O,
    ) -> Result<Progress, Error> {
        let began = self.statistics.expanded;
        while !self.waiting.is_empty() {
            let memory = (self.path.len() + self.waiting.len()) * size_of::<(Move<P>, P::State)>();
            limits.report(self.statistics.expanded);
            let stride = match limits.stride(self.statistics.expanded - began, memory) {
                Ok(stride) => stride,
                Err(limit) => return Ok(Progress::Stopped(limit)),
            };
            for _ in 0..stride {
                let Some(next) = self.waiting.pop() else { break };
                if self.visit(problem, next, observer)? {
                    return Ok(Progress::Found);
                }
                if !W::UPDATES_ESTIMATES && limits.raised().is_some() {
                    break;
                }
            }
        }
        Ok(Progress::Finished)
    }

    /// Makes the move and, unless it leads beyond the bound, expands. Returns `true` at a goal.
    #[inline(always)]
    pub(super) fn visit<O: Observer<P>>(
        &mut self,
        problem: &P,
        next: Move<P>,
        observer: &mut O,
    ) -> Result<bool, Error> {
        let Move { cost, estimate, .. } = next;
        let action = next.action.clone();
        self.take(problem, next);
        let before = O::LISTENS.then(|| self.walk.previous_state(problem, &action));
        if self.walk.went_round(problem, &self.path) {
            return Ok(false);
        }
        if let Some(before) = &before {
            observer.generate(&node_at(&self.path, before, self.walk.state()));
        }
        let estimate = match estimate {
            Some(estimate) => estimate,
            None => match self.walk.estimate(problem, &self.path) {
                Some(estimate) if self.is_within_bound(cost, check_estimate(estimate)?) => estimate,
                _ => return Ok(false),
            },
        };
        if problem.is_goal(self.walk.state()) {
            return Ok(true);
        }
        if let Some(before) = &before {
            observer.expand(&node_at(&self.path, before, self.walk.state()));
        }
        self.expand(problem, Some(&action), cost, estimate)?;
        Ok(false)
    }

    /// Steps back as far as `next` requires, and makes it the last move of the path.
    #[inline(always)]
    pub(super) fn take(&mut self, problem: &P, next: Move<P>) {
        self.walk.go(problem, &self.path, next.depth as usize, &next.action);
        self.path.truncate(next.depth as usize);
        self.path.push(next);
    }

    #[inline(always)]
    fn expand(
        &mut self,
        problem: &P,
        last: Option<&P::Action>,
        cost: P::Cost,
        estimate: P::Cost,
    ) -> Result<(), Error> {
        if estimate < self.lowest_estimate {
            self.note_closest(estimate);
        }
        let (state, depth) = (self.walk.state(), self.path.len() as u32);
        let (mut beyond, mut cut_off, mut listed) = (self.beyond, self.cut_off, 0);
        for action in self.walk.actions(problem, last) {
            let step = problem.step_cost(state, &action);
            check_step(step)?;
            let (is_free, cost) = (extend(cost, step)? == cost, extend(cost, step)?);
            let updated =
                W::UPDATES_ESTIMATES.then(|| problem.heuristic_after(state, &action, estimate));
            let estimate = updated.flatten().map(check_estimate).transpose()?;
            let total = estimate.map_or(P::Cost::ZERO, |estimate| cost.saturating_add(estimate));
            // Whether a move fits is a coin toss, so all of this is written to need no branch.
            let fits = total <= self.bound;
            let candidate = core::hint::select_unpredictable(fits, P::Cost::MAX, total);
            beyond = core::hint::select_unpredictable(candidate < beyond, candidate, beyond);
            cut_off |= !fits;
            let kept = self.waiting.len() + usize::from(fits);
            self.waiting.push(Move {
                action,
                cost,
                estimate,
                is_free,
                depth,
                siblings_after: listed,
            });
            self.waiting.truncate(kept);
            listed += 1;
        }
        (self.beyond, self.cut_off) = (beyond, cut_off);
        self.statistics.expanded += 1;
        self.statistics.generated += u64::from(listed);
        Ok(())
    }

    #[inline]
    fn is_within_bound(&mut self, cost: P::Cost, estimate: P::Cost) -> bool {
        let total = cost.saturating_add(estimate);
        self.note_beyond(total, total > self.bound);
        total <= self.bound
    }

    #[inline]
    pub(super) fn note_beyond(&mut self, total: P::Cost, is_beyond: bool) {
        self.cut_off |= is_beyond;
        if is_beyond && total < self.beyond {
            self.beyond = total;
        }
    }

    #[cold]
    fn note_closest(&mut self, estimate: P::Cost) {
        self.lowest_estimate = estimate;
        self.closest.clear();
        self.closest.extend(self.path.iter().map(|taken| taken.action.clone()));
    }

    /// The bound of the next pass; `None` if this one saw everything.
    pub(super) fn next_bound(&self) -> Option<P::Cost> {
        // Only an infinite estimate lies beyond the largest bound, and that marks a dead end.
        Some(self.beyond).filter(|&beyond| self.cut_off && beyond > self.bound)
    }

    pub(super) fn actions(&self) -> Vec<P::Action> {
        self.path.iter().map(|taken| taken.action.clone()).collect()
    }

    /// The moves that were listed beside the path, but whose turn never came.
    pub(super) fn untried_siblings(&self) -> u64 {
        self.path.iter().map(|taken| u64::from(taken.siblings_after)).sum()
    }

    /// Takes over what a pass on another thread has learnt.
    #[cfg(feature = "std")]
    pub(super) fn absorb(&mut self, other: &Self) {
        self.statistics += other.statistics;
        self.note_beyond(other.beyond, other.cut_off);
        if other.lowest_estimate < self.lowest_estimate {
            self.lowest_estimate = other.lowest_estimate;
            self.closest.clone_from(&other.closest);
        }
    }
}

pub(super) fn replay<P: Problem>(
    problem: &P,
    start: &P::State,
    actions: Vec<P::Action>,
) -> PathOf<P> {
    let mut path = Path { states: alloc::vec![start.clone()], actions, cost: P::Cost::ZERO };
    for (index, action) in path.actions.iter().enumerate() {
        let state = &path.states[index];
        path.cost = path.cost.saturating_add(problem.step_cost(state, action));
        path.states.push(problem.apply_action(state, action));
    }
    path
}

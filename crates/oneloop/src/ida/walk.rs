//! The two ways in which IDA\* moves down and up its tree.

use alloc::vec::Vec;

use super::pass::Move;
use crate::{Cost, Heuristic, InPlace, Node, Parent, Problem, StateId};

/// The current state of a pass, and how it changes.
pub trait Walk<P: Problem> {
    /// Whether [`Problem::heuristic_after`] agrees with [`estimate`](Self::estimate).
    const UPDATES_ESTIMATES: bool;

    fn restart(&mut self, start: &P::State);
    fn state(&self) -> &P::State;
    /// The state in which `last`, the last action, was taken.
    fn previous_state(&self, problem: &P, last: &P::Action) -> P::State;
    /// Goes back along `path` until `depth` moves are left, and takes `action` from there.
    fn go(&mut self, problem: &P, path: &[Move<P>], depth: usize, action: &P::Action);
    /// Whether the last move of `path` led back to a state on it.
    fn went_round(&self, problem: &P, path: &[Move<P>]) -> bool;
    fn actions(&self, problem: &P, last: Option<&P::Action>) -> impl Iterator<Item = P::Action>;
    /// The estimate of the state that `path` leads to; `None` at a dead end.
    fn estimate(&mut self, problem: &P, path: &[Move<P>]) -> Option<P::Cost>;
    fn is_admissible(&self, problem: &P) -> bool;
}

/// The node at the end of `path`, whose states are `before` and `state`.
pub(super) fn node_at<'a, P: Problem>(
    path: &'a [Move<P>],
    before: &'a P::State,
    state: &'a P::State,
) -> Node<'a, P> {
    let depth = path.len() as u32;
    let parent = path.last().map(|last| Parent {
        id: StateId(depth - 1),
        state: before,
        action: &last.action,
    });
    let cost = path.last().map_or(P::Cost::ZERO, |last| last.cost);
    Node { id: StateId(depth), state, cost, parent }
}

/// How [`Ida::new`](crate::Ida::new) moves: it keeps every state of the current path.
#[derive(Clone, Debug)]
pub struct Copying<S, H> {
    ancestors: Vec<S>,
    state: S,
    heuristic: H,
}

impl<S, H> Copying<S, H> {
    pub(super) fn new(start: S, heuristic: H) -> Self {
        Self { ancestors: Vec::new(), state: start, heuristic }
    }
}

impl<P: Problem, H: Heuristic<P>> Walk<P> for Copying<P::State, H> {
    const UPDATES_ESTIMATES: bool = false;

    fn restart(&mut self, start: &P::State) {
        self.ancestors.clear();
        self.state = start.clone();
        self.heuristic.reset();
    }

    #[inline]
    fn state(&self) -> &P::State {
        &self.state
    }

    fn previous_state(&self, _: &P, _: &P::Action) -> P::State {
        self.ancestors.last().unwrap_or(&self.state).clone()
    }

    #[inline]
    fn go(&mut self, problem: &P, _: &[Move<P>], depth: usize, action: &P::Action) {
        let next = problem.apply_action(self.ancestors.get(depth).unwrap_or(&self.state), action);
        self.ancestors.push(core::mem::replace(&mut self.state, next));
        self.ancestors.truncate(depth + 1);
    }

    #[inline]
    fn went_round(&self, _: &P, _: &[Move<P>]) -> bool {
        self.ancestors.iter().rev().any(|ancestor| *ancestor == self.state)
    }

    #[inline]
    fn actions(&self, problem: &P, _: Option<&P::Action>) -> impl Iterator<Item = P::Action> {
        problem.next_actions(&self.state)
    }

    #[inline]
    fn estimate(&mut self, problem: &P, path: &[Move<P>]) -> Option<P::Cost> {
        let before = self.ancestors.last().unwrap_or(&self.state);
        self.heuristic.estimate(problem, &node_at(path, before, &self.state))
    }

    fn is_admissible(&self, problem: &P) -> bool {
        self.heuristic.is_admissible(problem)
    }
}

/// How [`Ida::in_place`](crate::Ida::in_place) moves: it applies and undoes actions on one state.
#[derive(Clone, Debug)]
pub struct Undoing<S> {
    state: S,
    /// The states on the path, where they are small enough to be worth keeping.
    saved: Vec<S>,
}

impl<S> Undoing<S> {
    /// A state within a cache line is put back faster than a varying number of moves is undone.
    const SAVES_STATES: bool = size_of::<S>() <= 64 && !core::mem::needs_drop::<S>();

    pub(super) fn new(start: S) -> Self {
        Self { state: start, saved: Vec::new() }
    }
}

impl<P: InPlace> Walk<P> for Undoing<P::State> {
    const UPDATES_ESTIMATES: bool = true;

    fn restart(&mut self, start: &P::State) {
        self.state = start.clone();
        self.saved.clear();
        self.saved.push(start.clone());
    }

    #[inline(always)]
    fn state(&self) -> &P::State {
        &self.state
    }

    fn previous_state(&self, problem: &P, last: &P::Action) -> P::State {
        let mut state = self.state.clone();
        problem.undo(&mut state, last);
        state
    }

    #[inline(always)]
    fn go(&mut self, problem: &P, path: &[Move<P>], depth: usize, action: &P::Action) {
        if Self::SAVES_STATES {
            let mut state = self.saved[depth].clone();
            problem.apply(&mut state, action);
            self.saved.truncate(depth + 1);
            self.saved.push(state.clone());
            self.state = state;
        } else {
            path[depth..].iter().rev().for_each(|last| problem.undo(&mut self.state, &last.action));
            problem.apply(&mut self.state, action);
        }
    }

    /// The bound ends every other cycle, so only the free moves at the end need a look.
    #[inline(always)]
    fn went_round(&self, problem: &P, path: &[Move<P>]) -> bool {
        #[cold]
        fn returns_to<P: InPlace>(problem: &P, state: &P::State, path: &[Move<P>]) -> bool {
            let mut earlier = state.clone();
            path.iter().rev().take_while(|last| last.is_free).any(|last| {
                problem.undo(&mut earlier, &last.action);
                earlier == *state
            })
        }
        path.last().is_some_and(|last| last.is_free) && returns_to(problem, &self.state, path)
    }

    #[inline(always)]
    fn actions(&self, problem: &P, last: Option<&P::Action>) -> impl Iterator<Item = P::Action> {
        problem.actions_after(&self.state, last)
    }

    #[inline(always)]
    fn estimate(&mut self, problem: &P, _: &[Move<P>]) -> Option<P::Cost> {
        Some(problem.heuristic(&self.state))
    }

    fn is_admissible(&self, problem: &P) -> bool {
        problem.heuristic_is_admissible()
    }
}

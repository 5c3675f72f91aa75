//! Estimates that are learnt from the part of the space round the start.
//!
//! A path to a goal either stays within that part or leaves it through its rim. So the least cost to
//! a goal, or to the rim plus the problem's estimate there, never overshoots. Near the cheapest paths
//! it is exact, and a search for a detour then goes straight to the goal.

use alloc::{vec, vec::Vec};

use crate::frontier::Rising;
use crate::gather::Gather;
use crate::store::{Dense, HashedFor, Records, Wrapped};
use crate::wrapper::{Filtered, Wrapper};
use crate::{
    AStar, Cost, Dijkstra, Error, Heuristic, Indexed, Limit, Limits, Node, Problem, Search,
    StateId, Statistics, Status,
};

pub(super) struct CostsToGo<P: Problem> {
    /// A\* from the start, past the goals.
    part: Search<AStar, Wrapped<HashedFor<P>>, Rising<P::Cost>>,
    /// By the numbers of that search; `None` where no goal can be reached.
    learnt: Vec<Option<P::Cost>>,
}

impl<P: Problem> CostsToGo<P> {
    pub(super) fn new() -> Self {
        Self { part: Search::default(), learnt: Vec::new() }
    }

    pub(super) fn statistics(&self) -> Statistics {
        self.part.statistics()
    }

    /// `None` at a dead end.
    #[inline(always)]
    pub(super) fn of(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        let id = (!self.learnt.is_empty()).then(|| self.part.store().0.id_of(state)).flatten();
        match id.and_then(|id| self.learnt.get(id.index())) {
            Some(&learnt) => learnt,
            None if problem.heuristic_is_admissible() => Some(problem.heuristic(state)),
            None => Some(P::Cost::ZERO),
        }
    }

    /// Grows the part to `size` expansions and learns from it, unless a limit comes first.
    pub(super) fn learn(
        &mut self,
        problem: &P,
        start: &P::State,
        size: u64,
        limits: &Limits<'_>,
    ) -> Result<Option<Limit>, Error> {
        let (whole, began) =
            (&Filtered::unpruned(problem, |_, _, _, _| true), self.statistics().expanded);
        if self.statistics().generated == 0 {
            self.part.start(whole, [start.clone()])?;
        }
        loop {
            let expanded = self.statistics().expanded;
            match self.part.advance(
                whole,
                &limits.after(expanded - began).at_most(size.saturating_sub(expanded)),
            )? {
                Status::Solved => self.part.resume(),
                Status::Stopped(limit) if self.statistics().expanded < size => {
                    return Ok(Some(limit));
                }
                _ => break,
            }
        }
        let store = &self.part.store().0;
        let (mut into, mut ends, mut steps) =
            (vec![Vec::new(); store.states().len()], Vec::new(), Vec::new());
        for (from, state) in (0..).zip(store.states()) {
            if problem.is_goal(state) || !self.part.is_settled(StateId(from)) {
                ends.push((from, whole.heuristic(state)));
                continue;
            }
            problem.successors(
                &Node { id: StateId(from), state, cost: P::Cost::ZERO, parent: None },
                &mut Gather(&mut steps),
            );
            for (_, to, cost) in steps.drain(..) {
                match store.id_of(&to) {
                    Some(to) => into[to.index()].push((from, cost)),
                    // The list has changed since the search saw it.
                    None => ends.push((from, P::Cost::ZERO)),
                }
            }
        }
        let turned = &Turned(into);
        let mut back = Search::from_parts(Dijkstra, Dense::default(), Rising::default());
        back.start_with_costs(turned, ends)?;
        back.advance(turned, &Limits::none())?;
        self.learnt =
            (0..turned.0.len() as u32).map(|state| back.cost_to(turned, &state)).collect();
        Ok(None)
    }
}

impl<W: Wrapper> Heuristic<W> for CostsToGo<W::Inner> {
    #[inline(always)]
    fn estimate(&mut self, problem: &W, node: &Node<'_, W>) -> Option<W::Cost> {
        self.of(problem.inner(), node.state)
    }

    fn is_admissible(&self, _: &W) -> bool {
        true
    }

    fn memory(&self) -> usize {
        self.part.store().memory() + size_of_val(&self.learnt[..])
    }
}

/// For each state's number, the steps into it: from where, and at what cost.
struct Turned<C>(Vec<Vec<(u32, C)>>);

impl<C: Cost> Problem for Turned<C> {
    type State = u32;
    type Action = (u32, C);
    type Cost = C;

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn next_actions(&self, state: &u32) -> impl Iterator<Item = (u32, C)> {
        self.0[*state as usize].iter().copied()
    }

    fn apply_action(&self, _: &u32, step: &(u32, C)) -> u32 {
        step.0
    }

    fn step_cost(&self, _: &u32, step: &(u32, C)) -> C {
        step.1
    }
}

impl<C: Cost> Indexed for Turned<C> {
    fn state_count(&self) -> usize {
        self.0.len()
    }

    fn index_of(&self, state: &u32) -> usize {
        *state as usize
    }

    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}

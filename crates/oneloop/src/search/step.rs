//! The loop. What only keeps count or tells an observer is in `bookkeeping.rs`.

use super::Step;
use super::parts::{Loop, Searches};
use super::revisit::judge;
use crate::frontier::Frontier;
use crate::store::{Records, Store};
use crate::{Error, Node, Observer, Parent, Problem, Strategy};

impl<P: Problem, Z: Searches<P>> Loop<'_, P, Z> {
    /// Takes a state out of the frontier, stops if it is a goal, and otherwise expands it.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Result<Step, Error> {
        let id = loop {
            let Some(id) = self.search.frontier.remove_choice() else {
                return Ok(self.run_dry());
            };
            // A state that was reached twice may be in the frontier twice.
            if !self.search.store.record(id).is_closed() {
                break id;
            }
        };
        self.search.store.record_mut(id).close();
        let state = self.search.store.state(self.problem, id);
        if self.problem.is_goal(&state) && self.ends_at(id) {
            return Ok(self.finish(Step::Goal(id)));
        }
        // The problem lists the successors, and each of them is relaxed.
        self.expand(id, &state)
    }

    /// Keeps the route to a successor unless a better one is known, and puts it into the frontier.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        state: &P::State,
        cost: P::Cost,
        parent: Option<Parent<'_, P::State, P::Action>>,
    ) -> Result<(), Error> {
        let (id, record, is_new) = self.search.store.intern(self.problem, state)?;
        let node = Node { id, state, cost, parent };
        let verdict = judge(&self.search.strategy, &node, record, is_new, &self.search.steps);
        if verdict.replaces_route {
            record.set_route(cost, parent.map_or(id, |it| it.id), node.last_action().cloned());
            self.note_route(&node, verdict);
        } else if verdict.is_tie {
            self.search.observer.tie(&node);
        }
        if verdict.is_queued
            && let Some(candidate) = self.estimate(&node, verdict)?
        {
            let priority = self.search.strategy.priority(self.problem, state, &candidate);
            self.note_entry(id, &candidate, priority)?;
            self.search.frontier.insert(id, priority, &candidate);
        }
        Ok(())
    }
}

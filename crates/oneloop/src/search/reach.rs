//! What happens to each successor: kept or not, estimated, and queued.

use super::Search;
use crate::cost::{check_estimate, extend, is_nan};
use crate::frontier::Frontier;
use crate::store::Store;
use crate::strategy::{Candidate, Revisit};
use crate::{Cost, Error, Heuristic, Node, Observer, Parent, Problem, Strategy, Successors};

/// A search while it takes in the successors of `from`, or its starts.
pub(super) struct Reach<'a, P: Problem, Z> {
    pub(super) search: &'a mut Z,
    pub(super) problem: &'a P,
    pub(super) from: Option<&'a Node<'a, P>>,
}

impl<P, S, T, F, H, O> Successors<P> for Reach<'_, P, Search<S, T, F, H, O>>
where
    P: Problem,
    S: Strategy<P>,
    T: Store<P>,
    F: Frontier<S::Priority, P::Cost>,
    H: Heuristic<P>,
    O: Observer<P>,
{
    #[inline(always)]
    fn emit(&mut self, action: P::Action, state: &P::State, step_cost: P::Cost) {
        let Some(from) = self.from else { return };
        let parent = Parent { id: from.id, state: from.state, action: &action };
        let allowed = S::check_step(self.problem, from.state, state, step_cost);
        // No closure here: the compiler would leave it out of line, and the loop would crawl.
        let reached = match allowed.and(extend(from.cost, step_cost)) {
            Ok(cost) => self.reach(state, cost, Some(parent)),
            Err(error) => Err(error),
        };
        if let Err(error) = reached {
            core::hint::cold_path();
            // Part of an expansion is lost, so nothing that the search finds later could be trusted.
            self.search.query.end.get_or_insert(Err(error));
        }
    }

    #[inline(always)]
    fn prefetch(&self, state: &P::State) {
        self.search.store.prefetch(state);
    }

    #[inline(always)]
    fn known_cost(&self, state: &P::State) -> Option<P::Cost> {
        let store = &self.search.store;
        Some(store.record(store.find(self.problem, state)?).cost())
    }
}

impl<P, S, T, F, H, O> Reach<'_, P, Search<S, T, F, H, O>>
where
    P: Problem,
    S: Strategy<P>,
    T: Store<P>,
    F: Frontier<S::Priority, P::Cost>,
    H: Heuristic<P>,
    O: Observer<P>,
{
    pub(super) fn start(&mut self, state: &P::State, cost: P::Cost) -> Result<(), Error> {
        self.search.query.starts_cost_something |= cost != P::Cost::ZERO;
        self.reach(state, extend(P::Cost::ZERO, cost)?, None)
    }

    #[inline(always)]
    fn reach(
        &mut self,
        state: &P::State,
        cost: P::Cost,
        parent: Option<Parent<'_, P::State, P::Action>>,
    ) -> Result<(), Error> {
        let Search { store, observer, settings, query, steps: steps_to, .. } = &mut *self.search;
        query.statistics.generated += 1;
        if cost > settings.cost_bound {
            core::hint::cold_path();
            query.passed_the_bound = true;
            return Ok(());
        }
        let (id, record, is_new) = store.intern(self.problem, state)?;
        let steps = parent.filter(|_| S::USES_STEPS).map_or(0, |p| steps_to.get(p.id) + 1);
        let node = Node { id, state, cost, parent };
        let (is_cheaper, is_waiting) = (cost < record.cost(), !record.is_closed());
        let replaces_route = match S::REVISIT {
            _ if is_new => true,
            Revisit::Reopen => is_cheaper,
            Revisit::KeepNewer => is_waiting,
            Revisit::KeepShortest => is_cheaper && is_waiting && steps <= steps_to.get(id),
            Revisit::KeepCheaper | Revisit::Relink | Revisit::Requeue => is_cheaper && is_waiting,
        };
        if replaces_route {
            record.set_route(cost, parent.map_or(id, |p| p.id), node.last_action().cloned());
            if S::USES_STEPS {
                steps_to.set(id, steps);
            }
            if is_new {
                observer.generate(&node);
            } else {
                query.statistics.reopened += u64::from(!is_waiting);
                observer.improve(&node);
            }
        }
        let is_queued = match S::REVISIT {
            Revisit::Relink => is_new,
            Revisit::Requeue => is_new || is_waiting,
            _ => replaces_route,
        };
        if is_queued { self.enqueue(&node, steps, !is_new) } else { Ok(()) }
    }

    #[inline(always)]
    fn enqueue(&mut self, node: &Node<'_, P>, steps: u32, again: bool) -> Result<(), Error> {
        let Search { strategy, store, frontier, heuristic, observer, query, .. } = self.search;
        let mut entry = Candidate {
            cost: node.cost,
            steps,
            order: query.queued,
            again,
            ..Candidate::default()
        };
        if S::USES_ESTIMATE {
            let Some(estimate) = heuristic.estimate(self.problem, node) else {
                store.record_mut(node.id).close();
                return Ok(());
            };
            entry.estimate = check_estimate(estimate)?;
            entry.second_estimate = heuristic.second_estimate();
            entry.preferred = node.last_action().is_some_and(|action| heuristic.prefers(action));
            if estimate < query.lowest_estimate {
                (query.closest, query.lowest_estimate) = (Some(node.id), estimate);
            }
        }
        let priority = strategy.priority(self.problem, node.state, &entry);
        if is_nan(priority) {
            return Err(Error::NotANumber);
        }
        observer.enqueue(node.id, &entry, priority.to_f64());
        frontier.insert(node.id, priority, &entry);
        query.queued += 1;
        Ok(())
    }
}

//! What the loop notes on the side. Each part compiles to nothing for a search that has no use for it.

use super::Step;
use super::parts::{Loop, Searches};
use super::revisit::Verdict;
use crate::cost::{check_estimate, is_nan};
use crate::frontier::Frontier;
use crate::store::Records;
use crate::strategy::Candidate;
use crate::{Cost, Error, Heuristic, Node, Observer, Problem, StateId, Status, Strategy};

impl<P: Problem, Z: Searches<P>> Loop<'_, P, Z> {
    #[inline(always)]
    pub(super) fn note_expansion(&mut self, node: &Node<'_, P>) {
        self.search.query.statistics.expanded += 1;
        self.search.observer.expand(node);
        if !self.search.strategy.uses_estimate() {
            self.search.query.closest = Some(node.id);
        }
    }

    #[inline(always)]
    pub(super) fn note_route(&mut self, node: &Node<'_, P>, verdict: Verdict) {
        if Z::Strategy::USES_STEPS {
            self.search.steps.set(node.id, verdict.steps);
        }
        if verdict.is_new {
            self.search.observer.generate(node);
        } else {
            self.search.query.statistics.reopened += u64::from(verdict.was_expanded);
            self.search.observer.improve(node);
        }
    }

    /// All that a priority may look at; `None` if the heuristic knows `node` to be a dead end.
    #[inline(always)]
    pub(super) fn estimate(
        &mut self,
        node: &Node<'_, P>,
        verdict: Verdict,
    ) -> Result<Option<Candidate<P::Cost>>, Error> {
        let (heuristic, query) = (&mut self.search.heuristic, &mut self.search.query);
        let mut candidate = Candidate {
            cost: node.cost,
            steps: verdict.steps,
            order: query.queued,
            again: !verdict.is_new,
            ..Candidate::default()
        };
        if Z::Strategy::USES_ESTIMATE && self.search.strategy.uses_estimate() {
            let Some(estimate) = heuristic.estimate(self.problem, node) else {
                self.search.store.record_mut(node.id).close();
                return Ok(None);
            };
            candidate.estimate = check_estimate(estimate)?;
            candidate.second_estimate = heuristic.second_estimate();
            candidate.preferred =
                node.last_action().is_some_and(|action| heuristic.prefers(action));
            if estimate < query.lowest_estimate {
                core::hint::cold_path();
                (query.closest, query.lowest_estimate) = (Some(node.id), estimate);
            }
        }
        Ok(Some(candidate))
    }

    #[inline(always)]
    pub(super) fn note_entry(
        &mut self,
        id: StateId,
        candidate: &Candidate<P::Cost>,
        priority: impl Cost,
    ) -> Result<(), Error> {
        if is_nan(priority) {
            return Err(Error::NotANumber);
        }
        self.search.observer.enqueue(id, candidate, priority.to_f64());
        self.search.query.queued += 1;
        Ok(())
    }

    /// Whether the search ends at this goal. One that goes on remembers the cheapest.
    #[inline(always)]
    pub(super) fn ends_at(&mut self, goal: StateId) -> bool {
        let (store, query) = (&self.search.store, &mut self.search.query);
        if self.search.settings.ignore_goals {
            return false;
        }
        let is_cheaper_than = |best| store.record(goal).cost() < store.record(best).cost();
        if Z::Strategy::BEST_GOAL_WINS && query.best_goal.is_none_or(is_cheaper_than) {
            query.best_goal = Some(goal);
        }
        !Z::Strategy::BEST_GOAL_WINS
    }

    #[inline(always)]
    pub(super) fn run_dry(&mut self) -> Step {
        self.finish(self.search.query.best_goal.map_or(Step::Exhausted, Step::Goal))
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, end: Step) -> Step {
        core::hint::cold_path();
        self.search.query.end = Some(Ok(end));
        self.search.observer.finish(self.status_at(end));
        end
    }

    #[inline(always)]
    pub(super) fn status_at(&self, end: Step) -> Status {
        let search = &*self.search;
        // A search that ignores goals has proved nothing about them.
        let pruned = search.query.passed_the_bound
            || search.frontier.has_dropped()
            || search.settings.ignore_goals;
        match end {
            Step::Goal(_) => Status::Solved,
            _ if pruned => Status::Incomplete,
            _ => Status::Unsolvable,
        }
    }
}

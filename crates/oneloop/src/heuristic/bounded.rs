use super::Heuristic;
use crate::by_id::ById;
use crate::cost::greater;
use crate::{Cost, Node, Problem};

/// Calls a state a dead end when no path through it can beat a known solution: branch and bound.
/// An estimate that may overshoot only orders the search, and the cost so far is what prunes.
#[derive(Clone, Debug)]
pub(crate) struct Bounded<H, C> {
    pub(crate) inner: H,
    /// The cost of the known solution. It may fall while the search runs.
    pub(crate) bound: Option<C>,
    /// Whether a path that costs just as much is still wanted.
    pub(crate) keeps_ties: bool,
    /// The highest cost plus estimate that has come out of the frontier, within the bound or not.
    pub(crate) highest: C,
    estimates: ById<C>,
}

impl<H, C: Cost> Bounded<H, C> {
    pub(crate) fn new(inner: H) -> Self {
        Self { inner, bound: None, keeps_ties: false, highest: C::ZERO, estimates: ById::default() }
    }

    #[inline(always)]
    fn rules_out(&self, total: C) -> bool {
        self.bound.is_some_and(|bound| total > bound || (total == bound && !self.keeps_ties))
    }
}

impl<P: Problem, H: Heuristic<P>> Heuristic<P> for Bounded<H, P::Cost> {
    #[inline(always)]
    fn estimate(&mut self, problem: &P, node: &Node<'_, P>) -> Option<P::Cost> {
        if self.rules_out(node.cost) {
            return None;
        }
        let estimate = self.inner.estimate(problem, node)?;
        if self.inner.is_admissible(problem) {
            if self.rules_out(node.cost.saturating_add(estimate)) {
                return None;
            }
            self.estimates.set(node.id, estimate);
        }
        Some(estimate)
    }

    fn is_admissible(&self, problem: &P) -> bool {
        self.inner.is_admissible(problem)
    }

    #[inline(always)]
    fn enter(&mut self, problem: &P, node: &Node<'_, P>) -> bool {
        let total = node.cost.saturating_add(self.estimates.get(node.id));
        self.highest = greater(self.highest, total);
        !self.rules_out(total) && self.inner.enter(problem, node)
    }

    #[inline(always)]
    fn prefers(&self, action: &P::Action) -> bool {
        self.inner.prefers(action)
    }

    #[inline(always)]
    fn second_estimate(&self) -> Option<P::Cost> {
        self.inner.second_estimate()
    }

    fn reset(&mut self) {
        self.highest = P::Cost::ZERO;
        self.estimates.clear();
        self.inner.reset();
    }

    fn memory(&self) -> usize {
        self.estimates.memory() + self.inner.memory()
    }
}

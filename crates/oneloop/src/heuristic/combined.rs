use super::Heuristic;
use crate::{Cost, Node, Problem};

/// Evaluates a state only when it is expanded, and queues its successors under that value. With a
/// costly heuristic and many successors, most states are never evaluated at all.
#[derive(Clone, Debug)]
pub struct Deferred<H, C> {
    inner: H,
    parent_estimate: C,
}

impl<H, C: Cost> Deferred<H, C> {
    /// Defers `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { inner: heuristic, parent_estimate: C::ZERO }
    }
}

impl<P: Problem, H: Heuristic<P>> Heuristic<P> for Deferred<H, P::Cost> {
    #[inline]
    fn estimate(&mut self, problem: &P, node: &Node<'_, P>) -> Option<P::Cost> {
        // A start has no parent, and a mere zero would pass for the closest state to the goal.
        if node.parent.is_none() {
            return self.inner.estimate(problem, node);
        }
        Some(self.parent_estimate)
    }

    fn is_admissible(&self, _: &P) -> bool {
        false
    }

    #[inline]
    fn enter(&mut self, problem: &P, node: &Node<'_, P>) -> bool {
        let Some(estimate) = self.inner.estimate(problem, node) else { return false };
        self.parent_estimate = estimate;
        self.inner.enter(problem, node)
    }

    #[inline]
    fn prefers(&self, action: &P::Action) -> bool {
        self.inner.prefers(action)
    }

    #[inline]
    fn second_estimate(&self) -> Option<P::Cost> {
        self.inner.second_estimate()
    }

    fn reset(&mut self) {
        self.parent_estimate = P::Cost::ZERO;
        self.inner.reset();
    }

    fn memory(&self) -> usize {
        self.inner.memory()
    }
}

/// Two heuristics for [`GreedyAlternating`](crate::strategy::GreedyAlternating) to take turns
/// between. A dead end or a preferred action of either counts.
#[derive(Clone, Debug)]
pub struct Pair<A, B, C> {
    first: A,
    second: B,
    second_estimate: Option<C>,
}

impl<A, B, C> Pair<A, B, C> {
    /// Pairs two heuristics. Strategies with one priority go by `first`.
    pub fn new(first: A, second: B) -> Self {
        Self { first, second, second_estimate: None }
    }
}

impl<P: Problem, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for Pair<A, B, P::Cost> {
    #[inline]
    fn estimate(&mut self, problem: &P, node: &Node<'_, P>) -> Option<P::Cost> {
        let estimate = self.first.estimate(problem, node)?;
        self.second_estimate = Some(self.second.estimate(problem, node)?);
        Some(estimate)
    }

    fn is_admissible(&self, problem: &P) -> bool {
        self.first.is_admissible(problem)
    }

    #[inline]
    fn enter(&mut self, problem: &P, node: &Node<'_, P>) -> bool {
        self.first.enter(problem, node) && self.second.enter(problem, node)
    }

    #[inline]
    fn prefers(&self, action: &P::Action) -> bool {
        self.first.prefers(action) || self.second.prefers(action)
    }

    #[inline]
    fn second_estimate(&self) -> Option<P::Cost> {
        self.second_estimate
    }

    fn reset(&mut self) {
        self.second_estimate = None;
        self.first.reset();
        self.second.reset();
    }

    fn memory(&self) -> usize {
        self.first.memory() + self.second.memory()
    }
}

use super::Heuristic;
use crate::by_id::ById;
use crate::{Node, Problem};

/// Asks [`Problem::heuristic`]. The default.
#[derive(Clone, Copy, Debug, Default)]
pub struct FromProblem;

impl<P: Problem> Heuristic<P> for FromProblem {
    #[inline(always)]
    fn estimate(&mut self, problem: &P, node: &Node<'_, P>) -> Option<P::Cost> {
        Some(problem.heuristic(node.state))
    }

    fn is_admissible(&self, problem: &P) -> bool {
        problem.heuristic_is_admissible()
    }
}

/// Keeps every state's estimate, and asks [`Problem::heuristic_after`] for its successors'.
#[derive(Clone, Debug, Default)]
pub struct Incremental<C>(ById<C>);

impl<P: Problem> Heuristic<P> for Incremental<P::Cost> {
    #[inline(always)]
    fn estimate(&mut self, problem: &P, node: &Node<'_, P>) -> Option<P::Cost> {
        let updated = node.parent.and_then(|parent| {
            problem.heuristic_after(parent.state, parent.action, self.0.get(parent.id))
        });
        let estimate = updated.unwrap_or_else(|| problem.heuristic(node.state));
        self.0.set(node.id, estimate);
        Some(estimate)
    }

    fn is_admissible(&self, problem: &P) -> bool {
        problem.heuristic_is_admissible()
    }

    fn reset(&mut self) {
        self.0.clear();
    }

    fn memory(&self) -> usize {
        self.0.memory()
    }
}

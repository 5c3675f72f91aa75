//! A strategy is a priority, and a rule for a state that is reached again.

mod by_rank;
mod classic;
mod early;
pub mod priorities;
mod variations;

pub use crate::candidate::Candidate;
pub use by_rank::ByRank;
pub use classic::{AStar, BreadthFirst, DepthFirst, Dijkstra, Greedy};
pub use early::EarlyBreadthFirst;
pub use variations::{
    Beam, BestFirstWidth, ByPriority, GreedyAlternating, WeightedAStar, by_priority,
};

use crate::frontier::Frontier;
use crate::{Cost, Error, Problem, cost};

/// What happens when a second route reaches a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Revisit {
    /// While the state waits, the cheaper route is kept.
    KeepCheaper,
    /// The cheaper route is kept, and an expanded state waits again.
    Reopen,
    /// While the state waits, a cheaper route is kept unless it has more steps.
    KeepShortest,
    /// While the state waits, the newer route is kept.
    KeepNewer,
    /// While the state waits, the cheaper route is kept and the state keeps its place in line.
    Relink,
    /// While the state waits, the cheaper route is kept and every route queues it once more.
    Requeue,
}

/// What a strategy proves about the solution that it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guarantee {
    /// Only that it is one.
    AnyPath,
    /// No path has fewer steps.
    FewestSteps,
    /// No path costs less.
    LeastCost,
    /// No path costs less, provided that the estimate never overshoots.
    LeastCostIfAdmissible,
}

/// Decides which waiting state is expanded next.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a strategy for `{P}`",
    note = "use `AStar`, `Dijkstra` or another from `oneloop::strategy`, or wrap a closure in `by_priority`"
)]
pub trait Strategy<P: Problem> {
    /// What [`priority`](Self::priority) returns.
    type Priority: Cost;
    /// The frontier that serves unless another is chosen.
    type Frontier: Frontier<Self::Priority, P::Cost>;

    /// Whether the loop must call the heuristic.
    const USES_ESTIMATE: bool = true;
    /// Whether the loop must count each route's steps.
    const USES_STEPS: bool = false;
    /// Whether the search sees every state and returns the cheapest goal, not the first.
    const BEST_GOAL_WINS: bool = false;
    /// What happens when a second route reaches a state.
    const REVISIT: Revisit = Revisit::KeepCheaper;
    /// What is proved about a solution.
    const GUARANTEE: Guarantee = Guarantee::AnyPath;

    /// The least priority comes out first.
    fn priority(&self, problem: &P, state: &P::State, node: &Candidate<P::Cost>) -> Self::Priority;

    /// An empty frontier.
    fn frontier(&self) -> Self::Frontier;

    /// Whether the heuristic is called. A strategy that is chosen at run time overrides this and the
    /// next two methods, and then one compiled loop serves all its choices.
    #[inline(always)]
    fn uses_estimate(&self) -> bool {
        Self::USES_ESTIMATE
    }

    /// As [`REVISIT`](Self::REVISIT).
    #[inline(always)]
    fn revisit(&self) -> Revisit {
        Self::REVISIT
    }

    /// As [`GUARANTEE`](Self::GUARANTEE).
    fn guarantee(&self) -> Guarantee {
        Self::GUARANTEE
    }

    /// Refuses a step that would make the answer wrong.
    ///
    /// # Errors
    /// By default, when `cost` is negative.
    #[inline(always)]
    fn check_step(
        _problem: &P,
        _from: &P::State,
        _to: &P::State,
        cost: P::Cost,
    ) -> Result<(), Error> {
        cost::check_step(cost)
    }
}

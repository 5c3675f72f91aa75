use core::hash::Hash;

use crate::{Cost, Node, Successors};

/// A space to search. The first five methods get every forward strategy; the rest are promises
/// and short cuts, and never change the cost of an optimal answer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search problem",
    note = "add `impl oneloop::Problem for {Self}` with `is_goal`, `next_actions` and `apply_action`"
)]
pub trait Problem {
    /// A situation. Equal states must have the same future.
    type State: Clone + Eq + Hash;
    /// A way from one state to the next. One is kept with every state, so small is fast.
    type Action: Clone;
    /// An integer, a float, or [another cost](Cost).
    type Cost: Cost;

    /// Whether the search may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// What can be done in `state`, in the same order on every call.
    fn next_actions(&self, state: &Self::State) -> impl Iterator<Item = Self::Action>;

    /// The state that `action` leads to.
    fn apply_action(&self, state: &Self::State, action: &Self::Action) -> Self::State;

    /// What `action` costs in `state`. One by default.
    #[inline]
    fn step_cost(&self, _state: &Self::State, _action: &Self::Action) -> Self::Cost {
        Self::Cost::ONE
    }

    /// An estimate of the cost from `state` to the nearest goal. Zero by default. It must never
    /// overshoot, unless [`heuristic_is_admissible`](Self::heuristic_is_admissible) says it may.
    #[inline]
    fn heuristic(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// Return `false` if the heuristic may overshoot. A\* and IDA\* then claim no optimum.
    fn heuristic_is_admissible(&self) -> bool {
        true
    }

    /// Return `true` if every step costs the same. Breadth-first then proves the least cost.
    fn steps_cost_the_same(&self) -> bool {
        false
    }

    /// Return `true` if every step can be undone by one step. A [`Sweep`](crate::Sweep) then keeps
    /// only its last layers.
    fn steps_can_be_undone(&self) -> bool {
        false
    }

    /// Lists the successors of `node`.
    ///
    /// Override it to list them in one pass, or to leave out those that no cheapest path needs,
    /// such as the move that undoes the last one.
    #[inline]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        for action in self.next_actions(node.state) {
            let next = self.apply_action(node.state, &action);
            let cost = self.step_cost(node.state, &action);
            out.emit_owned(action, next, cost);
        }
    }

    /// The heuristic of the state that `action` leads to, worked out from `estimate`, the heuristic
    /// of `state`. `None` means "ask [`heuristic`](Self::heuristic)". In-place IDA\* always asks;
    /// the loop asks under [`Incremental`](crate::heuristic::Incremental).
    #[inline]
    fn heuristic_after(
        &self,
        _state: &Self::State,
        _action: &Self::Action,
        _estimate: Self::Cost,
    ) -> Option<Self::Cost> {
        None
    }

    /// The bytes that `state` owns on the heap, for the memory limit to count.
    #[inline]
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Return `false` if no goal has been named. Asking for a path is then
    /// [`Error::NoGoal`](crate::Error::NoGoal), and not a proof that there is none.
    fn has_goal(&self) -> bool {
        true
    }

    /// Return `true` once one of these methods could not do its work. The search then ends with
    /// [`Error::ProblemFailed`](crate::Error::ProblemFailed), and claims nothing.
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

//! What happens when a route reaches a state.

use crate::by_id::ById;
use crate::store::Record;
use crate::strategy::Revisit;
use crate::{Node, Problem, Strategy};

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent, and compile to branches")]
pub(super) struct Verdict {
    pub(super) replaces_route: bool,
    pub(super) is_queued: bool,
    pub(super) is_new: bool,
    pub(super) is_tie: bool,
    pub(super) was_expanded: bool,
    /// The steps of the route; zero under a strategy that does not count them.
    pub(super) steps: u32,
}

/// Holds the route to `node` against the `known` one, by the strategy's rule.
#[inline(always)]
pub(super) fn judge<P: Problem, S: Strategy<P>>(
    strategy: &S,
    node: &Node<'_, P>,
    known: &Record<P::Action, P::Cost, impl Default>,
    is_new: bool,
    steps_to: &ById<u32>,
) -> Verdict {
    let steps = match node.parent {
        Some(parent) if S::USES_STEPS => steps_to.get(parent.id) + 1,
        _ => 0,
    };
    let (is_cheaper, is_waiting) = (node.cost < known.cost(), !known.is_closed());
    let replaces_route = match strategy.revisit() {
        _ if is_new => true,
        Revisit::Reopen => is_cheaper,
        Revisit::KeepNewer => is_waiting,
        Revisit::KeepShortest => is_cheaper && is_waiting && steps <= steps_to.get(node.id),
        Revisit::KeepCheaper | Revisit::Relink | Revisit::Requeue => is_cheaper && is_waiting,
    };
    let is_queued = match strategy.revisit() {
        Revisit::Relink => is_new,
        Revisit::Requeue => is_new || is_waiting,
        _ => replaces_route,
    };
    let is_tie = !replaces_route && node.cost == known.cost();
    Verdict { replaces_route, is_queued, is_new, is_tie, was_expanded: !is_waiting, steps }
}

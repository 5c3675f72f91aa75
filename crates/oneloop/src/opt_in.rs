//! What a problem can promise beyond its five methods.

use crate::{Node, Problem, Successors};

/// States that map to `0..n`. This allows the [`Dense`](crate::store::Dense) store: no hashing, and
/// no allocation in a repeated query.
#[diagnostic::on_unimplemented(
    message = "the dense store needs `{Self}` to number its states",
    note = "add `impl oneloop::Indexed for {Self}` with `state_count`, `index_of` and `state_at`, or use the `Hashed` store"
)]
pub trait Indexed: Problem {
    /// One more than the largest index.
    fn state_count(&self) -> usize;
    /// A number below [`state_count`](Self::state_count), different for different states.
    fn index_of(&self, state: &Self::State) -> usize;
    /// The inverse of [`index_of`](Self::index_of).
    fn state_at(&self, index: usize) -> Self::State;
}

/// Actions that can be done and undone on one state. This allows [`Ida::in_place`](crate::Ida::in_place).
#[diagnostic::on_unimplemented(
    message = "in-place IDA* needs `{Self}` to apply and undo its actions",
    note = "add `impl oneloop::InPlace for {Self}` with `apply` and `undo`, or use `Ida::new`"
)]
pub trait InPlace: Problem {
    /// Turns `state` into what [`apply_action`](Problem::apply_action) would return.
    fn apply(&self, state: &mut Self::State, action: &Self::Action);

    /// Takes back [`apply`](Self::apply).
    fn undo(&self, state: &mut Self::State, action: &Self::Action);

    /// The actions worth trying after `last`; the one listed last is tried first. IDA\* remembers
    /// no states, so leave out here what only undoes or repeats other moves. Some cheapest path to
    /// a goal must remain.
    #[inline]
    fn actions_after(
        &self,
        state: &Self::State,
        _last: Option<&Self::Action>,
    ) -> impl Iterator<Item = Self::Action> {
        self.next_actions(state)
    }
}

/// A problem that can be searched from its goals. This allows [`Bidirectional`](crate::Bidirectional)
/// and [`Backward`](crate::Backward).
#[diagnostic::on_unimplemented(
    message = "searching backwards needs `{Self}` to know its goals and predecessors",
    note = "add `impl oneloop::Reversible for {Self}` with `goal_states`, `previous_actions` and `previous_state`"
)]
pub trait Reversible: Problem {
    /// Every goal.
    fn goal_states(&self) -> impl Iterator<Item = Self::State>;

    /// The actions that lead into `state`.
    fn previous_actions(&self, state: &Self::State) -> impl Iterator<Item = Self::Action>;

    /// The state from which `action` leads into `state`.
    fn previous_state(&self, state: &Self::State, action: &Self::Action) -> Self::State;

    /// The backward twin of [`Problem::successors`].
    #[inline]
    fn predecessors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        for action in self.previous_actions(node.state) {
            let previous = self.previous_state(node.state, &action);
            let cost = self.step_cost(&previous, &action);
            out.emit(action, &previous, cost);
        }
    }

    /// Return `true` if the two directions see different arcs and meet only at the top of a path,
    /// as in a contraction hierarchy. Each side then runs until it alone passes the best meeting.
    fn is_hierarchy(&self) -> bool {
        false
    }
}

/// A space without cycles. This allows [`ByRank`](crate::ByRank), and with it negative costs.
#[diagnostic::on_unimplemented(
    message = "`ByRank` needs `{Self}` to rank its states",
    note = "add `impl oneloop::Ranked for {Self}` with a `rank` that every action raises"
)]
pub trait Ranked: Problem {
    /// A number that every action raises: a time step, or a place in a topological order.
    fn rank(&self, state: &Self::State) -> u64;
}

/// States that are sets of numbered features, such as the facts that hold. This allows
/// [`Novelty`](crate::heuristic::Novelty), and with it best-first width search.
#[diagnostic::on_unimplemented(
    message = "novelty needs `{Self}` to list a state's features",
    note = "add `impl oneloop::Features for {Self}` with `feature_count` and `features`"
)]
pub trait Features: Problem {
    /// One more than the largest feature.
    fn feature_count(&self) -> usize;
    /// Calls `visit` with each feature of `state`.
    fn features(&self, state: &Self::State, visit: impl FnMut(usize));
}

/// An estimate in two halves, for tables that are too large for the cache. This allows
/// [`Ida::in_batches`](crate::Ida::in_batches).
#[diagnostic::on_unimplemented(
    message = "batched IDA* needs `{Self}` to give its estimate in two halves",
    note = "add `impl oneloop::Lookup for {Self}` with `ask`, `fetch` and `read`"
)]
pub trait Lookup: InPlace {
    /// Where the estimate of a state is to be found, such as an index into each table.
    type Ticket;

    /// Works out where to look, without reading those places.
    fn ask(&self, state: &Self::State) -> Self::Ticket;

    /// [Prefetches](crate::prefetch) the places of `ticket`.
    fn fetch(&self, ticket: &Self::Ticket);

    /// The estimate, or `None` at a dead end. It must never overshoot, unless
    /// [`heuristic_is_admissible`](Problem::heuristic_is_admissible) says it may.
    fn read(&self, ticket: &Self::Ticket) -> Option<Self::Cost>;

    /// As [`ask`](Self::ask), for the state that `action` leads to. Override it to ask only for what
    /// the action changes: a successor beyond the bound is then never made.
    #[inline(always)]
    fn ask_after(&self, state: &Self::State, action: &Self::Action) -> Self::Ticket {
        let mut next = state.clone();
        self.apply(&mut next, action);
        self.ask(&next)
    }

    /// As [`apply`](InPlace::apply), with what [`ask_after`](Self::ask_after) has worked out.
    #[inline(always)]
    fn apply_asked(&self, state: &mut Self::State, action: &Self::Action, _ticket: &Self::Ticket) {
        self.apply(state, action);
    }
}

/// A problem that can tell which of its actions stay within a bound, without taking them: the operator
/// selection of partial expansion. This allows [`Ida::selecting`](crate::Ida::selecting).
#[diagnostic::on_unimplemented(
    message = "partial expansion needs `{Self}` to select its actions by a bound",
    note = "add `impl oneloop::Selective for {Self}` with `select`, `selected` and `bound_after`"
)]
pub trait Selective: InPlace {
    /// How many [actions after](InPlace::actions_after) `last` there are, at most eight, and a bit for each
    /// whose successor's cost plus [estimate](Problem::heuristic) is at most `bound`. `state` has cost `so_far`.
    fn select(
        &self,
        state: &Self::State,
        last: Option<&Self::Action>,
        so_far: Self::Cost,
        bound: Self::Cost,
    ) -> (u8, u8);

    /// The action of the bit with this number, and the state that it leads to. Bits rise as the actions are listed.
    fn selected(
        &self,
        state: &Self::State,
        last: Option<&Self::Action>,
        bit: usize,
    ) -> (Self::Action, Self::State);

    /// The least that a cost plus its estimate can be, if it is above `bound`. A search with no goal
    /// never ends by itself.
    fn bound_after(&self, bound: Self::Cost) -> Self::Cost;
}

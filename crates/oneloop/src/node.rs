use crate::Problem;

/// The small number that a store gives a state. It holds until the search starts again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub(crate) u32);

impl StateId {
    /// The number, for indexing a table of your own.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A state, with the route by which the search reached it.
#[non_exhaustive]
pub struct Node<'a, P: Problem + ?Sized> {
    /// The state's number. IDA\* stores no states, and gives the depth instead.
    pub id: StateId,
    /// The state itself.
    pub state: &'a P::State,
    /// The cost of the route so far.
    pub cost: P::Cost,
    /// The last step of the route; `None` at a start.
    pub parent: Option<Parent<'a, P::State, P::Action>>,
}

/// The step by which a [`Node`] was reached.
#[non_exhaustive]
pub struct Parent<'a, S, A> {
    /// The number of the state before.
    pub id: StateId,
    /// The state before.
    pub state: &'a S,
    /// The action taken there.
    pub action: &'a A,
}

impl<S, A> Clone for Parent<'_, S, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, A> Copy for Parent<'_, S, A> {}

impl<'a, P: Problem + ?Sized> Node<'a, P> {
    /// The action that led here; `None` at a start.
    #[inline]
    pub fn last_action(&self) -> Option<&'a P::Action> {
        self.parent.map(|parent| parent.action)
    }

    /// The same node, for a problem that wraps this one or is wrapped by it.
    #[inline]
    pub fn cast<Q>(&self) -> Node<'a, Q>
    where
        Q: Problem<State = P::State, Action = P::Action, Cost = P::Cost> + ?Sized,
    {
        Node { id: self.id, state: self.state, cost: self.cost, parent: self.parent }
    }
}

/// Where [`Problem::successors`] sends what it lists.
pub trait Successors<P: Problem + ?Sized> {
    /// Offers `state`, reached by `action` at `step_cost`. The state is copied only if it is new,
    /// so one scratch state can serve every successor.
    fn emit(&mut self, action: P::Action, state: &P::State, step_cost: P::Cost);

    /// As [`emit`](Self::emit), for a state that the search may keep without copying it.
    #[inline(always)]
    fn emit_owned(&mut self, action: P::Action, state: P::State, step_cost: P::Cost) {
        self.emit(action, &state, step_cost);
    }

    /// The cost of the route to `state` that the search knows so far, if any.
    fn known_cost(&self, state: &P::State) -> Option<P::Cost>;

    /// Says that `state` is about to be emitted. Say so of all successors first, and a store that is
    /// too large for the cache fetches their places together, not one after another.
    #[inline(always)]
    fn prefetch(&self, _state: &P::State) {}
}

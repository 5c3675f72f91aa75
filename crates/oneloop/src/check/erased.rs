//! Any problem as one type. The checks that always run are then compiled once for each type of
//! cost, and not for each problem.

use alloc::{rc::Rc, vec::Vec};
use core::fmt::Debug;

use super::shelf::{Handle, Key, Shelf};
use crate::{Cost, Heuristic, Node, Parent, Problem, Successors};

/// A problem, and the states and actions that its [`Erased`] form has handles for.
pub(super) struct Shelved<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) states: Shelf<P::State>,
    pub(super) actions: Shelf<P::Action>,
}

pub(super) struct Erased<'a, C>(pub(super) &'a dyn Methods<C>);

type ErasedNode<'n, 'a, C> = Node<'n, Erased<'a, C>>;

/// [`Problem`], in a form that can stand behind `dyn`.
pub(super) trait Methods<C: Cost> {
    fn is_goal(&self, state: &Key<'_>) -> bool;
    fn next_actions(&self, state: &Key<'_>) -> Vec<Handle<'_>>;
    fn apply_action(&self, state: &Key<'_>, action: &Handle<'_>) -> Key<'_>;
    fn step_cost(&self, state: &Key<'_>, action: &Handle<'_>) -> C;
    fn heuristic(&self, state: &Key<'_>) -> C;
    fn heuristic_after(&self, state: &Key<'_>, action: &Handle<'_>, estimate: C) -> Option<C>;
    fn successors<'a>(
        &'a self,
        node: &ErasedNode<'_, 'a, C>,
        out: &mut dyn Successors<Erased<'a, C>>,
    );
    fn bytes(&self, state: &Key<'_>) -> usize;
    fn heuristic_is_admissible(&self) -> bool;
    fn steps_cost_the_same(&self) -> bool;
    fn steps_can_be_undone(&self) -> bool;
    fn has_goal(&self) -> bool;
    fn has_failed(&self) -> bool;
}

impl<'a, C: Cost> Problem for Erased<'a, C> {
    type State = Key<'a>;
    type Action = Handle<'a>;
    type Cost = C;

    fn is_goal(&self, state: &Key<'a>) -> bool {
        self.0.is_goal(state)
    }

    fn next_actions(&self, state: &Key<'a>) -> impl Iterator<Item = Handle<'a>> {
        self.0.next_actions(state).into_iter()
    }

    fn apply_action(&self, state: &Key<'a>, action: &Handle<'a>) -> Key<'a> {
        self.0.apply_action(state, action)
    }

    fn step_cost(&self, state: &Key<'a>, action: &Handle<'a>) -> C {
        self.0.step_cost(state, action)
    }

    fn heuristic(&self, state: &Key<'a>) -> C {
        self.0.heuristic(state)
    }

    fn heuristic_after(&self, state: &Key<'a>, action: &Handle<'a>, estimate: C) -> Option<C> {
        self.0.heuristic_after(state, action, estimate)
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.0.successors(node, out);
    }

    fn heap_bytes(&self, state: &Key<'a>) -> usize {
        self.0.bytes(state)
    }

    fn heuristic_is_admissible(&self) -> bool {
        self.0.heuristic_is_admissible()
    }

    fn steps_cost_the_same(&self) -> bool {
        self.0.steps_cost_the_same()
    }

    fn steps_can_be_undone(&self) -> bool {
        self.0.steps_can_be_undone()
    }

    fn has_goal(&self) -> bool {
        self.0.has_goal()
    }

    fn has_failed(&self) -> bool {
        self.0.has_failed()
    }
}

impl<P: Problem> Shelved<'_, P> {
    pub(super) fn state(&self, key: &Key<'_>) -> Rc<P::State> {
        self.states.get(&key.handle)
    }

    fn with_node<T>(
        &self,
        node: &ErasedNode<'_, '_, P::Cost>,
        then: impl FnOnce(&Node<'_, P>) -> T,
    ) -> T {
        let before =
            node.parent.map(|it| (it.id, self.state(it.state), self.actions.get(it.action)));
        let parent = before.as_ref().map(|(id, state, action)| Parent {
            id: *id,
            state: &**state,
            action: &**action,
        });
        then(&Node { id: node.id, state: &self.state(node.state), cost: node.cost, parent })
    }
}

impl<P: Problem<State: Debug, Action: Debug>> Methods<P::Cost> for Shelved<'_, P> {
    fn is_goal(&self, state: &Key<'_>) -> bool {
        self.problem.is_goal(&self.state(state))
    }

    fn next_actions(&self, state: &Key<'_>) -> Vec<Handle<'_>> {
        let mut handles = Vec::new();
        for action in self.problem.next_actions(&self.state(state)) {
            handles.push(self.actions.put(action));
        }
        handles
    }

    fn apply_action(&self, state: &Key<'_>, action: &Handle<'_>) -> Key<'_> {
        self.states
            .put_key(self.problem.apply_action(&self.state(state), &self.actions.get(action)))
    }

    fn step_cost(&self, state: &Key<'_>, action: &Handle<'_>) -> P::Cost {
        self.problem.step_cost(&self.state(state), &self.actions.get(action))
    }

    fn heuristic(&self, state: &Key<'_>) -> P::Cost {
        self.problem.heuristic(&self.state(state))
    }

    fn heuristic_after(
        &self,
        state: &Key<'_>,
        action: &Handle<'_>,
        estimate: P::Cost,
    ) -> Option<P::Cost> {
        self.problem.heuristic_after(&self.state(state), &self.actions.get(action), estimate)
    }

    fn successors<'a>(
        &'a self,
        node: &ErasedNode<'_, 'a, P::Cost>,
        out: &mut dyn Successors<Erased<'a, P::Cost>>,
    ) {
        let mut shelving = Shelving { states: &self.states, actions: &self.actions, out };
        self.with_node(node, |node| self.problem.successors(node, &mut shelving));
    }

    fn bytes(&self, state: &Key<'_>) -> usize {
        size_of::<P::State>() + self.problem.heap_bytes(&self.state(state))
    }

    fn heuristic_is_admissible(&self) -> bool {
        self.problem.heuristic_is_admissible()
    }

    fn steps_cost_the_same(&self) -> bool {
        self.problem.steps_cost_the_same()
    }

    fn steps_can_be_undone(&self) -> bool {
        self.problem.steps_can_be_undone()
    }

    fn has_goal(&self) -> bool {
        self.problem.has_goal()
    }

    fn has_failed(&self) -> bool {
        self.problem.has_failed()
    }
}

/// Passes a problem's successors on as handles.
struct Shelving<'a, 'o, P: Problem> {
    states: &'a Shelf<P::State>,
    actions: &'a Shelf<P::Action>,
    out: &'o mut dyn Successors<Erased<'a, P::Cost>>,
}

impl<P: Problem<State: Debug, Action: Debug>> Successors<P> for Shelving<'_, '_, P> {
    #[inline(never)]
    fn emit(&mut self, action: P::Action, state: &P::State, step_cost: P::Cost) {
        let state = self.states.put_key(state.clone());
        self.out.emit_owned(self.actions.put(action), state, step_cost);
    }

    #[inline(never)]
    fn known_cost(&self, state: &P::State) -> Option<P::Cost> {
        self.out.known_cost(&self.states.put_key(state.clone()))
    }
}

/// A problem's heuristic, as one of its [`Erased`] form.
pub(super) struct Estimates<'a, P: Problem>(
    pub(super) &'a Shelved<'a, P>,
    pub(super) &'a mut dyn Heuristic<P>,
);

impl<'a, P: Problem> Heuristic<Erased<'a, P::Cost>> for Estimates<'_, P> {
    fn estimate(
        &mut self,
        _: &Erased<'a, P::Cost>,
        node: &ErasedNode<'_, 'a, P::Cost>,
    ) -> Option<P::Cost> {
        self.0.with_node(node, |node| self.1.estimate(self.0.problem, node))
    }

    fn is_admissible(&self, _: &Erased<'a, P::Cost>) -> bool {
        self.1.is_admissible(self.0.problem)
    }

    fn enter(&mut self, _: &Erased<'a, P::Cost>, node: &ErasedNode<'_, 'a, P::Cost>) -> bool {
        self.0.with_node(node, |node| self.1.enter(self.0.problem, node))
    }

    fn reset(&mut self) {
        self.1.reset();
    }

    fn memory(&self) -> usize {
        self.1.memory()
    }
}

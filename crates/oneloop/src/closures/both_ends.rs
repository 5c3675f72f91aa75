//! Closures that are searched from both ends.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt::Debug;
use core::hash::Hash;

use super::Explore;
use super::listing::Listing;
use crate::check::{Checker, Report};
use crate::cost::exceeds;
use crate::frontier::Heap;
use crate::gather::{each_step, path_through};
use crate::store::Hashed;
use crate::{Bidirectional, Error, Node, Outcome, Problem, Reversible, Successors};

impl<S, L, G, H> Explore<'_, S, L, G, H>
where
    S: Clone + Eq + Hash,
    L: Listing<S>,
    G: FnMut(&S) -> bool,
    H: FnMut(&S) -> L::Cost,
{
    /// A cheapest path to one of `goals`, by a [`Bidirectional`] search. `predecessors` gives every
    /// state that leads to a state, with the cost of that step. It uses neither [`to`](Self::to)
    /// nor the estimate. If `predecessors` leaves a step out, the answer may be wrong:
    /// [`check_bidirectional`](Self::check_bidirectional) looks for that.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest), and [`Error::NotReversible`] if the path has a step that
    /// only `predecessors` knows.
    pub fn bidirectional<I: IntoIterator<Item = (S, L::Cost)>>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: impl FnMut(&S) -> I,
    ) -> Result<Outcome<S, L::Name, L::Cost>, L::Error> {
        self.ask(|forward, start, limits| {
            let problem = BothEnds::new(forward, goals, predecessors)?;
            let mut search = Bidirectional::<Hashed<_, _, _>, Heap<_, _>>::default();
            search.start(&problem, [start])?;
            search.run(&problem, limits)?.try_map_path(|met| {
                let path = path_through(forward, met.states)?;
                if exceeds(path.cost, met.cost) {
                    Err(Error::NotReversible)
                } else {
                    forward.named(path)
                }
            })
        })
    }

    /// Looks for mistakes in the closures of [`bidirectional`](Self::bidirectional), such as a step
    /// that only one of them lists.
    ///
    /// # Errors
    /// When the successors fail, or there is no goal.
    pub fn check_bidirectional<I: IntoIterator<Item = (S, L::Cost)>>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: impl FnMut(&S) -> I,
    ) -> Result<Report, L::Error>
    where
        S: Debug,
    {
        self.ask(|forward, start, limits| {
            let problem = WholeSteps(BothEnds::new(forward, goals, predecessors)?);
            Ok(Checker::new(&problem, start).limits(*limits).reversible().run())
        })
    }
}

/// An action is the state at a step's other end, and its cost: the two closures number their steps apart.
struct BothEnds<'a, P: Problem, F> {
    forward: &'a P,
    goals: Vec<P::State>,
    predecessors: RefCell<F>,
}

impl<'a, P: Problem, F> BothEnds<'a, P, F> {
    fn new(
        forward: &'a P,
        goals: impl IntoIterator<Item = P::State>,
        predecessors: F,
    ) -> Result<Self, Error> {
        let goals: Vec<_> = goals.into_iter().collect();
        if goals.is_empty() {
            return Err(Error::NoGoal);
        }
        Ok(Self { forward, goals, predecessors: RefCell::new(predecessors) })
    }
}

impl<P: Problem, F> Problem for BothEnds<'_, P, F> {
    type State = P::State;
    type Action = (P::State, P::Cost);
    type Cost = P::Cost;

    fn is_goal(&self, state: &P::State) -> bool {
        self.goals.contains(state)
    }

    fn next_actions(&self, state: &P::State) -> impl Iterator<Item = Self::Action> {
        crate::gather::steps_from(self.forward, state)
            .into_iter()
            .map(|(_, next, cost)| (next, cost))
    }

    fn apply_action(&self, _: &P::State, (next, _): &Self::Action) -> P::State {
        next.clone()
    }

    fn step_cost(&self, _: &P::State, (_, cost): &Self::Action) -> P::Cost {
        *cost
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        each_step(self.forward, node.state, node.cost, |_, next, cost| {
            out.emit((next.clone(), cost), next, cost);
        });
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        2 * self.forward.heap_bytes(state)
    }

    fn has_failed(&self) -> bool {
        self.forward.has_failed()
    }
}

impl<P, I, F> Reversible for BothEnds<'_, P, F>
where
    P: Problem,
    I: IntoIterator<Item = (P::State, P::Cost)>,
    F: FnMut(&P::State) -> I,
{
    fn goal_states(&self) -> impl Iterator<Item = P::State> {
        self.goals.iter().cloned()
    }

    fn previous_actions(&self, state: &P::State) -> impl Iterator<Item = Self::Action> {
        (self.predecessors.borrow_mut())(state).into_iter()
    }

    fn previous_state(&self, _: &P::State, (previous, _): &Self::Action) -> P::State {
        previous.clone()
    }
}

/// [`BothEnds`] for the checker, which takes each action both ways. So an action has both of its
/// states, which would cost a search one more clone for each step.
struct WholeSteps<P>(P);

#[derive(Clone, Debug)]
struct Step<S, C> {
    from: S,
    to: S,
    cost: C,
}

impl<P: Problem, F> Problem for WholeSteps<BothEnds<'_, P, F>> {
    type State = P::State;
    type Action = Step<P::State, P::Cost>;
    type Cost = P::Cost;

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn next_actions(&self, state: &P::State) -> impl Iterator<Item = Self::Action> {
        self.0.next_actions(state).map(|(to, cost)| Step { from: state.clone(), to, cost })
    }

    fn apply_action(&self, _: &P::State, step: &Self::Action) -> P::State {
        step.to.clone()
    }

    fn step_cost(&self, _: &P::State, step: &Self::Action) -> P::Cost {
        step.cost
    }

    fn has_failed(&self) -> bool {
        self.0.has_failed()
    }
}

impl<P, I, F> Reversible for WholeSteps<BothEnds<'_, P, F>>
where
    P: Problem,
    I: IntoIterator<Item = (P::State, P::Cost)>,
    F: FnMut(&P::State) -> I,
{
    fn goal_states(&self) -> impl Iterator<Item = P::State> {
        self.0.goal_states()
    }

    fn previous_actions(&self, state: &P::State) -> impl Iterator<Item = Self::Action> {
        self.0.previous_actions(state).map(|(from, cost)| Step { from, to: state.clone(), cost })
    }

    fn previous_state(&self, _: &P::State, step: &Self::Action) -> P::State {
        step.from.clone()
    }
}

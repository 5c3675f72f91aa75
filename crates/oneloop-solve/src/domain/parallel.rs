//! `parallel-astar`, with a domain's other opt-ins.

use std::marker::PhantomData;

use oneloop::heuristic::FromProblem;
use oneloop::store::{HashedFor, Store};
use oneloop::{Folded, Node, OutcomeOf, ParallelAStar, Problem, Successors, Symmetric};

use super::forms::OfForms;
use super::strategies::Recipe;
use super::{Domain, Tables};
use crate::{Driver, Error};

/// Each thread makes an estimate of its own.
pub(super) fn run<D: Domain, T: Store<D> + Send>(
    driver: &mut Driver<'_>,
    problem: &D,
    start: D::State,
    (recipe, tables): (&Recipe<D>, &Tables<'_>),
) -> Result<OutcomeOf<D>, Error> {
    let (threads, limits) = (driver.threads(), &driver.limits);
    let estimate = || {
        let estimate = recipe.pruned(recipe.estimate(problem, tables)?);
        Ok(estimate.unwrap_or_else(|| Box::new(FromProblem)))
    };
    let Some(folding) = &recipe.folding else {
        let search = ParallelAStar::new(problem, start, threads);
        return Ok(search.try_run_with(|| Ok((T::default(), estimate()?)), limits)?);
    };
    let parts = || Ok((HashedFor::<D>::default(), OfForms(problem, estimate()?)));
    Ok(Folded(&WithForms(problem, folding.canonical)).solve(&start, |forms, form| {
        ParallelAStar::new(forms, form, threads).try_run_with(parts, limits)
    })?)
}

/// A problem that is [`Symmetric`] by a function, where its type is not known to be.
struct WithForms<'p, D: Problem>(&'p D, fn(&D, &D::State) -> D::State);

impl<D: Problem> Symmetric for WithForms<'_, D> {
    fn canonical(&self, state: &D::State) -> D::State {
        (self.1)(self.0, state)
    }
}

impl<D: Problem> Problem for WithForms<'_, D> {
    type State = D::State;
    type Action = D::Action;
    type Cost = D::Cost;

    fn is_goal(&self, state: &D::State) -> bool {
        self.0.is_goal(state)
    }

    fn next_actions(&self, state: &D::State) -> impl Iterator<Item = D::Action> {
        self.0.next_actions(state)
    }

    fn apply_action(&self, state: &D::State, action: &D::Action) -> D::State {
        self.0.apply_action(state, action)
    }

    fn step_cost(&self, state: &D::State, action: &D::Action) -> D::Cost {
        self.0.step_cost(state, action)
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.0.successors(&node.cast(), &mut WithoutForms(out, PhantomData));
    }

    fn heap_bytes(&self, state: &D::State) -> usize {
        self.0.heap_bytes(state)
    }

    fn has_goal(&self) -> bool {
        self.0.has_goal()
    }

    fn has_failed(&self) -> bool {
        self.0.has_failed()
    }
}

struct WithoutForms<'a, 'p, D: Problem, O>(&'a mut O, PhantomData<WithForms<'p, D>>);

impl<'p, D: Problem, O: Successors<WithForms<'p, D>>> Successors<D> for WithoutForms<'_, 'p, D, O> {
    fn emit(&mut self, action: D::Action, state: &D::State, step_cost: D::Cost) {
        self.0.emit(action, state, step_cost);
    }

    fn known_cost(&self, _: &D::State) -> Option<D::Cost> {
        None
    }
}

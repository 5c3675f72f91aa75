//! What a domain's problem has beyond its five methods, as a value.

#![expect(
    clippy::redundant_closure_for_method_calls,
    reason = "only a closure fits every lifetime"
)]

use std::marker::PhantomData;

use oneloop::check::Checker;
use oneloop::heuristic::Incremental;
use oneloop::store::{Dense, HashedFor, Store};
use oneloop::{
    Census, Dominance, Heuristic, InPlace, Indexed, Limits, OutcomeOf, Problem, Ranked, Reversible,
    Sweep, Symmetric, Undominated,
};

use super::{Domain, strategies};
use crate::{Choice, Driver, Error};

/// An estimator for a problem that lives as long as `'p`.
pub type Estimate<'p, P> = Box<dyn Heuristic<P> + 'p>;

type State<D> = <D as Problem>::State;
type Build<D> = for<'p> fn(&'p D, &Limits<'_>) -> Result<Estimate<'p, D>, oneloop::Error>;
type Run<D> = fn(&mut Driver<'_>, &D, State<D>) -> Result<OutcomeOf<D>, Error>;
type RunWith<D> =
    fn(&mut Driver<'_>, &D, State<D>, Option<&mut dyn Heuristic<D>>) -> Result<OutcomeOf<D>, Error>;
type Wrap<D> = for<'p> fn(Estimate<'p, D>) -> Estimate<'p, D>;
type Check<D> = for<'p> fn(Checker<'p, D>) -> Checker<'p, D>;
type TakeCensus<D> =
    fn(&D, State<D>, usize, &Limits<'_>) -> Result<Census<State<D>>, oneloop::Error>;
/// Whether an instance has images, and the search among its canonical forms.
type Folding<D> = (fn(&D) -> bool, RunWith<D>);

/// A domain's opt-ins, as in `OptIns::hashed().in_place().reversible()`. They can be combined, each
/// is known to the checker, and none changes the cost of an optimal answer. `T` is the store.
#[must_use]
pub struct OptIns<D: Domain, T> {
    pub(super) auto: Choice,
    pub(super) strategies: Vec<(Choice, Run<D>)>,
    pub(super) estimates: Vec<(&'static str, Build<D>)>,
    /// What stands for the problem's own estimate.
    pub(super) basic: Option<Build<D>>,
    pub(super) pruning: Option<Wrap<D>>,
    pub(super) folding: Option<Folding<D>>,
    pub(super) checks: Vec<Check<D>>,
    pub(super) census: TakeCensus<D>,
    store: PhantomData<T>,
}

/// The name of the problem's own estimate, where there are others.
pub(super) const BASIC: &str = "basic";

impl<D: Domain> OptIns<D, HashedFor<D>> {
    /// None yet. States are kept in a hash table.
    pub fn hashed() -> Self {
        Self::new(|problem, start, threads, limits| {
            Sweep::new(problem, start).threads(threads).count(limits)
        })
        .strategy(Choice::LAYERS, |driver, problem, start| {
            strategies::layers!(driver, Sweep::new(problem, start))
        })
    }
}

impl<D: Domain + Indexed> OptIns<D, Dense<D::Action, D::Cost>> {
    /// States are [numbered](Indexed), and kept in an array.
    pub fn indexed() -> Self {
        Self::new(|problem, start, threads, limits| {
            Sweep::numbered(problem, start).threads(threads).count(limits)
        })
        .strategy(Choice::LAYERS, |driver, problem, start| {
            strategies::layers!(driver, Sweep::numbered(problem, start))
        })
        .checking(|checker| checker.indexed())
    }
}

impl<D: Domain, T: Store<D> + Send> OptIns<D, T> {
    fn new(census: TakeCensus<D>) -> Self {
        Self {
            auto: Choice::Auto,
            strategies: Vec::new(),
            estimates: Vec::new(),
            basic: None,
            pruning: None,
            folding: None,
            checks: Vec::new(),
            census,
            store: PhantomData,
        }
    }

    fn checking(mut self, check: Check<D>) -> Self {
        self.checks.push(check);
        self
    }

    /// The loop takes each estimate from [`heuristic_after`](Problem::heuristic_after).
    pub fn incremental(self) -> Self {
        Self { basic: Some(|_, _| Ok(Box::new(Incremental::default()))), ..self }
    }

    /// Adds an estimate that users choose by name. The first that is added is the default, and the
    /// problem's own is then called `basic`. `build` runs under the limits of each query.
    pub fn estimate(mut self, name: &'static str, build: Build<D>) -> Self {
        self.estimates.push((name, build));
        self
    }

    /// `ida` copies no states, under the problem's own estimate.
    pub fn in_place(self) -> Self
    where
        D: InPlace,
    {
        self.strategy(Choice::Ida, strategies::in_place).checking(|checker| checker.in_place())
    }

    /// Adds the strategy `bidirectional`.
    pub fn reversible(self) -> Self
    where
        D: Reversible,
    {
        self.strategy(Choice::BIDIRECTIONAL, strategies::bidirectional::<D, T>)
            .checking(|checker| checker.reversible())
    }

    /// Adds the strategy `rank`, which allows negative costs, and makes it `auto`.
    pub fn ranked(self) -> Self
    where
        D: Ranked,
    {
        self.strategy(Choice::RANK, strategies::by_rank::<D, T>)
            .checking(|checker| checker.ranked())
            .by_default(Choice::RANK)
    }

    /// Adds the strategy `parallel-astar`, under the problem's own estimate.
    #[cfg(feature = "threads")]
    pub fn parallel(self) -> Self {
        self.strategy(Choice::PARALLEL_A_STAR, strategies::parallel::<D, T>)
    }

    /// The loop searches a state and its images once.
    pub fn symmetric(self) -> Self
    where
        D: Symmetric,
    {
        self.symmetric_if(|_| true)
    }

    /// As [`symmetric`](Self::symmetric), for those instances that have any images.
    pub fn symmetric_if(self, has_images: fn(&D) -> bool) -> Self
    where
        D: Symmetric,
    {
        Self { folding: Some((has_images, strategies::folded)), ..self }
            .checking(|checker| checker.symmetric())
    }

    /// The loop drops each state that another beats.
    pub fn dominance(self) -> Self
    where
        D: Dominance,
    {
        Self { pruning: Some(|estimate| Box::new(Undominated::<D, _>::new(estimate))), ..self }
            .checking(|checker| checker.dominance())
    }

    /// Adds a strategy of your own, such as `Choice::Own("rows")`, or replaces one.
    pub fn strategy(mut self, choice: Choice, run: Run<D>) -> Self {
        self.strategies.retain(|(known, _)| *known != choice);
        self.strategies.push((choice, run));
        self
    }

    /// Says what `auto` stands for.
    pub fn by_default(self, auto: Choice) -> Self {
        Self { auto, ..self }
    }

    /// The strategies that it has beside the common ones.
    pub fn own_strategies(&self) -> Vec<Choice> {
        let added = self.strategies.iter().map(|strategy| strategy.0);
        added.filter(|choice| matches!(choice, Choice::Own(_))).chain([Choice::ANYTIME]).collect()
    }

    /// The names of its estimates, the default first; none if it has only the problem's own.
    pub fn estimate_names(&self) -> Vec<&'static str> {
        let added = self.estimates.iter().map(|estimate| estimate.0);
        added.chain((!self.estimates.is_empty()).then_some(BASIC)).collect()
    }
}

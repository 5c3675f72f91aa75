//! Closures with the specialists' techniques.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::fmt::Debug;
use core::hash::Hash;

use super::listing::Listing;
use super::{Explore, Nth};
use crate::check::{Checker, Report};
use crate::gather::each_step;
use crate::heuristic::FromProblem;
use crate::patterns::least_costs;
use crate::store::hash_of;
use crate::{
    AStar, Census, Cost, Dominance, Error, Folded, Heuristic, Ida, Indexed, Limits, Node, Outcome,
    OutcomeOf, PatternDatabase, Problem, Ranking, Search, Strategy, Successors, Sweep, Symmetric,
    Undominated, pareto_front,
};

/// An [`Explore`] with a [symmetry](Explore::symmetry), a [dominance](Explore::dominance) or
/// [numbers](Explore::numbered), in any combination. Give the goal and the estimate first.
#[derive(Clone)]
#[must_use]
pub struct Tuned<'l, P: Problem, N = ()> {
    plain: P,
    rules: Rules<'l, P::State>,
    numbers: N,
}

type Of<'l, S, T> = Arc<dyn Fn(&S) -> T + Send + Sync + 'l>;
type Beats<'l, S> = Arc<dyn Fn(&S, &S) -> bool + Send + Sync + 'l>;

/// They are behind pointers, so that each combination is not compiled anew.
#[derive(Clone)]
struct Rules<'l, S> {
    canonical: Option<Of<'l, S, S>>,
    dominance: Option<(Of<'l, S, u64>, Beats<'l, S>)>,
}

/// The closures given to [`Explore::numbered`].
#[derive(Clone, Debug)]
pub struct Numbers<I, A> {
    count: usize,
    index_of: I,
    state_at: A,
}

/// The answer of [`Explore::by_layers`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Swept<S, A, C> {
    /// A path of the fewest steps, or why there is none.
    pub outcome: Outcome<S, A, C>,
    /// No goal lies within this many steps.
    pub ruled_out: Option<usize>,
}

impl<'l, S, L, G, H> Explore<'l, S, L, G, H>
where
    S: Clone + Eq + Hash,
    L: Listing<S>,
    G: FnMut(&S) -> bool,
    H: FnMut(&S) -> L::Cost,
{
    pub(super) fn tuned(self) -> Tuned<'l, Self> {
        Tuned { plain: self, rules: Rules { canonical: None, dominance: None }, numbers: () }
    }

    /// Searches once the states of one [canonical form](Symmetric::canonical). Answers have real moves.
    pub fn symmetry(self, canonical: impl Fn(&S) -> S + Send + Sync + 'l) -> Tuned<'l, Self> {
        self.tuned().symmetry(canonical)
    }

    /// Drops a state if one of the same `key` [dominates](Dominance::dominates) it at no greater cost.
    pub fn dominance<K: Eq + Hash>(
        self,
        key: impl Fn(&S) -> K + Clone + Send + Sync + 'l,
        dominates: impl Fn(&S, &S) -> bool + Send + Sync + 'l,
    ) -> Tuned<'l, Self> {
        self.tuned().dominance(key, dominates)
    }

    /// Maps the states one to one into `0..count`, as [`Indexed`] does.
    pub fn numbered<I: Fn(&S) -> usize, A: Fn(usize) -> S>(
        self,
        count: usize,
        index_of: I,
        state_at: A,
    ) -> Tuned<'l, Self, Numbers<I, A>> {
        self.tuned().numbered(count, index_of, state_at)
    }
}

impl<'l, S, P: Problem<State = S>, N> Tuned<'l, P, N> {
    /// Adds a [symmetry](Explore::symmetry).
    pub fn symmetry(mut self, canonical: impl Fn(&S) -> S + Send + Sync + 'l) -> Self {
        self.rules.canonical = Some(Arc::new(canonical));
        self
    }

    /// Adds a [dominance](Explore::dominance). Sweeps and Pareto fronts do not use it.
    pub fn dominance<K: Eq + Hash>(
        mut self,
        key: impl Fn(&S) -> K + Clone + Send + Sync + 'l,
        dominates: impl Fn(&S, &S) -> bool + Send + Sync + 'l,
    ) -> Self {
        let hashed = key.clone();
        self.rules.dominance = Some((
            Arc::new(move |state| hash_of(&hashed(state))),
            Arc::new(move |state, other| key(state) == key(other) && dominates(state, other)),
        ));
        self
    }

    /// Adds [numbers](Explore::numbered).
    pub fn numbered<I: Fn(&S) -> usize, A: Fn(usize) -> S>(
        self,
        count: usize,
        index_of: I,
        state_at: A,
    ) -> Tuned<'l, P, Numbers<I, A>> {
        Tuned {
            plain: self.plain,
            rules: self.rules,
            numbers: Numbers { count, index_of, state_at },
        }
    }
}

type Answer<S, L> =
    Result<Outcome<S, <L as Listing<S>>::Name, <L as Listing<S>>::Cost>, <L as Listing<S>>::Error>;

impl<'l, S, L, G, H, N> Tuned<'l, Explore<'l, S, L, G, H>, N>
where
    S: Clone + Eq + Hash,
    L: Listing<S>,
    G: FnMut(&S) -> bool,
    H: FnMut(&S) -> L::Cost,
{
    /// A cheapest path to a goal, by A\*.
    ///
    /// # Errors
    /// Here and in every question: those of [`Explore::cheapest`], and [`Error::NotSymmetric`].
    pub fn cheapest(self) -> Answer<S, L> {
        self.solve(|folded, start, heuristic, limits| {
            Search::of(folded, AStar).with_heuristic(heuristic).solve(folded, start, limits)
        })
    }

    /// A path to a goal by any [strategy](crate::strategy).
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn by(self, strategy: impl for<'a> Strategy<Folded<&'a Self>>) -> Answer<S, L> {
        self.solve(|folded, start, heuristic, limits| {
            Search::of(folded, strategy).with_heuristic(heuristic).solve(folded, start, limits)
        })
    }

    /// A cheapest path by [`Ida`], with a [transposition table](Ida::with_table) of at most `bytes`.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn by_deepening_with_table(self, bytes: usize) -> Answer<S, L> {
        self.solve(|folded, start, heuristic, limits| {
            Ida::with_heuristic(folded, start, heuristic).with_table(bytes).run(limits)
        })
    }

    /// The [Pareto front](pareto_front), where the cost is a pair.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    #[expect(clippy::type_complexity, reason = "an alias would hide what comes out")]
    pub fn pareto_front<A: Cost, B: Cost>(self) -> Result<Ranking<S, L::Name, (A, B)>, L::Error>
    where
        L: Listing<S, Cost = (A, B)>,
    {
        let (folded, Explore { start, settings, .. }) = (Folded(&self), &self.plain);
        let front = self.plain.require_goal().and_then(|()| {
            let Ranking { paths, stopped_by } =
                pareto_front(&folded, self.canonical(start), &settings.limits)?;
            let real = paths.iter().map(|forms| self.plain.named(folded.unfold(start, forms)?));
            Ok(Ranking { paths: real.collect::<Result<Vec<_>, _>>()?, stopped_by })
        });
        self.plain.finish(front)
    }

    fn solve(
        self,
        search: impl for<'a> FnOnce(
            &Folded<&'a Self>,
            S,
            &mut dyn Heuristic<Folded<&'a Self>>,
            &Limits<'_>,
        ) -> Result<Outcome<S, Nth, L::Cost>, Error>,
    ) -> Answer<S, L> {
        let outcome = self.plain.require_goal().and_then(|()| {
            let outcome = Folded(&self).solve(&self.plain.start, |folded, start| {
                let heuristic: &mut dyn Heuristic<_> = match self.rules.dominance {
                    Some(_) => &mut Undominated::default(),
                    None => &mut FromProblem,
                };
                search(folded, start, heuristic, &self.plain.settings.limits)
            })?;
            outcome.try_map_path(|path| self.plain.named(path))
        });
        self.plain.finish(outcome)
    }

    fn checker(&self) -> Checker<'_, Self>
    where
        S: Debug,
    {
        let mut checker =
            Checker::new(self, self.plain.start.clone()).limits(self.plain.settings.limits);
        if self.rules.canonical.is_some() {
            checker = checker.symmetric();
        }
        if self.rules.dominance.is_some() { checker.dominance() } else { checker }
    }
}

/// The questions that differ by whether states are numbered. Each thread works on a clone of the closures.
macro_rules! sweeps {
    ([$($number:ident: $bound:path),*] $numbers:ty, $sweep:ident $(, $check:ident)?) => {
        impl<'l, S, L, G, H, $($number: $bound),*> Tuned<'l, Explore<'l, S, L, G, H>, $numbers>
        where
            S: Clone + Eq + Hash,
            L: Listing<S>,
            G: FnMut(&S) -> bool,
            H: FnMut(&S) -> L::Cost,
        {
            /// Counts the states at each depth, on all cores. Symmetric states count as one.
            ///
            /// # Errors
            /// When a state cannot be stored: see [`Error`].
            pub fn count(self) -> Result<Census<S>, Error>
            where
                S: Send + Sync,
                L: Listing<S, Error = Error>,
                Self: Clone + Send,
            {
                let (start, limits) = (self.canonical(&self.plain.start), self.plain.settings.limits);
                Sweep::$sweep(Box::new(Folded(Box::new(self))), start).count(&limits)
            }

            /// A path of the fewest steps, by a [`Sweep`] on all cores.
            ///
            /// # Errors
            /// As [`cheapest`](Self::cheapest).
            pub fn by_layers(self) -> Result<Swept<S, L::Name, L::Cost>, Error>
            where
                S: Send + Sync,
                L: Listing<S, Error = Error>,
                Self: Clone + Send,
            {
                let (folded, mut ruled_out) = (Box::new(Folded(Box::new(self.clone()))), None);
                let outcome = self.solve(|_, start, _, limits| {
                    let mut sweep = Sweep::$sweep(folded, start);
                    let outcome: Result<OutcomeOf<Self>, _> = sweep.run(limits);
                    ruled_out = sweep.ruled_out();
                    outcome
                })?;
                Ok(Swept { outcome, ruled_out })
            }

            /// Looks for mistakes in all the closures.
            ///
            /// # Errors
            /// When the successors fail.
            pub fn check(self) -> Result<Report, L::Error>
            where
                S: Debug,
            {
                let report = self.checker()$(.$check())?.run();
                self.plain.finish(Ok(report))
            }
        }
    };
}

sweeps!([](), new);
sweeps!([I: Fn(&S) -> usize, A: Fn(usize) -> S] Numbers<I, A>, numbered, indexed);

impl<S, L, G, H, N> Tuned<'_, Explore<'_, S, L, G, H>, N>
where
    S: Clone + Eq + Hash,
    L: Listing<S, Error = Error>,
    G: FnMut(&S) -> bool,
    H: FnMut(&S) -> L::Cost,
    Self: Indexed<State = S> + Clone + Send,
{
    /// The least cost from the start to every state, as a table. To get costs to go, explore from
    /// the goal, by the steps that lead into a state.
    ///
    /// # Errors
    /// As [`PatternDatabase::build`].
    pub fn pattern_database(self) -> Result<PatternDatabase<Self>, Error> {
        let (start, limits) = (self.plain.start.clone(), self.plain.settings.limits);
        let smaller = Box::new(self);
        let entries = least_costs(&smaller, core::iter::once(start), &limits)?;
        Ok(PatternDatabase { smaller: *smaller, entries })
    }
}

impl<P: Problem, N> Problem for Tuned<'_, P, N> {
    crate::wrapper::same_as_inner!(P, self => self.plain);

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.plain.is_goal(state)
    }

    fn has_goal(&self) -> bool {
        self.plain.has_goal()
    }

    fn apply_action(&self, state: &P::State, action: &P::Action) -> P::State {
        self.plain.apply_action(state, action)
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        each_step(&self.plain, node.state, node.cost, |action, next, cost| {
            out.emit(action, next, cost);
        });
    }
}

impl<P: Problem, N> Symmetric for Tuned<'_, P, N> {
    #[inline(always)]
    fn canonical(&self, state: &P::State) -> P::State {
        self.rules.canonical.as_ref().map_or_else(|| state.clone(), |canonical| canonical(state))
    }
}

impl<P: Problem, N> Dominance for Tuned<'_, P, N> {
    type Key = u64;

    fn key(&self, state: &P::State) -> u64 {
        self.rules.dominance.as_ref().map_or_else(|| hash_of(state), |(key, _)| key(state))
    }

    fn dominates(&self, state: &P::State, other: &P::State) -> bool {
        self.rules.dominance.as_ref().is_some_and(|(_, dominates)| dominates(state, other))
    }
}

impl<P, I, A> Indexed for Tuned<'_, P, Numbers<I, A>>
where
    P: Problem,
    I: Fn(&P::State) -> usize,
    A: Fn(usize) -> P::State,
{
    fn state_count(&self) -> usize {
        self.numbers.count
    }

    #[inline(always)]
    fn index_of(&self, state: &P::State) -> usize {
        (self.numbers.index_of)(state)
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> P::State {
        (self.numbers.state_at)(index)
    }
}

//! What can be asked of a problem made of closures.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

use super::listing::Listing;
use super::{Explore, Nth, Swept};
use crate::check::{Checker, Report};
use crate::frontier::Rising;
use crate::store::Hashed;
use crate::strategy::EarlyBreadthFirst;
use crate::{
    AStar, Anytime, Census, CheapestPaths, Cost, Error, Ida, Limit, Limits, Outcome, Path, Search,
    SimplePaths, Status, Step, Strategy, Tree,
};

/// Paths by rising cost: the cheapest simple ones, or a Pareto front.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking<S, A, C> {
    /// As many as were asked for, unless there are no more or a limit was reached.
    pub paths: Vec<Path<S, A, C>>,
    /// The limit that was reached, if any.
    pub stopped_by: Option<Limit>,
}

impl<S, L, G, H> Explore<'_, S, L, G, H>
where
    S: Clone + Eq + Hash,
    L: Listing<S>,
    G: FnMut(&S) -> bool,
    H: FnMut(&S) -> L::Cost,
{
    /// A cheapest path to a goal: by A\*. With no estimate that is Dijkstra, or if the steps are
    /// unweighted, breadth-first.
    ///
    /// # Errors
    /// Here and in every question: when the successors fail, a cost overflows, is NaN or is
    /// negative, or a path is asked for and there is no [goal](Self::to).
    pub fn cheapest(self) -> Result<Outcome<S, L::Name, L::Cost>, L::Error> {
        if L::STEPS_COST_THE_SAME && !self.settings.has_estimate {
            return self.by(EarlyBreadthFirst);
        }
        self.ask_for_a_path(|problem, start, limits| {
            Search::from_parts(AStar, Hashed::default(), Rising::default())
                .solve(problem, start, limits)
        })
    }

    /// A path to a goal by any [strategy](crate::strategy).
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn by(
        self,
        strategy: impl Strategy<Self>,
    ) -> Result<Outcome<S, L::Name, L::Cost>, L::Error> {
        self.ask_for_a_path(|problem, start, limits| {
            Search::of(problem, strategy).solve(problem, start, limits)
        })
    }

    /// A cheapest path by [`Ida`], in memory that grows only with its length.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn by_deepening(self) -> Result<Outcome<S, L::Name, L::Cost>, L::Error> {
        self.ask_for_a_path(|problem, start, limits| Ida::new(problem, start).run(limits))
    }

    /// The same, with a [transposition table](Ida::with_table) of at most `bytes`.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn by_deepening_with_table(
        self,
        bytes: usize,
    ) -> Result<Outcome<S, L::Name, L::Cost>, L::Error> {
        self.ask_for_a_path(|problem, start, limits| {
            Ida::new(problem, start).with_table(bytes).run(limits)
        })
    }

    /// A path of the fewest steps, by a [`Sweep`](crate::Sweep). Each core works on a clone of the closures.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn by_layers(self) -> Result<Swept<S, L::Name, L::Cost>, Error>
    where
        S: Send + Sync,
        L: Listing<S, Error = Error>,
        Self: Clone + Send,
    {
        self.tuned().by_layers()
    }

    /// Counts the states at each depth. Each core works on a clone of the closures.
    ///
    /// # Errors
    /// When there are more states than a store can number.
    pub fn count(self) -> Result<Census<S>, Error>
    where
        S: Send + Sync,
        L: Listing<S, Error = Error>,
        Self: Clone + Send,
    {
        self.tuned().count()
    }

    /// The [Pareto front](crate::pareto_front), where the cost is a pair.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    #[expect(clippy::type_complexity, reason = "an alias would hide what comes out")]
    pub fn pareto_front<A: Cost, B: Cost>(self) -> Result<Ranking<S, L::Name, (A, B)>, L::Error>
    where
        L: Listing<S, Cost = (A, B)>,
    {
        self.tuned().pareto_front()
    }

    /// The best path that an [`Anytime`] search finds [within](Self::within) the limits.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn best_so_far(self) -> Result<Outcome<S, L::Name, L::Cost>, L::Error> {
        self.ask_for_a_path(|problem, start, limits| Anytime::new(problem, start).run(limits))
    }

    /// Every path of the least cost.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn all_cheapest(self) -> Result<CheapestPaths<S, Nth, L::Cost>, L::Error> {
        self.require_goal()?;
        self.ask(CheapestPaths::find)
    }

    /// The `k` cheapest paths that visit no state twice. [`SimplePaths`] gives them one by one.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn k_cheapest(self, k: usize) -> Result<Ranking<S, L::Name, L::Cost>, L::Error> {
        self.require_goal()?;
        self.ask(|problem, start, limits| {
            let (mut search, mut left) = (SimplePaths::new(problem, start), *limits);
            let mut ranking = Ranking { paths: Vec::new(), stopped_by: None };
            while ranking.paths.len() < k {
                let outcome = search.next_within(&left)?;
                left = left.after(outcome.statistics().expanded);
                if let Status::Stopped(limit) = outcome.status() {
                    ranking.stopped_by = Some(limit);
                }
                let Some(path) = outcome.into_solution() else { break };
                ranking.paths.push(problem.named(path)?);
            }
            Ok(ranking)
        })
    }

    /// The least cost to every state.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn tree(self) -> Result<Tree<S, Nth, L::Cost>, L::Error> {
        self.ask(|problem, start, limits| Tree::grow(problem, [start], limits))
    }

    /// The states in the order in which `strategy` expands them, each with the cost of its route.
    /// It is lazy, so the space may be endless; goals and limits do not end it, but an error does.
    pub fn visit(
        self,
        strategy: impl Strategy<Self>,
    ) -> impl Iterator<Item = Result<(S, L::Cost), L::Error>> {
        let mut search = Search::of(&self, strategy).ignoring_goals();
        // A search that fails to start says so again at its first step.
        _ = search.start(&self, [self.start.clone()]);
        let mut unfailed = Some(self);
        core::iter::from_fn(move || {
            let problem = unfailed.as_ref()?;
            match search.step(problem) {
                Ok(Step::Expanded(id)) => {
                    Some(Ok((search.state(problem, id), search.cost(problem, id))))
                }
                Ok(_) => None,
                Err(error) => Some(unfailed.take()?.ask(|_, _, _| Err(error))),
            }
        })
    }

    /// Looks for mistakes in the closures, such as an estimate that overshoots.
    ///
    /// # Errors
    /// When the successors fail.
    pub fn check(self) -> Result<Report, L::Error>
    where
        S: Debug,
    {
        self.ask(|problem, start, limits| Ok(Checker::new(problem, start).limits(*limits).run()))
    }

    pub(super) fn require_goal(&self) -> Result<(), Error> {
        if self.settings.has_goal { Ok(()) } else { Err(Error::NoGoal) }
    }

    /// The same path, with the closure's names for its actions.
    pub(super) fn named(
        &self,
        path: Path<S, Nth, L::Cost>,
    ) -> Result<Path<S, L::Name, L::Cost>, Error> {
        let (Path { states, actions, cost }, mut listing) = (path, self.successors.borrow_mut());
        let names =
            actions.into_iter().zip(&states).map(|(action, state)| listing.name(state, action));
        let actions = names.collect::<Option<_>>().ok_or(Error::ProblemFailed)?;
        Ok(Path { states, actions, cost })
    }

    fn ask_for_a_path(
        self,
        question: impl FnOnce(&Self, S, &Limits<'_>) -> Result<Outcome<S, Nth, L::Cost>, Error>,
    ) -> Result<Outcome<S, L::Name, L::Cost>, L::Error> {
        self.require_goal()?;
        self.ask(|problem, start, limits| {
            question(problem, start, limits)?.try_map_path(|path| problem.named(path))
        })
    }

    pub(super) fn ask<T>(
        self,
        question: impl FnOnce(&Self, S, &Limits<'_>) -> Result<T, Error>,
    ) -> Result<T, L::Error> {
        let answer = question(&self, self.start.clone(), &self.settings.limits);
        self.finish(answer)
    }

    /// The closure's own error comes before any that followed from it.
    pub(super) fn finish<T>(self, answer: Result<T, Error>) -> Result<T, L::Error> {
        self.successors.into_inner().into_failure().map_or_else(|| Ok(answer?), Err)
    }
}

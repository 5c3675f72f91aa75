use alloc::vec::Vec;
use core::ops::AddAssign;

use crate::{Limit, Problem};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Status {
    /// A goal was reached.
    Solved,
    /// Every reachable state was seen, and none is a goal.
    Unsolvable,
    /// A limit was reached. The search can be resumed.
    Stopped(Limit),
    /// The search ran dry after a beam or a cost bound had pruned it, which proves nothing.
    Incomplete,
}

/// What a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Statistics {
    /// Nodes whose successors were listed.
    pub expanded: u64,
    /// The starts, plus every successor listed.
    pub generated: u64,
    /// Times that a cheaper route put an expanded state back into the frontier.
    pub reopened: u64,
}

impl Statistics {
    pub(crate) fn since(self, before: Self) -> Self {
        Self {
            expanded: self.expanded - before.expanded,
            generated: self.generated - before.generated,
            reopened: self.reopened - before.reopened,
        }
    }
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.reopened += other.reopened;
    }
}

/// A way through the space: `actions[i]` leads from `states[i]` to `states[i + 1]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Path<S, A, C> {
    /// Every state on the way, both ends included.
    pub states: Vec<S>,
    /// The steps between them.
    pub actions: Vec<A>,
    /// What those steps cost, with the start's own cost if it was given one.
    pub cost: C,
}

impl<S, A, C: Default> Default for Path<S, A, C> {
    fn default() -> Self {
        Self { states: Vec::new(), actions: Vec::new(), cost: C::default() }
    }
}

/// The [`Path`] of a problem.
pub type PathOf<P> = Path<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// The answer of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Outcome<S, A, C> {
    status: Status,
    path: Option<Path<S, A, C>>,
    optimal: bool,
    statistics: Statistics,
}

/// The [`Outcome`] of a problem.
pub type OutcomeOf<P> =
    Outcome<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C> Outcome<S, A, C> {
    /// A path to a goal. Pass `optimal` only with a proof.
    pub fn solved(path: Path<S, A, C>, optimal: bool, statistics: Statistics) -> Self {
        Self { status: Status::Solved, path: Some(path), optimal, statistics }
    }

    /// A proof that no goal can be reached.
    pub fn unsolvable(statistics: Statistics) -> Self {
        Self { status: Status::Unsolvable, path: None, optimal: false, statistics }
    }

    /// A search that `limit` stopped.
    pub fn stopped(limit: Limit, partial: Option<Path<S, A, C>>, statistics: Statistics) -> Self {
        Self { status: Status::Stopped(limit), path: partial, optimal: false, statistics }
    }

    /// A pruned search that ran dry.
    pub fn incomplete(statistics: Statistics) -> Self {
        Self { status: Status::Incomplete, path: None, optimal: false, statistics }
    }

    pub(crate) fn new(
        status: Status,
        path: Option<Path<S, A, C>>,
        proves_least_cost: bool,
        statistics: Statistics,
    ) -> Self {
        Self { status, path, optimal: proves_least_cost && status == Status::Solved, statistics }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The path to a goal, if one was found.
    pub fn solution(&self) -> Option<&Path<S, A, C>> {
        self.path.as_ref().filter(|_| self.status == Status::Solved)
    }

    /// Takes the path to a goal, if one was found.
    pub fn into_solution(self) -> Option<Path<S, A, C>> {
        self.path.filter(|_| self.status == Status::Solved)
    }

    /// For a stopped search, the path to the state with the lowest estimate so far; under a
    /// strategy that uses no estimate, to the state expanded last.
    pub fn partial(&self) -> Option<&Path<S, A, C>> {
        self.path.as_ref().filter(|_| self.status != Status::Solved)
    }

    /// The cost of the solution, if one was found.
    pub fn cost(&self) -> Option<C>
    where
        C: Copy,
    {
        self.solution().map(|path| path.cost)
    }

    /// Whether there is a solution and no cheaper one can exist.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// What the search did.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// The same outcome with other counts, for an answer that took several searches.
    pub fn with_statistics(self, statistics: Statistics) -> Self {
        Self { statistics, ..self }
    }

    pub(crate) fn try_map_path<A2, E>(
        self,
        translate: impl FnOnce(Path<S, A, C>) -> Result<Path<S, A2, C>, E>,
    ) -> Result<Outcome<S, A2, C>, E> {
        let Self { status, path, optimal, statistics } = self;
        Ok(Outcome { status, path: path.map(translate).transpose()?, optimal, statistics })
    }

    /// The same outcome with its path, whole or partial, in other terms.
    pub fn map_path<S2, A2, C2>(
        self,
        translate: impl FnOnce(Path<S, A, C>) -> Path<S2, A2, C2>,
    ) -> Outcome<S2, A2, C2> {
        let Self { status, path, optimal, statistics } = self;
        Outcome { status, path: path.map(translate), optimal, statistics }
    }
}

use std::fmt;

use oneloop_files::did_you_mean;
use serde::{Serialize, Serializer};

const DEFAULT_FACTOR: f64 = 2.0;
const DEFAULT_WIDTH: usize = 1000;

/// A strategy, as a value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Choice {
    /// The domain's best. Left to a [`Driver`](crate::Driver), that is A\*.
    #[default]
    Auto,
    /// Breadth-first.
    Bfs,
    /// Depth-first.
    Dfs,
    /// Cheapest-first.
    Dijkstra,
    /// Greedy best-first.
    Greedy,
    /// A\*.
    AStar,
    /// Weighted A\* with this factor.
    WeightedAStar(f64),
    /// A beam of this width.
    Beam(usize),
    /// IDA\*.
    Ida,
    /// The expression in [`Options::priority`](crate::Options::priority).
    Priority,
    /// One that only some domains have. A domain declares each as a constant, and matches on that.
    Own(&'static str),
}

impl Choice {
    /// Dijkstra from both ends, for a [`Reversible`](oneloop::Reversible) problem.
    pub const BIDIRECTIONAL: Self = Self::Own("bidirectional");
    /// [`ByRank`](oneloop::ByRank), for a [`Ranked`](oneloop::Ranked) problem.
    pub const RANK: Self = Self::Own("rank");
    /// [`Anytime`](oneloop::Anytime): a limit leaves the best solution so far.
    pub const ANYTIME: Self = Self::Own("anytime");
    /// `oneloop::ParallelAStar`, for a problem that threads can share.
    pub const PARALLEL_A_STAR: Self = Self::Own("parallel-astar");
    /// [`Sweep`](oneloop::Sweep): breadth-first, a whole layer at a time, in little memory.
    pub const LAYERS: Self = Self::Own("layers");
    /// The five that differ only in their priority.
    pub const CLASSIC: [Self; 5] =
        [Self::Bfs, Self::Dfs, Self::Dijkstra, Self::Greedy, Self::AStar];

    /// The strategy of this name, in any letter case, among the common ones and the domain's `own`.
    /// Weighted A\* has a factor of 2, and a beam a width of 1,000.
    ///
    /// # Errors
    /// When there is none.
    pub fn named(name: &str, own: &[Self]) -> Result<Self, UnknownStrategy> {
        let others =
            [Self::Auto, Self::WeightedAStar(DEFAULT_FACTOR), Self::Beam(DEFAULT_WIDTH), Self::Ida];
        let all = [&Self::CLASSIC, &others[..], own].concat();
        let found = all.iter().find(|choice| choice.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownStrategy {
            name: name.to_owned(),
            known: all.into_iter().map(Self::name).collect(),
        })
    }

    /// Whether it is one of the common strategies that ask for no estimate.
    pub fn is_blind(self) -> bool {
        matches!(self, Self::Bfs | Self::Dfs | Self::Dijkstra)
    }

    /// Whether it is one of the strategies here whose every solution can be proved the cheapest.
    pub fn can_prove(self) -> bool {
        matches!(
            self,
            Self::Auto
                | Self::Bfs
                | Self::Dijkstra
                | Self::AStar
                | Self::Ida
                | Self::PARALLEL_A_STAR
        )
    }

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Dijkstra => "dijkstra",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::WeightedAStar(_) => "weighted-astar",
            Self::Beam(_) => "beam",
            Self::Ida => "ida",
            Self::Priority => "priority",
            Self::Own(name) => name,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Choice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A name that is no strategy's. It prints with the names that are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy `{name}` among {}{}", known.join(", "), did_you_mean(name, known))]
pub struct UnknownStrategy {
    name: String,
    known: Vec<&'static str>,
}

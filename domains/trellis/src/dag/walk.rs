//! A path on a DAG as a problem.

use oneloop::frontier::Radix;
use oneloop::store::Dense;
use oneloop::{ByRank, Indexed, Limits, PathOf, Problem, Ranked, Search};

use super::Dag;
use crate::error::Error;

/// Which path is best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The one whose costs add up to the least.
    Cheapest,
    /// The one whose costs add up to the most, such as a project's critical path.
    Longest,
}

/// A path through a [`Dag`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DagPath<'a> {
    /// Every node, both ends included.
    pub nodes: Vec<&'a str>,
    /// The sum of its edges' costs.
    pub cost: f64,
}

/// The state of a [`DagWalk`]. It prints as the node's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    /// None before the first node is chosen.
    rank: Option<usize>,
    name: &'a str,
}

impl std::fmt::Debug for Place<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// The action of a [`DagWalk`].
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub(super) to: usize,
    pub(super) cost: f64,
}

/// The problem that [`Dag::walk`] sets.
#[derive(Clone, Debug)]
pub struct DagWalk<'a> {
    dag: &'a Dag,
    first_steps: Vec<Edge>,
    goal: Option<usize>,
    /// The longest path is the cheapest with its costs negated.
    sign: f64,
}

impl<'a> DagWalk<'a> {
    pub(super) fn new(dag: &'a Dag, starts: Vec<usize>, goal: Option<usize>, aim: Aim) -> Self {
        let first_steps = starts.into_iter().map(|to| Edge { to, cost: 0.0 }).collect();
        Self { dag, first_steps, goal, sign: if aim == Aim::Longest { -1.0 } else { 1.0 } }
    }

    /// The state to search from.
    pub fn start(&self) -> Place<'a> {
        self.place(None)
    }

    /// The best path, or `None` if there is none, in time in proportion to the graph.
    ///
    /// # Errors
    /// When the costs add up to more than a float holds.
    pub fn solve(&self) -> Result<Option<DagPath<'a>>, Error> {
        let mut search = Search::from_parts(ByRank, Dense::default(), Radix::default());
        search.start(self, [self.start()])?;
        Ok(search.run(self, &Limits::none())?.solution().map(|path| self.named(path)))
    }

    /// A path of this problem in the graph's terms.
    pub fn named(&self, path: &PathOf<Self>) -> DagPath<'a> {
        let nodes = path.states.iter().filter_map(|node| self.dag.names.get(node.rank?));
        DagPath { nodes: nodes.map(String::as_str).collect(), cost: self.sign * path.cost + 0.0 }
    }

    /// Whether a step costs less than nothing, which only [`ByRank`] allows.
    pub(crate) fn has_negative_steps(&self) -> bool {
        self.dag.edges.iter().flatten().any(|edge| self.sign * edge.cost < 0.0)
    }

    fn place(&self, rank: Option<usize>) -> Place<'a> {
        let name = rank.and_then(|rank| self.dag.names.get(rank));
        Place { rank, name: name.map_or("(start)", String::as_str) }
    }

    fn edges(&self, node: Option<usize>) -> &[Edge] {
        node.map_or(&self.first_steps, |node| self.dag.edges.get(node).map_or(&[], Vec::as_slice))
    }
}

impl<'a> Problem for DagWalk<'a> {
    type State = Place<'a>;
    type Action = Edge;
    type Cost = f64;

    fn is_goal(&self, Place { rank: node, .. }: &Self::State) -> bool {
        node.is_some()
            && if self.goal.is_some() { *node == self.goal } else { self.edges(*node).is_empty() }
    }

    fn next_actions(&self, Place { rank: node, .. }: &Self::State) -> impl Iterator<Item = Edge> {
        self.edges(*node).iter().copied()
    }

    fn apply_action(&self, _: &Self::State, edge: &Edge) -> Place<'a> {
        self.place(Some(edge.to))
    }

    fn step_cost(&self, _: &Self::State, edge: &Edge) -> f64 {
        self.sign * edge.cost
    }
}

impl<'a> Indexed for DagWalk<'a> {
    fn state_count(&self) -> usize {
        self.dag.names.len() + 1
    }

    fn index_of(&self, Place { rank: node, .. }: &Self::State) -> usize {
        node.map_or(0, |node| node + 1)
    }

    fn state_at(&self, index: usize) -> Place<'a> {
        self.place(index.checked_sub(1))
    }
}

impl Ranked for DagWalk<'_> {
    fn rank(&self, node: &Self::State) -> u64 {
        self.index_of(node) as u64
    }
}

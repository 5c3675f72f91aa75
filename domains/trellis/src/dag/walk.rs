//! A path on a DAG as a problem.

use oneloop::frontier::Radix;
use oneloop::store::Dense;
use oneloop::{ByRank, Indexed, Limits, PathOf, Problem, Ranked, Search};

use super::Dag;
use crate::Error;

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

/// The problem that [`Dag::walk`] sets. A state is a node's rank, or `None` before the first node
/// is chosen: start there. An action is where to go and what that costs.
#[derive(Clone, Debug)]
pub struct DagWalk<'a> {
    dag: &'a Dag,
    first_steps: Vec<(usize, f64)>,
    goal: Option<usize>,
    /// The longest path is the cheapest with its costs negated.
    sign: f64,
}

impl<'a> DagWalk<'a> {
    pub(super) fn new(dag: &'a Dag, starts: Vec<usize>, goal: Option<usize>, aim: Aim) -> Self {
        let first_steps = starts.into_iter().map(|start| (start, 0.0)).collect();
        Self { dag, first_steps, goal, sign: if aim == Aim::Longest { -1.0 } else { 1.0 } }
    }

    /// The best path, or `None` if there is none, in time in proportion to the graph.
    ///
    /// # Errors
    /// When the costs add up to more than a float holds.
    pub fn solve(&self) -> Result<Option<DagPath<'a>>, Error> {
        let mut search = Search::from_parts(ByRank, Dense::default(), Radix::default());
        search.start(self, [None])?;
        Ok(search.run(self, &Limits::none())?.solution().map(|path| self.named(path)))
    }

    /// A path of this problem in the graph's terms.
    pub fn named(&self, path: &PathOf<Self>) -> DagPath<'a> {
        let nodes = path.states.iter().filter_map(|&node| self.dag.names.get(node?));
        DagPath { nodes: nodes.map(String::as_str).collect(), cost: self.sign * path.cost + 0.0 }
    }

    /// Whether a step costs less than nothing, which only [`ByRank`] allows.
    pub fn has_negative_steps(&self) -> bool {
        self.dag.edges.iter().flatten().any(|(_, cost)| self.sign * cost < 0.0)
    }

    fn edges(&self, node: Option<usize>) -> &[(usize, f64)] {
        node.map_or(&self.first_steps, |node| self.dag.edges.get(node).map_or(&[], Vec::as_slice))
    }
}

impl Problem for DagWalk<'_> {
    type State = Option<usize>;
    type Action = (usize, f64);
    type Cost = f64;

    fn is_goal(&self, node: &Option<usize>) -> bool {
        node.is_some()
            && if self.goal.is_some() { *node == self.goal } else { self.edges(*node).is_empty() }
    }

    fn next_actions(&self, node: &Option<usize>) -> impl Iterator<Item = (usize, f64)> {
        self.edges(*node).iter().copied()
    }

    fn apply_action(&self, _: &Option<usize>, &(to, _): &(usize, f64)) -> Option<usize> {
        Some(to)
    }

    fn step_cost(&self, _: &Option<usize>, &(_, cost): &(usize, f64)) -> f64 {
        self.sign * cost
    }
}

impl Indexed for DagWalk<'_> {
    fn state_count(&self) -> usize {
        self.dag.names.len() + 1
    }

    fn index_of(&self, node: &Option<usize>) -> usize {
        node.map_or(0, |node| node + 1)
    }

    fn state_at(&self, index: usize) -> Option<usize> {
        index.checked_sub(1)
    }
}

impl Ranked for DagWalk<'_> {
    fn rank(&self, node: &Option<usize>) -> u64 {
        self.index_of(node) as u64
    }
}

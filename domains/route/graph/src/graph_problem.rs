//! Any petgraph graph as a search problem.

use std::hash::Hash;

use oneloop::{Cost, Indexed, Problem, Reversible};
use petgraph::visit::{EdgeRef, GraphBase, IntoEdges, IntoEdgesDirected, NodeIndexable};

/// The way to one node of any petgraph graph, with a closure for what an edge costs. States are
/// the graph's nodes and actions its edges.
///
/// ```
/// use oneloop::{Dijkstra, search};
/// # use oneloop_route_graph::graph_problem::GraphProblem;
/// use petgraph::graph::UnGraph;
///
/// let graph = UnGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 3), (0, 2, 9)]);
/// let problem = GraphProblem::new(&graph, 2.into(), |edge| *edge.weight());
/// assert_eq!(search(&problem, 0.into(), Dijkstra)?.cost(), Some(7));
/// # Ok::<(), oneloop::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct GraphProblem<G: GraphBase, F, H> {
    graph: G,
    goal: G::NodeId,
    cost: F,
    estimate: H,
}

impl<G: IntoEdges, C: Cost, F: Fn(G::EdgeRef) -> C> GraphProblem<G, F, fn(G::NodeId) -> C> {
    /// A problem whose estimate is zero.
    pub fn new(graph: G, goal: G::NodeId, cost: F) -> Self {
        Self { graph, goal, cost, estimate: |_| C::ZERO }
    }

    /// Adds an estimate of the cost from a node to the goal. It must never overshoot.
    pub fn with_estimate<H: Fn(G::NodeId) -> C>(self, estimate: H) -> GraphProblem<G, F, H> {
        GraphProblem { graph: self.graph, goal: self.goal, cost: self.cost, estimate }
    }
}

/// Graph types differ in which end of an undirected edge they call its source.
fn other_end<E: EdgeRef<NodeId: PartialEq>>(edge: &E, node: &E::NodeId) -> E::NodeId {
    if edge.source() == *node { edge.target() } else { edge.source() }
}

impl<G, C, F, H> Problem for GraphProblem<G, F, H>
where
    G: IntoEdges<NodeId: Eq + Hash>,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
    H: Fn(G::NodeId) -> C,
{
    type State = G::NodeId;
    type Action = G::EdgeRef;
    type Cost = C;

    fn is_goal(&self, node: &G::NodeId) -> bool {
        *node == self.goal
    }

    fn next_actions(&self, node: &G::NodeId) -> impl Iterator<Item = G::EdgeRef> {
        self.graph.edges(*node)
    }

    fn apply_action(&self, node: &G::NodeId, edge: &G::EdgeRef) -> G::NodeId {
        other_end(edge, node)
    }

    fn step_cost(&self, _: &G::NodeId, edge: &G::EdgeRef) -> C {
        (self.cost)(*edge)
    }

    fn heuristic(&self, node: &G::NodeId) -> C {
        (self.estimate)(*node)
    }
}

impl<G: NodeIndexable, F, H> Indexed for GraphProblem<G, F, H>
where
    Self: Problem<State = G::NodeId>,
{
    fn state_count(&self) -> usize {
        self.graph.node_bound()
    }

    fn index_of(&self, node: &G::NodeId) -> usize {
        self.graph.to_index(*node)
    }

    fn state_at(&self, index: usize) -> G::NodeId {
        self.graph.from_index(index)
    }
}

impl<G: IntoEdgesDirected, F, H> Reversible for GraphProblem<G, F, H>
where
    Self: Problem<State = G::NodeId, Action = G::EdgeRef>,
{
    fn goal_states(&self) -> impl Iterator<Item = G::NodeId> {
        std::iter::once(self.goal)
    }

    fn previous_actions(&self, node: &G::NodeId) -> impl Iterator<Item = G::EdgeRef> {
        self.graph.edges_directed(*node, petgraph::Incoming)
    }

    fn previous_state(&self, node: &G::NodeId, edge: &G::EdgeRef) -> G::NodeId {
        other_end(edge, node)
    }
}

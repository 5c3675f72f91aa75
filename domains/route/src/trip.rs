//! A frozen graph and two stops, as a search problem.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::ops::Range;

use oneloop::store::Dense;
use oneloop::{Indexed, Node, OutcomeOf, Path, PathOf, Problem, Reversible, Successors};

use crate::geometry::{Position, straight_distance};
use crate::graph::{Arc, Estimates, Incoming, prefetch_arcs};
use crate::stop::Gate;
use crate::stretch::{Found, Stretch};
use crate::{Error, Graph, Route, Stop};

/// The records of a search of a graph or of its hierarchy.
pub(crate) type Store = Dense<ArcId, f64>;

/// The action of a [`Trip`]: an arc's number, in a form that keeps a search's records small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ArcId(NonZeroU32);

impl ArcId {
    /// The step across a hierarchy's top-level distance table, which is no arc.
    pub(crate) const ACROSS: Self = Self(NonZeroU32::MAX);

    #[inline(always)]
    pub(crate) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl fmt::Debug for ArcId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ACROSS => f.write_str("across the top level"),
            _ => write!(f, "arc {}", self.index()),
        }
    }
}

/// The state of a [`Trip`]. It prints as the node's id.
#[derive(Clone, Copy)]
pub struct Junction<'g> {
    pub(crate) node: u32,
    graph: &'g Graph,
}

impl Junction<'_> {
    /// The node's index in the [`Network`](crate::Network); `None` at a stop that is no single node.
    pub fn node(&self) -> Option<usize> {
        Some(self.node as usize).filter(|&node| node < self.graph.node_count())
    }
}

impl PartialEq for Junction<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Junction<'_> {}

impl Hash for Junction<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.node.hash(hasher);
    }
}

impl fmt::Debug for Junction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.node as usize).checked_sub(self.graph.node_count()) {
            None => self.graph.ids.text(self.node),
            Some(0) => "start",
            Some(_) => "goal",
        })
    }
}

/// An arc that only this trip has: out of a start or into a goal that is not a single node.
#[derive(Clone, Copy, Debug)]
struct Ramp {
    tail: u32,
    head: u32,
    cost: f64,
    stretch: Option<Stretch>,
}

/// Going from one stop to another, as a problem for any strategy. Its estimate is the straight
/// distance times the least cost per distance of any road, or zero without coordinates.
///
/// ```
/// use oneloop::{Greedy, search};
/// use oneloop_files::Source;
/// use oneloop_route::{Format, Reader, Trip};
///
/// let roads = Source::new("", "from,to,km\nBern,Thun,28\nThun,Spiez,11\n");
/// let graph = Reader::new().parse(&roads, Format::Table)?.freeze()?;
/// let trip = Trip::new(&graph, &graph.locate("Bern")?, &graph.locate("Spiez")?)?;
/// let outcome = search(&trip, trip.start(), Greedy)?;
/// assert_eq!(trip.route(outcome.solution().expect("a route")).ids(), ["Bern", "Thun", "Spiez"]);
/// # Ok::<(), oneloop_route::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trip<'g> {
    graph: &'g Graph,
    first_arc: &'g [u32],
    arcs: &'g [Arc],
    /// A stop that is not a single node gets a node of its own past the graph's, joined to it by
    /// these, which are numbered after the graph's arcs.
    ramps: Vec<Ramp>,
    start: u32,
    goal: u32,
    /// The nodes that the goal is reached from, and what is left to pay there.
    arrivals: Vec<Gate>,
}

impl<'g> Trip<'g> {
    /// The trip between two stops of `graph`.
    ///
    /// # Errors
    /// When a stop is from another graph.
    pub fn new(graph: &'g Graph, from: &Stop, to: &Stop) -> Result<Self, Error> {
        graph.check_stop(from).and(graph.check_stop(to))?;
        Ok(Self::between(graph, from, to))
    }

    /// A trip with no end, to be searched with goals ignored.
    pub(crate) fn from(graph: &'g Graph, from: &Stop) -> Self {
        let own = graph.node_count() as u32;
        let (first_arc, arcs, ramps, arrivals) = (&*graph.first_arc, &*graph.arcs, vec![], vec![]);
        let mut trip = Self { graph, first_arc, arcs, ramps, start: own, goal: own + 1, arrivals };
        match graph.departures(from)[..] {
            [Gate { node, stretch: None, .. }] => trip.start = node,
            ref gates => trip.ramps.extend(gates.iter().map(|&Gate { node, cost, stretch }| {
                Ramp { tail: own, head: node, cost, stretch }
            })),
        }
        trip
    }

    pub(crate) fn between(graph: &'g Graph, from: &Stop, to: &Stop) -> Self {
        let mut trip = Self { arrivals: graph.arrivals(to), ..Self::from(graph, from) };
        let (start, head) = (trip.start, trip.goal);
        match trip.arrivals[..] {
            [Gate { node, stretch: None, .. }] => trip.goal = node,
            ref gates => {
                trip.ramps.extend(gates.iter().map(|&Gate { node, cost, stretch }| Ramp {
                    tail: node,
                    head,
                    cost,
                    stretch,
                }));
            }
        }
        let direct =
            |part: Stretch| Ramp { tail: start, head, cost: part.cost(graph), stretch: Some(part) };
        trip.ramps.extend(graph.direct(from, to).map(direct));
        trip
    }

    #[inline(always)]
    pub(crate) fn junction(&self, node: u32) -> Junction<'g> {
        Junction { node, graph: self.graph }
    }

    /// The state to search from.
    pub fn start(&self) -> Junction<'g> {
        self.junction(self.start)
    }

    /// The outcome in the graph's terms.
    pub(crate) fn found(&self, outcome: OutcomeOf<Self>) -> Found {
        outcome.map_path(|path| self.on_roads(&path))
    }

    /// The route that a path of this trip stands for.
    ///
    /// # Panics
    /// If the path is from a trip on another graph.
    pub fn route(&self, path: &PathOf<Self>) -> Route<'g> {
        let start = self.start().node().map(|node| node as u32);
        Route::starting_at(self.graph, start, self.on_roads(path))
    }

    fn on_roads(&self, path: &PathOf<Self>) -> Path<(), Stretch, f64> {
        let stretch = |id: &ArcId| match self.ramp(*id) {
            Some(ramp) => ramp.stretch,
            None => Some(Stretch::whole(id.index() as u32)),
        };
        let stretches: Vec<_> = path.actions.iter().filter_map(stretch).collect();
        // Summed in order, so that every strategy rounds alike.
        let cost = stretches.iter().fold(0.0, |sum, stretch| sum + stretch.cost(self.graph));
        Stretch::path(stretches, cost)
    }

    pub(crate) fn suits_buckets(&self) -> bool {
        self.graph.suits_buckets()
            && self.ramps.iter().all(|ramp| crate::whole::is_whole(ramp.cost))
    }

    fn ramp(&self, id: ArcId) -> Option<&Ramp> {
        self.ramps.get(id.index().checked_sub(self.arcs.len())?)
    }

    #[inline(always)]
    fn ramps(&self) -> impl Iterator<Item = (ArcId, &Ramp)> {
        (self.arcs.len()..).map(ArcId::new).zip(&self.ramps)
    }
}

/// The places of a node's arcs; none for a trip's own nodes.
#[inline(always)]
fn arcs_of(first_arc: &[u32], node: u32) -> Range<usize> {
    let ends = first_arc.get(node as usize..node as usize + 2);
    ends.map_or(0..0, |ends| ends[0] as usize..ends[1] as usize)
}

impl<'g> Problem for Trip<'g> {
    type State = Junction<'g>;
    type Action = ArcId;
    type Cost = f64;

    #[inline(always)]
    fn is_goal(&self, at: &Junction<'g>) -> bool {
        at.node == self.goal
    }

    fn next_actions(&self, at: &Junction<'g>) -> impl Iterator<Item = ArcId> {
        let ramps = self.ramps().filter(|(_, ramp)| ramp.tail == at.node).map(|(id, _)| id);
        arcs_of(self.first_arc, at.node).map(ArcId::new).chain(ramps)
    }

    fn apply_action(&self, _: &Junction<'g>, id: &ArcId) -> Junction<'g> {
        self.junction(self.ramp(*id).map_or_else(|| self.arcs[id.index()].node, |ramp| ramp.head))
    }

    fn step_cost(&self, _: &Junction<'g>, id: &ArcId) -> f64 {
        self.ramp(*id).map_or_else(|| self.arcs[id.index()].cost, |ramp| ramp.cost)
    }

    #[inline]
    fn heuristic(&self, at: &Junction<'g>) -> f64 {
        let Estimates { positions, scale } = self.graph.estimates();
        let through = |here: &Position, gate: &Gate| {
            scale * straight_distance(*here, positions[gate.node as usize]) + gate.cost
        };
        let least = positions.get(at.node as usize).map(|here| {
            self.arrivals.iter().map(|gate| through(here, gate)).fold(f64::INFINITY, f64::min)
        });
        // A node that no road touches may have no point.
        least.filter(|least| least.is_finite()).unwrap_or(0.0)
    }

    fn steps_cost_the_same(&self) -> bool {
        self.graph.about.costs_are_equal && self.ramps.is_empty()
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let range = arcs_of(self.first_arc, node.state.node);
        for (index, arc) in range.clone().zip(&self.arcs[range]) {
            prefetch_arcs(self.first_arc, self.arcs, arc.node as usize);
            out.emit(ArcId::new(index), &self.junction(arc.node), arc.cost);
        }
        for (id, ramp) in self.ramps().filter(|(_, ramp)| ramp.tail == node.state.node) {
            out.emit(id, &self.junction(ramp.head), ramp.cost);
        }
    }
}

impl<'g> Indexed for Trip<'g> {
    #[inline(always)]
    fn state_count(&self) -> usize {
        self.graph.node_count() + 2
    }

    #[inline(always)]
    fn index_of(&self, at: &Junction<'g>) -> usize {
        at.node as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> Junction<'g> {
        self.junction(index as u32)
    }
}

impl<'g> Reversible for Trip<'g> {
    fn goal_states(&self) -> impl Iterator<Item = Junction<'g>> {
        std::iter::once(self.junction(self.goal))
    }

    fn previous_actions(&self, at: &Junction<'g>) -> impl Iterator<Item = ArcId> {
        let Incoming { first_arc, roads, .. } = self.graph.incoming();
        let ramps = self.ramps().filter(|(_, ramp)| ramp.head == at.node).map(|(id, _)| id);
        roads[arcs_of(first_arc, at.node)]
            .iter()
            .map(|&road| ArcId::new(road as usize))
            .chain(ramps)
    }

    fn previous_state(&self, _: &Junction<'g>, id: &ArcId) -> Junction<'g> {
        let tail = || self.graph.tail(id.index() as u32);
        self.junction(self.ramp(*id).map_or_else(tail, |ramp| ramp.tail))
    }

    #[inline(always)]
    fn predecessors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let Incoming { first_arc, arcs, roads } = self.graph.incoming();
        let range = arcs_of(first_arc, node.state.node);
        for (&road, arc) in roads[range.clone()].iter().zip(&arcs[range]) {
            prefetch_arcs(first_arc, arcs, arc.node as usize);
            out.emit(ArcId::new(road as usize), &self.junction(arc.node), arc.cost);
        }
        for (id, ramp) in self.ramps().filter(|(_, ramp)| ramp.head == node.state.node) {
            out.emit(id, &self.junction(ramp.tail), ramp.cost);
        }
    }
}

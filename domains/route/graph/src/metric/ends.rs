//! How a route gets on and off the vertices at its stops.

use super::Costed;
use crate::stop::At;
use crate::topology::Stretch;

/// One way of being at a stop: facing one way, having come by certain roads.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The vertex that it is at, or is heading for.
    pub vertex: u32,
    /// The road and the share of it that lies behind, unless it is at the vertex.
    pub along: Option<(u32, f32)>,
}

/// A pose that a search starts from, and what it has cost to come there.
pub type Source = (Pose, f64);

/// A vertex by which a route can leave a stop or arrive at it.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub vertex: u32,
    pub cost: f64,
    /// The part of a road between the vertex and the stop.
    pub stretch: Option<Stretch>,
    /// The number of the source that it belongs to.
    pub source: usize,
}

/// The two ends of a search.
#[derive(Clone, Debug, Default)]
pub struct Ends {
    pub departures: Vec<Gate>,
    pub arrivals: Vec<Gate>,
    /// The cheapest path that passes no vertex, in the form of a departure.
    pub direct: Option<Gate>,
}

impl Gate {
    fn is_open(&self) -> bool {
        self.cost.is_finite()
    }

    /// The cheapest of `gates` at a vertex.
    #[inline]
    pub fn cheapest_at(gates: &[Self], vertex: u32) -> Option<Self> {
        let here = gates.iter().filter(|gate| gate.vertex == vertex);
        here.min_by(|a, b| a.cost.total_cmp(&b.cost)).copied()
    }
}

impl Costed<'_> {
    /// The poses in which a route can begin at a stop.
    pub fn sources(self, stop: &At) -> Vec<Source> {
        let along = |vertex, road, share| (Pose { vertex, along: Some((road, share)) }, 0.0);
        match (stop, &self.topology.turns) {
            (&At::Node(vertex), None) => vec![(Pose { vertex, along: None }, 0.0)],
            (&At::Node(node), Some(turns)) => {
                let roads = self.topology.roads_from(node);
                roads.map(|road| along(turns.entries[road as usize], road, 0.0)).collect()
            }
            (At::Roads(roads), turns) => {
                let end_of =
                    |road| if turns.is_some() { road } else { self.topology.heads[road as usize] };
                roads.iter().map(|&(road, share)| along(end_of(road), road, share)).collect()
            }
        }
    }

    /// The poses in which a route can come to a stop.
    pub fn targets(self, stop: &At) -> Vec<Pose> {
        let (topology, mut poses) = (self.topology, Vec::new());
        match stop {
            &At::Node(node) => {
                let may_end = |&at: &u32| topology.turns.iter().all(|turns| turns.may_end_on(at));
                let vertices = topology.vertices_at(node).filter(may_end);
                poses.extend(vertices.map(|vertex| Pose { vertex, along: None }));
            }
            At::Roads(roads) => {
                for &(road, share) in roads {
                    let pose = |vertex| Pose { vertex, along: Some((road, share)) };
                    let Some(turns) = &topology.turns else {
                        poses.push(pose(topology.heads[road as usize]));
                        continue;
                    };
                    let vertices = topology.vertices_at(topology.head(road));
                    poses.extend(vertices.filter(|&at| turns.road_of(at) == road).map(pose));
                }
            }
        }
        poses
    }

    /// The pose in which a route goes on after calling at a stop.
    #[inline]
    pub fn resumed(self, pose: Pose) -> Pose {
        let vertex = self.topology.turns.as_ref().map_or(pose.vertex, |t| t.resumed(pose.vertex));
        Pose { vertex, ..pose }
    }

    fn gate(self, vertex: u32, stretch: Option<Stretch>) -> Gate {
        let cost = stretch.map_or(0.0, |stretch| self.metric.cost(stretch));
        Gate { vertex, cost, stretch, source: 0 }
    }

    pub fn departures(self, sources: &[Source]) -> Vec<Gate> {
        let departure = |(source, &(pose, so_far)): (usize, &Source)| {
            let rest = pose.along.map(|(road, share)| Stretch::part(road, share, 1.0));
            let gate = self.gate(pose.vertex, rest);
            Gate { cost: so_far + gate.cost, source, ..gate }
        };
        sources.iter().enumerate().map(departure).filter(Gate::is_open).collect()
    }

    pub fn arrivals(self, targets: &[Pose]) -> Vec<Gate> {
        let mut gates = Vec::new();
        for pose in targets {
            let Some((road, to)) = pose.along else {
                gates.push(self.gate(pose.vertex, None));
                continue;
            };
            if self.topology.turns.is_none() {
                let tail = crate::column::owner(&self.topology.first_road, road);
                gates.push(self.gate(tail, Some(Stretch::part(road, 0.0, to))));
            }
            for (vertex, turn) in self.topology.turns_onto(road) {
                if self.metric.arcs[turn as usize].node == pose.vertex {
                    gates.push(self.gate(vertex, Some(Stretch { to, ..self.stretch_of(turn) })));
                }
            }
        }
        gates.retain(Gate::is_open);
        gates
    }

    /// The cheapest path from a source to a target on its own road.
    pub fn direct(self, sources: &[Source], targets: &[Pose]) -> Option<Gate> {
        let mut best = None::<Gate>;
        for (source, &(start, so_far)) in sources.iter().enumerate() {
            for end in targets.iter().filter(|end| end.vertex == start.vertex) {
                let Some(((road, from), (other, to))) = start.along.zip(end.along) else {
                    continue;
                };
                let gate = self.gate(start.vertex, Some(Stretch::part(road, from, to)));
                let gate = Gate { cost: so_far + gate.cost, source, ..gate };
                if road == other
                    && from <= to
                    && gate.is_open()
                    && best.is_none_or(|best| gate.cost < best.cost)
                {
                    best = Some(gate);
                }
            }
        }
        best
    }

    #[inline]
    pub fn ends(self, sources: &[Source], targets: &[Pose]) -> Ends {
        let direct = self.direct(sources, targets);
        Ends { departures: self.departures(sources), arrivals: self.arrivals(targets), direct }
    }

    /// Whether a route between these stops goes nowhere, and so has no vertex to stand on.
    #[inline]
    pub fn is_standing_still(self, from: &At, to: &At) -> bool {
        self.topology.turns.is_some() && matches!(from, At::Node(_)) && from == to
    }

    pub fn ends_between(self, from: &At, to: &At) -> Ends {
        if self.is_standing_still(from, to) {
            return Ends { direct: Some(self.gate(0, None)), ..Ends::default() };
        }
        self.ends(&self.sources(from), &self.targets(to))
    }
}

//! The roads that meet where a route passes from one to the next.

use oneloop_route_graph::column::span;
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::metric::Costed;
use oneloop_route_graph::topology::{Stretch, Topology};

/// A junction on a route, and the roads that meet there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intersection {
    /// Where it is.
    pub location: Point,
    /// In which direction each road leaves it, in degrees clockwise from north, in rising order.
    pub bearings: Vec<u16>,
    /// Whether the traveller may turn onto each.
    pub entry: Vec<bool>,
    /// The one that the route comes along.
    pub arrival: Option<usize>,
    /// The one that it leaves along.
    pub departure: Option<usize>,
}

/// A street as it is seen from a junction, whichever ways it goes.
#[derive(Clone, Copy)]
pub(super) struct Arm {
    pub(super) road: u32,
    pub(super) bearing: u16,
    pub(super) is_exit: bool,
}

pub(super) struct Crossing {
    location: Point,
    pub(super) from: Arm,
    pub(super) onto: Arm,
    pub(super) others: Vec<Arm>,
}

pub(super) fn first_bearing(topology: &Topology, stretch: Stretch) -> u16 {
    let line = stretch.or_whole().line(topology);
    topology.bearing(line.first().copied(), line.iter().copied())
}

pub(super) fn last_bearing(topology: &Topology, stretch: Stretch) -> u16 {
    let line = stretch.or_whole().line(topology);
    (topology.bearing(line.last().copied(), line.iter().rev().copied()) + 180) % 360
}

impl Crossing {
    /// `None` at a stop along a road that the route keeps to.
    pub(super) fn between(roads: Costed<'_>, before: Stretch, after: Stretch) -> Option<Self> {
        let topology = roads.topology;
        if before.to < 1.0 {
            let location = *before.line(topology).last().filter(|_| before.road != after.road)?;
            let onto =
                Arm { road: after.road, bearing: first_bearing(topology, after), is_exit: true };
            return Some(Self {
                location,
                from: Arm { road: before.road, ..onto },
                onto,
                others: Vec::new(),
            });
        }
        let node = topology.head(before.road);
        let location = topology.point(node)?;
        let leaving = |road| Arm {
            road,
            bearing: topology.bearing_from_tail(road),
            is_exit: roads.metric.is_open(road) && may_turn(topology, before.road, road),
        };
        let entering =
            |road| Arm { road, bearing: topology.bearing_from_head(road), is_exit: false };
        let (mut from, onto) =
            (entering(before.road), Arm { is_exit: true, ..leaving(after.road) });
        let outgoing = topology.roads_from(node).filter(|&road| road != after.road).map(leaving);
        let incoming = roads_into(roads, node).filter(|&road| road != before.road).map(entering);
        let mut others = Vec::<Arm>::new();
        for arm in outgoing.chain(incoming) {
            if arm.bearing == from.bearing {
                from.is_exit |= arm.is_exit;
            } else if others.iter().chain([&onto]).all(|other| other.bearing != arm.bearing) {
                others.push(arm);
            }
        }
        Some(Self { location, from, onto, others })
    }

    pub(super) fn is_junction(&self) -> bool {
        !self.others.is_empty()
    }

    pub(super) fn other_exits(&self) -> impl Iterator<Item = Arm> {
        self.others.iter().copied().filter(|arm| arm.is_exit)
    }

    /// Where the traveller heads before it and after it.
    pub(super) fn bearings(&self) -> [u16; 2] {
        [(self.from.bearing + 180) % 360, self.onto.bearing]
    }

    /// The degrees of a turn onto `arm`: positive to the right.
    pub(super) fn angle(&self, arm: Arm) -> i32 {
        (i32::from(arm.bearing) - i32::from(self.from.bearing)).rem_euclid(360) - 180
    }

    pub(super) fn intersection(&self) -> Intersection {
        let back = Some(&self.from).filter(|from| from.bearing != self.onto.bearing);
        let arms = || self.others.iter().chain([&self.onto]).chain(back);
        let mut bearings: Vec<_> = arms().map(|arm| arm.bearing).collect();
        bearings.sort_unstable();
        let is_open = |&bearing: &u16| arms().any(|arm| arm.bearing == bearing && arm.is_exit);
        let [arrival, departure] =
            [self.from, self.onto].map(|arm| bearings.binary_search(&arm.bearing).ok());
        Intersection {
            location: self.location,
            entry: bearings.iter().map(is_open).collect(),
            bearings,
            arrival,
            departure,
        }
    }
}

fn may_turn(topology: &Topology, from: u32, onto: u32) -> bool {
    topology.turns.as_ref().is_none_or(|turns| {
        turns.next[span(&turns.first_turn, from)].iter().any(|&next| turns.road_of(next) == onto)
    })
}

fn roads_into(roads: Costed<'_>, node: u32) -> impl Iterator<Item = u32> {
    let numbers = if let Some(turns) = &roads.topology.turns {
        turns.at_node.get(node)
    } else {
        &roads.incoming().numbers[span(&roads.incoming().first, node)]
    };
    // Later vertices are copies of these.
    numbers.iter().copied().filter(move |&number| (number as usize) < roads.topology.road_count())
}

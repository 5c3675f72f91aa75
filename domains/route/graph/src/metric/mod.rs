//! The second layer: a cost for each road and each turn of a topology.

mod arcs;
mod costed;
mod derived;
mod ends;
mod parts;

pub use arcs::ArcId;
pub use arcs::{Arc, Arcs, Store, prefetch_arcs};
pub use costed::{Costed, Leg, path_of};
pub use derived::{Estimates, Incoming};
pub use ends::{Ends, Gate, Pose, Source};
pub use parts::{Part, sum_along};

use crate::column::Column;
use crate::network::MAX_COST;
use crate::topology::{Stretch, Topology};

/// Seconds and metres.
pub type Measures = [f64; 2];

#[inline(always)]
pub fn add(a: Measures, b: Measures) -> Measures {
    [a[0] + b[0], a[1] + b[1]]
}

/// A closed road costs infinity, as do the arcs onto it.
#[derive(Clone, Debug, Default)]
pub struct Metric {
    /// Each arc beside its head, as searches want it. A turn's cost includes the road that it leads onto.
    pub arcs: Column<Arc>,
    /// By road, where arcs are turns.
    pub road_costs: Column<f64>,
    pub turn_seconds: Column<f32>,
    /// What the user's rules add to each turn, or empty. Infinity closes it.
    pub turn_costs: Column<f64>,
    /// Whether costs are seconds, so that turns add to them.
    pub counts_turns: bool,
    pub costs_are_equal: bool,

    // By road, or empty.
    pub distances: Column<f64>,
    pub durations: Column<f64>,
    pub second_costs: Column<f64>,

    /// The parts of the roads that are not the same all along, in order.
    pub parts: Column<Part>,

    pub derived: derived::Derived,
}

impl Metric {
    /// Gives every road this cost, and every arc the cost that follows.
    pub fn set_all_costs(&mut self, topology: &Topology, costs: Vec<f64>) {
        let arc = |(&node, cost)| Arc { cost, node };
        if let Some(turns) = &topology.turns {
            let turn_cost =
                |(&next, turn)| costs[turns.road_of(next) as usize] + self.cost_of_turn(turn);
            let turn_costs = turns.next.iter().zip(0..).map(turn_cost);
            self.arcs = turns.next.iter().zip(turn_costs).map(arc).collect();
            self.road_costs = costs.into();
        } else {
            self.arcs = topology.heads.iter().zip(costs).map(arc).collect();
        }
        let first = self.arcs.first().map(|arc| arc.cost);
        self.costs_are_equal = self.arcs.iter().all(|arc| Some(arc.cost) == first);
        self.derived = derived::Derived::default();
    }

    /// Gives one road a cost, and adds the arcs that change with it to `changed`.
    pub fn set_cost(&mut self, topology: &Topology, road: u32, cost: f64, changed: &mut Vec<u32>) {
        if topology.turns.is_some() {
            self.road_costs.to_mut()[road as usize] = cost;
            for (_, turn) in topology.turns_onto(road) {
                self.arcs.to_mut()[turn as usize].cost = cost + self.cost_of_turn(turn);
                changed.push(turn);
            }
        } else {
            self.arcs.to_mut()[road as usize].cost = cost;
            changed.push(road);
        }
        (self.costs_are_equal, self.derived) = Default::default();
    }

    #[inline]
    pub fn road_cost(&self, road: u32) -> f64 {
        self.road_costs.get(road as usize).copied().unwrap_or_else(|| self.arcs[road as usize].cost)
    }

    #[inline]
    pub fn is_open(&self, road: u32) -> bool {
        self.road_cost(road).is_finite()
    }

    #[inline]
    pub fn seconds_of_turn(&self, turn: u32) -> f64 {
        self.turn_seconds.get(turn as usize).map_or(0.0, |&seconds| seconds.into())
    }

    #[inline]
    pub fn cost_of_turn(&self, turn: u32) -> f64 {
        if turn == Stretch::NO_TURN {
            return 0.0;
        }
        let waiting = if self.counts_turns { self.seconds_of_turn(turn) } else { 0.0 };
        waiting + self.turn_costs.get(turn as usize).copied().unwrap_or(0.0)
    }

    #[inline]
    pub fn cost(&self, stretch: Stretch) -> f64 {
        let cost = if stretch.is_whole() {
            self.road_cost(stretch.road)
        } else {
            self.of_stretch(stretch, |part| part.cost)
        };
        cost + self.cost_of_turn(stretch.turn)
    }

    /// Summed in order, so that every strategy rounds alike.
    #[inline]
    pub fn total(&self, stretches: &[Stretch]) -> f64 {
        stretches.iter().fold(0.0, |sum, &stretch| sum + self.cost(stretch))
    }

    pub fn metres(&self, stretches: &[Stretch]) -> Option<f64> {
        let distances = Some(self.distances.items()).filter(|all| !all.is_empty())?;
        Some(
            stretches
                .iter()
                .fold(0.0, |sum, part| sum + distances[part.road as usize] * part.share()),
        )
    }

    pub fn seconds(&self, stretches: &[Stretch]) -> Option<f64> {
        let durations = Some(self.durations.items()).filter(|all| !all.is_empty())?;
        let of = |&stretch: &Stretch| {
            let seconds = if stretch.is_whole() {
                durations[stretch.road as usize]
            } else {
                self.of_stretch(stretch, |part| part.seconds)
            };
            seconds + self.seconds_of_turn(stretch.turn)
        };
        Some(stretches.iter().fold(0.0, |sum, stretch| sum + of(stretch)))
    }

    /// Each is zero if the graph lacks it.
    #[inline]
    pub fn measures(&self, stretches: &[Stretch]) -> Measures {
        [self.seconds(stretches), self.metres(stretches)].map(Option::unwrap_or_default)
    }

    /// Whether it fits a sound topology, and every cost is one.
    #[expect(clippy::needless_bitwise_bool, reason = "without branches it is checked in bulk")]
    pub fn is_sound(&self, topology: &Topology) -> bool {
        let roads = topology.road_count();
        let heads = topology.arc_heads().clone();
        let lengths = if topology.turns.is_some() { [roads, heads.len()] } else { [0, 0] };
        let fits =
            |sound, (arc, &head): (&Arc, &u32)| sound & (arc.node == head) & is_cost(arc.cost);
        self.arcs.len() == heads.len()
            && self.arcs.keeps_to(move |first, run| {
                run.iter().zip(&heads[first..first + run.len()]).fold(true, fits)
            })
            && [self.road_costs.len(), self.turn_seconds.len()] == lengths
            && self.road_costs.each_is(is_cost)
            && self.parts.is_sorted_by_key(|part| (part.road, part.to))
            && self.parts.iter().all(|part| {
                (part.road as usize) < roads && (0.0..=1.0).contains(&part.to) && is_cost(part.cost)
            })
            && self.turn_seconds.each_is(|seconds| (0.0..f32::MAX).contains(&seconds))
            && [0, self.turn_seconds.len()].contains(&self.turn_costs.len())
            && self.turn_costs.each_is(is_cost)
            && self.second_costs.each_is(is_cost)
            && [self.distances.len(), self.durations.len(), self.second_costs.len()]
                .iter()
                .all(|&n| n == 0 || n == roads)
    }
}

fn is_cost(cost: f64) -> bool {
    (cost >= 0.0) & ((cost <= MAX_COST * 4.0) | cost.is_infinite())
}

//! From turn rules to the turns that a route may make.

use foldhash::{HashMap, HashSet};

use super::{MAX_ITEMS, Topology};
use crate::column::span;
use crate::geometry;
use crate::streets::{Access, Control, Origin, TurnCosts, TurnRules};

/// Turns grow with the square of a junction's roads. No real map has more than this many a road.
const MOST_TURNS_A_ROAD: usize = 64;
/// A sharper turn takes no longer than one of this many degrees.
const SLOWEST_ANGLE: f32 = 120.0;

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) next: u32,
    pub(super) seconds: f32,
    /// Whether it leads onto a restricted road, or through a restricted gate.
    pub(super) is_restricted: bool,
}

/// The first vertices are the roads themselves. Each later one is a road that was reached along the
/// beginning of a banned run.
pub(super) struct TurnGraph {
    pub(super) first_turn: Vec<u32>,
    pub(super) turns: Vec<Turn>,
    pub(super) roads: Vec<u32>,
}

impl TurnGraph {
    pub(super) fn turns_from(&self, vertex: u32) -> &[Turn] {
        &self.turns[span(&self.first_turn, vertex)]
    }

    /// `origins` is by road. It gives `None` if there would be too many turns.
    pub(super) fn new(
        topology: &Topology,
        origins: &[Option<&Origin>],
        rules: &TurnRules,
    ) -> Option<Self> {
        let (junctions, bans) =
            (Junctions::new(topology, origins, rules), Bans::new(&rules.banned));
        let roads = (0..topology.road_count() as u32).collect();
        let mut graph = Self { first_turn: vec![0], turns: Vec::new(), roads };
        let mut runs = Vec::<&[u32]>::new();
        let mut copies = HashMap::<(u32, &[u32]), u32>::default();
        let most_turns = MAX_ITEMS.min((origins.len() + 10_000) * MOST_TURNS_A_ROAD);
        while let Some(&road) = graph.roads.get(graph.first_turn.len() - 1) {
            let own = [junctions.serial(road)];
            let copy = (graph.first_turn.len() - 1).checked_sub(origins.len());
            let run = copy.map_or(&own[..], |copy| runs[copy]);
            let follow = |next| bans.follow(run, junctions.serial(next));
            for mut turn in junctions.turns_from(road, |next| follow(next).is_some()) {
                if let Some(longer @ [_, ..]) = follow(turn.next) {
                    turn.next = *copies.entry((turn.next, longer)).or_insert_with(|| {
                        runs.push(longer);
                        graph.roads.push(turn.next);
                        graph.roads.len() as u32 - 1
                    });
                }
                graph.turns.push(turn);
            }
            graph.first_turn.push(graph.turns.len() as u32);
            if graph.turns.len() > most_turns {
                return None;
            }
        }
        Some(graph)
    }
}

/// Matches banned runs as Aho and Corasick's automaton matches words: its state is the longest end of
/// the route so far that begins a banned run.
struct Bans<'r> {
    whole: HashSet<&'r [u32]>,
    beginnings: HashSet<&'r [u32]>,
}

impl<'r> Bans<'r> {
    fn new(banned: &'r [Vec<u32>]) -> Self {
        let beginnings = banned.iter().flat_map(|run| (1..run.len()).map(|length| &run[..length]));
        Self { whole: banned.iter().map(Vec::as_slice).collect(), beginnings: beginnings.collect() }
    }

    /// The state after `next`, which is empty if that road alone tells it; `None` if `next` is banned.
    fn follow(&self, run: &[u32], next: u32) -> Option<&'r [u32]> {
        if !self.beginnings.contains(run) {
            return Some(&[]);
        }
        let longer = [run, &[next]].concat();
        let mut ends = (0..run.len()).map(|start| &longer[start..]);
        if ends.clone().any(|end| self.whole.contains(end)) {
            return None;
        }
        Some(ends.find_map(|end| self.beginnings.get(end)).copied().unwrap_or_default())
    }
}

/// What can be done where roads meet.
struct Junctions<'a> {
    topology: &'a Topology,
    origins: &'a [Option<&'a Origin>],
    rules: &'a TurnRules,
    /// By node, how many streets leave it, whichever ways they go.
    arms: Vec<u32>,
    /// By road, where it heads at its start and at its end.
    bearings: Vec<[f32; 2]>,
}

impl<'a> Junctions<'a> {
    fn new(
        topology: &'a Topology,
        origins: &'a [Option<&'a Origin>],
        rules: &'a TurnRules,
    ) -> Self {
        let (mut arms, mut seen) = (vec![0; topology.node_count()], HashSet::default());
        for (ends, origin) in topology.road_ends().zip(origins) {
            if origin.is_none_or(|origin| seen.insert(origin.serial / 2)) {
                for node in ends {
                    arms[node as usize] += 1;
                }
            }
        }
        let bearings = (0..).zip(topology.road_ends()).map(|(road, ends)| {
            let [tail, head] =
                ends.map(|node| topology.point(node).unwrap_or(geometry::Point::lat_lon(0.0, 0.0)));
            let leaving = geometry::heading(tail, topology.points_after_tail(road), true);
            let back = geometry::heading(head, topology.points_before_head(road), true);
            [leaving as f32, back as f32 + 180.0]
        });
        Self { topology, origins, rules, arms, bearings: bearings.collect() }
    }

    /// Roads that were added by hand share a number that no rule names, and that has no reverse.
    fn serial(&self, road: u32) -> u32 {
        self.origins[road as usize].map_or(u32::MAX, |origin| origin.serial)
    }

    fn is_restricted(&self, road: u32) -> bool {
        self.origins[road as usize].is_some_and(|origin| origin.is_restricted)
    }

    fn control_at(&self, node: u32) -> Control {
        let id = self.topology.ids.text(node).parse().ok();
        id.and_then(|id: i64| self.rules.controls.get(&id).copied()).unwrap_or_default()
    }

    /// The turns at the end of `road` onto each road that `is_allowed`.
    fn turns_from(&self, road: u32, is_allowed: impl Fn(u32) -> bool) -> Vec<Turn> {
        let (node, costs) = (self.topology.head(road), &self.rules.costs);
        let (control, is_junction) = (self.control_at(node), self.arms[node as usize] > 2);
        let delay = control.seconds[self.serial(road) as usize % 2];
        let (mut turns, mut back) = (Vec::new(), None);
        for next in self.topology.roads_from(node).filter(|&next| is_allowed(next)) {
            let is_restricted = self.is_restricted(next);
            if self.serial(next) == self.serial(road) ^ 1 {
                back = Some(Turn { next, seconds: costs.u_turn, is_restricted });
            } else if control.access != Access::Closed {
                let angle = self.bearings[next as usize][0] - self.bearings[road as usize][1];
                let turning = if is_junction { turning_seconds(costs, angle) } else { 0.0 };
                let is_restricted = is_restricted || control.access == Access::Restricted;
                turns.push(Turn { next, seconds: delay + turning, is_restricted });
            }
        }
        // For through traffic, a street that goes on only as a private one is a dead end.
        let is_dead_end = turns.iter().all(|turn| turn.is_restricted && !self.is_restricted(road));
        turns.extend(
            back.filter(|_| !costs.u_turns_only_at_junctions || is_junction || is_dead_end),
        );
        turns
    }
}

/// The time grows with the square of the angle, so that a slight bend is nearly free.
fn turning_seconds(costs: &TurnCosts, degrees: f32) -> f32 {
    let clockwise = geometry::turn_angle(degrees.into()) as f32;
    let at_right_angle = if clockwise > 0.0 { costs.right } else { costs.left };
    at_right_angle * (clockwise.abs().min(SLOWEST_ANGLE) / 90.0).powi(2)
}

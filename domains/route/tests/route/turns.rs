//! Random towns with one-way streets, turn restrictions and changes, against a walk over their arcs.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use oneloop::check::Checker;
use oneloop::{Limits, Signal};
use oneloop_route::{Change, Changes, Graph, Point, Router, Trip};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::town::{BLOCK_METRES, SIDE, restriction, town, way};
use crate::{METHODS, assert_close};

pub struct Town {
    blocks: Vec<[usize; 2]>,
    pub elements: Vec<String>,
    /// The length of each arc; infinity once it is closed.
    arcs: BTreeMap<[usize; 2], f64>,
    /// Runs of three or four nodes.
    banned: BTreeSet<Vec<usize>>,
}

impl Town {
    /// `other_tags` are those of some of its streets.
    pub fn random(rng: &mut ChaCha8Rng, other_tags: &str) -> Self {
        let across = (0..SIDE * SIDE).filter(|node| node % SIDE + 1 < SIDE).map(|n| [n, n + 1]);
        let blocks = across.chain((SIDE..SIDE * SIDE).map(|n| [n, n - SIDE])).collect_vec();
        let (elements, arcs, banned) = Default::default();
        let mut town = Self { blocks, elements, arcs, banned };
        for (id, &[a, b]) in town.blocks.iter().enumerate() {
            let (is_one_way, other) =
                (rng.random_bool(0.2), if rng.random_bool(0.2) { other_tags } else { "" });
            town.elements.push(way(
                id,
                &[a, b],
                &format!("highway=primary,oneway={is_one_way},{other}"),
            ));
            let directions = [[a, b], [b, a]].into_iter().take(if is_one_way { 1 } else { 2 });
            town.arcs.extend(directions.map(|arc| (arc, BLOCK_METRES)));
        }
        (0..40).for_each(|_| town.add_restriction(rng));
        town
    }

    fn exits(&self, node: usize) -> Vec<usize> {
        self.arcs.keys().filter(|arc| arc[0] == node).map(|arc| arc[1]).collect()
    }

    fn add_restriction(&mut self, rng: &mut ChaCha8Rng) {
        let mut run = self.arcs.keys().collect_vec().choose(rng).unwrap().to_vec();
        for _ in 0..rng.random_range(1..=2) {
            run.extend(self.exits(run[run.len() - 1]).choose(rng));
        }
        let way_of = |[a, b]: [usize; 2]| {
            self.blocks.iter().position(|ends| *ends == [a, b] || *ends == [b, a])
        };
        let ways = run.array_windows().map(|&arc| way_of(arc).unwrap()).collect_vec();
        let via = match ways[..] {
            [_, _] => ("node", run[1]),
            [_, via, _] if ways.iter().all_unique() => ("way", via),
            _ => return,
        };
        let is_only = rng.random_bool(0.2);
        let turn = if run[0] == run[2] { "u" } else { "left" };
        let kind = format!("{}_{turn}_turn", if is_only { "only" } else { "no" });
        self.elements.push(restriction(&kind, ways[0], via, ways[ways.len() - 1]));
        if !is_only {
            self.banned.insert(run);
            return;
        }
        for length in 2..run.len() {
            let others =
                self.exits(run[length - 1]).into_iter().filter(|&exit| exit != run[length]);
            self.banned.extend(others.map(|exit| [&run[..length], &[exit]].concat()));
        }
    }

    /// A car turns round only at a junction, or where it may do nothing else.
    fn onward(&self, run: &[usize]) -> Vec<usize> {
        let here = run[run.len() - 1];
        let is_banned =
            |next| (0..run.len()).any(|at| self.banned.contains(&[&run[at..], &[next]].concat()));
        let mut exits = self.exits(here).into_iter().filter(|&next| !is_banned(next)).collect_vec();
        let is_junction = self.blocks.iter().filter(|ends| ends.contains(&here)).count() > 2;
        if !is_junction && exits.len() > 1 && run.len() > 1 {
            exits.retain(|&next| next != run[run.len() - 2]);
        }
        exits
    }

    /// The least cost of each way of ending a route that begins as one of `starts`, by its last three nodes.
    fn walk(&self, mut least: BTreeMap<Vec<usize>, f64>) -> BTreeMap<Vec<usize>, f64> {
        let mut pending = least.keys().cloned().collect::<BTreeSet<_>>();
        while let Some(run) = pending.pop_first() {
            for next in self.onward(&run) {
                let cost = least[&run] + self.arcs[&[run[run.len() - 1], next]];
                let longer = [&run[run.len().saturating_sub(2)..], &[next]].concat();
                if cost < least.get(&longer).copied().unwrap_or(f64::INFINITY) {
                    least.insert(longer.clone(), cost);
                    pending.insert(longer);
                }
            }
        }
        least
    }

    fn change(&mut self, rng: &mut ChaCha8Rng) -> Changes {
        let mut changes = Changes::new();
        for &[a, b] in self.arcs.keys().copied().collect_vec().sample(rng, 6) {
            let cost =
                if rng.random_bool(0.3) { f64::INFINITY } else { rng.random_range(0.0..500.0) };
            self.arcs.insert([a, b], cost);
            changes.between(
                a.to_string(),
                b.to_string(),
                if cost.is_finite() { Change::Cost(cost) } else { Change::Closed },
            );
        }
        changes
    }

    fn indexed(&self, weight: &str) -> Graph {
        let mut graph = town("car", weight, "", &self.elements).freeze().unwrap();
        graph.prepare_index(&Signal::new()).unwrap();
        graph
    }
}

fn ending_at(mut runs: BTreeMap<Vec<usize>, f64>, node: usize) -> BTreeMap<Vec<usize>, f64> {
    runs.retain(|run, _| run.last() == Some(&node));
    runs
}

#[test]
fn routes_keep_turn_rules_before_and_after_changes_and_through_a_via() {
    for seed in 0..15 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut town = Town::random(rng, "");
        let mut graph = town.indexed("distance");
        for round in 0..3 {
            assert!(graph.is_prepared());
            let stop = |node: usize| graph.locate(&node.to_string()).unwrap();
            for from in (round..SIDE * SIDE).step_by(3) {
                let (direct, via) =
                    (town.walk([(vec![from], 0.0)].into()), rng.random_range(0..SIDE * SIDE));
                let calling = town.walk(ending_at(direct.clone(), via));
                for (method, to) in METHODS.into_iter().cartesian_product(0..SIDE * SIDE) {
                    let mut router = Router::new(&graph).with_method(method);
                    for (stops, runs) in
                        [(vec![stop(to)], &direct), (vec![stop(via), stop(to)], &calling)]
                    {
                        let least = runs
                            .iter()
                            .filter(|(run, _)| run.last() == Some(&to))
                            .map(|(_, &cost)| cost);
                        let found = router.route_through(&stop(from), &stops).unwrap();
                        assert_close(
                            found.map_or(f64::INFINITY, |route| route.cost()),
                            least.fold(f64::INFINITY, f64::min),
                        );
                    }
                }
            }
            graph.apply(&town.change(rng)).unwrap();
        }
    }
}

#[test]
fn between_points_on_roads_every_method_and_the_matrix_agree() {
    for seed in 0..30 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut town = Town::random(rng, "access=destination");
        let mut graph = town.indexed("time");
        if seed % 2 == 1 {
            graph.apply(&town.change(rng)).unwrap();
        }
        if seed % 3 == 0 {
            graph.prepare_labels(&Signal::new()).unwrap();
        }
        let mut degrees = || rng.random_range(0.0..0.004);
        let stops = [(); 12].map(|()| graph.snap(Point::lat_lon(degrees(), degrees())).unwrap());
        let matrix = graph.matrix(&stops, &stops, &Limits::none()).unwrap().concat();
        for ((from, to), least) in stops.iter().cartesian_product(&stops).zip_eq(matrix) {
            for method in METHODS {
                let mut router = Router::new(&graph).with_method(method);
                let route = router.route(from, to).unwrap();
                assert_close(
                    route.and_then(|route| route.duration_s()).unwrap_or(f64::INFINITY),
                    least,
                );
                assert_close(router.cost(from, to).unwrap().unwrap_or(f64::INFINITY), least);
            }
        }
        let places = stops.clone().map(|stop| oneloop_route::ListedPlace::new("", stop));
        let [one, two] = [1, 2]
            .map(|count| graph.nearest(&places, &places[..3], count, &Limits::none()).unwrap());
        for (one, two) in one.iter().zip_eq(&two) {
            for (one, two) in one.nearest.iter().zip_eq(two.nearest.first()) {
                assert_close(one.cost, two.cost);
                assert_close(one.duration_s.unwrap(), two.duration_s.unwrap());
            }
        }
        let trip = Trip::new(&graph, &stops[0], &stops[1]).unwrap();
        let report = Checker::new(&trip, trip.start()).indexed().reversible().run();
        assert!(report.is_sound(), "{report}");
    }
}

#[test]
fn one_index_serves_time_and_distance() {
    let town = Town::random(&mut ChaCha8Rng::seed_from_u64(1), "maxspeed=10");
    let (mut switched, by_distance) = (town.indexed("time"), town.indexed("distance"));
    switched.set_weight("distance").unwrap();
    let stops = (0..).map_while(|node| switched.stop_at(node)).collect_vec();
    let [found, least] = [&switched, &by_distance]
        .map(|graph| graph.matrix(&stops, &stops, &Limits::none()).unwrap().concat());
    assert!(switched.is_prepared());
    found.into_iter().zip_eq(least).for_each(|(found, least)| assert_close(found, least));
}

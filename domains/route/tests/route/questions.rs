//! Measured matrices, nearest targets, trees, isochrones, other routes and tours, against plain oracles.

use std::fmt::Write;

use itertools::Itertools;
use oneloop::{Limits, Signal, Status};
use oneloop_files::Source;
use oneloop_route::{
    Alternatives, Format, Graph, ListedPlace, Matrix, Measure, Nearest, Network, Point, Queries,
    Reader, Request, Route, Router, Snap, Stop, Tour, Workspace, list_places,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::against_floyd::{edge_costs, floyd, random_network, small_networks};
use crate::requests::solve;
use crate::town::{BLOCK_METRES, town, way};
use crate::turns::Town;
use crate::{assert_close, assert_refused, parse, prepared};

const NONE: &Limits<'static> = &Limits::none();

fn table(text: &str) -> Graph {
    parse(&Reader::new(), Format::Table, text).unwrap().freeze().unwrap()
}

fn all_stops(graph: &Graph) -> Vec<Stop> {
    (0..).map_while(|node| graph.stop_at(node)).collect()
}

/// With no hierarchy, and with each kind.
fn in_three_ways(network: &Network) -> [Graph; 3] {
    let mut customised = network.freeze().unwrap();
    assert!(customised.prepare_for_changes(&Signal::new()).unwrap());
    [network.freeze().unwrap(), prepared(network), customised]
}

#[test]
fn a_matrix_gives_the_time_and_the_length_of_the_cheapest_route() {
    for seed in 0..10 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut network =
            town("car", "time", "", &Town::random(rng, "access=destination").elements);
        // So that no two routes cost the same.
        for road in network.graph.edge_weights_mut() {
            road.cost *= rng.random_range(1.0..2.0);
        }
        for graph in in_three_ways(&network) {
            let mut point =
                || Point::lat_lon(rng.random_range(0.0..0.004), rng.random_range(0.0..0.004));
            let stops = [(); 8]
                .map(|()| graph.snap(point()).unwrap())
                .into_iter()
                .chain(graph.stop_at(3))
                .collect_vec();
            let list = stops.iter().map(|stop| ListedPlace::new("", stop.clone())).collect_vec();
            let matrix = Matrix::measuring(
                &graph,
                &list,
                &list,
                &[Measure::Distance, Measure::Duration],
                NONE,
            )
            .unwrap();
            for (from, to) in (0..stops.len()).cartesian_product(0..stops.len()) {
                let route = Router::new(&graph).route(&stops[from], &stops[to]).unwrap();
                let expected = route.map(|route| {
                    [route.cost(), route.duration_s().unwrap(), route.distance_m().unwrap()]
                });
                for (measure, expected) in [Measure::Cost, Measure::Duration, Measure::Distance]
                    .into_iter()
                    .zip(expected.unwrap_or([f64::INFINITY; 3]))
                {
                    assert_close(matrix.of(measure).unwrap()[from][to], expected);
                }
            }
        }
    }
}

#[test]
fn own_columns_come_back_and_a_bad_row_spoils_only_itself() {
    let graph = table("from,to,km,minutes\nA,B,2,1\nA,C,1,9\nB,C,3,2\n");
    let list = |text| list_places(&Source::new("list", text), &graph).unwrap();
    let (from, to) = (list("id;Driver\nA;=Ann\nX;Bo\nB;Cy\n"), list("B\nnowhere\nC\n"));
    let matrix = Matrix::measuring(&graph, &from, &to[1..], &[Measure::Duration], NONE).unwrap();
    let mut csv = Vec::new();
    matrix.write_pairs_csv(&[Measure::Duration], &mut csv).unwrap();
    let rows = "from,to,duration_s,from_Driver,from_snapped_m,to_snapped_m\nA,nowhere,,'=Ann,0,\nA,C,540,'=Ann,0,0\nX,nowhere,,Bo,,\nX,C,,Bo,,0\nB,nowhere,,Cy,0,\nB,C,120,Cy,0,0\n";
    assert_eq!((str::from_utf8(&csv).unwrap(), matrix.errors.len()), (rows, 2));

    csv.clear();
    assert_refused(graph.nearest(&from, &to, 5, NONE), "no place `nowhere`");
    Nearest::write_csv(&graph.nearest(&from[..2], &list("B\nC\n"), 5, NONE).unwrap(), &mut csv)
        .unwrap();
    let rows = "from,to,rank,cost,duration_s,distance_m,from_Driver,from_snapped_m,to_snapped_m\nA,C,1,1,540,1000,'=Ann,0,0\nA,B,2,2,60,2000,'=Ann,0,0\nX,,,,,,Bo,,\n";
    assert_eq!(str::from_utf8(&csv).unwrap(), rows);
    assert_refused(
        Matrix::measuring(&table("from,to\nA,B\n"), &[], &[], &[Measure::Distance], NONE),
        "no lengths",
    );

    let request = Queries::parse(&Source::new("", "order,from,to\n007,A,B\n"))
        .unwrap()
        .locate(&graph)
        .remove(0)
        .unwrap();
    assert_eq!(
        serde_json::to_value(solve(&graph, &request)).unwrap()["columns"],
        serde_json::json!({"order": "007"})
    );
}

#[test]
fn a_tree_from_two_roots_has_the_nodes_within_its_bound_in_order() {
    for network in small_networks() {
        let (all, edges, graph) =
            (floyd(&network), edge_costs(&network), network.freeze().unwrap());
        let roots = [0, all.len() - 1];
        let least = all[0].iter().zip(&all[roots[1]]).map(|(a, b)| a.min(*b)).collect_vec();
        for within in [f64::INFINITY, 7.123] {
            let tree = graph.tree(&roots, within, &mut Workspace::default(), NONE).unwrap();
            let inside = least.iter().positions(|&cost| cost.is_finite() && cost <= within);
            assert!(tree.iter().map(|settled| settled.node).sorted().eq(inside));
            assert!(tree.is_sorted_by_key(|settled| settled.cost));
            for settled in tree {
                let step = settled.previous.map(|node| least[node] + edges[node][settled.node]);
                assert_close(step.unwrap_or(0.0), least[settled.node]);
                assert_close(settled.cost, least[settled.node]);
            }
        }
    }
}

#[test]
fn a_sweep_and_the_tree_of_paths_give_the_least_costs() {
    for network in small_networks() {
        let (least, edges) = (floyd(&network).swap_remove(0), edge_costs(&network));
        for graph in [network.freeze().unwrap(), prepared(&network)] {
            let start = graph.stop_at(0).unwrap();
            let costs = graph.costs_from(&start, &mut Workspace::default(), NONE).unwrap();
            costs.into_iter().zip_eq(&least).for_each(|(found, &least)| assert_close(found, least));
            let tree = graph.reach(&start, f64::INFINITY, NONE).unwrap();
            assert_eq!(tree.places().len(), least.iter().filter(|cost| cost.is_finite()).count());
            for ((id, cost), before) in tree.places().zip(tree.predecessors()).skip(1) {
                let [before, node] = [before.unwrap(), id].map(|id| id.parse::<usize>().unwrap());
                assert_close(least[before] + edges[before][node], cost);
            }
        }
    }
}

#[test]
fn a_band_follows_the_roads_and_has_a_hole_round_a_road_out_of_reach() {
    let ring = [0, 1, 2, 3, 4, 9, 14, 19, 24, 23, 22, 21, 20, 15, 10, 5, 0];
    let dead_end = [23, 18, 13, 12];
    let ways = (1..)
        .zip(ring.array_windows::<2>().chain(dead_end.array_windows()))
        .map(|(id, ends)| way(id, ends, "highway=primary"))
        .collect_vec();
    let graph = town("foot", "distance", "", &ways).freeze().unwrap();
    let bounds = [2.0 * BLOCK_METRES, 8.3 * BLOCK_METRES];
    let bands = graph.reach(&graph.locate("0").unwrap(), bounds[1], NONE).unwrap().bands(&bounds);
    assert_eq!(
        bands.iter().map(|band| band.polygons.iter().map(Vec::len).collect_vec()).collect_vec(),
        [[1], [2]]
    );
    for (band, degrees) in bands.iter().zip([0.002, 0.004]) {
        let east = band.polygons[0][0].iter().map(|point| point.x).fold(0.0, f64::max);
        assert!((degrees..degrees + 0.0004).contains(&east), "{east}");
    }
}

#[test]
fn a_bearing_chooses_the_direction_and_a_radius_the_roads() {
    let graph = town(
        "car",
        "distance",
        "",
        &[way(1, &[0, 4], "highway=primary,name=Low"), way(2, &[4, 24], "highway=primary")],
    )
    .freeze()
    .unwrap();
    let snapped = |within_m, bearing, count| {
        let mut snap = Snap::default();
        (snap.within_m, snap.bearing) = (within_m, bearing);
        graph.snap_to_nearest(Point::lat_lon(0.0001, 0.001), snap, count).unwrap()
    };
    assert_eq!(
        [None, Some(20.0), Some(5.0)].map(|within| snapped(within, None, 9).len()),
        [2, 1, 0]
    );
    assert_eq!(graph.name_of(&snapped(None, None, 1)[0]), "Low");
    for (bearing, blocks) in [(90.0, 3.0), (270.0, 5.0)] {
        let cost = Router::new(&graph)
            .cost(&snapped(None, Some([bearing, 20.0]), 1)[0], &graph.locate("4").unwrap());
        assert_close(cost.unwrap().unwrap(), blocks * BLOCK_METRES);
    }
}

fn with_others(graph: &Graph, stops: [Stop; 2], wanted: Alternatives) -> Vec<Route<'_>> {
    let mut request = Request::new(stops);
    request.alternatives = wanted;
    let details = solve(graph, &request).details;
    details.route.into_iter().chain(details.alternatives).collect()
}

#[test]
fn alternatives_are_neither_far_round_nor_nearly_the_same() {
    let roads = "from,to,km\nA,B,9\nB,Z,1\nB,near,1\nnear,Z,0.1\nA,C,6\nC,Z,6\nA,far,9\nfar,Z,9\nC,end,0.1\nend,C,0.1\n";
    let graph = table(roads);
    let routes = with_others(
        &graph,
        ["A", "Z"].map(|id| graph.locate(id).unwrap()),
        Alternatives::Distinct(5),
    );
    assert_eq!(routes.iter().map(|route| route.ids().concat()).collect_vec(), ["ABZ", "ACZ"]);

    let mut found = 0;
    for network in (0..30).map(|seed| random_network(4 * seed + 1, 60, 150)) {
        let (graph, edges) = (network.freeze().unwrap(), edge_costs(&network));
        let routes = with_others(
            &graph,
            [0, 59].map(|node| graph.stop_at(node).unwrap()),
            Alternatives::Distinct(2),
        );
        for route in routes.iter().skip(1) {
            let nodes = route.nodes();
            assert!(nodes.iter().all_unique() && (nodes[0], nodes[nodes.len() - 1]) == (0, 59));
            assert!(route.cost() <= 1.4 * routes[0].cost() && routes.len() <= 3);
            assert!(nodes.array_windows().map(|&[a, b]| edges[a][b]).sum::<f64>() <= route.cost());
            found += 1;
        }
    }
    assert!(found > 15, "{found}");
}

#[test]
fn a_hierarchy_finds_nearly_as_many_alternatives_on_long_routes() {
    const SIDE: usize = 70;
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let mut roads = "from,to,km\n".to_owned();
    for (line, step) in (0..SIDE).cartesian_product(1..SIDE) {
        for [to, apart] in [[line * SIDE + step, 1], [step * SIDE + line, SIDE]] {
            let km = rng.random_range(100..200) * if line % 6 == 2 { 1 } else { 3 };
            writeln!(roads, "{0},{to},{km}\n{to},{0},{km}", to - apart).unwrap();
        }
    }
    let network = parse(&Reader::new(), Format::Table, &roads).unwrap();
    let (plain, prepared) = (network.freeze().unwrap(), prepared(&network));
    let (mut counts, mut differ) = ([0, 0], 0);
    for row in (0..SIDE).step_by(3) {
        let ends = [row * SIDE, SIDE * SIDE - 1 - row].map(|id| id.to_string());
        let found = [&plain, &prepared].map(|graph| {
            let stops = ends.each_ref().map(|id| graph.locate(id).unwrap());
            let routes = with_others(graph, stops, Alternatives::Distinct(3));
            for route in &routes {
                let ids = route.ids();
                assert!(
                    ids.iter().all_unique() && [&ids[0], &ids[ids.len() - 1]] == ends.each_ref()
                );
                let step = |ids: &[_; 2]| {
                    roads.split(&format!("\n{},{},", ids[0], ids[1])).nth(1).unwrap()[..3]
                        .parse::<f64>()
                };
                assert_close(route.cost(), ids.array_windows().map(|ids| step(ids).unwrap()).sum());
                assert!(route.cost() <= 1.4 * routes[0].cost());
            }
            routes.iter().map(Route::cost).collect_vec()
        });
        counts = [0, 1].map(|side| counts[side] + found[side].len() - 1);
        differ += usize::from(found[0] != found[1]);
    }
    assert!(differ > 0 && counts[0] > 30 && counts[1] * 10 >= counts[0] * 8, "{counts:?} {differ}");
}

#[test]
fn the_cheapest_routes_are_the_first_of_all_simple_paths() {
    for network in (0..40).map(|seed| random_network(seed, 7, 14)) {
        let (graph, edges) = (prepared(&network), edge_costs(&network));
        let paths = (0..=5)
            .flat_map(|count| (1..6).permutations(count))
            .map(|middle| [&[0], &middle[..], &[6]].concat());
        let costs = paths.map(|path| path.array_windows().map(|&[a, b]| edges[a][b]).sum::<f64>());
        let least = costs.filter(|cost| cost.is_finite()).sorted_by(f64::total_cmp).take(12);
        let routes = with_others(
            &graph,
            [0, 6].map(|node| graph.stop_at(node).unwrap()),
            Alternatives::Cheapest(12),
        );
        assert!(routes.iter().map(Route::nodes).all_unique());
        routes.iter().zip_eq(least).for_each(|(route, least)| assert_close(route.cost(), least));
    }
    let graph =
        town("car", "time", "", &Town::random(&mut ChaCha8Rng::seed_from_u64(1), "").elements)
            .freeze()
            .unwrap();
    let routes = with_others(
        &graph,
        ["0", "24"].map(|id| graph.locate(id).unwrap()),
        Alternatives::Cheapest(4),
    );
    assert!(routes.len() == 4 && routes.iter().all(|route| route.nodes().iter().all_unique()));
}

#[test]
fn a_tour_is_the_cheapest_of_all_orders() {
    for seed in 0..64 {
        let network = random_network(seed / 8, 6, 5 + seed as usize % 7);
        let (graph, least) = (network.freeze().unwrap(), floyd(&network));
        let mut tour = Tour::new(all_stops(&graph));
        [tour.returns, tour.keeps_first, tour.keeps_last] = [1, 2, 4].map(|bit| seed & bit > 0);
        let fits = |order: &[usize]| {
            (!tour.keeps_first || order[0] == 0) && (!tour.keeps_last || order[5] == 5)
        };
        let cost = |order: &[usize]| {
            (0..5 + usize::from(tour.returns))
                .map(|at| least[order[at]][order[(at + 1) % 6]])
                .sum::<f64>()
        };
        let best = (0..6)
            .permutations(6)
            .filter(|order| fits(order))
            .map(|order| cost(&order))
            .fold(f64::INFINITY, f64::min);
        let answer = tour.solve(&graph, &mut Workspace::default(), NONE).unwrap();
        assert_close(answer.details.route.as_ref().map_or(f64::INFINITY, Route::cost), best);
        if best.is_finite() {
            assert!(answer.record.optimal && fits(&answer.details.order));
            assert_close(cost(&answer.details.order), best);
        } else {
            assert_eq!(answer.record.status, Status::Unsolvable);
        }
    }
}

#[test]
fn a_long_tour_is_good_and_says_that_it_is_not_proved() {
    const SIDE: usize = 6;
    let nodes = (0..SIDE * SIDE).map(|node| node * 7 % (SIDE * SIDE));
    let roads = nodes.flat_map(|node| {
        [(node, node + 1, node % SIDE + 1 < SIDE), (node, node + SIDE, node + SIDE < SIDE * SIDE)]
    });
    let text =
        roads.filter(|road| road.2).map(|(a, b, _)| format!("{a},{b},1\n{b},{a},1\n")).join("");
    let graph = table(&format!("from,to,cost\n{text}"));
    let answer =
        Tour::new(all_stops(&graph)).solve(&graph, &mut Workspace::default(), NONE).unwrap();
    assert!(!answer.record.optimal && answer.record.note.unwrap().contains("not proved"));
    assert_eq!(
        answer.details.order.iter().copied().sorted().collect_vec(),
        (0..SIDE * SIDE).collect_vec()
    );
    assert_close(answer.details.route.unwrap().cost(), 36.0);
}

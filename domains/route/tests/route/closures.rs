//! A change holds on the segments that it names, and moves no place.

use itertools::Itertools;
use oneloop::{Limits, Signal};
use oneloop_route::{
    Change, Changes, Graph, ListedPlace, Point, Request, Router, Snap, Stop, Tour, Workspace,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::requests::solve;
use crate::town::{BLOCK_METRES, SIDE, town, way};
use crate::{METHODS, assert_asks, assert_close, assert_refused, best};

const NODES: usize = SIDE * SIDE;

/// Every row is a way, as are some columns. So most nodes lie between junctions.
fn random_ways(random: &mut ChaCha8Rng) -> Vec<Vec<usize>> {
    let rows = (0..SIDE).map(|row| (0..SIDE).map(|at| row * SIDE + at).collect());
    let columns = (0..SIDE).filter(|&column| column == 0 || random.random_bool(0.3));
    rows.chain(columns.map(|column| (0..SIDE).map(|at| at * SIDE + column).collect())).collect()
}

fn graph_of(profile: &str, weight: &str, ways: &[Vec<usize>]) -> Graph {
    let ways = ways.iter().zip(1..).map(|(nodes, id)| way(id, nodes, "highway=residential"));
    town(profile, weight, "", &ways.collect_vec()).freeze().unwrap()
}

/// The graph after the changes: plain, prepared beforehand, and as an index that was saved after them.
fn changed_in_three_ways(graph: &Graph, batches: &[Changes]) -> [Graph; 3] {
    let [mut plain, mut prepared] = [graph.clone(), graph.clone()];
    prepared.prepare_index(&Signal::new()).unwrap();
    for changes in batches {
        plain.apply(changes).and(prepared.apply(changes)).unwrap();
    }
    let (file, mut saved) = (tempfile::NamedTempFile::new().unwrap(), plain.clone());
    saved.prepare_index(&Signal::new()).and_then(|()| saved.save(file.path())).unwrap();
    [plain, prepared, Graph::open_index(file.path()).unwrap()]
}

#[test]
fn changes_to_segments_agree_with_floyd_on_the_segments() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for round in 0..24 {
        let ways = random_ways(&mut random);
        let (profile, weight, block) =
            [("foot", "time", BLOCK_METRES * 3.6 / 5.0), ("bike", "distance", BLOCK_METRES)]
                [round % 2];
        let mut least = vec![vec![f64::INFINITY; NODES]; NODES];
        let segments = ways.iter().flat_map(|way| way.iter().copied().tuple_windows());
        segments.flat_map(|(a, b)| [(a, b), (b, a)]).for_each(|(a, b)| least[a][b] = block);
        let mut batches = [Changes::new(), Changes::new()];
        for number in 0..14 {
            let way = &ways[random.random_range(0..ways.len())];
            let first = random.random_range(0..SIDE - 1);
            let mut run = way[first..=random.random_range(first + 1..SIDE)].to_vec();
            if random.random() {
                run.reverse();
            }
            let each = if random.random() {
                f64::INFINITY
            } else {
                f64::from(random.random_range(1..400))
            };
            let change = if each.is_finite() {
                Change::Cost(each * (run.len() - 1) as f64)
            } else {
                Change::Closed
            };
            batches[number / 7].between(run[0].to_string(), run[run.len() - 1].to_string(), change);
            run.iter().tuple_windows().for_each(|(&a, &b)| least[a][b] = each);
        }
        (0..NODES).for_each(|node| least[node][node] = 0.0);
        for (via, from, to) in itertools::iproduct!(0..NODES, 0..NODES, 0..NODES) {
            least[from][to] = least[from][to].min(least[from][via] + least[via][to]);
        }
        for graph in changed_in_three_ways(&graph_of(profile, weight, &ways), &batches) {
            let stops =
                (0..NODES).map(|node| graph.locate(&node.to_string()).unwrap()).collect_vec();
            let matrix = graph.matrix(&stops, &stops, &Limits::none()).unwrap();
            let agrees = |found: f64, from: usize, to: usize| {
                let wanted = least[from][to];
                assert!(
                    found.to_bits() == wanted.to_bits() || (found - wanted).abs() < 0.01,
                    "{round}: {from} {to}: {found} {wanted}"
                );
            };
            for (from, to) in (0..NODES).cartesian_product(0..NODES) {
                agrees(matrix[from][to], from, to);
                let method = METHODS[(from + to) % if graph.is_prepared() { 4 } else { 3 }];
                let route = Router::new(&graph)
                    .with_method(method)
                    .route(&stops[from], &stops[to])
                    .unwrap();
                agrees(route.map_or(f64::INFINITY, |route| route.cost()), from, to);
            }
        }
    }
}

#[test]
fn after_any_closure_no_cost_falls_and_no_place_moves() {
    let (mut random, none) = (ChaCha8Rng::seed_from_u64(4), Limits::none());
    for round in 0..18 {
        let before =
            graph_of(["car", "bike", "foot"][round % 3], "time", &random_ways(&mut random));
        let mut point =
            || Point::lat_lon(random.random_range(0.0..0.004), random.random_range(0.0..0.004));
        let (points, floods) =
            ([(); 6].map(|()| point()), [(); 2].map(|()| vec![point(), point(), point()]));
        let mut changes = Changes::new();
        changes.avoid(&floods[..1]).avoid(&floods[1..]).way(round as i64 % 6 + 1, Change::Closed);
        let stops = points.map(|point| before.snap(point).unwrap());
        let usual = before.matrix(&stops, &stops, &none).unwrap();
        let moves = |stops: &[Stop]| stops.iter().map(Stop::snapped_m).collect_vec();
        for graph in changed_in_three_ways(&before, &[changes]) {
            assert_eq!(points.map(|point| graph.snap(point).unwrap()), stops);
            let costs = graph.matrix(&stops, &stops, &none).unwrap();
            let listed = stops.clone().map(|stop| ListedPlace::new("", stop));
            let nearest = graph.nearest(&listed, &listed, 6, &none).unwrap();
            assert_eq!(nearest.iter().map(|row| row.snapped_m).collect_vec(), moves(&stops));
            for (from, to) in (0..6).cartesian_product(0..6) {
                assert!(costs[from][to] >= usual[from][to] - 1e-3, "{round}");
                let ends = [from, to].map(|end| stops[end].clone());
                let details = solve(&graph, &Request::new(ends.clone())).details;
                assert_eq!(details.stops, ends);
                assert_close(
                    details.route.map_or(f64::INFINITY, |route| route.cost()),
                    costs[from][to],
                );
            }
            for (from, stop) in stops.iter().enumerate() {
                let to_all = |graph: &Graph| {
                    graph.costs_from(stop, &mut Workspace::default(), &none).unwrap()
                };
                let (reach, now) =
                    (graph.reach(stop, f64::INFINITY, &none).unwrap(), to_all(&graph));
                assert!(now.iter().zip(to_all(&before)).all(|(&now, then)| now >= then - 1e-3));
                assert_eq!(
                    reach.places().len(),
                    now.iter().filter(|cost| cost.is_finite()).count()
                );
                assert_eq!(
                    nearest[from].nearest.len(),
                    costs[from].iter().filter(|cost| cost.is_finite()).count()
                );
            }
            let tour =
                Tour::new(stops.clone()).solve(&graph, &mut Workspace::default(), &none).unwrap();
            assert!(tour.details.stops.iter().all(|stop| stops.contains(stop)));
        }
    }
}

#[test]
fn an_area_closes_only_what_lies_in_it() {
    let mut graph = graph_of("car", "distance", &[vec![0, 4]]);
    let corners = [(-1.0, 2.0), (-1.0, 3.0), (1.0, 3.0), (1.0, 2.0)];
    graph
        .apply(
            Changes::new().avoid(&[corners.map(|(y, x)| Point::lat_lon(y / 1e3, x / 1e3)).into()]),
        )
        .unwrap();
    let cost =
        |to| best(&graph, "0", to).map(|(cost, _)| (cost / BLOCK_METRES * 10.0).round() / 10.0);
    assert_eq!(["0,0.0019", "0,0.0025", "0,0.0035"].map(cost), [Some(1.9), None, None]);
    let reach = graph.reach(&graph.locate("0").unwrap(), 1e4, &Limits::none()).unwrap();
    let (line, _) = reach.lines().exactly_one().ok().unwrap();
    assert!((line[1].x - 0.002).abs() < 1e-8, "{line:?}");
}

#[test]
fn a_point_skips_a_scrap_only_for_a_road_nearly_as_close() {
    // The scrap lies 111 m north of the town's southern street.
    let graph = graph_of(
        "foot",
        "distance",
        &[vec![0, 4], vec![4, 24], vec![24, 20], vec![20, 0], vec![6, 7]],
    );
    let moved = |place| graph.locate(place).unwrap().snapped_m().round() as u32;
    assert_eq!(["0.0006,0.0015", "0.0009,0.0015"].map(moved), [67, 11]);
    assert!(best(&graph, "0.0006,0.0015", "24").is_some());
    assert_eq!(best(&graph, "0.0009,0.0015", "24"), None);
}

#[test]
fn a_point_is_refused_past_a_kilometre_and_never_lies_on_a_ferry() {
    let ways = [way(1, &[0, 20], "highway=primary"), way(2, &[0, 4], "route=ferry,motorcar=yes")];
    let mut graph = town("car", "time", "", &ways).freeze().unwrap();
    assert_close(graph.locate("0,0.003").unwrap().snapped_m(), 3.0 * BLOCK_METRES);
    assert_asks(graph.locate("0.002,-0.01"), "snap_within=1112");
    graph.set_snap_within(1112.0);
    assert!(graph.locate("0.002,-0.01").is_ok());
}

#[test]
fn a_named_street_is_never_moved_to_another() {
    let ways = [
        way(1, &[0, 4], "highway=primary,name=Low Road"),
        way(2, &[0, 5, 9], "highway=pedestrian,name=Mall"),
    ];
    let on = |profile| town(profile, "time", "", &ways).freeze().unwrap();
    assert_refused(on("car").locate("Mall"), "not open to the profile `car`");
    assert_eq!(on("foot").name_of(&on("foot").locate("mall").unwrap()), "Mall");
}

#[test]
fn a_bearing_at_a_junction_keeps_every_road_that_fits() {
    let graph = graph_of("car", "distance", &[vec![10, 12, 14], vec![2, 12, 22]]);
    let costs = |bearing| {
        let snap = Snap { bearing: Some(bearing), ..Snap::default() };
        let from = graph.snap_to_nearest(Point::lat_lon(0.002, 0.002), snap, 1).unwrap().remove(0);
        ["22", "14"].map(|to| {
            Router::new(&graph).cost(&from, &graph.locate(to).unwrap()).unwrap().unwrap().round()
        })
    };
    assert_eq!([costs([0.0, 180.0]), costs([45.0, 50.0])], [[222.0; 2]; 2]);
}

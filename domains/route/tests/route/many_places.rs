//! Access, loads and inbound reach, against Floyd's table and the lists of all routes.

use itertools::{Itertools, iproduct};
use oneloop::Limits;
use oneloop_files::Source;
use oneloop_route::{
    Access, Flow, Format, Graph, LayerFormat, ListedPlace, Network, Point, Reach, Reader, Stop,
    Trips, farness, list_places,
};
use petgraph::visit::EdgeRef;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::against_floyd::{floyd, random_network, small_networks};
use crate::town::town;
use crate::turns::Town;
use crate::{assert_close, assert_refused, parse, prepared};

fn table(text: &str) -> Graph {
    parse(&Reader::new(), Format::Table, text).unwrap().freeze().unwrap()
}

/// `least(source, target)` is the cost between two places in the direction of `flow`.
fn check_access(
    graph: &Graph,
    [sources, targets]: [&[ListedPlace]; 2],
    flow: Flow,
    within: f64,
    least: impl Fn(usize, usize) -> f64,
) {
    let mut question = Access::within(within);
    question.flow = flow;
    let found = question.measure(graph, sources, targets, &Limits::none()).unwrap();
    for (source, (nearest, &count)) in found.nearest().zip_eq(found.counts().unwrap()).enumerate() {
        let costs = (0..targets.len()).map(|target| least(source, target)).collect_vec();
        let best = costs.iter().copied().fold(f64::INFINITY, f64::min);
        assert_close(nearest.map_or(f64::INFINITY, |(_, cost)| cost), best);
        assert_close(nearest.map_or(f64::INFINITY, |(target, _)| costs[target]), best);
        assert_eq!(count as usize, costs.iter().filter(|&&cost| cost <= within).count());
    }
}

#[test]
fn access_has_the_nearest_target_and_the_count_in_both_directions() {
    for (network, within) in small_networks().zip([2.0, 90.0, 0.8, 2.0].into_iter().cycle()) {
        let (graph, least) = (network.freeze().unwrap(), floyd(&network));
        let all = ListedPlace::all_nodes(&graph);
        let some = all.iter().step_by(4).cloned().collect_vec();
        check_access(&graph, [&all, &some], Flow::Inbound, within, |from, to| least[from][4 * to]);
        check_access(&graph, [&all, &some], Flow::Outbound, within, |to, from| least[4 * from][to]);
        check_access(&graph, [&some, &all], Flow::Inbound, within, |from, to| least[4 * from][to]);
    }
}

fn town_and_stops(seed: u64) -> (Graph, Vec<Stop>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let graph = town("car", "time", "", &Town::random(rng, "access=destination").elements)
        .freeze()
        .unwrap();
    let mut degrees = || rng.random_range(0.0..0.004);
    let points = (0..14).map(|_| graph.snap(Point::lat_lon(degrees(), degrees())).unwrap());
    let stops = points
        .chain((0..25).step_by(3).map(|node| graph.locate(&node.to_string()).unwrap()))
        .collect();
    (graph, stops)
}

#[test]
fn access_between_points_on_roads_keeps_the_turn_rules() {
    for (graph, stops) in (0..30).map(town_and_stops) {
        let least = graph.matrix(&stops, &stops, &Limits::none()).unwrap();
        let all = stops.iter().map(|stop| ListedPlace::new("", stop.clone())).collect_vec();
        let some = all.iter().step_by(5).cloned().collect_vec();
        check_access(&graph, [&all, &some], Flow::Inbound, 31.0, |from, to| least[from][5 * to]);
        check_access(&graph, [&all, &some], Flow::Outbound, 31.0, |to, from| least[5 * from][to]);
    }
}

#[test]
fn reach_from_many_origins_and_towards_them_agrees_with_a_matrix() {
    let plain = small_networks().map(|network| network.freeze().unwrap()).map(|graph| {
        let stops = (0..).map_while(|node| graph.stop_at(node)).collect_vec();
        (graph, stops)
    });
    for ((graph, stops), flow) in
        plain.chain((0..30).map(town_and_stops)).cartesian_product([Flow::Inbound, Flow::Outbound])
    {
        let origins = stops.into_iter().step_by(8).collect_vec();
        let reach = Reach::new(&graph, &origins, flow, f64::INFINITY, &Limits::none()).unwrap();
        for id in graph.ids() {
            let node = [graph.locate(id).unwrap()];
            let [from, to] =
                if flow == Flow::Inbound { [&node[..], &origins] } else { [&origins, &node[..]] };
            let least = graph
                .matrix(from, to, &Limits::none())
                .unwrap()
                .concat()
                .into_iter()
                .fold(f64::INFINITY, f64::min);
            assert_close(
                reach.places().find(|place| place.0 == id).map_or(f64::INFINITY, |place| place.1),
                least,
            );
        }
    }
}

/// Each cheapest route between two nodes, as the numbers of its edges. No edge may be free.
fn cheapest_routes(
    network: &Network,
    least: &[Vec<f64>],
    from: usize,
    to: usize,
) -> Vec<Vec<usize>> {
    if from == to {
        return vec![Vec::new()];
    }
    let edges = network.graph.edges((from as u32).into());
    let tight = edges.filter(|edge| {
        (edge.weight().cost + least[edge.target().index()][to] - least[from][to]).abs() < 1e-9
    });
    tight
        .flat_map(|edge| {
            cheapest_routes(network, least, edge.target().index(), to)
                .into_iter()
                .map(move |rest| [vec![edge.id().index()], rest].concat())
        })
        .collect()
}

#[test]
fn loads_and_centralities_are_sums_over_all_cheapest_routes() {
    for seed in (0..60_u64).filter(|seed| !seed.is_multiple_of(4)) {
        let (network, rng) = (random_network(seed, 14, 24), &mut ChaCha8Rng::seed_from_u64(seed));
        let graph = if seed % 2 == 0 { network.freeze().unwrap() } else { prepared(&network) };
        let least = floyd(&network);
        let stops = (0..).map_while(|node| graph.stop_at(node)).collect_vec();
        let every_pair = iproduct!(0..14, 0..14)
            .filter(|(from, to)| from != to)
            .map(|(from, to)| ([from, to], 1.0))
            .collect_vec();
        let some = (0..20)
            .map(|_| ([(); 2].map(|()| rng.random_range(0..14)), rng.random_range(0.0..9.0)))
            .collect_vec();
        let listed =
            Trips::new(some.iter().map(|&(ends, trips): &([usize; 2], f64)| {
                (ends.map(|end| stops[end].clone()), trips)
            }))
            .unwrap();
        for (demand, trips) in [(some, listed), (every_pair, Trips::between_all_nodes(&graph))] {
            let (mut by_ends, mut passing, mut unrouted) = ([[0.0; 14]; 14], [0.0; 14], 0.0);
            for &([from, to], count) in &demand {
                let routes = cheapest_routes(&network, &least, from, to);
                unrouted += if routes.is_empty() { count } else { 0.0 };
                for &edge in routes.iter().flatten() {
                    let (edge, share) =
                        (&network.graph.raw_edges()[edge], count / routes.len() as f64);
                    by_ends[edge.source().index()][edge.target().index()] += share;
                    passing[edge.source().index()] +=
                        if edge.source().index() == from { 0.0 } else { share };
                }
            }
            let load = trips.load(&graph, &Limits::none()).unwrap();
            assert_close(load.unrouted(), unrouted);
            for (ends, found) in
                load.edges().iter().map(|edge| (edge.ends, edge.load)).into_grouping_map().sum()
            {
                assert_close(found, by_ends[ends[0]][ends[1]]);
            }
            if demand.len() > 20 {
                load.betweenness(false)
                    .unwrap()
                    .into_iter()
                    .zip_eq(passing)
                    .for_each(|(found, sum)| assert_close(found, sum));
            }
        }
        for (to, (count, sum)) in
            farness(&graph, &stops, &Limits::none()).unwrap().into_iter().enumerate()
        {
            let costs =
                least.iter().map(|row| row[to]).filter(|cost| cost.is_finite()).collect_vec();
            assert_eq!(count, costs.len());
            assert_close(sum, costs.iter().sum());
        }
    }
}

#[test]
fn a_sweep_has_the_ties_of_a_search() {
    for (seed, least) in iproduct!(0..12, [0.1, 1e-12, 0.0]) {
        let (mut network, rng) =
            (random_network(seed, 40, 120), &mut ChaCha8Rng::seed_from_u64(seed));
        for road in network.graph.edge_weights_mut() {
            road.cost = [least, 0.1, 0.2, 0.3, 0.7][rng.random_range(0..5)];
        }
        for (is_exact, is_listed) in iproduct!([false, true], [false, true]) {
            let [searched, swept] = [network.freeze().unwrap(), prepared(&network)].map(|graph| {
                let trip = |ends: (usize, usize)| {
                    ([ends.0, ends.1].map(|node| graph.stop_at(node).unwrap()), 2.0)
                };
                let trips = if is_listed {
                    Trips::new(iproduct!(0..40, [3, 17, 30]).map(trip)).unwrap()
                } else {
                    Trips::between_all_nodes(&graph)
                };
                let trips = if is_exact { trips.with_exact_ties() } else { trips };
                trips.load(&graph, &Limits::none()).unwrap().edges()
            });
            searched.iter().zip_eq(swept).for_each(|(a, b)| assert_close(a.load, b.load));
        }
    }
}

fn csv(layer: &oneloop_route::Layer<'_>) -> String {
    let mut out = Vec::new();
    layer.write(LayerFormat::Csv, "", &mut out).unwrap();
    String::from_utf8(out).unwrap().replace('\r', "")
}

#[test]
fn an_edge_that_goes_both_ways_has_one_row() {
    let text = "id,from,to,km\nr1,a,b,0.1\nr2,b,c,0.2\nr3,a,c,0.3\n";
    let graph = parse(&Reader::new().undirected(), Format::Table, text).unwrap().freeze().unwrap();
    let trips = Trips::parse(&Source::new("", "From;To;Trips\na;c;10\nb;a;2\n"), &graph).unwrap();
    let expected = "edge,from,to,load,load_back\nr1,a,b,7,2\nr2,b,c,5,0\nr3,a,c,5,0\n";
    assert_eq!(csv(&trips.load(&graph, &Limits::none()).unwrap().layer()), expected);
}

#[test]
fn trips_are_read_from_tntp_unless_it_is_cut_short() {
    let graph = table("from,to,cost\n1,2,1\n2,3,1\n");
    let read = |text: &str| {
        Trips::parse(&Source::new("", text), &graph).map_err(oneloop_route::Error::from)
    };
    let start = "<NUMBER OF ZONES> 4\n<TOTAL OD FLOW> 12.0\n<END OF METADATA>\n\nOrigin 1\n 2 : 4.0;  3 : 5.0;  4 : 0.0;\n";
    let load = read(&format!("{start}Origin \t2\n 3 : 3.0;\n"))
        .unwrap()
        .load(&graph, &Limits::none())
        .unwrap();
    assert_eq!(load.edges().iter().map(|edge| edge.load).collect_vec(), [9.0, 8.0]);
    assert_refused(read(start), "cut short");
    assert_refused(read("from,to,trips\n1,2,-3\n"), "no number of trips");
}

#[test]
fn a_table_of_access_has_the_users_columns_and_none_twice() {
    let graph = table("from,to,km\na,b,0.1\nb,c,0.2\n");
    let list = |text| list_places(&Source::new("", text), &graph).unwrap();
    let (homes, clinics) = (list("place,people,cost\na,30,=1\n"), list("place,beds\nc,12\n"));
    let found = Access::default().measure(&graph, &homes, &clinics, &Limits::none()).unwrap();
    assert_eq!(
        csv(&found.layer()),
        "from,nearest,cost,distance_m,people,from_cost,nearest_beds\na,c,0.3,300,30,'=1,12\n"
    );
}

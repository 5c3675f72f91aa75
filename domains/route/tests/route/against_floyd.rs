//! Random graphs with loops, parallel edges and free edges, against Floyd and Warshall's table.

use std::collections::BTreeMap;

use itertools::Itertools;
use oneloop::check::Checker;
use oneloop::{AStar, Dijkstra, Limit, Limits, Signal, search};
use oneloop_route::{
    Change, Changes, Error, Graph, GraphProblem, ListedPlace, Method, Network, Place, Point, Road,
    Router, Trip,
};
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{METHODS, assert_close, assert_refused, prepared};

pub fn random_network(seed: u64, nodes: usize, edges: usize) -> Network {
    let (rng, mut network) = (&mut ChaCha8Rng::seed_from_u64(seed), Network::default());
    for id in 0..nodes {
        let mut place = Place::new(id.to_string());
        place.point = Some(Point { x: rng.random_range(0.0..9.0), y: rng.random_range(0.0..9.0) });
        network.graph.add_node(place);
    }
    for _ in 0..edges {
        let [a, b] = [(); 2].map(|()| NodeIndex::new(rng.random_range(0..nodes)));
        // Whole costs wait in Dial's buckets, and the others in a radix heap.
        let cost = match seed % 4 {
            0 => f64::from(rng.random_range(0..3)),
            1 => f64::from(rng.random_range(1..100)),
            2 => rng.random_range(0.001..1.0),
            _ => 1.0,
        };
        network.graph.add_edge(a, b, Road::new(cost));
        if seed.is_multiple_of(3) || rng.random() {
            network.graph.add_edge(b, a, Road::new(cost));
        }
    }
    network
}

pub fn small_networks() -> impl Iterator<Item = Network> {
    (0..120).map(|seed| {
        let nodes = 1 + seed as usize % 29;
        random_network(seed, nodes, nodes * (2 + seed as usize % 5) / 2)
    })
}

/// The cost of the cheapest edge between each two nodes.
pub fn edge_costs(network: &Network) -> Vec<Vec<f64>> {
    let nodes = network.graph.node_count();
    let mut costs = vec![vec![f64::INFINITY; nodes]; nodes];
    for edge in network.graph.edge_references() {
        let cell = &mut costs[edge.source().index()][edge.target().index()];
        *cell = cell.min(edge.weight().cost);
    }
    costs
}

pub fn floyd(network: &Network) -> Vec<Vec<f64>> {
    let (mut costs, nodes) = (edge_costs(network), 0..network.graph.node_count());
    nodes.clone().for_each(|node| costs[node][node] = 0.0);
    for (via, from, to) in itertools::iproduct!(nodes.clone(), nodes.clone(), nodes) {
        costs[from][to] = costs[from][to].min(costs[from][via] + costs[via][to]);
    }
    costs
}

fn check_routes(network: &Network, stride: usize) {
    check_routes_on(&prepared(network), network, stride);
}

fn check_routes_on(graph: &Graph, network: &Network, stride: usize) {
    let (edges, least) = (edge_costs(network), floyd(network));
    let pairs = (0..least.len()).cartesian_product(0..least.len()).step_by(stride);
    for method in METHODS {
        let mut router = Router::new(graph).with_method(method);
        for (from, to) in pairs.clone() {
            let [start, goal] = [from, to].map(|node| graph.stop_at(node).unwrap());
            let Some(route) = router.route(&start, &goal).unwrap() else {
                assert!(least[from][to].is_infinite(), "{method:?} misses {from} to {to}");
                continue;
            };
            let nodes = route.nodes();
            assert_eq!((nodes[0], nodes[nodes.len() - 1]), (from, to));
            assert!(nodes.iter().all_unique(), "{method:?} goes round: {nodes:?}");
            assert_close(route.cost(), least[from][to]);
            assert_close(nodes.windows(2).map(|arc| edges[arc[0]][arc[1]]).sum(), route.cost());
        }
    }
}

#[test]
fn every_method_finds_a_real_route_of_least_cost() {
    small_networks().for_each(|network| check_routes(&network, 1));
}

#[test]
fn a_customised_hierarchy_follows_changes_with_coordinates_or_without() {
    let larger = (0..8).map(|seed| random_network(seed, 150, 200));
    for (seed, mut network) in (0..).zip(small_networks().chain(larger)) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        if seed % 5 < 2 {
            network.graph.node_weights_mut().for_each(|place| place.point = None);
        }
        let (mut graph, nodes) = (network.freeze().unwrap(), network.graph.node_count());
        assert!(graph.prepare_for_changes(&Signal::new()).unwrap());
        for _ in 0..3 {
            check_routes_on(&graph, &network, 1 + nodes * nodes / 97);
            let stops = (0..).map_while(|node| graph.stop_at(node)).collect_vec();
            let found = graph.matrix(&stops, &stops, &Limits::none()).unwrap().concat();
            found
                .into_iter()
                .zip_eq(floyd(&network).concat())
                .for_each(|(found, least)| assert_close(found, least));
            graph.apply(&change_some(&mut network, rng)).unwrap();
            if rng.random_bool(0.3) {
                graph.set_costs(|[from, _], cost| cost + from as f64).unwrap();
                for edge in network.graph.edge_indices() {
                    network.graph[edge].cost +=
                        network.graph.edge_endpoints(edge).unwrap().0.index() as f64;
                }
            }
        }
    }
}

/// Changes a few edges of the network, and gives the same as changes for its graph.
fn change_some(network: &mut Network, rng: &mut ChaCha8Rng) -> Changes {
    let (mut changes, edges) = (Changes::new(), network.graph.edge_count());
    for _ in 0..edges.min(4) {
        let edge = &network.graph.raw_edges()[rng.random_range(0..edges)];
        let (from, to, cost) = (
            edge.source(),
            edge.target(),
            edge.weight.cost.min(50.0) * f64::from(rng.random_range(0..5)) / 2.0,
        );
        let (change, cost) = if rng.random_bool(0.3) {
            (Change::Closed, f64::INFINITY)
        } else {
            (Change::Cost(cost), cost)
        };
        changes.between(from.index().to_string(), to.index().to_string(), change);
        for edge in network.graph.edges_connecting(from, to).map(|edge| edge.id()).collect_vec() {
            network.graph[edge].cost = cost;
        }
    }
    changes
}

#[test]
fn routes_cross_a_top_level_table_of_many_ranks() {
    (0..6).for_each(|seed| check_routes(&random_network(seed, 200, 330), 97));
}

#[test]
fn whole_costs_may_leap_past_dials_buckets() {
    for mut network in (0..12).map(|seed| random_network(4 * seed + 1, 30, 45)) {
        for (number, road) in network.graph.edge_weights_mut().enumerate() {
            road.cost *= if number % 20 == 19 { 2001.0 } else { 301.0 };
        }
        check_routes(&network, 3);
    }
}

#[test]
fn reach_keeps_to_a_large_bound_and_forgives_rounding() {
    let text = "from,to,cost\na,b,0.1\nb,c,0.2\na,d,10000000000000\nd,e,1\n";
    let network = crate::parse(&oneloop_route::Reader::new(), oneloop_route::Format::Table, text);
    let graph = network.unwrap().freeze().unwrap();
    for (within, ids) in [(0.3, "abc"), (1e13, "abcd")] {
        let reach = graph.reach(&graph.locate("a").unwrap(), within, &Limits::none()).unwrap();
        assert_eq!(reach.places().map(|(id, _)| id).join(""), ids);
    }
}

#[test]
fn an_estimate_on_a_petgraph_graph_saves_work() {
    let (network, goal) = (random_network(1, 40, 90), NodeIndex::new(39));
    let least = floyd(&network);
    let plain = GraphProblem::new(&network.graph, goal, |edge| edge.weight().cost);
    let guided = plain.with_estimate(|node| least[node.index()][39].min(1e9));
    let (slow, fast) =
        (search(&plain, 0.into(), AStar).unwrap(), search(&guided, 0.into(), AStar).unwrap());
    assert_eq!([slow.cost(), fast.cost()], [Some(least[0][39]); 2]);
    assert!(fast.statistics().expanded < slow.statistics().expanded);
}

fn too_dense_to_contract() -> Network {
    let mut network = random_network(1, 130, 150);
    for (a, b) in (0..105).cartesian_product(0..105) {
        network.graph.add_edge(a.into(), b.into(), Road::new(f64::from(20 + (a * 7 + b * b) % 90)));
    }
    network
}

#[test]
fn a_graph_too_dense_to_contract_is_still_answered() {
    check_routes(&too_dense_to_contract(), 131 * 3 + 4);
}

#[test]
fn a_dense_core_within_the_top_level_is_crossed_in_a_step() {
    // Lone nodes make the top level wide enough for the whole core.
    let mut padded = too_dense_to_contract();
    (130..110 * 110).for_each(|id| _ = padded.graph.add_node(Place::new(id.to_string())));
    let graph = prepared(&padded);
    check_routes_on(&graph, &too_dense_to_contract(), 131 * 3 + 4);

    let crossings = |graph: &Graph| {
        let mut router = Router::new(graph).with_limits(Limits::none().expansions(8));
        let stop = |node| graph.stop_at(node).unwrap();
        (1..105).filter(|&to| router.route(&stop(0), &stop(to)).is_ok()).count()
    };
    assert_eq!(crossings(&graph), 104);
    assert!(crossings(&prepared(&too_dense_to_contract())) < 52);
}

#[test]
fn roads_whose_costs_are_lost_to_rounding_lead_in_no_cycles() {
    for mut network in (0..200).map(|seed| random_network(12 * seed + 9, 14, 16)) {
        for road in network.graph.edge_weights_mut() {
            road.cost = [1e-9, 1e-9, 0.1, 1e9, 1e9][road.cost as usize % 5];
        }
        check_routes(&network, 1);
    }
}

#[test]
fn a_matrix_holds_the_least_costs_with_a_hierarchy_or_without() {
    for network in small_networks() {
        let least = floyd(&network).concat();
        for graph in [network.freeze().unwrap(), prepared(&network)] {
            let stops = (0..).map_while(|node| graph.stop_at(node)).collect_vec();
            let found = graph.matrix(&stops, &stops, &Limits::none()).unwrap().concat();
            found.iter().zip_eq(&least).for_each(|(&found, &least)| assert_close(found, least));
        }
    }
}

#[test]
fn labels_give_the_least_costs_from_an_index_too_until_a_change() {
    let (larger, folder) =
        ((0..12).map(|seed| random_network(seed, 150, 260)), tempfile::tempdir().unwrap());
    for (seed, mut network) in (0..).zip(small_networks().chain(larger)) {
        if seed % 7 == 1 {
            network.graph.edge_weights_mut().for_each(|road| road.cost *= 1e7);
        }
        let (mut graph, path) = (network.freeze().unwrap(), folder.path().join("index"));
        graph.prepare_labels(&Signal::new()).unwrap();
        if seed % 10 == 0 {
            graph.save(&path).unwrap();
            graph = Graph::open_index(&path).unwrap();
        }
        assert!(graph.has_labels());
        for _ in 0..2 {
            let (stops, least) = (
                (0..).map_while(|node| graph.stop_at(node)).collect_vec(),
                floyd(&network).concat(),
            );
            let pairs = itertools::iproduct!(stops.clone(), stops.clone())
                .map(<[_; 2]>::from)
                .collect_vec();
            let found = graph.costs(&pairs, &Limits::none()).unwrap();
            found.iter().zip_eq(&least).for_each(|(&found, &least)| assert_close(found, least));
            let row = graph.matrix(&stops[..1], &stops, &Limits::none()).unwrap().concat();
            row.iter().zip(&least).for_each(|(&found, &least)| assert_close(found, least));
            graph.apply(&change_some(&mut network, &mut ChaCha8Rng::seed_from_u64(seed))).unwrap();
        }
    }
    assert_refused(
        too_dense_to_contract().freeze().unwrap().prepare_labels(&Signal::new()),
        "too dense for labels",
    );
}

#[test]
fn the_nearest_target_is_the_first_of_the_cheapest() {
    for network in small_networks() {
        let (graph, least) = (network.freeze().unwrap(), floyd(&network));
        let places = (0..)
            .map_while(|node| Some(ListedPlace::new(node.to_string(), graph.stop_at(node)?)))
            .collect_vec();
        let targets = places.iter().step_by(4).cloned().collect_vec();
        for (found, least) in
            graph.nearest(&places, &targets, 1, &Limits::none()).unwrap().iter().zip_eq(least)
        {
            let best = (0..places.len())
                .step_by(4)
                .filter(|&to| least[to].is_finite())
                .min_by(|&a, &b| least[a].total_cmp(&least[b]));
            assert_eq!(found.nearest.first().map(|near| near.target.parse().unwrap()), best);
            found
                .nearest
                .iter()
                .zip(best)
                .for_each(|(near, best)| assert_close(near.cost, least[best]));
        }
    }
}

#[test]
fn reach_is_all_that_lies_within_the_cost() {
    for network in small_networks() {
        let (graph, least) = (network.freeze().unwrap(), floyd(&network).swap_remove(0));
        let within = least.iter().copied().rfind(|cost| cost.is_finite()).unwrap();
        let reach = graph.reach(&graph.stop_at(0).unwrap(), within, &Limits::none()).unwrap();
        let found: BTreeMap<usize, f64> =
            reach.places().map(|(id, cost)| (id.parse().unwrap(), cost)).collect();
        let inside = least.iter().positions(|&cost| cost <= within).collect_vec();
        assert_eq!(found.keys().copied().collect_vec(), inside);
        for (node, cost) in found {
            assert_close(cost, least[node]);
        }
    }
}

#[test]
fn a_petgraph_graph_is_searched_as_it_is() {
    for network in small_networks() {
        let (start, goal) = (NodeIndex::new(0), NodeIndex::new(network.graph.node_count() - 1));
        let problem = GraphProblem::new(&network.graph, goal, |edge| edge.weight().cost);
        let cost = search(&problem, start, Dijkstra).unwrap().cost();
        assert_close(cost.unwrap_or(f64::INFINITY), floyd(&network)[0][goal.index()]);
        let report = Checker::new(&problem, start).indexed().run();
        assert!(report.is_sound(), "{report}");
    }
}

#[test]
fn a_trip_passes_the_checker_and_its_estimate_saves_work() {
    let mut expanded = [0, 0];
    for network in small_networks() {
        let graph = network.freeze().unwrap();
        let [from, to] = [0, graph.node_count() - 1].map(|node| graph.stop_at(node).unwrap());
        let trip = Trip::new(&graph, &from, &to).unwrap();
        let report = Checker::new(&trip, trip.start()).indexed().reversible().run();
        assert!(report.is_sound(), "{report}");
        expanded[0] += search(&trip, trip.start(), AStar).unwrap().statistics().expanded;
        expanded[1] += search(&trip, trip.start(), Dijkstra).unwrap().statistics().expanded;
    }
    assert!(expanded[0] < expanded[1], "{expanded:?}");
}

#[test]
fn the_index_does_not_depend_on_the_number_of_threads() {
    let (network, folder) = (random_network(1, 3000, 3600), tempfile::tempdir().unwrap());
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut graph = network.freeze().unwrap();
        pool.install(|| graph.prepare_index(&Signal::new())).unwrap();
        graph.save(&folder.path().join("index")).unwrap();
        std::fs::read(folder.path().join("index")).unwrap()
    });
    assert!(one == three);
}

#[test]
fn limits_and_misuse_are_errors() {
    let mut network = random_network(3, 50, 200);
    let (mut graph, signal) = (network.freeze().unwrap(), Signal::new());
    let [from, to] = [0, 49].map(|node| graph.stop_at(node).unwrap());
    signal.raise(Limit::Time);
    assert_eq!(graph.prepare(&signal), Err(Error::Stopped(Limit::Time)));

    let error = |mut router: Router<'_>| router.route(&from, &to).unwrap_err();
    let no_steps = Limits::none().expansions(0);
    assert_eq!(error(Router::new(&graph).with_limits(no_steps)), Error::Stopped(Limit::Expansions));
    assert_eq!(error(Router::new(&graph).with_method(Method::Hierarchy)), Error::NotPrepared);
    assert_eq!(error(Router::new(&prepared(&random_network(3, 5, 9)))), Error::ForeignStop);

    network.graph.add_edge(0.into(), 1.into(), Road::new(f64::NAN));
    assert_refused(network.freeze(), "costs NaN");
}

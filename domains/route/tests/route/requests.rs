//! The entrance, what it exports, and the choice to prepare.

use std::fmt::Write;

use oneloop::{Limit, Limits, Status};
use oneloop_files::Source;
use oneloop_route::oneloop_solve::{Choice, DynNode, DynObserver, Options};
use oneloop_route::{
    Answer, CH, Format, Graph, Matrix, Network, Place, Point, Queries, Reader, Request, Road,
    Workspace, list_places,
};
use petgraph::graph::NodeIndex;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::{assert_refused, parse, prepared, stored};

const VALLEY: &str = "from,to,km\nA,B,2\nB,C,3\nA,C,9\nC,D,1\nE,A,1\n";

fn table(text: &str) -> Network {
    parse(&Reader::new(), Format::Table, text).unwrap()
}

pub(crate) fn solve<'g>(graph: &'g Graph, request: &Request) -> Answer<'g> {
    request.solve(graph, &mut Workspace::default(), &Limits::none(), &mut ()).unwrap()
}

#[derive(Default)]
struct Expanded(Vec<usize>);

impl DynObserver for Expanded {
    fn expand(&mut self, visit: &DynNode<'_>) {
        self.0.push(visit.id.index());
    }
}

#[test]
fn every_strategy_answers_alike_watched_or_not() {
    let (graph, mut workspace) = (prepared(&table(VALLEY)), Workspace::default());
    let mut request = Request::locate(&graph, ["A", "D"]).unwrap();
    for (choice, cost) in [
        (Choice::Bfs, 10.0),
        (Choice::Dijkstra, 6.0),
        (Choice::AStar, 6.0),
        (Choice::BIDIRECTIONAL, 6.0),
        (CH, 6.0),
    ] {
        request.options = choice.into();
        let mut seen = Expanded::default();
        let watched = request.solve(&graph, &mut workspace, &Limits::none(), &mut seen).unwrap();
        assert_eq!(seen.0.len() as u64, watched.record.statistics.expanded);
        assert!(choice != Choice::Dijkstra || seen.0 == [0, 1, 2], "{:?}", seen.0);
        for answer in [watched, solve(&graph, &request)] {
            assert_eq!(
                (answer.record.strategy, answer.details.route.map(|route| route.cost())),
                (choice, Some(cost))
            );
        }
    }
}

#[test]
fn an_answer_has_its_legs_or_says_which_one_failed() {
    let graph = table(VALLEY).freeze().unwrap();
    let answer = solve(&graph, &Request::locate(&graph, ["E", "B", "D"]).unwrap());
    let legs: Vec<_> =
        answer.details.legs().iter().map(|leg| (leg.ids().concat(), leg.cost())).collect();
    assert_eq!(legs, [("EAB".to_owned(), 3.0), ("BCD".to_owned(), 4.0)]);
    let json = serde_json::to_value(&answer).unwrap();
    assert_eq!((&json["strategy"], &json["distance_m"]), (&json!("bidirectional"), &json!(7000.0)));

    let stops = ["A", "D", "B"].map(|place| graph.locate(place).unwrap());
    let note = solve(&graph, &Request::new(stops)).record.note.unwrap();
    assert!(note.starts_with("There is no route from D to B: roads join them"), "{note}");
    assert_refused(
        Request::new([]).solve(&graph, &mut Workspace::default(), &Limits::none(), &mut ()),
        "a start and a goal",
    );
}

#[test]
fn the_path_in_json_has_the_ids_of_the_route() {
    let long = "an id that is longer than most";
    let plain =
        table(&format!("from,to\nA,{long}\n{long},sixteen letters!\nsixteen letters!,B\nC,B\n"));
    let quoted = table(
        "from,to,km,name\nA,\"q\"\"\\\",1,High\n\"q\"\"\\\",Zürich,2,Low\nZürich,B,1,Low\nC,B,1,\n",
    );
    let town = Reader::new().read(&stored("town.osm.pbf")).unwrap();
    let trips: [(_, &[&str]); 6] = [
        (&plain, &["A", "B"]),
        (&plain, &["A", "A"]),
        (&plain, &["A", "C"]),
        (&quoted, &["A", "Zürich", "B"]),
        (&town, &["Station", "Market"]),
        (&town, &["47.0001,8.0015", "47.0001,8.0016", "Market"]),
    ];
    for (network, places) in trips {
        let graph = network.freeze().unwrap();
        let request = Request::locate(&graph, places.iter().copied()).unwrap();
        for limits in [Limits::none(), Limits::none().expansions(1)] {
            let answer =
                request.solve(&graph, &mut Workspace::default(), &limits, &mut ()).unwrap();
            let ids = answer.details.route.as_ref().map(oneloop_route::Route::ids);
            assert_eq!(serde_json::to_value(&answer).unwrap()["path"], serde_json::json!(ids));
        }
    }
}

#[test]
fn lists_of_places_give_requests_and_a_labelled_matrix() {
    let graph = table(VALLEY).freeze().unwrap();
    let queries = Queries::parse(&Source::new("trips", "To;From\nD;A\nD;nowhere\n")).unwrap();
    let rows = queries.locate(&graph);
    assert_eq!(rows[0].as_ref().unwrap().places, ["A", "D"]);
    assert_eq!(rows[1].as_ref().unwrap_err().line(), Some(3));

    let places = list_places(&Source::new("", "A\nD\n"), &graph).unwrap();
    let mut csv = Vec::new();
    Matrix::measuring(&graph, &places, &places, &[], &Limits::none())
        .unwrap()
        .write_csv(&mut csv)
        .unwrap();
    assert_eq!(csv, b"from,A,D\nA,0,6\nD,,0\n");
    let reach = graph.reach(places[0].stop.as_ref().unwrap(), 2.0, &Limits::none()).unwrap();
    let expected = json!({"from": "A", "within": 2.0, "snapped_m": [0.0], "places": [{"id": "A", "cost": 0.0}, {"id": "B", "cost": 2.0}]});
    assert_eq!(serde_json::to_value(reach.labelled("A")).unwrap(), expected);
}

#[test]
fn no_query_is_taken_for_a_header_in_silence() {
    let read = |text| {
        Queries::parse(&Source::new("", text)).map(|queries| queries.rows().flatten().count())
    };
    assert_eq!(read("s,t\ns,v\nu,v\nu,t\n"), Ok(4));
    assert_eq!(read("Exported,2024-01-01\nfrom,to\nu,v\n"), Ok(1));
    assert!(read("a,b\nu,v\nc,d\n").unwrap_err().cause().contains("could be the header"));
}

fn two_way(nodes: usize, roads: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let (mut network, mut rng) = (Network::default(), ChaCha8Rng::seed_from_u64(1));
    (0..nodes).for_each(|node| _ = network.graph.add_node(Place::new(node.to_string())));
    for (a, b) in roads {
        let (a, b, road) =
            (NodeIndex::new(a), NodeIndex::new(b), Road::new(rng.random_range(1..100).into()));
        network.graph.add_edge(a, b, road.clone());
        network.graph.add_edge(b, a, road);
    }
    network.freeze().unwrap()
}

/// Whether `auto` prepares for so many random queries, and whether it so much as began to.
fn prepares(graph: &mut Graph, queries: usize) -> (bool, bool) {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut stop = |()| graph.stop_at(rng.random_range(0..graph.node_count())).unwrap();
    let requests: Vec<_> = (0..queries).map(|_| Request::new([(); 2].map(&mut stop))).collect();
    let signal = oneloop::Signal::new();
    let (batch, limits) = (requests.iter().collect::<Vec<_>>(), Limits::none().signal(&signal));
    assert_eq!(graph.prepare_for(&batch, &Options::default(), &limits), Ok(None));
    (graph.is_prepared(), signal.progress().1 > 0)
}

#[test]
fn auto_prepares_for_a_large_batch_on_roads_and_on_nothing_else() {
    const SIDE: usize = 60;
    const NODES: usize = SIDE * SIDE;
    let across = (0..NODES).filter(|node| node % SIDE > 0).map(|node| (node - 1, node));
    let mut streets = two_way(NODES, across.chain((SIDE..NODES).map(|node| (node - SIDE, node))));
    assert_eq!(prepares(&mut streets, 200), (false, false));
    assert_eq!(prepares(&mut streets, 5000), (true, true));

    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let random: Vec<_> =
        (0..3 * NODES).map(|road| (road / 3, rng.random_range(0..NODES))).collect();
    let mut scale_free = vec![(0, 1)];
    for node in (2..NODES).flat_map(|node| [node; 2]) {
        let (a, b) = scale_free[rng.random_range(0..scale_free.len())];
        scale_free.push((node, if rng.random_bool(0.5) { a } else { b }));
    }
    for roads in [random, scale_free] {
        assert_eq!(prepares(&mut two_way(NODES, roads), 50_000), (false, false));
    }
}

#[test]
fn a_limit_on_preparing_leaves_the_search_from_both_ends() {
    let (mut graph, signal) = (table(VALLEY).freeze().unwrap(), oneloop::Signal::new());
    signal.raise(Limit::Time);
    assert_eq!(
        graph.prepare_for(&[], &CH.into(), &Limits::none().signal(&signal)),
        Ok(Some(Limit::Time))
    );
    let mut request = Request::locate(&graph, ["A", "D"]).unwrap();
    request.options = CH.into();
    let record = solve(&graph, &request).record;
    assert_eq!((record.status, record.strategy), (Status::Solved, Choice::BIDIRECTIONAL));
}

#[test]
fn a_slip_at_either_end_of_a_name_is_found_among_thousands() {
    let mut text = "from,to\n".to_owned();
    (0..5000).for_each(|number| writeln!(text, "Stop {number} North,Halt {number}").unwrap());
    let graph = table(&text).freeze().unwrap();
    for slip in ["Xtop 3141 North", "stop 3141 nortx", "Stop 3141 Nroth"] {
        assert_refused(graph.locate(slip), "did you mean `Stop 3141 North`?");
    }
    assert_eq!(graph.locate("Atlantis").unwrap_err().to_string(), "there is no place `Atlantis`");
}

#[test]
fn of_many_nodes_at_one_position_a_point_snaps_to_the_first() {
    let mut network = Network::default();
    network.is_on_globe = true;
    for node in 0..2000 {
        let mut place = Place::new(node.to_string());
        place.point = Some(Point::lat_lon(47.0, if node < 700 { 8.0 } else { 8.01 }));
        network.graph.add_node(place);
    }
    let graph = network.freeze().unwrap();
    assert_eq!(graph.locate("47,8.001").ok(), graph.stop_at(0));
    assert_eq!(graph.locate("47,8.009").ok(), graph.stop_at(700));
}

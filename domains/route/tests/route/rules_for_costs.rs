//! Weights from speeds and expressions, filters, turns, transfers and second costs, on graph files.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use oneloop::Limits;
use oneloop_files::Source;
use oneloop_route::{
    Alternatives, Changes, Error, Format, Graph, Reader, Request, Route, Router, Workspace,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{METHODS, assert_close, assert_refused, best, parse, prepared};

const ROADS: &str = "id,from,to,km,speed_kmh,toll,Allowed Uses\nlane,a,c,6,10,no,\"bike, walk\"\nr2,a,b,5,100,yes,auto\nr3,b,c,5,100,no,auto\nr4,b,c,4,20,no,AUTO;bike\n";

fn read(reader: &Reader, text: &str) -> Result<Graph, Error> {
    parse(reader, Format::Table, text)?.freeze()
}

fn route<'g>(graph: &'g Graph, from: &str, to: &str) -> Route<'g> {
    Router::new(graph)
        .route(&graph.locate(from).unwrap(), &graph.locate(to).unwrap())
        .unwrap()
        .unwrap()
}

#[test]
fn a_weight_and_a_condition_choose_the_edges() {
    for (weight, only, cost, edges) in [
        ("km", "true", 6.0, "lane"),
        ("time", "true", 360.0, "r2 r3"),
        ("time / 60 + 10 * toll", "true", 16.0, "r2 r3"),
        ("time", "not toll", 2160.0, "lane"),
        ("km", "NOT (km > 5) AND 'bike' NOT IN allowed_uses", 10.0, "r2 r3"),
        ("km", "'auto' in allowed_uses", 9.0, "r2 r4"),
        ("km", "'bike' not in `Allowed Uses` and km <= 5", 10.0, "r2 r3"),
    ] {
        let graph = read(&Reader::new().with_weight(weight).only(only), ROADS).unwrap();
        let found = route(&graph, "a", "c");
        assert_close(found.cost(), cost);
        assert_eq!(found.edges().join(" "), edges, "{weight} where {only}");
    }
}

#[test]
fn a_rule_that_cannot_be_followed_is_refused() {
    let with = |weight| read(&Reader::new().with_weight(weight), ROADS);
    assert_refused(with("km / sped_kmh"), "speed_kmh");
    assert_refused(with("km - 5"), "negative");
    assert_refused(with("km / 0"), "not a number from 0");
    assert_refused(with("km + allowed_uses"), "bike, walk");
    assert_refused(read(&Reader::new().only("\"toll\" = 0"), ROADS), "is a text");
    assert_refused(
        read(&Reader::new().with_weight("time"), "from,to,km,speed\na,b,1,50\n"),
        "speed_kmh",
    );
    assert_refused(
        read(&Reader::new().with_weight("time"), "from,to,km,speed_kmh\na,b,1,0\n"),
        "speed above 0",
    );
}

#[test]
fn a_way_back_keeps_its_own_costs_and_line() {
    let second = |name, text| {
        let graph = read(&Reader::new().with_weight("km").with_second_weight(name), text).unwrap();
        route(&graph, "b", "a").second_cost()
    };
    assert_eq!(second("min", "from,to,km,min,reverse_min,oneway\na,b,2,5,50,no\n"), Some(50.0));
    let lines = "from,to,km,line,oneway\nb,c,2,red,no\nc,b,2,green,no\nd,c,2,red,no\n";
    let metro = read(&Reader::new().with_weight("km").with_transfer("line", 5.0), lines).unwrap();
    assert_close(route(&metro, "d", "b").cost(), 4.0);
    let tolls = "from,to,km,toll,toll_back,oneway\na,b,2,1,0,yes\nb,c,2,1,3,no\n";
    let graph = read(&Reader::new().with_weight("km + toll"), tolls).unwrap();
    assert_eq!(best(&graph, "b", "a"), None);
    assert_close(route(&graph, "c", "b").cost(), 5.0);
}

#[test]
fn a_negative_cost_or_a_condition_closes_one_direction() {
    let costs = |reader: Reader, columns: &str, cells: &str| {
        let graph = read(&reader, &format!("from,to,wait,{columns}\na,b,9,{cells}\n"))?;
        Ok([["a", "b"], ["b", "a"]].map(|[from, to]| best(&graph, from, to).map(|it| it.0)))
    };
    let (by, minutes) = (|name| Reader::new().with_weight(name), "minutes,reverse_minutes,oneway");
    for (reader, columns, cells, expected) in [
        (by("minutes + wait"), minutes, "5,-1,no", [Some(14.0), None]),
        (by("time"), minutes, "-1,5,no", [None, Some(300.0)]),
        (by("wait").with_second_weight("minutes"), minutes, "5,-1,no", [Some(9.0), None]),
        (by("wait").only("minutes < 6"), minutes, "5,7,no", [Some(9.0), None]),
        (by("wait").only("minutes > 6"), minutes, "5,7,no", [None, Some(9.0)]),
        (by("wait + up"), "up,reverse_up,cost,reverse_cost", "1,2,5,-1", [Some(10.0), None]),
    ] {
        assert_eq!(costs(reader, columns, cells).unwrap(), expected, "{columns}: {cells}");
    }
    let climb: Result<_, Error> = costs(by("wait + up"), "up,reverse_up,oneway", "1,-1,no");
    assert_refused(climb, "could close a direction");
}

#[test]
fn joining_gaps_undoes_no_condition_and_changes_no_line() {
    let lines = "toll,line,wkt\n0,red,\"LINESTRING (0 0, 100 0)\"\n1,red,\"LINESTRING (100 0, 108 0)\"\n\
        0,red,\"LINESTRING (108 0, 200 0)\"\n0,red,\"LINESTRING (203 0, 300 0)\"\n";
    let reader = Reader::new().with_join_within(10.0).with_transfer("line", 1000.0);
    assert_close(route(&read(&reader, lines).unwrap(), "0,0", "300,0").cost(), 300.0);
    assert_eq!(best(&read(&reader.only("toll == 0"), lines).unwrap(), "0,0", "300,0"), None);
}

#[test]
fn a_node_to_avoid_closes_its_edges() {
    let mut graph = read(&Reader::new().with_weight("time"), ROADS).unwrap();
    graph.apply(Changes::new().avoid_place("b")).unwrap();
    assert_eq!(best(&graph, "a", "c"), Some((2160.0, "a c".to_owned())));
}

/// The tail, the head, two costs and a line.
type Edge = [u32; 5];

const NODES: u32 = 7;

fn random_edges(rng: &mut ChaCha8Rng) -> (Vec<Edge>, String) {
    let circle = (0..NODES).map(|node| [node, (node + 1) % NODES]);
    let ends = circle
        .chain((0..12).map(|_| [(); 2].map(|()| rng.random_range(0..NODES))))
        .filter(|[a, b]| a != b)
        .collect_vec();
    let edges = ends
        .into_iter()
        .map(|[a, b]| {
            [a, b, rng.random_range(0..9), rng.random_range(0..9), rng.random_range(0..3)]
        })
        .collect_vec();
    let text = format!(
        "from,to,cost,toll,line\n{}",
        edges.iter().map(|edge| edge.iter().join(",")).join("\n")
    );
    (edges, text)
}

#[test]
fn turns_and_transfers_cost_what_a_walk_over_the_edges_says() {
    for seed in 0..40 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let ((edges, text), transfer) = (random_edges(rng), f64::from(seed as u32 % 3));
        let joined = iproduct!(&edges, &edges)
            .filter(|(a, b)| a[1] == b[0])
            .map(|(a, b)| [a[0], a[1], b[1]]);
        let turns: BTreeMap<_, _> = joined
            .step_by(3)
            .map(|turn| (turn, [1.0, 6.0, f64::INFINITY][rng.random_range(0..3)]))
            .collect();
        let rows = turns
            .iter()
            .map(|(turn, cost)| {
                format!("{},{cost}", turn.iter().join(",")).replace("inf", "closed")
            })
            .join("\n");
        let reader = Reader::new()
            .with_turns(Source::new("turns", format!("from,via,to,cost\n{rows}")))
            .with_transfer("line", transfer);
        let graph = prepared(&parse(&reader, Format::Table, &text).unwrap());
        for from in 0..NODES {
            let mut least = edges
                .iter()
                .map(|edge| if edge[0] == from { f64::from(edge[2]) } else { f64::INFINITY })
                .collect_vec();
            for (_, (at, a), (next, b)) in
                iproduct!(&edges, edges.iter().enumerate(), edges.iter().enumerate())
                    .filter(|(_, a, b)| a.1[1] == b.1[0])
            {
                let turn = turns.get(&[a[0], a[1], b[1]]).unwrap_or(&0.0)
                    + transfer * f64::from(a[4] != b[4]);
                least[next] = least[next].min(least[at] + turn + f64::from(b[2]));
            }
            for (to, method) in iproduct!((0..NODES).filter(|&to| to != from), METHODS) {
                let expected = edges
                    .iter()
                    .zip(&least)
                    .filter(|(edge, _)| edge[1] == to)
                    .fold(f64::INFINITY, |best, (_, &cost)| best.min(cost));
                let [start, goal] = [from, to].map(|node| graph.locate(&node.to_string()).unwrap());
                let found = Router::new(&graph).with_method(method).route(&start, &goal).unwrap();
                assert_close(found.map_or(f64::INFINITY, |route| route.cost()), expected);
            }
        }
    }
}

#[test]
fn a_route_names_its_lines() {
    let text = "from,to,minutes,line\na,b,2,U1\nb,c,2,U1\nb,c,1,U2\nc,d,2,U3\n";
    let graph = read(&Reader::new().with_transfer("line", 5.0), text).unwrap();
    let found = route(&graph, "a", "d");
    assert_eq!(
        found.rides().iter().map(|ride| (ride.line, ride.from, ride.to, ride.cost)).collect_vec(),
        [("U1", "a", "c", 4.0), ("U3", "c", "d", 7.0)]
    );
    assert_eq!(found.duration_s(), Some(660.0));
}

#[test]
fn at_a_node_with_movements_only_those_are_allowed() {
    let links = "link_id,from_node_id,to_node_id,seconds\n1,a,b,10\n2,b,c,10\n3,b,d,10\n4,d,c,10\n";
    let with = |rows: &str| {
        read(
            &Reader::new().with_turns(Source::new(
                "movement.csv",
                format!("mvmt_id,node_id,ib_link_id,ob_link_id,penalty\n{rows}"),
            )),
            links,
        )
    };
    assert_eq!(best(&with("1,b,1,3,4").unwrap(), "a", "c"), Some((34.0, "a b d c".to_owned())));
    assert_eq!(
        best(&with("1,b,1,3,4\n2,b,1,2,").unwrap(), "a", "c"),
        Some((20.0, "a b c".to_owned()))
    );
    assert_refused(with("1,b,1,4,0"), "movement.csv");
}

/// Both costs of each route that passes no node twice.
fn all_routes(edges: &[Edge], passed: &[u32], to: u32) -> Vec<[u32; 2]> {
    let here = passed[passed.len() - 1];
    if here == to {
        return vec![[0; 2]];
    }
    let onward = edges.iter().filter(|edge| edge[0] == here && !passed.contains(&edge[1]));
    onward
        .flat_map(|edge| {
            all_routes(edges, &[passed, &[edge[1]]].concat(), to)
                .into_iter()
                .map(|[cost, toll]| [cost + edge[2], toll + edge[3]])
        })
        .collect()
}

#[test]
fn a_budget_and_a_front_agree_with_the_list_of_all_routes() {
    for (seed, to) in iproduct!(0..60, 1..NODES) {
        let (edges, text) = random_edges(&mut ChaCha8Rng::seed_from_u64(seed));
        let (graph, all) = (
            read(&Reader::new().with_second_weight("toll"), &text).unwrap(),
            all_routes(&edges, &[0], to),
        );
        let solve = |budget, alternatives| {
            let mut request = Request::locate(&graph, ["0".to_owned(), to.to_string()]).unwrap();
            (request.budget, request.alternatives) = (budget, alternatives);
            let answer =
                request.solve(&graph, &mut Workspace::default(), &Limits::none(), &mut ()).unwrap();
            assert_eq!(answer.record.optimal, answer.details.route.is_some());
            answer
                .details
                .route
                .iter()
                .chain(&answer.details.alternatives)
                .map(|route| [route.cost() as u32, route.second_cost().unwrap() as u32])
                .collect_vec()
        };
        let is_beaten = |own: &[u32; 2]| {
            all.iter().any(|other| other != own && other[0] <= own[0] && other[1] <= own[1])
        };
        assert_eq!(
            solve(None, Alternatives::Pareto),
            all.iter().copied().filter(|own| !is_beaten(own)).sorted().dedup().collect_vec()
        );
        for budget in [0, 4, 9, 15] {
            let found = solve(Some(f64::from(budget)), Alternatives::None);
            assert_eq!(
                found.first().map(|own| own[0]),
                all.iter().filter(|own| own[1] <= budget).map(|own| own[0]).min()
            );
            assert!(found.iter().all(|own| own[1] <= budget));
        }
    }
}

#[test]
fn each_point_of_a_long_front_is_the_cheapest_within_its_own_budget() {
    for seed in 0..6 {
        let (mut rng, mut rows) =
            (ChaCha8Rng::seed_from_u64(seed), vec!["from,to,cost,toll".to_owned()]);
        for (node, step) in
            iproduct!(0..100, [1, 10]).filter(|&(node, step)| step == 10 || node % 10 < 9)
        {
            let cost = rng.random_range(0.1..0.9);
            rows.push(format!(
                "{node},{},{cost:.3},{:.3}",
                node + step,
                rng.random_range(0.9..1.3) - cost
            ));
        }
        let graph = read(&Reader::new().with_second_weight("toll"), &rows.join("\n")).unwrap();
        let solve = |budget, alternatives| {
            let mut request = Request::locate(&graph, ["0", "99"]).unwrap();
            (request.budget, request.alternatives) = (budget, alternatives);
            request.solve(&graph, &mut Workspace::default(), &Limits::none(), &mut ()).unwrap()
        };
        let front = solve(None, Alternatives::Pareto).details.alternatives;
        assert!(front.len() > 20, "{}", front.len());
        for route in front {
            let found = solve(route.second_cost(), Alternatives::None);
            assert!(found.record.optimal);
            assert_close(found.details.route.unwrap().cost(), route.cost());
        }
    }
}

#[test]
fn an_index_keeps_edges_lines_turns_and_second_costs() {
    let ((_, text), folder) =
        (random_edges(&mut ChaCha8Rng::seed_from_u64(3)), tempfile::tempdir().unwrap());
    let graph = prepared(
        &parse(
            &Reader::new().with_second_weight("toll").with_transfer("line", 2.0),
            Format::Table,
            &text,
        )
        .unwrap(),
    );
    graph.save(&folder.path().join("index")).unwrap();
    let opened = Graph::open_index(&folder.path().join("index")).unwrap();
    for to in 1..NODES {
        let [before, after] = [&graph, &opened].map(|graph| route(graph, "0", &to.to_string()));
        assert!(!before.edges().is_empty() && !before.rides().is_empty());
        assert_eq!(
            (before.cost(), before.second_cost(), before.edges(), before.rides()),
            (after.cost(), after.second_cost(), after.edges(), after.rides())
        );
    }
}

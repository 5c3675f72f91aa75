//! Profiles, turn restrictions and snapping.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use oneloop::Limits;
use oneloop::check::Checker;
use oneloop_route::{Format, Network, NoRoute, Point, Profile, Reader, Router, Trip};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{METHODS, assert_close, assert_refused, best, parse, prepared, stored};

/// Nodes lie in rows of this many, a thousandth of a degree apart at the equator.
const SIDE: usize = 5;
const BLOCK_METRES: f64 = 111.195_08;

fn tags(pairs: &str) -> String {
    let pairs = pairs.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!(r#"<tag k="{key}" v="{value}"/>"#)).join("")
}

fn way(id: usize, nodes: &[usize], pairs: &str) -> String {
    let nodes = nodes.iter().map(|node| format!(r#"<nd ref="{node}"/>"#)).join("");
    format!(r#"<way id="{id}">{nodes}{}</way>"#, tags(pairs))
}

fn restriction(kind: &str, from: usize, (via_kind, via): (&str, usize), to: usize) -> String {
    let members = [("from", "way", from), ("via", via_kind, via), ("to", "way", to)]
        .map(|(role, kind, id)| format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#));
    let tags = tags(&format!("type=restriction,restriction={kind}"));
    format!(r#"<relation id="1">{}{tags}</relation>"#, members.join(""))
}

/// The grid of nodes with these elements. Node 1 has the tags `on_node`.
fn town(profile: &str, weight: &str, on_node: &str, elements: &[String]) -> Network {
    let node = |id| {
        let (lat, lon) = ((id / SIDE) as f64 / 1e3, (id % SIDE) as f64 / 1e3);
        let tags = tags(if id == 1 { on_node } else { "" });
        format!(r#"<node id="{id}" lat="{lat}" lon="{lon}">{tags}</node>"#)
    };
    let text = format!("<osm>{}{}</osm>", elements.join(""), (0..SIDE * SIDE).map(node).join(""));
    let reader = Reader::new().with_profile(Profile::load(profile).unwrap()).with_weight(weight);
    parse(&reader, Format::OsmXml, &text).unwrap()
}

/// The seconds along and against a way from 0 through 1 to 2, whose ends lie on other roads.
fn times(profile: &str, on_way: &str, on_node: &str) -> [Option<f64>; 2] {
    let stub = |id, ends: [usize; 2]| way(id, &ends, "highway=residential");
    let ways = [way(1, &[0, 1, 2], on_way), stub(2, [0, 5]), stub(3, [2, 7])];
    let graph = town(profile, "time", on_node, &ways).freeze().unwrap();
    [("0", "2"), ("2", "0")].map(|(from, to)| Some(best(&graph, from, to)?.0))
}

#[test]
fn tags_open_and_close_each_direction() {
    for (on_way, on_node, car_bike_foot) in [
        ("highway=primary", "", "<> <> <>"),
        ("highway=primary,oneway=yes", "", "> > <>"),
        ("highway=primary,oneway=1", "", "> > <>"),
        ("highway=primary,oneway=true,oneway:bicycle=no", "", "> <> <>"),
        ("highway=primary,oneway=-1", "", "< < <>"),
        ("highway=primary,junction=roundabout", "", "> > <>"),
        ("highway=motorway", "", ">  "),
        ("highway=motorway,oneway=no", "", "<>  "),
        ("highway=footway", "", " <> <>"),
        ("highway=primary,access=private,foot=yes", "", "  <>"),
        ("highway=primary,motor_vehicle=no", "", " <> <>"),
        ("route=ferry", "", "<> <> <>"),
        ("route=ferry,foot=designated", "", "  <>"),
        ("highway=primary", "barrier=gate", "<> <> <>"),
        ("highway=primary", "barrier=gate,locked=yes", "  "),
        ("highway=primary", "barrier=gate,locked=yes,foot=yes", "  <>"),
        ("highway=primary", "access=no", "  "),
        ("highway=primary", "highway=crossing,bicycle=no", "<> <> <>"),
        ("highway=primary", "barrier=bollard", " <> <>"),
        ("highway=primary", "barrier=bollard,motorcar=yes", "<> <> <>"),
        ("highway=primary", "barrier=gate,access=private", "  "),
    ] {
        let arrows = ["car", "bike", "foot"].map(|profile| {
            let [along, against] = times(profile, on_way, on_node);
            [against.map_or("", |_| "<"), along.map_or("", |_| ">")].concat()
        });
        assert_eq!(arrows.join(" "), car_bike_foot, "{on_way} {on_node}");
    }
}

#[test]
fn speeds_follow_limits_and_timetables() {
    let seconds = |km_an_hour: f64| 2.0 * BLOCK_METRES / km_an_hour * 3.6;
    for (on_way, expected) in [
        ("highway=primary", seconds(60.0)),
        ("highway=primary,maxspeed=30", seconds(24.0)),
        ("highway=primary,maxspeed=25 mph", seconds(20.0 * 1.609_344)),
        ("highway=primary,maxspeed=DE:urban", seconds(40.0)),
        ("route=ferry,duration=00:10", 600.0),
    ] {
        assert_close(times("car", on_way, "")[0].unwrap(), expected);
    }
}

#[test]
fn what_is_not_applied_is_counted() {
    let elements = [
        way(1, &[0, 1], "highway=primary"),
        way(2, &[1, 2], "highway=primary"),
        way(3, &[2, 3, 999], "highway=primary"),
        restriction("no_u_turn", 1, ("way", 2), 3),
        restriction("no_left_turn", 1, ("node", 3), 2),
    ];
    let counts = "file: turn restrictions through a way, not applied: 1; \
        broken turn restrictions: 1; ways with missing nodes: 1";
    assert_eq!(town("car", "time", "", &elements).warnings, [counts]);
}

#[test]
fn a_point_snaps_along_a_road_and_not_to_an_island() {
    let road = |id, nodes: &[usize]| way(id, nodes, "highway=primary");
    let ways = [road(1, &[0, 4]), road(2, &[4, 9]), road(3, &[9, 14]), road(4, &[10, 11])];
    let graph = prepared(&town("car", "distance", "", &ways));
    assert_close(best(&graph, "0.0019,0.0005", "0,0.003").unwrap().0, 2.5 * BLOCK_METRES);
    let [main, island] = ["0", "10"].map(|id| graph.locate(id).unwrap());
    assert_eq!(graph.why_no_route(&main, &island), Ok(NoRoute::SeparateComponents));
    assert_refused(graph.locate("1,0"), "111 km from the nearest road");
}

#[test]
fn pbf_reads_as_xml_does() {
    let graph = Reader::new().read(&stored("town.osm.pbf")).unwrap().freeze().unwrap();
    let from_xml = oneloop_route::Graph::open_index(&stored("town-v1.index")).unwrap();
    for [from, to] in ["1", "2", "3", "4", "8", "Market"].iter().array_combinations() {
        assert_eq!(best(&graph, from, to), best(&from_xml, from, to));
    }
}

/// Blocks with some one-way, and the turns that are forbidden, as three nodes each.
fn random_town(rng: &mut ChaCha8Rng) -> (Network, Vec<[usize; 2]>, BTreeSet<[usize; 3]>) {
    let across = (0..SIDE * SIDE).filter(|node| node % SIDE + 1 < SIDE).map(|n| [n, n + 1]);
    let blocks = across.chain((SIDE..SIDE * SIDE).map(|n| [n, n - SIDE])).collect_vec();
    let (mut elements, mut arcs, mut forbidden) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (id, &[a, b]) in blocks.iter().enumerate() {
        let is_one_way = rng.random_bool(0.2);
        elements.push(way(id, &[a, b], &format!("highway=primary,oneway={is_one_way}")));
        arcs.extend([[a, b], [b, a]].into_iter().take(if is_one_way { 1 } else { 2 }));
    }
    let way_of = |a, b| blocks.iter().position(|ends| *ends == [a, b] || *ends == [b, a]).unwrap();
    for _ in 0..40 {
        let [from, via] = *arcs.choose(rng).unwrap();
        let exits = arcs.iter().filter(|arc| arc[0] == via).map(|arc| arc[1]).collect_vec();
        let (Some(&to), is_only) = (exits.choose(rng), rng.random_bool(0.3)) else { continue };
        let (rule, turn) =
            (if is_only { "only" } else { "no" }, if to == from { "u" } else { "left" });
        let kind = format!("{rule}_{turn}_turn");
        elements.push(restriction(&kind, way_of(from, via), ("node", via), way_of(via, to)));
        forbidden.extend(exits.iter().filter(|&&e| (e == to) != is_only).map(|&e| [from, via, e]));
    }
    (town("car", "distance", "", &elements), arcs, forbidden)
}

#[test]
fn routes_keep_turn_restrictions_as_a_walk_over_arcs_does() {
    for seed in 0..20 {
        let (network, arcs, forbidden) = random_town(&mut ChaCha8Rng::seed_from_u64(seed));
        let graph = prepared(&network);
        let stop = |node: usize| graph.locate(&node.to_string()).unwrap();
        for from in 0..SIDE * SIDE {
            let mut blocks = BTreeMap::from([(from, 0)]);
            let mut walked = arcs.iter().filter(|arc| arc[0] == from).collect_vec();
            for count in 1..=arcs.len() {
                for arc in &walked {
                    blocks.entry(arc[1]).or_insert(count);
                }
                let follows = |next: &&[usize; 2]| {
                    let turns = walked.iter().filter(|arc| arc[1] == next[0]);
                    turns.map(|arc| [arc[0], arc[1], next[1]]).any(|t| !forbidden.contains(&t))
                };
                walked = arcs.iter().filter(follows).collect();
            }
            for (method, to) in METHODS.into_iter().cartesian_product(0..SIDE * SIDE) {
                let mut router = Router::new(&graph).with_method(method);
                let route = router.route(&stop(from), &stop(to)).unwrap();
                let found = route.map(|route| (route.cost() / BLOCK_METRES).round() as usize);
                assert_eq!(found, blocks.get(&to).copied(), "{seed}: {method:?} {from} to {to}");
            }
        }
    }
}

#[test]
fn between_points_on_roads_every_method_and_the_matrix_agree() {
    for seed in 0..20 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let graph = prepared(&random_town(rng).0);
        let mut degrees = || rng.random_range(0.0..0.003);
        let stops = [(); 12].map(|()| graph.snap(Point::lat_lon(degrees(), degrees())).unwrap());
        let matrix = graph.matrix(&stops, &stops, &Limits::none()).unwrap().concat();
        for ((from, to), least) in stops.iter().cartesian_product(&stops).zip_eq(matrix) {
            for method in METHODS {
                let route = Router::new(&graph).with_method(method).route(from, to).unwrap();
                assert_close(route.map_or(f64::INFINITY, |route| route.cost()), least);
            }
        }
        let trip = Trip::new(&graph, &stops[0], &stops[1]).unwrap();
        let report = Checker::new(&trip, trip.start()).indexed().reversible().run();
        assert!(report.is_sound(), "{report}");
    }
}

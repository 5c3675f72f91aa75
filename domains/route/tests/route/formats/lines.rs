//! Layers of lines: `GeoJSON`, well-known text and Shapefiles.

use oneloop_route::Format::{Json, Table};
use oneloop_route::Reader;
use serde_json::{Value, json};

use super::{assert_reads, assert_reads_as, listed, route};
use crate::{assert_asks, assert_close, assert_refused, best, parse, stored};

/// A hundredth of a degree on the equator, in metres.
const HUNDREDTH: f64 = 1_111.950_8;

fn layer(code: u32, lines: &[(Value, Value)]) -> String {
    let feature = |(line, properties): &(Value, Value)| json!({"properties": properties, "geometry": {"type": "LineString", "coordinates": line}});
    let crs = json!({"properties": {"name": format!("urn:ogc:def:crs:EPSG::{code}")}});
    json!({"crs": crs, "features": lines.iter().map(feature).collect::<Vec<_>>()}).to_string()
}

#[test]
fn properties_say_which_ways_a_line_goes() {
    let (there, back, both) = ("0,03,45", "3,40,05", "0,03,45 3,40,05");
    for (properties, expected) in [
        (json!({"oneway": "F", "fclass": "primary"}), there),
        (json!({"oneway": "T", "fclass": "primary"}), back),
        (json!({"ONEWAY": "TF"}), back),
        (json!({"oneway": "B"}), both),
        (json!({"junction": "roundabout"}), there),
        (json!({"junction": "roundabout", "oneway": "no"}), both),
        (json!({"other_tags": "\"lit\"=>\"no\",\"oneway\"=>\"-1\""}), back),
        (json!({"DIR_TRAVEL": "F"}), there),
    ] {
        assert_reads(Json, &layer(32632, &[(json!([[0, 0], [3, 4]]), properties)]), expected);
    }
}

#[test]
fn osmnx_has_a_line_for_each_direction() {
    let line =
        |points, cost| (points, json!({"u": 1, "v": 2, "osmid": 7, "oneway": false, "cost": cost}));
    let lines = [line(json!([[0, 0], [3, 4]]), 1), line(json!([[3, 4], [0, 0]]), 9)];
    assert_reads(Json, &layer(32632, &lines), "0,03,41 3,40,09");
}

#[test]
fn any_system_in_degrees_is_on_the_globe() {
    for (code, is_on_globe) in
        [(4283, true), (7844, true), (6668, true), (4087, false), (2056, false)]
    {
        let text = layer(code, &[(json!([[0, 0], [0.01, 0]]), json!({}))]);
        assert_eq!(parse(&Reader::new(), Json, &text).unwrap().is_on_globe, is_on_globe, "{code}");
    }
}

#[test]
fn bare_geometries_and_well_known_text_are_lines_too() {
    for (format, text) in [
        (Json, r#"{"type": "LineString", "coordinates": [[0, 0], [0.02, 0]]}"#),
        (
            Json,
            r#"{"type": "GeometryCollection", "geometries": [{"type": "MultiLineString", "coordinates": [[[0, 0], [0.02, 0]]]}]}"#,
        ),
        (Table, "id,WKT\n1,\"LINESTRING (0 0, 0.01 0)\"\n2,\"LineString Z(0.02 0 5,0.01 0 5)\"\n"),
        (Table, "geom\tname\nSRID=4326;MULTILINESTRING((0 0,0.01 0),(0.01 0,0.02 0))\tLow Road\n"),
        (Table, "LINESTRING (0 0, 0.01 0)\nLINESTRING (0.01 0, 0.02 0)\n"),
    ] {
        let graph =
            parse(&Reader::new().with_crs("EPSG:4326"), format, text).unwrap().freeze().unwrap();
        assert_close(best(&graph, "0,0", "0,0.02").unwrap().0, 2.0 * HUNDREDTH);
    }
    let cut_short = "WKT,id\n\"LINESTRING (0 0, 1 1)\",1\n\"LINESTRING (0 0, 1\",2\n";
    assert_refused(
        parse(&Reader::new(), Table, cut_short),
        "file:3: this is not a sound LINESTRING",
    );
}

#[test]
fn lines_meet_across_the_antimeridian() {
    for east in [json!([[-180, 0], [-179.99, 0]]), json!([[180, 0], [180.01, 0]])] {
        let text = layer(4326, &[(json!([[179.99, 0], [180, 0]]), json!({})), (east, json!({}))]);
        assert_close(route(Json, &text, "0,179.99", "0,-179.99").unwrap().0, 2.0 * HUNDREDTH);
    }
}

#[test]
fn lines_that_nearly_meet_are_joined_within_the_distance_given() {
    let tee =
        [json!([[0, 0], [100, 0]]), json!([[40, 0.5], [40, 30]])].map(|line| (line, json!({})));
    let cost = |within| {
        let network = parse(&Reader::new().with_join_within(within), Json, &layer(32632, &tee));
        best(&network.unwrap().freeze().unwrap(), "0,0", "40,30").map(|(cost, _)| cost)
    };
    assert_eq!(cost(0.4), None);
    assert_close(cost(0.5).unwrap(), 70.0);
    assert_refused(
        parse(&Reader::new().with_join_within(1.0), Table, "from,to\na,b\n"),
        "lines only",
    );
    assert_refused(parse(&Reader::new().with_join_within(f64::NAN), Json, "{}"), "0 or more");
}

#[test]
fn a_shapefile_is_read_with_the_files_beside_it() {
    let network = Reader::new().with_weight("minutes").read(&stored("streets.shp")).unwrap();
    assert_eq!(listed(&network), "0,00,44 0,03,41.23456789 0,40,04 0,43,43 3,40,43");
    assert_eq!(network.graph.raw_edges()[0].weight.name.as_deref(), Some("Brücke"));

    let folder = tempfile::tempdir().unwrap();
    let beside = |extension| folder.path().join("S").with_extension(extension);
    std::fs::copy(stored("streets.shp"), beside("SHP")).unwrap();
    let read = || Reader::new().read(&beside("SHP"));
    assert_refused(read(), "no .dbf");
    let mut table = std::fs::read(stored("streets.dbf")).unwrap();
    std::fs::write(beside("DBF"), &table).unwrap();
    assert_asks(read(), "encoding");
    // Its first row is marked as deleted.
    let first_row = usize::from(table[8]);
    table[first_row] = b'*';
    std::fs::write(beside("DBF"), &table).unwrap();
    assert_eq!(read().unwrap().graph.edge_count(), 4);
    std::fs::write(beside("DBF"), &table[..table.len() - 9]).unwrap();
    assert_refused(read(), "cut short");
}

#[test]
fn a_shapefile_has_its_texts_and_its_field_names_in_its_code_page() {
    let folder = tempfile::tempdir().unwrap();
    let beside = |extension| folder.path().join("s").with_extension(extension);
    std::fs::copy(stored("streets.shp"), beside("shp")).unwrap();
    // Three rows of one field, which is called "time" in Japanese.
    let mut table = vec![0; 64];
    (table[4], table[8], table[10], table[43], table[48]) = (3, 65, 2, b'N', 1);
    table[32..36].copy_from_slice(b"\x8e\x9e\x8a\xd4");
    table.extend(b"\r 7 7 7");
    let read = || Reader::new().with_weight("時間").read(&beside("shp"));
    for (mark, page) in [(0x13, None), (0, Some("CP932")), (0x03, Some("SJIS"))] {
        table[29] = mark;
        std::fs::write(beside("dbf"), &table).unwrap();
        if let Some(page) = page {
            std::fs::write(beside("cpg"), page).unwrap();
        }
        // Four directions of lines cost 7 each, however they are cut where they meet.
        assert_close(read().unwrap().graph.edge_weights().map(|road| road.cost).sum(), 28.0);
    }
}

#[test]
fn a_length_is_metres_on_the_ground() {
    for (code, y, metres) in
        [(3857, 8_399_738, 998.88), (2263, 200_000, 609.601), (32632, 0, 2000.0)]
    {
        let text = layer(code, &[(json!([[0, y], [2000, y]]), json!({}))]);
        let network = parse(&Reader::new(), Json, &text).unwrap();
        let road = &network.graph.raw_edges()[0].weight;
        assert!(
            (road.cost - metres).abs() < 0.01 && road.distance_m == Some(road.cost),
            "{road:?}"
        );
    }
}

#[test]
fn small_coordinates_with_no_system_are_asked_about() {
    let text = "LINESTRING (0 0, 1.5 2)\n";
    assert_asks(parse(&Reader::new(), Table, text), "crs=plane");
    assert_reads_as(&Reader::new().with_crs("plane"), Table, text, "0,01.5,22.5 1.5,20,02.5");
    assert_asks(
        parse(&Reader::new(), Json, &layer(4326, &[(json!([[0, 0], [900, 900]]), json!({}))])),
        "crs",
    );
}

#[test]
fn a_projected_graph_that_keeps_its_degrees_lies_on_its_plane() {
    let text = r#"{"graph": {"crs": "EPSG:32632"}, "links": [{"source": 1, "target": 2}], "nodes": [
        {"id": 1, "x": 500000, "y": 0, "lon": 9, "lat": 0}, {"id": 2, "x": 500100, "y": 0, "lon": 9.001, "lat": 0}]}"#;
    let summary = parse(&Reader::new(), Json, text).unwrap().freeze().unwrap().summary();
    assert_eq!(
        (summary.geographic, summary.bounds),
        (false, Some([500_000.0, 0.0, 500_100.0, 0.0]))
    );
}

#[test]
fn lines_on_different_levels_are_joined_only_at_their_ends() {
    let ground = (json!([[0, 0, 0], [10, 0, 0], [20, 0, 0]]), json!({"bridge": "F"}));
    let across = |z: i32| json!([[10, -10, z], [10, 0, z], [10, 10, z]]);
    for (line, properties, is_joined) in [
        (across(0), json!({}), true),
        (across(0), json!({"layer": 1}), false),
        (across(0), json!({"tunnel": "yes", "layer": 0}), false),
        (across(0), json!({"layer": "roads.shp"}), true),
        (across(6), json!({}), false),
        (json!([[10, 0], [10, 10]]), json!({"bridge": "T"}), true),
    ] {
        let text = layer(32632, &[ground.clone(), (line, properties)]);
        for reader in [Reader::new(), Reader::new().with_join_within(2.0)] {
            let graph = parse(&reader, Json, &text).unwrap().freeze().unwrap();
            assert_eq!(best(&graph, "0,0", "10,10").is_some(), is_joined, "{text}");
        }
    }
}

#[test]
fn a_link_never_runs_beside_lines() {
    let cost = |lines: &[(Value, Value)], from, to| {
        let network = parse(&Reader::new().with_join_within(12.0), Json, &layer(32632, lines));
        best(&network.unwrap().freeze().unwrap(), from, to).map(|(cost, _)| cost)
    };
    let piece =
        |n: i32| (json!([[9 * n, 0], [9 * n + 8, 0]]), json!({"cost": 10, "oneway": n == 1}));
    let chain = [0, 1, 2, 3].map(piece);
    assert_eq!((cost(&chain, "0,0", "35,0"), cost(&chain, "35,0", "0,0")), (Some(40.0), None));
    // A street that stops short of one that it is otherwise joined to only round the block.
    let block = [json!([[0, 0], [100, 0], [100, 100]]), json!([[100, 100], [50, 100], [50, 1]])];
    assert_eq!(
        cost(&block.map(|line| (line, json!({}))), "0,0", "50,11").map(f64::round),
        Some(61.0)
    );
}

#[test]
fn an_empty_point_is_no_road() {
    let text = r#"{"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": []},
        {"type": "LineString", "coordinates": [[0, 0], [0.01, 0]]}]}"#;
    assert_close(route(Json, text, "0,0", "0,0.01").unwrap().0, HUNDREDTH);
}

#[test]
fn a_point_beside_a_closed_line_stays_on_it() {
    let text = "WKT,Closed?\n\"LINESTRING (8 47, 8.01 47)\",no\n\"LINESTRING (8 47, 8 47.003, 8.01 47.003)\",yes\n";
    let graph = parse(&Reader::new().with_crs("EPSG:4326"), Table, text).unwrap().freeze().unwrap();
    assert_eq!(best(&graph, "47.003,8.009", "47,8.01"), None);
    assert!(best(&graph, "47,8", "47,8.01").is_some());
}

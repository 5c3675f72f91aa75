//! Layers of lines: `GeoJSON`, well-known text and Shapefiles.

use oneloop_route::Format::{Json, Table};
use oneloop_route::Reader;
use serde_json::{Value, json};

use super::{assert_reads, listed, route};
use crate::{assert_close, assert_refused, best, parse, stored};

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
    for (properties, expected, warning) in [
        (json!({"oneway": "F", "fclass": "primary"}), there, ""),
        (json!({"oneway": "T", "fclass": "primary"}), back, ""),
        (json!({"ONEWAY": "TF"}), back, ""),
        (json!({"oneway": "B"}), both, ""),
        (json!({"junction": "roundabout"}), there, ""),
        (json!({"junction": "roundabout", "oneway": "no"}), both, ""),
        (json!({"other_tags": "\"lit\"=>\"no\",\"oneway\"=>\"-1\""}), back, ""),
        (json!({"DIR_TRAVEL": "F"}), both, "`DIR_TRAVEL` looks as if"),
    ] {
        assert_reads(
            Json,
            &layer(32632, &[(json!([[0, 0], [3, 4]]), properties)]),
            expected,
            warning,
        );
    }
}

#[test]
fn osmnx_has_a_line_for_each_direction() {
    let line =
        |points, cost| (points, json!({"u": 1, "v": 2, "osmid": 7, "oneway": false, "cost": cost}));
    let lines = [line(json!([[0, 0], [3, 4]]), 1), line(json!([[3, 4], [0, 0]]), 9)];
    assert_reads(Json, &layer(32632, &lines), "0,03,41 3,40,09", "");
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
        assert_close(route(format, text, "0,0", "0,0.02").unwrap().0, 2.0 * HUNDREDTH);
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
    assert_refused(parse(&Reader::new().with_join_within(1.0), Table, "a,b,1\n"), "lines only");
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
    assert!(read().unwrap().warnings[0].contains("no .dbf"));
    let mut table = std::fs::read(stored("streets.dbf")).unwrap();
    std::fs::write(beside("DBF"), &table).unwrap();
    assert_refused(read(), "give its --encoding");
    // Its first row is marked as deleted.
    let first_row = usize::from(table[8]);
    table[first_row] = b'*';
    std::fs::write(beside("DBF"), &table).unwrap();
    assert_eq!(read().unwrap().graph.edge_count(), 4);
    std::fs::write(beside("DBF"), &table[..table.len() - 9]).unwrap();
    assert_refused(read(), "cut short");
}

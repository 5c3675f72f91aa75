//! Tables of changes and areas to avoid.

use oneloop::Signal;
use oneloop_files::Source;
use oneloop_route::{Changes, Error, Format, Graph, NoRoute, Point, Reader};

use crate::town::{BLOCK_METRES, town, way};
use crate::{assert_close, assert_refused, best, parse};

/// Way 1 runs from 0 by 1 to 2, and way 2 takes twice as long. Both are driven at 36 km/h.
fn bypass() -> Graph {
    let ways = [
        way(1, &[0, 1, 2], "highway=primary,maxspeed=45"),
        way(2, &[0, 5, 7, 2], "highway=primary,maxspeed=45"),
    ];
    let mut graph = town("car", "time", "", &ways).freeze().unwrap();
    graph.prepare_index(&Signal::new()).unwrap();
    graph
}

fn after(table: &str) -> Result<(Graph, Vec<String>), Error> {
    let mut graph = bypass();
    let warnings = graph.apply(Changes::new().read_table(&Source::new("changes.csv", table))?)?;
    Ok((graph, warnings))
}

#[test]
fn tables_close_and_slow_ways_and_parts_of_roads() {
    let block = BLOCK_METRES / 10.0;
    for (table, blocks) in [
        ("way,speed\n1,closed\n", [4.0, 4.0]),
        ("Works\n\nWAY;Speed\r\n1;0\r\n;\r\n", [4.0, 4.0]),
        ("way,speed\n1,24\n", [3.0, 3.0]),
        ("0,1,18\n", [3.0, 2.0]),
        ("# closed from May to June\n0,1,18\n", [3.0, 2.0]),
        ("way,speed\n# note\n1,24\n# 1,closed\n", [3.0, 3.0]),
        ("1,0,0,,roadworks\n", [2.0, 4.0]),
        ("from,to,speed\n0,1,closed\n0,1,72\n", [1.5, 2.0]),
    ] {
        let (graph, _) = after(table).unwrap();
        assert!(graph.is_prepared());
        for ((from, to), blocks) in [("0", "2"), ("2", "0")].into_iter().zip(blocks) {
            assert_close(best(&graph, from, to).unwrap().0, blocks * block);
        }
    }
}

#[test]
fn a_bad_row_is_named_but_a_feed_may_cover_other_roads() {
    for (table, words) in [
        ("way,speed\n9,10\n", "no way 9"),
        ("from,to,speed\n0,99,10\n", "no node `99`"),
        ("from,to,speed\n0,1,-3\n", "the speed -3"),
        ("from,to,speed\n0,2,closed\n", "ways 1 and 2 both lead"),
        ("from,to\n0,1\n", "no column `cost` or `speed`"),
        ("77,78,30\n", "no node `77`"),
    ] {
        assert_refused(after(table), words);
    }
    assert!(after("0,1,30\n77,78,30\n").unwrap().1[0].contains("rows that fit no road: 1"));
    assert_refused(after("0,1,30\n77,78,closed\n"), "77");
}

#[test]
fn an_area_closes_the_roads_that_touch_it_and_a_clone_keeps_its_costs() {
    let square = |south: f64, north: f64| {
        let ring =
            [[0.0009, south], [0.0011, south], [0.0011, north], [0.0009, north], [0.0009, south]];
        Source::new("", serde_json::json!({"type": "Polygon", "coordinates": [ring]}).to_string())
    };
    let (mut graph, before) = (bypass(), bypass());
    let kept = graph.clone();
    graph.apply(Changes::new().read_areas(&square(-0.0001, 0.0001)).unwrap()).unwrap();
    assert_eq!(best(&graph, "0", "2").unwrap().1, "0 5 7 2");
    assert_eq!(best(&kept, "0", "2"), best(&before, "0", "2"));

    graph.apply(Changes::new().read_areas(&square(0.0009, 0.0011)).unwrap()).unwrap();
    assert_eq!(best(&graph, "0", "2"), None);
    let [from, to] = ["0", "2"].map(|id| graph.locate(id).unwrap());
    assert_eq!(graph.why_no_route(&from, &to), Ok(NoRoute::Closed));
    assert_refused(
        graph.apply(Changes::new().read_areas(&square(1.0, 2.0)).unwrap()),
        "outside the map",
    );
    assert_eq!(
        graph.apply(Changes::new().read_areas(&square(0.0004, 0.0006)).unwrap()),
        Ok(Vec::new())
    );
}

#[test]
fn a_change_that_would_not_be_made_is_refused() {
    for (table, words) in [
        ("from,to,speed,closed\n0,1,50,yes\n", "changes.csv:2: the column `closed`"),
        ("from,to,cost,direction\n0,1,closed,both\n", "`direction` would not be obeyed"),
        ("way,speed,status\n1,50,blocked\n", "`status`"),
        ("from,via,to,cost\n0,1,2,3\n", "`via`"),
        ("from,to,cost\n", "no rows"),
        ("", "no rows"),
        ("0,1,30\n1,5,0\n", "changes.csv:2: no road leads straight"),
    ] {
        assert_refused(after(table), words);
    }
    assert!(after("way,speed,closed,reason\n1,50,,works\n").unwrap().1.is_empty());
    let unknown = r#"{"type": "Polygon", "crs": {"properties": {"name": "EPSG:1"}},
        "coordinates": [[[0, 0], [9, 0], [0, 9]]]}"#;
    for (text, words) in [
        (r#"{"type": "FeatureCollection", "features": []}"#, "no polygons"),
        (unknown, "is not known"),
    ] {
        assert_refused(
            Changes::new()
                .read_areas(&Source::new("", text))
                .and_then(|changes| bypass().apply(changes)),
            words,
        );
    }
}

#[test]
fn a_speed_file_may_end_its_rows_in_any_text() {
    let (graph, _) =
        after("0,5,50,,a 5\" pipe; slow\n0,1,18\n7,2,50,2,\"a 6 inch pipe\n1,2,18\n").unwrap();
    for (from, to) in [("0", "1"), ("1", "2")] {
        assert_close(best(&graph, from, to).unwrap().0, BLOCK_METRES / 5.0);
    }
}

#[test]
fn a_speed_changes_a_cost_that_is_a_time_and_leaves_a_length() {
    for (table, weight, cost) in [
        ("u,v,osmid,length,travel_time\na,b,1,1000,60\n", "travel_time", Some(360.0)),
        ("from,to,km,seconds,Time\na,b,1,60,60\n", "time", Some(360.0)),
        ("from,to,km,minutes\na,b,1,60\n", "minutes", Some(6.0)),
        ("from,to,km,minutes,time\na,b,1,2,60\n", "time", None),
        ("from,to,km,minutes\na,b,60,2\n", "km", Some(60.0)),
    ] {
        let network = parse(&Reader::new().with_weight(weight), Format::Table, table).unwrap();
        let (mut graph, slow) = (network.freeze().unwrap(), Source::new("", "a,b,10\n"));
        // The second time, the costs are those that the first one left.
        for _ in 0..2 {
            let applied = graph.apply(Changes::new().read_table(&slow).unwrap());
            assert_eq!(applied.is_ok(), cost.is_some(), "{table}");
            assert_close(best(&graph, "a", "b").unwrap().0, cost.unwrap_or(60.0));
        }
    }
}

#[test]
fn a_road_across_the_antimeridian_touches_only_the_areas_there() {
    let road = r#"{"type": "LineString", "coordinates": [[179.99, 0], [-179.99, 0]]}"#;
    let network = parse(&Reader::new(), Format::Json, road).unwrap();
    for (west, east, is_closed) in [
        (10.0, 11.0, false),
        (179.0, 179.9, false),
        (179.995, 180.0, true),
        (-179.999, -179.998, true),
        (180.001, 180.002, true),
    ] {
        let corners = [(-1.0, west), (-1.0, east), (1.0, east), (1.0, west)];
        let ring = corners.map(|(latitude, longitude)| Point::lat_lon(latitude, longitude));
        let mut graph = network.freeze().unwrap();
        graph.apply(Changes::new().avoid(&[ring.to_vec()])).unwrap();
        assert_eq!(graph.atlas_roads().all(|road| road.cost.is_infinite()), is_closed, "{west}");
    }
}

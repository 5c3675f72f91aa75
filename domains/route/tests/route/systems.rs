//! Places, areas and graphs in coordinate systems of their own, and layers that are written and read again.

use oneloop::Limits;
use oneloop_files::{Encoding, Source};
use oneloop_route::{
    Access, Changes, Format, Graph, LayerFormat, ListedPlace, PlaceList, Reader, Router, Trips,
    list_places,
};
use serde_json::json;

use crate::{assert_close, assert_refused, best, parse, stored};

/// In UTM zone 32: a slow lane from the west to the east, and a fast road round it.
fn roads(reader: &Reader) -> Graph {
    let line = |speed, points| json!({"type": "Feature", "properties": {"speed_kmh": speed}, "geometry": {"type": "LineString", "coordinates": points}});
    let (west, east) = ([500_000, 5_200_000], [501_000, 5_200_000]);
    let features = [
        line(10, vec![west, east]),
        line(100, vec![west, [500_000, 5_200_500], [501_000, 5_200_500], east]),
    ];
    let layer = json!({"type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32632"}}, "features": features});
    parse(&reader.clone().with_weight("time"), Format::Json, &layer.to_string())
        .unwrap()
        .freeze()
        .unwrap()
}

/// The two ends in degrees, as PROJ gives them.
const ENDS: [[f64; 2]; 2] = [[9.0, 46.953_529], [9.013_142, 46.953_528]];

fn seconds(graph: &Graph, places: &[ListedPlace]) -> f64 {
    let [from, to] = [0, 1].map(|at| places[at].stop.clone().unwrap());
    Router::new(graph).cost(&from, &to).unwrap().unwrap().round()
}

#[test]
fn places_in_degrees_lie_on_a_projected_graph() {
    let (graph, [[west, south], [east, north]]) = (roads(&Reader::new()), ENDS);
    let point = |at: [f64; 2]| json!({"type": "Feature", "properties": {}, "geometry": {"type": "Point", "coordinates": at}});
    for text in [
        format!("lat,lon\n{south},{west}\n{north},{east}"),
        "x,y\n500000,5200000\n501000,5200000".to_owned(),
        json!({"type": "FeatureCollection", "features": ENDS.map(point)}).to_string(),
    ] {
        assert_close(
            seconds(&graph, &list_places(&Source::new("", &*text), &graph).unwrap()),
            72.0,
        );
    }
    let graph = roads(&Reader::new().with_crs("EPSG:4326"));
    assert_close(
        seconds(
            &graph,
            &list_places(&Source::new("", format!("{south},{west}\n{north},{east}")), &graph)
                .unwrap(),
        ),
        72.0,
    );
}

#[test]
fn an_area_in_degrees_closes_a_projected_road() {
    let mut graph = roads(&Reader::new());
    let area = json!({"type": "Polygon", "coordinates": [[[9.005, 46.957], [9.006, 46.957], [9.006, 46.959], [9.005, 46.959], [9.005, 46.957]]]});
    graph.apply(Changes::new().read_areas(&Source::new("", area.to_string())).unwrap()).unwrap();
    assert_close(seconds(&graph, &ListedPlace::all_nodes(&graph)), 360.0);
}

#[test]
fn geojson_is_written_in_degrees() {
    let graph = roads(&Reader::new());
    let nodes = ListedPlace::all_nodes(&graph);
    let found = Access::default().measure(&graph, &nodes, &nodes, &Limits::none()).unwrap();
    for (feature, end) in itertools::zip_eq(found.layer().features(), ENDS) {
        for axis in 0..2 {
            assert!(
                (feature["geometry"]["coordinates"][axis].as_f64().unwrap() - end[axis]).abs()
                    < 1e-6,
                "{feature}"
            );
        }
    }
}

#[test]
fn a_geopackage_gives_back_what_was_written() {
    let (graph, folder) = (roads(&Reader::new()), tempfile::tempdir().unwrap());
    let (lines, points, nodes) = (
        folder.path().join("load.gpkg"),
        folder.path().join("it's \"odd\".gpkg"),
        ListedPlace::all_nodes(&graph),
    );
    let load = Trips::between_all_nodes(&graph).load(&graph, &Limits::none()).unwrap();
    (0..2).for_each(|_| load.layer().save(&lines, LayerFormat::Csv).unwrap());
    Access::default()
        .measure(&graph, &nodes, &nodes, &Limits::none())
        .unwrap()
        .layer()
        .save(&points, LayerFormat::Csv)
        .unwrap();

    let (again, _) = Reader::new().with_weight("distance").only("load == 2").open(&lines).unwrap();
    let places = PlaceList::read(&points, Encoding::default()).unwrap().locate(&again).unwrap();
    assert_close(seconds(&again, &places), 2000.0);
    assert_refused(Reader::new().with_layer("laod").open(&lines), "among load");
    assert_refused(Reader::new().open(&points), "none of its layers has lines");

    let bytes = std::fs::read(&lines).unwrap();
    std::fs::write(&lines, &bytes[..bytes.len() / 2]).unwrap();
    assert_refused(Reader::new().open(&lines), "no sound GeoPackage");
    assert!(load.layer().save(&lines, LayerFormat::Csv).is_err());
}

#[test]
fn a_geopackage_of_gdal_is_read_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("streets.gpkg");
    std::fs::copy(stored("streets.gpkg"), &path).unwrap();
    let (graph, _) = Reader::new().with_weight("time").open(&path).unwrap();
    // The short way is one-way.
    assert_close(best(&graph, "500400,5200000", "500000,5200000").unwrap().0.round(), 72.0);
    let load = Trips::between_all_nodes(&graph).load(&graph, &Limits::none()).unwrap();
    assert_refused(load.layer().save(&path, LayerFormat::Csv), "streets would be lost");
}

#[test]
fn a_geopackage_whose_column_has_a_damaged_name_is_refused() {
    let (folder, mut bytes) =
        (tempfile::tempdir().unwrap(), std::fs::read(stored("streets.gpkg")).unwrap());
    while let Some(at) = bytes.windows(6).position(|name| name == b"oneway") {
        bytes[at] = 0xff;
    }
    let path = folder.path().join("streets.gpkg");
    std::fs::write(&path, bytes).unwrap();
    assert_refused(Reader::new().read(&path), "no sound GeoPackage");
}

#[test]
fn an_older_datum_is_shifted_and_an_unknown_one_is_never_guessed() {
    let degrees = |system: &str, [x, y]: [f64; 2]| {
        let line = format!("wkt\n\"LINESTRING ({x} {y}, {} {y})\"", x + 0.5);
        let graph = parse(&Reader::new().with_crs(system), Format::Table, &line);
        let graph = graph.unwrap().freeze().unwrap();
        graph.degrees_of(&graph.stop_at(0).unwrap()).map(|at| format!("{:.4} {:.4}", at.x, at.y))
    };
    let esri = |name: &str, datum: &str| {
        format!(
            r#"PROJCS["{name}",GEOGCS["G",DATUM["{datum}",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",24.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]"#
        )
    };
    // As PROJ gives them.
    for (system, point, expected) in [
        ("EPSG:4277".to_owned(), [-0.12, 51.5], Some("-0.1216 51.5005")),
        ("EPSG:4258".to_owned(), [-0.12, 51.5], Some("-0.1200 51.5000")),
        ("EPSG:4267".to_owned(), [-118.5, 34.5], None),
        (esri("Greek_Grid", "D_GGRS_1987"), [475_000.0, 4_205_000.0], Some("23.7170 37.9949")),
        (esri("Mine", "D_GGRS_1987"), [475_000.0, 4_205_000.0], None),
        ("EPSG:6991".to_owned(), [220_000.0, 630_000.0], None),
    ] {
        assert_eq!(degrees(&system, point).as_deref(), expected, "{system}");
    }
}

#[test]
fn a_list_keeps_its_coordinates_and_its_numbers() {
    let line = "wkt\n\"LINESTRING (8.0 -47.0, 8.01 -47.0)\"";
    let graph = parse(&Reader::new().with_crs("EPSG:4326"), Format::Table, line);
    let graph = graph.unwrap().freeze().unwrap();
    let list = |text| list_places(&Source::new("", text), &graph).unwrap();
    let places = list("id,X,Y,beds,zip\n1,8.01,-47,12,007\n");
    assert_eq!(places[0].stop, Ok(graph.locate("-47,8.01").unwrap()));
    let found = Access::default().measure(&graph, &places, &places, &Limits::none()).unwrap();
    let own = found.layer().features().next().unwrap()["properties"].take();
    assert_eq!([&own["beds"], &own["zip"]], [&json!(12), &json!("007")]);
    let bad = list("nowhere");
    assert_refused(Access::default().measure(&graph, &places, &bad, &Limits::none()), "nowhere");
    let trips = Source::new("", "from,to,total,count\na,b,1,2\n");
    assert_refused(Trips::parse(&trips, &graph).map_err(Into::into), "could be the trips");
}

#[test]
fn an_id_tells_nodes_at_one_point_apart() {
    let nodes = r#"[{"id": "up", "lat": 1, "lon": 2}, {"id": "down", "lat": 1, "lon": 2}, {"id": "far", "lat": 1, "lon": 2.1}]"#;
    let text = format!(
        r#"{{"directed": true, "nodes": {nodes}, "links": [{{"source": "up", "target": "far"}}, {{"source": "far", "target": "down"}}]}}"#
    );
    let graph = parse(&Reader::new(), Format::Json, &text).unwrap().freeze().unwrap();
    let list = Source::new("", "id,x,y\nup,2,1\ndown,2,1\nup,2.1,1\n");
    let stops = list_places(&list, &graph).unwrap().into_iter().map(|place| place.stop.unwrap());
    itertools::assert_equal(stops, ["up", "down", "far"].map(|id| graph.locate(id).unwrap()));
}

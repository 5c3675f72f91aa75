//! Profiles, access and places.

use itertools::Itertools;
use oneloop_route::{Format, Graph, NoRoute, Profile, Reader};

use crate::town::{BLOCK_METRES, restriction, town, way};
use crate::{assert_close, assert_refused, best, parse, prepared, stored};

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
        ("highway=primary,access=no,foot=yes", "", "  <>"),
        ("highway=primary,motor_vehicle=no", "", " <> <>"),
        ("route=ferry", "", " <> <>"),
        ("route=ferry,motor_vehicle=yes,bicycle=yes", "", "<> <> <>"),
        ("man_made=pier", "", " <> <>"),
        ("railway=platform", "", " <> <>"),
        ("highway=path,sac_scale=mountain_hiking", "", "  <>"),
        ("highway=path,sac_scale=mountain_hiking,bicycle=yes", "", " <> <>"),
        ("highway=path,sac_scale=difficult_alpine_hiking,foot=yes", "", "  "),
        ("highway=construction,motor_vehicle=yes,bicycle=yes,foot=yes", "", "  "),
        ("highway=abandoned,foot=designated", "", "  "),
        ("highway=steps,motor_vehicle=yes", "", " <> <>"),
        ("highway=steps,conveying=backward", "", " < <"),
        ("highway=primary,width=1", "", " <> <>"),
        ("highway=primary,motor_vehicle:conditional=no @ (Mo-Su 00:00-24:00)", "", " <> <>"),
        ("highway=primary,motor_vehicle:conditional=no @ (Mo-Fr 07:00-09:00; Sa)", "", "<> <> <>"),
        ("highway=primary,oneway:conditional=yes @ 24/7", "", "> > <>"),
        ("highway=primary,motorcar:conditional=no @ (weight>7.5)", "", "<> <> <>"),
        ("highway=primary,motorcar:conditional=no @ (weight>1.5 AND length>4)", "", " <> <>"),
        ("highway=primary,motorcar:conditional=no @ (weight>1.5 AND wet)", "", "<> <> <>"),
        ("highway=primary,maxweight:motorcar:backward=1", "", "> <> <>"),
        ("highway=primary", "barrier=kerb,kerb=raised", " <> <>"),
        ("highway=primary", "barrier=kerb,kerb=raised,highway=crossing", "<> <> <>"),
        ("highway=primary", "barrier=yes", "  "),
        ("highway=footway,motorcar=yes", "", "<> <> <>"),
        ("highway=trunk,motorroad=yes,bicycle=yes", "", "<> <> "),
        ("highway=primary,maxwidth=5'", "", " <> <>"),
        ("highway=primary,maxweight:forward=900 kg", "", "< <> <>"),
        ("highway=primary", "barrier=height_restrictor,maxheight=1.5", " <> <>"),
        ("highway=primary", "barrier=something_new", " <> <>"),
        ("route=ferry,foot=designated", "", "  <>"),
        ("highway=primary", "barrier=gate", "<> <> <>"),
        ("highway=primary", "barrier=gate,locked=yes", "  "),
        ("highway=primary", "barrier=gate,locked=yes,foot=yes", "  <>"),
        ("highway=primary", "access=no", "  "),
        ("highway=primary", "highway=crossing,bicycle=no", "<> <> <>"),
        ("highway=primary", "barrier=bollard", " <> <>"),
        ("highway=primary", "barrier=bollard,motorcar=yes", "<> <> <>"),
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
        ("highway=primary", seconds(65.0)),
        ("highway=primary,maxspeed=30", seconds(24.0)),
        ("highway=primary,maxspeed=25 mph", seconds(20.0 * 1.609_344)),
        ("highway=primary,maxspeed=DE:urban", seconds(40.0)),
        ("highway=primary,maxspeed=DE:zone:30", seconds(24.0)),
        ("highway=primary,maxspeed=BE-BRU:urban", seconds(24.0)),
        ("highway=primary,maxspeed=GB:motorway", seconds(0.8 * 113.0)),
        ("highway=primary,maxspeed=RU:motorway", seconds(88.0)),
        ("highway=primary,source:maxspeed=FR:rural", seconds(64.0)),
        ("highway=primary,source:maxspeed=20", seconds(65.0)),
        ("route=ferry,motorcar=yes,duration=00:10", 600.0),
        ("route=ferry,motorcar=yes,duration=PT1H5M", 3900.0),
    ] {
        assert_close(times("car", on_way, "")[0].unwrap(), expected);
    }
    for (profile, on_way, speed) in [
        ("bike", "highway=cycleway,bicycle=dismount", 5.0),
        ("bike", "highway=footway,bicycle=designated", 16.0),
        ("truck", "highway=motorway,maxspeed=130", 80.0),
    ] {
        assert_close(times(profile, on_way, "")[0].unwrap(), seconds(speed));
    }
}

#[test]
fn lights_gates_and_turns_take_time() {
    let [plain, gate, light] = ["", "barrier=gate", "highway=traffic_signals,direction=forward"]
        .map(|on_node| times("car", "highway=primary", on_node).map(Option::unwrap));
    assert_close(gate[0] - plain[0], 10.0);
    assert_close(light[0] - plain[0], 2.0);
    assert_close(light[1], plain[1]);

    let cross = [way(1, &[5, 6, 7], "highway=primary"), way(2, &[1, 6, 11], "highway=primary")];
    let graph = town("car", "time", "", &cross).freeze().unwrap();
    let [left, straight, right] = ["5", "11", "7"].map(|to| best(&graph, "1", to).unwrap().0);
    assert!((left - straight - 5.0).abs() + (right - straight - 3.0).abs() < 1e-3);
}

#[test]
fn a_private_road_serves_only_those_who_begin_or_end_on_it() {
    for (on_way, on_node) in [
        ("access=private", ""),
        ("motor_vehicle=destination", ""),
        ("access=unheard_of", ""),
        ("", "barrier=gate,access=private"),
    ] {
        let road = |id, nodes: &[usize]| way(id, nodes, "highway=primary");
        let inside = way(1, &[0, 1, 2, 3], &format!("highway=primary,{on_way}"));
        let ways = [
            inside,
            road(2, &[0, 5]),
            road(3, &[5, 20, 23, 8]),
            road(4, &[8, 3]),
            road(5, &[5, 6]),
            road(6, &[8, 9]),
        ];
        let graph = prepared(&town("car", "distance", on_node, &ways));
        let blocks = |from, to| (best(&graph, from, to).unwrap().0 / BLOCK_METRES).round();
        assert_close(blocks("5", "8"), 9.0);
        assert_close(blocks("8", "2"), 2.0);
        assert_close(blocks("2", "8"), 2.0);
        if on_node.is_empty() {
            assert_close(blocks("5", "2"), 3.0);
        }
    }
}

#[test]
fn a_vehicle_keeps_to_the_roads_that_it_fits() {
    let text = |limit: &str| {
        let nodes = r#"<node id="0" lat="0" lon="0"/><node id="1" lat="0" lon="0.001"/>"#;
        format!("<osm>{nodes}{}</osm>", way(1, &[0, 1], &format!("highway=primary,{limit}")))
    };
    for (limit, fitting, too_large) in [
        ("maxheight=12'6&quot;", "height=3.8", "height=3.9"),
        ("maxlength=30 ft", "length=9", "length=10"),
        ("maxweight=7500 kg", "weight=7.5", "weight=12, height=2"),
    ] {
        let read = |vehicle: &str| {
            parse(
                &Reader::new().with_vehicle(vehicle.parse().unwrap()),
                Format::OsmXml,
                &text(limit),
            )
        };
        assert_eq!(read(fitting).unwrap().graph.edge_count(), 2);
        assert_refused(read(too_large), "no roads for the profile");
    }
    assert_refused("hight=4".parse::<oneloop_route::Vehicle>(), "did you mean `height`");
}

#[test]
fn profiles_of_version_one_still_load_and_open_their_indexes() {
    for name in ["car", "bike", "foot"] {
        let reader =
            Reader::new().with_profile(Profile::load(stored(&format!("{name}-v1.toml"))).unwrap());
        assert!(
            best(&reader.open(&stored("town.osm.pbf")).unwrap().0, "Station", "Market").is_some()
        );
    }
    for profile in ["car".into(), stored("car-v1.toml")] {
        let reader = Reader::new().with_profile(Profile::load(profile).unwrap());
        assert!(reader.open(&stored("town-v1.index")).unwrap().0.is_prepared());
    }
}

#[test]
fn towns_streets_and_addresses_are_places() {
    let road = |id, nodes: &[usize], name| way(id, nodes, &format!("highway=primary,name={name}"));
    let house =
        way(4, &[18, 19, 24, 23, 18], "building=yes,addr:street=High Street,addr:housenumber=7");
    let ways = [
        road(1, &[0, 4], "Low Street"),
        road(2, &[4, 24], "High Street"),
        road(3, &[0, 20], "Mill Lane"),
        house,
    ];
    let graph = town("car", "distance", "place=village,name=Alder", &ways).freeze().unwrap();
    for (place, blocks) in
        [("alder", 1.0), ("Mill Lane", 2.0), ("High Street 7", 7.5), ("7 high street, Alder", 7.5)]
    {
        assert!(
            (best(&graph, "0", place).unwrap().0 / BLOCK_METRES - blocks).abs() < 1e-3,
            "{place}"
        );
    }
    assert_refused(graph.locate("Mil Lane"), "did you mean `Mill Lane`");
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
    let counts = "file: broken turn restrictions: 1; ways with missing nodes: 1";
    assert_eq!(town("car", "time", "", &elements).warnings, [counts]);
}

#[test]
fn the_only_turn_holds_even_if_it_leads_into_a_closed_way() {
    let mut elements = vec![
        way(1, &[0, 1], "highway=primary"),
        way(2, &[1, 2], "highway=busway"),
        way(3, &[1, 6], "highway=primary"),
    ];
    elements.push(restriction("only_straight_on", 1, ("node", 1), 2));
    let graph = town("car", "time", "", &elements).freeze().unwrap();
    assert_eq!((best(&graph, "0", "6"), best(&graph, "6", "0").is_some()), (None, true));
    let [from, to] = ["0", "6"].map(|id| graph.locate(id).unwrap());
    assert_eq!(graph.why_no_route(&from, &to), Ok(NoRoute::Restricted));
}

#[test]
fn a_square_that_is_a_multipolygon_is_walked_along_its_outline() {
    let square = r#"<relation id="1"><member type="way" ref="2" role="outer"/>
        <tag k="type" v="multipolygon"/><tag k="highway" v="pedestrian"/></relation>"#;
    let elements = [
        way(1, &[0, 1], "highway=service"),
        way(2, &[1, 2, 7, 6, 1], ""),
        way(3, &[2, 3], "highway=service"),
        square.to_owned(),
    ];
    let cost =
        |profile| best(&town(profile, "distance", "", &elements).freeze().unwrap(), "0", "3");
    assert_eq!((cost("foot").unwrap().1, cost("car")), ("0 1 2 3".to_owned(), None));
}

#[test]
fn a_misspelt_class_of_a_profile_is_refused_and_a_rare_one_is_not() {
    let car = std::fs::read_to_string(stored("car-v2.toml")).unwrap();
    let with = |class| {
        Profile::parse(&oneloop_files::Source::new("", car.replace("\nsecondary =", class)))
    };
    assert!(with("\nsecondry =").unwrap_err().cause().contains("did you mean `secondary`"));
    assert!(with("\nwinter_road =").is_ok());
}

#[test]
fn pbf_reads_as_xml_does() {
    let graph = Reader::new().read(&stored("town.osm.pbf")).unwrap().freeze().unwrap();
    let from_xml = Graph::open_index(&stored("town-v1.index")).unwrap();
    for [from, to] in ["1", "2", "3", "4", "8", "Market"].iter().array_combinations() {
        let [found, expected] =
            [&graph, &from_xml].map(|graph| best(graph, from, to).map(|(_, ids)| ids));
        assert_eq!(found, expected);
    }
}

//! The stored index.

use std::fs;

use oneloop::Limits;
use oneloop_files::StoredFormat;
use oneloop_route::{Change, Changes, Graph, Router};

use crate::{METHODS, assert_close, assert_refused, best, stored};

/// `examples/data/town.osm` for a car. Never write these files again: later releases must open them.
const VERSION_1: &str = "town-v1-summit.index";
const VERSION_1_WITHOUT_TOP_TABLE: &str = "town-v1.index";
const VERSION_2: &str = "town-v2.index";
const VERSION_3: &str = "town-v3.index";

#[test]
fn an_index_of_version_two_or_three_opens_whole_and_takes_changes() {
    assert_takes_changes(VERSION_2);
    assert_takes_changes(VERSION_3);
}

fn assert_takes_changes(index: &str) {
    let mut graph = Graph::open_index(&stored(index)).unwrap();
    assert_eq!(best(&graph, "Station", "Market").unwrap().1, "1 2 3 10 6 9");
    assert_eq!(best(&graph, "47.0001,8.0015", "Station Road").unwrap().1, "");
    graph.apply(Changes::new().way(101, Change::Closed)).unwrap();
    assert!(graph.is_prepared());
    assert_eq!(best(&graph, "Station", "Market"), None);
}

#[test]
fn an_index_of_version_one_opens_whole() {
    assert_is_the_town(VERSION_1);
    assert_is_the_town(VERSION_1_WITHOUT_TOP_TABLE);
}

fn assert_is_the_town(index: &str) {
    let graph = Graph::open_index(&stored(index)).unwrap();
    assert_eq!((graph.weight(), graph.is_prepared()), ("time", true));
    assert_eq!(best(&graph, "station", "Market").unwrap().1, "1 2 3 10 6 9");
    let (from, to) = (graph.locate("47.0001,8.0015").unwrap(), graph.locate("Market").unwrap());
    let route = Router::new(&graph).route(&from, &to).unwrap().unwrap();
    let streets: Vec<_> = route.streets().iter().map(|street| street.name).collect();
    assert_eq!(streets, ["Station Road", "River Street"]);
    assert_close(route.distance_m().unwrap().round(), 833.0);
    assert_close(route.duration_s().unwrap().round(), 66.0);
    assert_eq!(route.line().unwrap().len(), 6);
}

#[test]
fn a_dimacs_file_gives_one_index_whether_it_is_streamed_or_read() {
    let folder = tempfile::tempdir().unwrap();
    let [arcs, points, index] = ["g.gr", "g.co", "index"].map(|name| folder.path().join(name));
    fs::write(&points, "c points\np aux sp co 3\nv 1 8000000 47000000\nv 2 8100000 47000000\nv 3 8000000 47100000\n").unwrap();
    let reader = oneloop_route::Reader::new().with_nodes(points);
    for last in ["a 1 3 0", "a 1 03 2", "a 1 4 2", "a 1 3 2.5", "A 1 3 2\na 3 1 2"] {
        fs::write(&arcs, format!("c roads\r\np sp 3 3\r\n\r\na 2 3 5\r\na 1 2 7\r\n{last}"))
            .unwrap();
        if ["a 1 03 2", "a 1 4 2"].contains(&last) {
            assert_refused(reader.open(&arcs), "says 3 nodes, but there are 4");
            continue;
        }
        let ((streamed, warnings), network) =
            (reader.open(&arcs).unwrap(), reader.read(&arcs).unwrap());
        assert_eq!(warnings, network.warnings);
        let [streamed, read] = [streamed, network.freeze().unwrap()].map(|mut graph| {
            graph.prepare_index(&oneloop::Signal::new()).unwrap();
            graph.save(&index).unwrap();
            fs::read(&index).unwrap()
        });
        assert!(streamed == read, "{last}");
    }
}

#[test]
fn a_damaged_or_newer_index_is_refused_by_name() {
    let (whole, folder) = (fs::read(stored(VERSION_1)).unwrap(), tempfile::tempdir().unwrap());
    let changed = |at: usize, byte| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    for (bytes, words) in [
        (whole[..whole.len() - 1].to_vec(), "its length is not what its header says"),
        (changed(62, 0x7f), "its length is not what its header says"),
        (changed(100, 0), "bad.index: this route index is damaged: its checksum"),
        (changed(48, 4), "from a newer oneloop"),
    ] {
        fs::write(folder.path().join("bad.index"), bytes).unwrap();
        assert_refused(Graph::open_index(&folder.path().join("bad.index")), words);
    }
}

#[test]
fn wrong_numbers_under_a_right_checksum_cause_no_panic() {
    flip_each_byte(VERSION_1, 1);
    // Most of its numbers are of four bytes.
    flip_each_byte(VERSION_2, 4);
}

fn flip_each_byte(index: &str, stride: usize) {
    let format = StoredFormat::new("route index", 2);
    let whole = format.open(&stored(index)).unwrap().read().unwrap();
    let (folder, mut refused) = (tempfile::tempdir().unwrap(), 0);
    let path = folder.path().join("index");
    let header = fs::read(stored(index)).unwrap()[..64].to_vec();
    for (at, flip) in (0..whole.len()).step_by(stride).flat_map(|at| [(at, 1), (at, 0xc4)]) {
        let mut content = whole.clone();
        content[at] ^= flip;
        let checksum = crc32fast::hash(&content).to_le_bytes();
        fs::write(&path, [&header[..52], &checksum, &header[56..], &content].concat()).unwrap();
        match Graph::open_index(&path) {
            Ok(mut graph) => {
                ask_everything(&graph);
                if graph.apply(Changes::new().between("1", "2", Change::Speed(5.0))).is_ok() {
                    ask_everything(&graph);
                }
            }
            Err(error) => refused += usize::from(error.to_string().contains("do not fit")),
        }
    }
    assert!(refused > whole.len() / stride / 2, "only {refused} were refused");
}

#[test]
fn a_top_level_table_whose_costs_are_not_costs_is_refused() {
    let (format, folder) = (StoredFormat::new("route index", 1), tempfile::tempdir().unwrap());
    let mut content = format.open(&stored(VERSION_1)).unwrap().read().unwrap();
    // The last cost lies before an array of nine legs and its length.
    let at = content.len() - 11 * 8;
    assert_eq!(content[at..at + 8], 0f64.to_le_bytes());
    for cost in [f64::NAN, -1.0] {
        content[at..at + 8].copy_from_slice(&cost.to_le_bytes());
        format.write(&folder.path().join("index"), &[&content]).unwrap();
        assert_refused(Graph::open_index(&folder.path().join("index")), "do not fit");
    }
}

fn ask_everything(graph: &Graph) {
    let places = ["Station", "10", "47.0035,8.0031"];
    let stops: Vec<_> = places.iter().flat_map(|place| graph.locate(place)).collect();
    _ = (graph.summary(), graph.matrix(&stops, &stops, &Limits::none()));
    for from in &stops {
        _ = graph.reach(from, 50.0, &Limits::none()).map(|reach| reach.lines().count());
        for method in METHODS {
            let found = Router::new(graph).with_method(method).route_through(from, &stops);
            _ = found.map(|route| route.map(|r| (r.ids(), r.nodes(), r.line(), r.streets())));
        }
    }
}

#[test]
fn a_checksum_follows_the_costs_and_not_the_hierarchy_or_the_file() {
    let path = &tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let (mut graph, _) = oneloop_route::Reader::new().open(&stored("town.osm.pbf")).unwrap();
    let checksum = graph.checksum();
    graph.prepare_index(&oneloop::Signal::new()).unwrap();
    graph.save(path).unwrap();
    assert_eq!([graph.checksum(), Graph::open_index(path).unwrap().checksum()], [checksum; 2]);
    graph.apply(Changes::new().way(101, Change::Closed)).unwrap();
    assert_ne!(graph.checksum(), checksum);
}

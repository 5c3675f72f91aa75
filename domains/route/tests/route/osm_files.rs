//! OpenStreetMap data as Overpass, osmium and JOSM save it.

use oneloop_route::{Error, Format, Network, Reader};
use prost::encoding::encode_varint;
use serde_json::json;

use crate::{assert_close, assert_refused, best, parse, stored};

/// A thousandth of a degree at the equator.
const BLOCK: f64 = 111.195_08;
const STREET: &str = r#"<tag k="highway" v="residential"/>"#;
const NODES: &str = r#"<node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.001"/><node id="3" lat="0" lon="0.002"/>"#;

fn reader() -> Reader {
    Reader::new().with_weight("distance")
}

fn xml(body: &str) -> Result<Network, Error> {
    parse(&reader(), Format::OsmXml, &format!("<osm>{body}</osm>"))
}

fn overpass(document: &serde_json::Value) -> Result<Network, Error> {
    parse(&reader(), Format::Json, &document.to_string())
}

/// From node 1 to node 3, in blocks.
fn blocks(network: &Network) -> f64 {
    best(&network.freeze().unwrap(), "1", "3").map_or(f64::INFINITY, |(metres, _)| metres / BLOCK)
}

fn way(attributes: &str, nodes: &[u32], tags: &str) -> String {
    let nodes: Vec<_> = nodes.iter().map(|node| format!(r#"<nd ref="{node}"/>"#)).collect();
    format!("<way {attributes}>{}{tags}</way>", nodes.concat())
}

#[test]
fn a_failed_overpass_query_is_an_error() {
    let (road, remark) = (way(r#"id="1""#, &[1, 3], STREET), "runtime error: Query timed out");
    assert_refused(xml(&format!("{NODES}{road}<remark> {remark} </remark>")), remark);
    assert_refused(overpass(&json!({"elements": [], "remark": remark})), remark);
    assert_close(blocks(&xml(&format!("<note>ODbL</note>{NODES}{road}")).unwrap()), 2.0);
}

#[test]
fn overpass_gives_one_road_in_each_of_its_forms() {
    let (tags, at) = (json!({"highway": "residential"}), |lon: f64| json!({"lat": 0, "lon": lon}));
    let node =
        |id: u32| json!({"type": "node", "id": id, "lat": 0, "lon": f64::from(id - 1) / 1e3});
    let body = json!({"type": "way", "id": 1, "nodes": [1, 2, 3], "tags": tags});
    let mut geom = body.clone();
    geom["geometry"] = json!([at(0.0), at(0.001), at(0.002)]);
    let nds = r#"<nd ref="9"/><nd ref="1" lat="0" lon="0"/><nd ref="3" lat="0" lon="0.002"/>"#;
    for network in [
        overpass(&json!({"elements": [body, node(3), node(2), node(1), {"type": "count"}]})),
        overpass(&json!({"elements": [geom]})),
        xml(&format!(r#"<way id="1"><bounds/>{nds}{STREET}</way>"#)),
    ] {
        assert_close(blocks(&network.unwrap()), 2.0);
    }
    assert_refused(overpass(&json!({"elements": [body]})), "out geom");
    geom["nodes"] = json!([]);
    assert_refused(overpass(&json!({"elements": [geom]})), "no node ids");
    assert_refused(xml(r#"<way id="1"><nd lat="0" lon="0"/></way>"#), "no node ids");
}

#[test]
fn only_the_latest_version_counts_and_a_warning_says_so() {
    let around = format!(
        r#"{NODES}<node id="4" version="1" lat="0" lon="-0.001"/>{}"#,
        way(r#"id="9""#, &[1, 4, 3], STREET)
    );
    let old = way(r#"id="1" version="1""#, &[1, 2, 3], STREET);
    for (later, expected) in [
        (way(r#"id="1" version="2" visible="false""#, &[], ""), 4.0),
        (way(r#"id="1" version="1" action="delete""#, &[1, 2, 3], STREET), 4.0),
        (way(r#"id="1" version="2""#, &[1, 2, 3], r#"<tag k="waterway" v="ditch"/>"#), 4.0),
        (way(r#"id="1" version="2""#, &[1, 2], STREET), 4.0),
        (r#"<node id="2" version="2" visible="false"/>"#.to_owned(), 4.0),
        (r#"<node id="2" version="1" lat="0" lon="0.001"><tag k="barrier" v="bollard"/></node><node id="2" version="2" lat="0" lon="0.0025"/>"#.to_owned(), 3.0),
    ] {
        let network = xml(&format!("{around}{old}{later}")).unwrap();
        assert_close(blocks(&network), expected);
        assert!(network.warnings[0].contains("deleted or superseded elements, left out: 1"), "{later}");
    }
    let listed_again = xml(&format!("{around}{old}{}", way(r#"id="1""#, &[1, 2, 3], ""))).unwrap();
    assert_close(blocks(&listed_again), 2.0);
    assert_eq!(listed_again.warnings, [""; 0]);
}

fn varints(numbers: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &number in numbers {
        encode_varint(number, &mut bytes);
    }
    bytes
}

/// A protocol buffer's field of bytes, or of a message or a list.
fn field(tag: u64, bytes: &[u8]) -> Vec<u8> {
    [&varints(&[tag << 3 | 2, bytes.len() as u64]), bytes].concat()
}

/// Reads one block of these ways, which stands in the blob's field `packing`.
fn pbf(packing: u64, ways: &[Vec<u8>]) -> Result<Network, Error> {
    let strings = ["", "highway", "residential"].map(|text| field(1, text.as_bytes())).concat();
    let group: Vec<_> = ways.iter().flat_map(|way| field(3, way)).collect();
    let blob = field(packing, &[field(1, &strings), field(2, &group)].concat());
    let header = [field(1, b"OSMData"), varints(&[3 << 3, blob.len() as u64])].concat();
    read_pbf(&[(header.len() as u32).to_be_bytes().to_vec(), header, blob].concat())
}

fn read_pbf(bytes: &[u8]) -> Result<Network, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    reader().with_format(Format::OsmPbf).read(file.path())
}

#[test]
fn pbf_may_have_locations_on_ways_and_history() {
    // Signed numbers are stored doubled. This leads from node 1 to node 3, two blocks to the east.
    let lists = [(2, &[1][..]), (3, &[2]), (8, &[2, 4]), (9, &[0, 0]), (10, &[0, 40_000])];
    let id = varints(&[1 << 3, 7]);
    let street =
        [id.clone(), lists.map(|(tag, list)| field(tag, &varints(list))).concat()].concat();
    let deleted = [id, field(4, &varints(&[1 << 3, 2, 6 << 3, 0]))].concat();
    let ways = [street, deleted];
    assert_close(blocks(&pbf(1, &ways[..1]).unwrap()), 2.0);
    assert_refused(pbf(1, &ways), "no roads");
    assert_refused(pbf(6, &ways), "lz4; convert it with `osmium cat");
    assert_refused(pbf(7, &ways), "zstd; convert it with `osmium cat");
}

#[test]
fn pbf_that_is_cut_short_is_refused() {
    let whole = std::fs::read(stored("town.osm.pbf")).unwrap();
    for length in [2, 10, whole.len() - 1] {
        assert_refused(read_pbf(&whole[..length]), "cut short");
    }
}

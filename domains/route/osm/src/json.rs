//! The JSON of Overpass and of OpenStreetMap's own API.

use std::collections::BTreeMap;

use oneloop_files::{Error, Source};
use oneloop_route_graph::geometry::Point;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::element::{Element, Member, Pass, Revision, Shape, Tags};
use super::overpass;

/// Elements stay text until their turn, so that only one is held at a time.
#[derive(Deserialize)]
pub(super) struct Document<'a> {
    #[serde(borrow)]
    elements: Vec<&'a RawValue>,
    remark: Option<String>,
    osm3s: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Typed {
    r#type: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a node, a way or a relation")]
struct Entry {
    id: i64,
    version: Option<i64>,
    visible: Option<bool>,
    lat: Option<f64>,
    lon: Option<f64>,
    #[serde(default)]
    tags: BTreeMap<String, String>,
    #[serde(default)]
    nodes: Vec<i64>,
    /// A node outside the box of `out geom(…)` is `null`.
    #[serde(default)]
    geometry: Vec<Option<Location>>,
    #[serde(default)]
    members: Vec<Listed>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with lat and lon")]
struct Location {
    lat: f64,
    lon: f64,
}

#[derive(Deserialize)]
#[serde(expecting = "a member of a relation")]
struct Listed {
    r#type: String,
    r#ref: i64,
    #[serde(default)]
    role: String,
}

/// Whether JSON holds OpenStreetMap's `elements`, and not those of Cytoscape, say.
pub fn is_osm_json(source: &Source) -> bool {
    let is_element = |text: &&RawValue| {
        let kind = serde_json::from_str(text.get()).map(|Typed { r#type }| r#type);
        matches!(kind.as_deref(), Ok("node" | "way" | "relation"))
    };
    source.text().contains("\"elements\"")
        && serde_json::from_str(source.text()).is_ok_and(|Document { elements, remark, osm3s }| {
            osm3s.is_some() || remark.is_some() || elements.iter().any(is_element)
        })
}

/// What is wrong, without serde's place, which counts from the element.
fn cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause).to_owned()
}

impl<'a> Document<'a> {
    pub(super) fn parse(source: &'a Source) -> Result<Self, Error> {
        let document: Self = serde_json::from_str(source.text())
            .map_err(|error| source.error_at(error.line(), cause(&error)))?;
        overpass::check_remark(source.name(), document.remark.as_deref().unwrap_or_default())?;
        Ok(document)
    }

    pub(super) fn scan(
        &self,
        source: &Source,
        pass: Pass,
        visit: &mut dyn FnMut(Element<'_>),
    ) -> Result<(), Error> {
        for text in self.elements.iter().map(|element| element.get()) {
            let offset = text.as_ptr().addr() - source.text().as_ptr().addr();
            scan_element(text, pass, visit)
                .map_err(|cause| source.error_at(source.line_of(offset), cause))?;
        }
        Ok(())
    }
}

fn scan_element(text: &str, pass: Pass, visit: &mut dyn FnMut(Element<'_>)) -> Result<(), String> {
    let Typed { r#type: kind } = serde_json::from_str(text).map_err(|error| cause(&error))?;
    if !matches!(
        (&*kind, pass),
        ("node", Pass::Nodes) | ("way" | "relation", Pass::WaysAndRelations)
    ) {
        return Ok(());
    }
    let entry: Entry = serde_json::from_str(text).map_err(|error| cause(&error))?;
    let revision = Revision::new(entry.version.unwrap_or(0), entry.visible == Some(false));
    let point =
        |at: Option<Location>| at.map_or(Point::UNKNOWN, |at| Point::lat_lon(at.lat, at.lon));
    let points: Vec<_> = entry.geometry.into_iter().map(point).collect();
    let member =
        |Listed { r#type, r#ref, role }| Member { id: r#ref, is_way: r#type == "way", role };
    let members: Vec<_> = entry.members.into_iter().map(member).collect();
    let shape = match (&*kind, entry.lat.zip(entry.lon)) {
        ("node", Some((lat, lon))) => Shape::Node(Point::lat_lon(lat, lon)),
        ("node", None) if revision.is_deleted() => Shape::Node(Point::UNKNOWN),
        ("node", None) => return Err("this node has no `lat` and `lon`".to_owned()),
        ("way", _) if points.is_empty() || points.len() == entry.nodes.len() => {
            Shape::Way(&entry.nodes, &points)
        }
        ("way", _) if entry.nodes.is_empty() => return Err(overpass::NO_NODE_IDS.to_owned()),
        ("way", _) => return Err("this way's `geometry` and `nodes` differ in length".to_owned()),
        _ => Shape::Relation(&members),
    };
    let tags: Vec<_> = entry.tags.iter().map(|(key, value)| (&**key, &**value)).collect();
    visit(Element { id: entry.id, revision, tags: Tags(&tags), shape });
    Ok(())
}

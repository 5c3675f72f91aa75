//! JSON: node-link data, as NetworkX and D3 save it, or else GeoJSON.

use oneloop_files::{Error, Source};
use serde_json::value::RawValue;

use super::builder::Builder;
use super::edges::add_sheets;
use super::json_text::{Json, Object, text, without_python_numbers};
use super::record::{DIRECTED, FROM, Sheet, TO};
use super::{geojson, matrix};

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    if source.text().trim_start().starts_with('[') {
        if matrix::read_if_plainly_one(source, false, builder)? {
            return Ok(());
        }
        let cause =
            "it is a list, not node-link data or GeoJSON; if it is a matrix, give --format matrix";
        return Err(source.error(cause));
    }
    let plain = without_python_numbers(source);
    let json = Json::new(plain.as_ref().unwrap_or(source));
    let top: Object<'_> = json.parse(json.source.text())?;
    match top.get("links").or(top.get("edges")).filter(|_| !top.contains_key("features")) {
        Some(links) => read_node_link(&json, &top, links, builder),
        None if geojson::is_geojson(&top) => geojson::read(&json, &top, builder),
        None if top.contains_key("arcs") && top.contains_key("objects") => {
            Err(source.error("this is TopoJSON; convert it with `ogr2ogr roads.geojson FILE`"))
        }
        None => Err(source.error(
            "it has no `links` or `edges`, as node-link data has, and no `features`, as GeoJSON has",
        )),
    }
}

fn read_node_link<'s>(
    json: &Json<'s>,
    top: &Object<'s>,
    links: &'s RawValue,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let source = json.source;
    let (mut nodes, mut edges) = (Sheet::new(source), Sheet::new(source));
    let is_directed = top.get("directed").map_or("false".into(), |value| text(value));
    edges.defaults.insert(DIRECTED, is_directed.into_owned());
    let about = top.get("graph").and_then(|graph| json.parse::<Object<'_>>(graph.get()).ok());
    if let Some(crs) = about.as_ref().and_then(|about| about.get("crs")) {
        builder.set_crs(source, crs.get());
    }

    let links = json.list(Some(&links))?;
    let mut links_are_by_number = true;
    for link in links {
        for (key, value) in json.parse::<Object<'_>>(link.get())? {
            match key.as_str() {
                "source" | "from" => {
                    links_are_by_number &= !value.get().starts_with('"');
                    edges.set(FROM, &text(value));
                }
                "target" | "to" => edges.set(TO, &text(value)),
                "directed" => edges.set(DIRECTED, &text(value)),
                _ => edges.set_named(&key, &text(value))?,
            }
        }
        edges.end_record(json.line(link.get()));
    }
    for (number, node) in json.list(top.get("nodes"))?.into_iter().enumerate() {
        if node.get().starts_with('{') {
            let values: Object<'_> = json.parse(node.get())?;
            // Older D3 files have no ids, and link nodes by their places in the list.
            let id = values.get("id").or(values.get("name").filter(|_| !links_are_by_number));
            nodes.set(FROM, &id.map_or_else(|| number.to_string().into(), |id| text(id)));
            values.iter().try_for_each(|(key, value)| nodes.set_named(key, &text(value)))?;
        } else {
            nodes.set(FROM, &text(node));
        }
        nodes.end_record(json.line(node.get()));
    }
    add_sheets(builder, &nodes, &edges)?;
    builder.warn_of_undeclared(&nodes);
    Ok(())
}

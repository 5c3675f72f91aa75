//! JSON: node-link data as NetworkX and D3 save it, dictionaries of neighbours, lists of edges, or
//! else GeoJSON.

use oneloop_files::{Error, Source};
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::builder::Builder;
use super::directions::Convention;
use super::edges::{Columns, add_sheet};
use super::features::Wanted;
use super::geojson;
use super::json_text::{Json, Object, from_python, text};
use super::matrix::{self, Needs};
use super::record::{DIRECTED, FROM, Sheet, TO};

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let is_json = serde_json::from_str::<IgnoredAny>(source.text()).is_ok();
    let translated = (!is_json).then(|| from_python(source));
    let json = Json::new(translated.as_ref().unwrap_or(source));
    let whole = json.source.text();
    if whole.trim_start().starts_with('[') {
        let may_be_a_matrix = builder.options.format != Some(super::Format::Edges);
        if may_be_a_matrix && matrix::read_if_one(json.source, Needs::Signs, builder)? {
            return Ok(());
        }
        return read_list(&json, &json.parse::<Vec<_>>(whole)?, builder);
    }
    let top: Object<'_> = json.parse(whole)?;
    let is_a_list = |value: &&RawValue| value.get().starts_with(['[', '{']);
    match top.get("links").or(top.get("edges")).filter(|_| !top.contains_key("features")) {
        Some(links) if let Some(list) = wrapped_list(&json, &top, links) => read_list(&json, &list, builder),
        Some(links) => read_node_link(&json, &top, links, builder),
        None if geojson::is_geojson(&top) => geojson::features(&json, &top, Wanted::Roads)?.into_roads(builder),
        None if top.contains_key("arcs") && top.contains_key("objects") => {
            Err(source.error("this is TopoJSON; convert it with `ogr2ogr roads.geojson FILE`"))
        }
        None if top.values().all(is_a_list) && !top.contains_key("nodes") && !top.contains_key("elements") => {
            read_dictionary(&json, &top, builder)
        }
        None => Err(source.error(
            "it has no `links` or `edges`, as node-link data has, no `features`, as GeoJSON has, and is no dictionary of neighbours",
        )),
    }
}

/// The links, if they are a plain list. Node-link data shows itself by more keys, or by a `source` in its links.
fn wrapped_list<'s>(
    json: &Json<'s>,
    top: &Object<'s>,
    links: &'s RawValue,
) -> Option<Vec<&'s RawValue>> {
    let has_from = |link: &&RawValue| {
        json.parse::<Object<'_>>(link.get()).is_ok_and(|link| link.contains_key("from"))
    };
    let list = (top.len() == 1).then(|| json.list(Some(&links)).ok())??;
    list.first().is_some_and(has_from).then_some(list)
}

/// Gives the next record a cost, or the attributes of an object.
fn set_values<'s>(
    json: &Json<'s>,
    edges: &mut Sheet<'_>,
    value: &'s RawValue,
) -> Result<(), Error> {
    if !value.get().starts_with('{') {
        return edges.set_named("cost", &text(value));
    }
    for (key, value) in json.parse::<Object<'_>>(value.get())? {
        match key.to_lowercase().as_str() {
            "source" | "from" => edges.set(FROM, &text(value)),
            "target" | "to" => edges.set(TO, &text(value)),
            _ => edges.set_named(&key, &text(value))?,
        }
    }
    Ok(())
}

/// Adds an edge that is an object, or a list of its `ends` and perhaps a cost.
fn add_edge<'s>(
    json: &Json<'s>,
    edges: &mut Sheet<'_>,
    edge: &'s RawValue,
    ends: &[usize],
) -> Result<(), Error> {
    let line = json.line(edge.get());
    if edge.get().starts_with('{') {
        set_values(json, edges, edge)?;
    } else {
        let items = if edge.get().starts_with('[') { json.parse(edge.get())? } else { vec![edge] };
        let Some((named, rest @ ([] | [_]))) = items.split_at_checked(ends.len()) else {
            let shape = if ends.len() == 1 { "a neighbour" } else { "two nodes" };
            return Err(json
                .source
                .error_at(line, format!("an edge should be {shape}, and perhaps a cost")));
        };
        ends.iter().zip(named).for_each(|(&end, node)| edges.set(end, &text(node)));
        rest.iter().try_for_each(|value| set_values(json, edges, value))?;
    }
    edges.end_record(line);
    Ok(())
}

/// `[["a", "b", 5], ...]`, or objects with `from` and `to`.
fn read_list<'s>(
    json: &Json<'s>,
    list: &[&'s RawValue],
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let mut edges = Sheet::new(json.source);
    list.iter().try_for_each(|edge| add_edge(json, &mut edges, edge, &[FROM, TO]))?;
    builder.decide("read as", "a list of edges");
    let are_directed = list.iter().all(|edge| edge.get().starts_with('{'));
    add_sheet(
        builder,
        &edges,
        Columns { convention: Convention::List { are_directed }, ..Columns::OF_A_LIST },
    )
}

/// `{"a": {"b": 5}}`, `{"a": ["b"]}` or `{"a": [["b", 5]]}`.
fn read_dictionary<'s>(
    json: &Json<'s>,
    top: &Object<'s>,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let mut edges = Sheet::new(json.source);
    for (node, neighbours) in top {
        builder.node(node);
        if neighbours.get().starts_with('[') {
            for neighbour in json.list(Some(neighbours))? {
                edges.set(FROM, node);
                add_edge(json, &mut edges, neighbour, &[TO])?;
            }
            continue;
        }
        for (neighbour, value) in json.parse::<Object<'_>>(neighbours.get())? {
            set_values(json, &mut edges, value)?;
            edges.set(FROM, node);
            edges.set(TO, &neighbour);
            edges.end_record(json.line(value.get()));
        }
    }
    builder.decide("read as", "a dictionary of neighbours");
    add_sheet(builder, &edges, Columns::OF_A_LIST)
}

fn read_node_link<'s>(
    json: &Json<'s>,
    top: &Object<'s>,
    links: &'s RawValue,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let source = json.source;
    let (mut nodes, mut edges) = (Sheet::new(source), Sheet::new(source));
    let is_directed = top.get("directed").map_or_else(
        || (builder.options.is_directed == Some(true)).to_string().into(),
        |value| text(value),
    );
    edges.defaults.insert(DIRECTED, is_directed.into_owned());
    let about = top.get("graph").and_then(|graph| json.parse::<Object<'_>>(graph.get()).ok());
    if let Some(crs) = about.as_ref().and_then(|about| about.get("crs")) {
        builder.set_crs(source, crs.get())?;
    }

    let links = json.list(Some(&links))?;
    let mut links_are_by_number = true;
    // Only node-link data says by its format that edges go both ways.
    let is_a_plain_list =
        !top.contains_key("directed") && links.iter().all(|link| link.get().starts_with('['));
    for link in links {
        if link.get().starts_with('[') {
            links_are_by_number &= !link.get().contains('"');
            add_edge(json, &mut edges, link, &[FROM, TO])?;
            continue;
        }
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
    builder.add_nodes(&nodes.headings, FROM, nodes.records())?;
    add_sheet(
        builder,
        &edges,
        if is_a_plain_list { Columns::OF_A_LIST } else { Columns::OF_A_SHEET },
    )?;
    builder.check_declared(&nodes)
}

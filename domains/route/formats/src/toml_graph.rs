//! A graph written by hand: named places, and roads that go both ways unless they say otherwise.

use std::collections::BTreeMap;

use oneloop_files::{Error, Source, did_you_mean};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

use super::builder::{Builder, LATITUDE, LONGITUDE};
use super::costs::numeric_columns;
use super::edges::{Columns, add_sheet};
use super::record::{DIRECTED, FROM, LineEnds, Sheet, TO};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    places: BTreeMap<String, Spanned<Table>>,
    roads: Vec<Spanned<Table>>,
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Boolean(flag) => flag.to_string(),
        Value::Datetime(time) => time.to_string(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(", "))
        }
        Value::Table(_) => "a table".to_owned(),
    }
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let (File { places, roads, .. }, lines) = (source.versioned_toml(1)?, LineEnds::new(source));
    let (mut nodes, mut edges) = (Sheet::new(source), Sheet::new(source));
    let unknown = |line, key: &str, known: &[&str]| {
        let (all, hint) = (known.join(", "), did_you_mean(key, known));
        source.error_at(line, format!("`{key}` is none of {all}{hint}"))
    };

    let place_keys = [&["name", "x", "y"][..], &LATITUDE, &LONGITUDE].concat();
    for (id, place) in &places {
        let line = lines.line_of(place.span().start);
        builder.node(id);
        nodes.set(FROM, id);
        for (key, value) in place.get_ref() {
            if !place_keys.contains(&key.to_lowercase().as_str()) {
                return Err(unknown(line, key, &place_keys));
            }
            nodes.set_named(&key.to_lowercase(), &text(value))?;
        }
        nodes.end_record(line);
    }
    for road in &roads {
        let line = lines.line_of(road.span().start);
        edges.set(DIRECTED, "false");
        for (key, value) in road.get_ref() {
            let value = text(value);
            match key.to_lowercase().as_str() {
                "from" | "to" if !places.is_empty() && !places.contains_key(&value) => {
                    let hint = did_you_mean(&value, places.keys());
                    return Err(source.error_at(line, format!("there is no place `{value}`{hint}")));
                }
                "from" => edges.set(FROM, &value),
                "to" => edges.set(TO, &value),
                "oneway" => edges.set(DIRECTED, &value),
                // Any other number is a weight, but a misspelt `oneway` must not pass for one.
                name if name != "name" && value.parse::<bool>().is_ok() => {
                    return Err(unknown(line, key, &["from", "to", "oneway", "name"]));
                }
                name => edges.set_named(name, &value)?,
            }
        }
        edges.end_record(line);
    }
    builder.add_nodes(&nodes.headings, FROM, nodes.records())?;
    // In this format every number is a weight, so a lone one is the cost.
    let default_cost = match &numeric_columns(&edges.headings, &[], edges.records())[..] {
        [only] => edges.headings.find(&[only]),
        _ => None,
    };
    builder.are_ids_declared = !places.is_empty();
    add_sheet(builder, &edges, Columns { default_cost, ..Columns::OF_A_SHEET })
}

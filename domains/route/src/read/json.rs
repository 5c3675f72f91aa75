//! Node-link JSON, as NetworkX and D3 save it, and what GeoJSON shares with it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use oneloop_files::{Error, Source};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::builder::Builder;
use super::geojson;
use super::record::{DIRECTED, FROM, LineEnds, Sheet, TO};

/// Values stay as the file spells them, so large ids are exact, and depth costs no stack.
pub(super) type Object<'s> = BTreeMap<String, &'s RawValue>;

pub(super) struct Json<'s> {
    pub(super) source: &'s Source,
    lines: LineEnds,
}

impl<'s> Json<'s> {
    /// The line on which a part of the file's text begins.
    pub(super) fn line(&self, part: &str) -> usize {
        self.lines.line_of(part.as_ptr().addr() - self.source.text().as_ptr().addr())
    }

    pub(super) fn parse<T: Deserialize<'s>>(&self, part: &'s str) -> Result<T, Error> {
        serde_json::from_str(part).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            self.source.error_at(self.line(part) + error.line().saturating_sub(1), cause)
        })
    }

    /// The items of a list that may be missing.
    pub(super) fn list(&self, value: Option<&&'s RawValue>) -> Result<Vec<&'s RawValue>, Error> {
        value.map_or(Ok(Vec::new()), |list| self.parse(list.get()))
    }
}

/// A string's content, nothing for `null`, and anything else as it is spelled.
pub(super) fn text(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        quoted if quoted.starts_with('"') => serde_json::from_str(quoted).unwrap_or(quoted.into()),
        other => other.into(),
    }
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let json = Json { source, lines: LineEnds::new(source) };
    let top: Object<'_> = json.parse(source.text())?;
    let Some(links) =
        top.get("links").or(top.get("edges")).filter(|_| !top.contains_key("features"))
    else {
        return geojson::read(&json, &top, builder);
    };
    let (mut nodes, mut edges) = (Sheet::new(source), Sheet::new(source));
    let is_directed = top.get("directed").map_or("false".into(), |value| text(value));
    edges.defaults.insert(DIRECTED, is_directed.into_owned());
    let about = top.get("graph").and_then(|graph| json.parse::<Object<'_>>(graph.get()).ok());
    if let Some(crs) = about.as_ref().and_then(|about| about.get("crs")) {
        builder.set_crs(crs.get());
    }

    let links = json.list(Some(links))?;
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
    builder.add_sheets(&nodes, &edges)?;
    builder.warn_of_undeclared(&nodes);
    Ok(())
}

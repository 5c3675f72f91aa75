//! GraphML, as OSMnx, NetworkX, Gephi and yEd save it.

use foldhash::HashMap;
use itertools::Itertools;
use oneloop_files::{Error, Source};

use super::builder::Builder;
use super::directions::by_arrowheads;
use super::edges::add_sheets;
use super::record::{DIRECTED, FROM, Sheet, TO};
use super::xml::{self, Piece, Tag};

/// The places of the sheets for nodes and for edges.
const NODES: usize = 0;
const EDGES: usize = 1;

/// A declared attribute.
struct Key {
    name: String,
    /// Its column among the nodes and among the edges.
    columns: [Option<usize>; 2],
}

/// An element that is open.
enum Open {
    Graph {
        is_directed: bool,
    },
    Record {
        sheet: usize,
        line: usize,
        values: Vec<(usize, String)>,
    },
    Key(String),
    /// The value of a key, or its default.
    Value {
        key: String,
        text: String,
    },
    /// The text that yEd draws on a node or an edge.
    Label(String),
    Other,
}

struct Document<'s> {
    sheets: [Sheet<'s>; 2],
    keys: HashMap<String, Key>,
    open: Vec<Open>,
    crs: Option<String>,
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let sheets = [Sheet::new(source), Sheet::new(source)];
    let mut document = Document { sheets, keys: HashMap::default(), open: Vec::new(), crs: None };
    xml::walk(source.name(), "graphml", source.text().as_bytes(), |piece| {
        match piece {
            Piece::Open(tag) => document.begin(&tag).map(|element| document.open.push(element))?,
            Piece::Text(more) => {
                if let Some(Open::Value { text, .. } | Open::Label(text)) = document.open.last_mut()
                {
                    text.push_str(more);
                }
            }
            Piece::Close => document.end()?,
        }
        Ok(())
    })?;
    if let Some(crs) = &document.crs {
        builder.set_crs(source, crs)?;
    }
    add_sheets(builder, &document.sheets[NODES], &document.sheets[EDGES])?;
    builder.check_declared(&document.sheets[NODES])
}

/// The sheet and the values of the node or edge that is being read.
fn innermost_record(open: &mut [Open]) -> Option<(usize, &mut Vec<(usize, String)>)> {
    open.iter_mut().rev().find_map(|element| match element {
        Open::Record { sheet, values, .. } => Some((*sheet, values)),
        _ => None,
    })
}

impl Document<'_> {
    fn begin(&mut self, tag: &Tag<'_>) -> Result<Open, Error> {
        let value = |column, key| Ok::<_, Error>((column, tag.require(key)?.into_owned()));
        Ok(match (tag.name(), self.open.last()) {
            ("key", _) => self.declare(tag)?,
            ("default", Some(Open::Key(key))) => {
                Open::Value { key: key.clone(), text: String::new() }
            }
            ("graph", _) => {
                let kind = tag.get("edgedefault")?.unwrap_or_default();
                Open::Graph { is_directed: !kind.eq_ignore_ascii_case("undirected") }
            }
            ("node", Some(Open::Graph { .. })) => {
                Open::Record { sheet: NODES, line: tag.line, values: vec![value(FROM, "id")?] }
            }
            ("edge", Some(Open::Graph { is_directed })) => {
                let directed = tag.get("directed")?.map_or(is_directed.to_string(), Into::into);
                let values =
                    vec![value(FROM, "source")?, value(TO, "target")?, (DIRECTED, directed)];
                Open::Record { sheet: EDGES, line: tag.line, values }
            }
            ("hyperedge", _) => return Err(tag.error("a hyperedge is no road between two nodes")),
            ("NodeLabel" | "EdgeLabel" | "Label.Text", _) => Open::Label(String::new()),
            ("Arrows", _) => {
                self.follow_arrows(tag)?;
                Open::Other
            }
            ("data", _) => {
                let key = tag.require("key")?.into_owned();
                // Some programs use the names as keys, and Cytoscape gives edges the keys of nodes.
                if let Some(&Open::Record { sheet, .. }) = self.open.last() {
                    match self.keys.get(&key) {
                        Some(known) if known.columns[sheet].is_some() => {}
                        known => {
                            let name = known.map_or(&key, |known| &known.name).clone();
                            self.add_key(&key, &name, ["node", "edge"][sheet])?;
                        }
                    }
                }
                Open::Value { key, text: String::new() }
            }
            _ => Open::Other,
        })
    }

    fn declare(&mut self, tag: &Tag<'_>) -> Result<Open, Error> {
        let id = tag.require("id")?;
        let name = tag.get("attr.name")?.unwrap_or_else(|| id.clone());
        self.add_key(&id, &name, tag.get("for")?.as_deref().unwrap_or("all"))?;
        Ok(Open::Key(id.into_owned()))
    }

    fn add_key(&mut self, id: &str, name: &str, owner: &str) -> Result<(), Error> {
        // Gephi declares one id twice, for nodes and for edges.
        let new = || Key { name: name.to_owned(), columns: [None; 2] };
        let key = self.keys.entry(id.to_owned()).or_insert_with(new);
        for (sheet, kind) in [(NODES, "node"), (EDGES, "edge")] {
            if owner == kind || owner == "all" {
                key.columns[sheet] = Some(self.sheets[sheet].column(name)?);
            }
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        match self.open.pop() {
            Some(Open::Record { sheet, line, values }) => {
                for (column, value) in values {
                    self.sheets[sheet].set(column, &value);
                }
                self.sheets[sheet].end_record(line);
            }
            Some(Open::Value { key, text }) => self.keep(&key, text),
            Some(Open::Label(text)) if !text.trim().is_empty() => {
                if let Some((sheet, values)) = innermost_record(&mut self.open) {
                    // The last value counts, and that should be an attribute or the first label.
                    let label = text.split_whitespace().join(" ");
                    values.insert(0, (self.sheets[sheet].column("label")?, label));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// yEd saves every edge as directed, and shows by its arrowheads which way it goes.
    fn follow_arrows(&mut self, tag: &Tag<'_>) -> Result<(), Error> {
        let has_head = |end| Ok::<_, Error>(tag.get(end)?.is_some_and(|head| head != "none"));
        let directed = by_arrowheads([has_head("source")?, has_head("target")?]);
        if let (Some(directed), Some((EDGES, values))) =
            (directed, innermost_record(&mut self.open))
        {
            values.push((DIRECTED, directed.to_owned()));
        }
        Ok(())
    }

    fn keep(&mut self, key: &str, text: String) {
        let Some(Key { name, columns }) = self.keys.get(key) else { return };
        match self.open.last_mut() {
            Some(Open::Record { sheet, values, .. }) => {
                values.extend(columns[*sheet].map(|column| (column, text)));
            }
            Some(Open::Key(_)) => {
                for (sheet, column) in self.sheets.iter_mut().zip(columns) {
                    sheet.defaults.extend(column.map(|column| (column, text.clone())));
                }
            }
            _ if name == "crs" => self.crs = Some(text),
            _ => {}
        }
    }
}

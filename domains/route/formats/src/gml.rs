//! GML, as NetworkX, igraph, Gephi and yEd save it: lists of keys and values, which may be lists.

use std::borrow::Cow;

use oneloop_files::{Error, Source};
use winnow::combinator::{alt, delimited, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{take_till, take_while};

use super::builder::Builder;
use super::directions::by_arrowheads;
use super::edges::add_sheets;
use super::record::{DIRECTED, FROM, LineEnds, Sheet, TO};

const MAX_DEPTH: usize = 100;

#[derive(Clone)]
enum Token<'s> {
    Open,
    Close,
    Word(&'s str),
    Quoted(&'s str),
}

fn blanks(input: &mut &str) -> Result<(), EmptyError> {
    let comment = ('#', take_till(0.., '\n')).void();
    repeat(0.., alt((take_while(1.., char::is_whitespace).void(), comment))).parse_next(input)
}

fn token<'s>(input: &mut &'s str) -> Result<Token<'s>, EmptyError> {
    let quoted = delimited('"', take_till(0.., '"'), '"').map(Token::Quoted);
    let word = take_till(1.., (char::is_whitespace, ['[', ']', '"'])).map(Token::Word);
    alt(('['.value(Token::Open), ']'.value(Token::Close), quoted, word)).parse_next(input)
}

struct Document<'s> {
    source: &'s Source,
    lines: LineEnds,
    rest: &'s str,
    /// The line of the last token.
    line: usize,
    /// The keys of the lists that are open, in lower case, each with its line.
    open: Vec<(String, usize)>,
    nodes: Sheet<'s>,
    edges: Sheet<'s>,
    graphs: usize,
    crs: Option<String>,
    /// yEd saves every edge as directed, and shows by its arrowheads which way it goes.
    is_by_yed: bool,
    arrowheads: [bool; 2],
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let mut document = Document {
        source,
        lines: LineEnds::new(source),
        rest: source.text(),
        line: 1,
        open: Vec::new(),
        nodes: Sheet::new(source),
        edges: Sheet::new(source),
        graphs: 0,
        crs: None,
        is_by_yed: false,
        arrowheads: [false; 2],
    };
    if source.text().trim_start().starts_with('<') {
        let remedy = "convert it with `ogr2ogr roads.geojson FILE`";
        return Err(source.error(format!("this is XML, as the GML of maps is; {remedy}")));
    }
    document.edges.defaults.insert(DIRECTED, "false".to_owned());
    document.walk()?;
    if let Some(crs) = &document.crs {
        builder.set_crs(source, crs)?;
    }
    add_sheets(builder, &document.nodes, &document.edges)?;
    builder.check_declared(&document.nodes)?;
    builder.prefer_labels_that_clash(source)
}

impl<'s> Document<'s> {
    fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.source.error_at(self.line, cause)
    }

    fn next(&mut self) -> Result<Option<Token<'s>>, Error> {
        let _ = blanks(&mut self.rest);
        if self.rest.is_empty() {
            return Ok(None);
        }
        self.line = self.lines.line_of(self.source.text().len() - self.rest.len());
        let token = token(&mut self.rest).map(Some);
        token.map_err(|EmptyError| self.error("a quote opens here and is not closed"))
    }

    fn walk(&mut self) -> Result<(), Error> {
        while let Some(token) = self.next()? {
            let key = match token {
                Token::Close => {
                    self.close()?;
                    continue;
                }
                Token::Word(key) if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => key,
                _ => return Err(self.error("this is not valid GML: a value has no key before it")),
            };
            match self.next()? {
                Some(Token::Open) => self.open(key)?,
                Some(Token::Word(value)) => self.keep(key, value.into())?,
                Some(Token::Quoted(text)) => {
                    self.keep(key, html_escape::decode_html_entities(text))?;
                }
                _ => return Err(self.error(format!("this is not valid GML: `{key}` has no value"))),
            }
        }
        match self.open.last() {
            Some((key, line)) => {
                Err(self.source.error_at(*line, format!("this `{key}` has no closing `]`")))
            }
            None if self.graphs == 0 => Err(self.source.error("there is no `graph [ ... ]` in it")),
            None => Ok(()),
        }
    }

    fn open(&mut self, key: &str) -> Result<(), Error> {
        let key = key.to_lowercase();
        let is_record = key == "node" || key == "edge";
        self.graphs += usize::from(key == "graph" && self.open.is_empty());
        if self.graphs > 1 {
            return Err(self.error("a second graph begins here; keep one graph to a file"));
        }
        if is_record && !matches!(&self.open[..], [(graph, _)] if graph == "graph") {
            return Err(
                self.error(format!("this `{key}` is not directly in the graph; count the `]`"))
            );
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.error(format!("lists nest more than {MAX_DEPTH} deep")));
        }
        self.open.push((key, self.line));
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        let (key, line) = self.open.pop().ok_or_else(|| self.error("this `]` closes nothing"))?;
        if key == "node" {
            self.nodes.end_record(line);
        } else if key == "edge" {
            let arrowheads = std::mem::take(&mut self.arrowheads);
            if let Some(directed) = by_arrowheads(arrowheads).filter(|_| self.is_by_yed) {
                self.edges.set(DIRECTED, directed);
            }
            self.edges.end_record(line);
        }
        Ok(())
    }

    fn keep(&mut self, key: &str, value: Cow<'_, str>) -> Result<(), Error> {
        let list = |depth: usize| self.open.get(depth).map_or("", |(key, _)| key.as_str());
        match (list(0), list(1), list(2), key.to_lowercase().as_str()) {
            ("", _, _, "creator") => self.is_by_yed = value == "yFiles",
            ("graph", "", _, "directed") => _ = self.edges.defaults.insert(DIRECTED, value.into()),
            ("graph", "", _, "crs") => self.crs = Some(value.into()),
            (_, "node", "", "id") => self.nodes.set(FROM, &value),
            (_, "node", "", _) => self.nodes.set_named(key, &value)?,
            (_, "edge", "", "source") => self.edges.set(FROM, &value),
            (_, "edge", "", "target") => self.edges.set(TO, &value),
            (_, "edge", "", "directed") => self.edges.set(DIRECTED, &value),
            (_, "edge", "", _) => self.edges.set_named(key, &value)?,
            (_, "edge", "graphics", "sourcearrow") => self.arrowheads[0] = value != "none",
            (_, "edge", "graphics", "targetarrow") => self.arrowheads[1] = value != "none",
            _ => {}
        }
        Ok(())
    }
}

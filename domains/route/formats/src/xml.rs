//! XML as a stream of openings, texts and closings.

use std::borrow::Cow;
use std::io::BufRead;

use itertools::Itertools;
use oneloop_files::Error;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

const MAX_DEPTH: usize = 100;

pub enum Piece<'a> {
    Open(Tag<'a>),
    Text(&'a str),
    Close,
}

pub struct Tag<'a> {
    start: &'a BytesStart<'a>,
    file: &'a str,
    pub line: usize,
}

impl Tag<'_> {
    /// Without its namespace.
    pub fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    pub fn get(&self, key: &str) -> Result<Option<Cow<'_, str>>, Error> {
        let attribute =
            self.start.try_get_attribute(key).map_err(|error| self.error(explain(&error)))?;
        let value = attribute.map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0));
        value.transpose().map_err(|error| self.error(explain(&error)))
    }

    pub fn require(&self, key: &str) -> Result<Cow<'_, str>, Error> {
        self.get(key)?.ok_or_else(|| self.error(format!("this <{}> has no `{key}`", self.name())))
    }

    pub fn number<T: std::str::FromStr>(&self, key: &str) -> Result<T, Error> {
        let text = self.require(key)?;
        text.trim()
            .parse()
            .map_err(|_| self.error(format!("{key} is `{text}`, which is no number")))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(self.file, cause).at_line(self.line, "")
    }
}

/// The parser's errors keep what went wrong in their sources.
fn explain(error: &dyn std::error::Error) -> String {
    std::iter::successors(Some(error), |error| error.source()).join(": ")
}

/// Tells `visit` each piece of a document whose outermost element is `root`. Entities that the
/// document defines for itself are refused, never expanded.
pub fn walk(
    file: &str,
    root: &str,
    input: impl BufRead,
    mut visit: impl FnMut(Piece<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut reader = quick_xml::Reader::from_reader(input);
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut line, mut depth) = (Vec::new(), 1, 0_usize);
    loop {
        let fault = |cause: &dyn std::fmt::Display| Error::new(file, cause).at_line(line, "");
        let event = reader.read_event_into(&mut buffer).map_err(|error| fault(&explain(&error)))?;
        match &event {
            Event::Start(start) => {
                let tag = Tag { start, file, line };
                if depth == 0 && tag.name() != root {
                    return Err(fault(&format!("it begins with <{}>, not <{root}>", tag.name())));
                }
                depth += 1;
                if depth > MAX_DEPTH {
                    return Err(fault(&format!("elements are nested more than {MAX_DEPTH} deep")));
                }
                visit(Piece::Open(tag))?;
            }
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                visit(Piece::Close)?;
            }
            Event::Text(text) => visit(Piece::Text(text))?,
            Event::CData(text) => visit(Piece::Text(text))?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &**name);
                visit(Piece::Text(
                    &quick_xml::escape::unescape(&entity).map_err(|e| fault(&explain(&e)))?,
                ))?;
            }
            Event::Eof if depth > 0 => return Err(fault(&"the file is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
        line += event.matches('\n').count();
        buffer.clear();
    }
}

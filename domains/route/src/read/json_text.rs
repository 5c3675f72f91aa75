//! JSON, read a part at a time, with errors that point to the line.

use std::borrow::Cow;
use std::collections::BTreeMap;

use oneloop_files::{Error, Source};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::record::LineEnds;

/// Values stay as the file spells them, so large ids are exact, and depth costs no stack.
pub(super) type Object<'s> = BTreeMap<String, &'s RawValue>;

pub(super) struct Json<'s> {
    pub(super) source: &'s Source,
    lines: LineEnds,
}

impl<'s> Json<'s> {
    pub(super) fn new(source: &'s Source) -> Self {
        Self { source, lines: LineEnds::new(source) }
    }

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

/// Python writes `NaN` and `Infinity`, which JSON lacks. This is the text with `null` for the one
/// and a string for the other, if it has either.
pub(super) fn without_python_numbers(source: &Source) -> Option<Source> {
    const STAND_INS: [(&str, &str); 3] =
        [("NaN", "null"), ("Infinity", "\"inf\""), ("-Infinity", "\"-inf\"")];
    let text = source.text();
    if !text.contains("NaN") && !text.contains("Infinity") {
        return None;
    }
    let (mut plain, mut copied) = (String::new(), 0);
    let (mut is_in_string, mut is_escaped) = (false, false);
    for (at, letter) in text.char_indices() {
        is_in_string ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        if !is_in_string
            && at >= copied
            && let Some((word, stand_in)) =
                STAND_INS.iter().find(|(word, _)| text[at..].starts_with(word))
        {
            plain.extend([&text[copied..at], stand_in]);
            copied = at + word.len();
        }
    }
    Some(Source::new(source.name(), plain + &text[copied..]))
}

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

/// Whether `text` begins as a dictionary or a list of lists does, perhaps after `graph =`.
pub(super) fn is_json(text: &str) -> bool {
    let is_a_name = |name: &str| name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
    let text = text
        .split_once('=')
        .filter(|(name, _)| is_a_name(name))
        .map_or(text, |(_, rest)| rest)
        .trim_start();
    let after = |bracket| text.strip_prefix(bracket).map_or("", str::trim_start);
    after('[').starts_with(['[', '{', '('])
        || text.starts_with('{')
            && !after('{')
                .lines()
                .next()
                .is_some_and(|line| line.contains('}') && !line.contains(':'))
}

/// What Python prints, as JSON with the same lines: its quotes, tuples, sets, comments, last
/// commas, numbers as keys, and words such as `None` and `NaN`.
pub(super) fn from_python(source: &Source) -> Source {
    let (mut rest, mut json) = (source.text(), String::new());
    // For each open bracket, where it stands if it is a brace that has had no colon yet.
    let (mut open, mut last_comma) = (Vec::new(), None);
    while let Some(first) = rest.chars().next() {
        let is_in_word = |c: char| c.is_alphanumeric() || "+-._".contains(c);
        let length = match first {
            '"' | '\'' => quoted_length(rest, first),
            '#' => rest.find('\n').unwrap_or(rest.len()),
            _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        let comma =
            if first.is_whitespace() || first == '#' { last_comma } else { last_comma.take() };
        match (first, token) {
            ('#', _) => {}
            (_, _) if open.is_empty() && (first == '=' || is_in_word(first)) => {}
            ('\'', _) => {
                let inside = token[1..].strip_suffix('\'').unwrap_or_default();
                json.extend(["\"", &inside.replace("\\'", "'").replace('"', "\\\""), "\""]);
            }
            ('{' | '[' | '(', _) => {
                open.push((first == '{').then_some(json.len()));
                json.push(if first == '{' { '{' } else { '[' });
            }
            ('}' | ']' | ')', _) => {
                if let Some(at) = comma {
                    json.replace_range(at..=at, " ");
                }
                let set = open.pop().flatten().filter(|&at| !json[at + 1..].trim().is_empty());
                if let Some(at) = set {
                    json.replace_range(at..=at, "[");
                }
                json.push(if first == '}' && set.is_none() { '}' } else { ']' });
            }
            (':', _) => {
                open.last_mut().into_iter().for_each(|brace| *brace = None);
                json.push(':');
            }
            (',', _) => {
                last_comma = Some(json.len());
                json.push(',');
            }
            (_, "None" | "NaN" | "nan") => json.push_str("null"),
            (_, "True" | "False") => json.push_str(&token.to_lowercase()),
            _ if is_in_word(first)
                && (rest.trim_start().starts_with(':')
                    || token.ends_with("Infinity")
                    || token == "inf") =>
            {
                json.extend(["\"", token, "\""]);
            }
            _ => json.push_str(token),
        }
    }
    Source::new(source.name(), json)
}

/// The length of the string that `text` begins with, or of all if it is not closed.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = text[1..].find(|c| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 2)
}

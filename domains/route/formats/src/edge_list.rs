//! NetworkX's edge list: two nodes and a Python dictionary to a line, as in `a b {'weight': 2}`.

use itertools::Itertools;
use oneloop_files::{Error, Source};

use super::builder::Builder;
use super::edges::{Columns, add_sheet};
use super::record::{FROM, Sheet, TO};

/// How many lines are looked through for a dictionary.
const SAMPLE_LINES: usize = 50;

fn lines(source: &Source) -> impl Iterator<Item = (usize, &str)> {
    let lines = source.lines().map(|(line, text)| (line, text.trim()));
    lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#'))
}

pub(super) fn is_edge_list(source: &Source) -> bool {
    let is_python = |items: &str| items.is_empty() || items.starts_with(['\'', '"']);
    let mut edges = lines(source).take(SAMPLE_LINES).map_while(|(_, text)| edge(text));
    edges.any(|(_, items)| items.is_some_and(is_python))
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let mut edges = Sheet::new(source);
    for (line, text) in lines(source) {
        let fault = || source.error_at(line, "this line should be like `a b {'weight': 2}`");
        let ([from, to], items) = edge(text).ok_or_else(fault)?;
        edges.set(FROM, from);
        edges.set(TO, to);
        for item in split(items.unwrap_or_default(), ',', true).ok_or_else(fault)? {
            let parts = split(item, ':', true).and_then(|parts| parts.into_iter().collect_tuple());
            let (name, value) = parts.ok_or_else(fault)?;
            edges.set_named(plain(name), plain(value))?;
        }
        edges.end_record(line);
    }
    add_sheet(builder, &edges, Columns::OF_A_LIST)
}

/// The two ends, and what is within the braces if there are any.
fn edge(text: &str) -> Option<([&str; 2], Option<&str>)> {
    let (ends, items) = match text.split_once('{') {
        Some((ends, rest)) => {
            (ends, Some(rest.rsplit_once('}').filter(|(_, after)| is_blank(after))?.0))
        }
        None => (text, None),
    };
    let ends = ends.strip_suffix('"').filter(|_| items.is_some()).unwrap_or(ends);
    let by = |separator| split(ends, separator, false).filter(|parts| parts.len() > 1);
    let parts = ['\t', ';', ',', '|', ' '].into_iter().find_map(by)?;
    Some((parts.try_into().ok()?, items.map(str::trim)))
}

fn is_blank(after: &str) -> bool {
    let after = after.trim_start_matches(['"', ',', ';', ' ', '\t']);
    after.is_empty() || after.starts_with('#')
}

/// The parts of `text` that are not empty, split only outside brackets and perhaps quotes. `None`
/// if those do not pair up.
fn split(text: &str, separator: char, has_quotes: bool) -> Option<Vec<&str>> {
    let (mut depth, mut quote, mut is_escaped) = (0_i64, None, false);
    let is_cut = |c: char| {
        match (quote, c) {
            (Some(open), _) if c == open && !is_escaped => quote = None,
            (None, '\'' | '"') if has_quotes => quote = Some(c),
            (None, '(' | '[' | '{' | '<') => depth += 1,
            (None, ')' | ']' | '}' | '>') => depth -= 1,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        c == separator && depth == 0 && quote.is_none()
    };
    let parts = text.split(is_cut).map(str::trim).filter(|part| !part.is_empty()).collect();
    (depth == 0 && quote.is_none()).then_some(parts)
}

/// A value without its quotes, and without a type round it as in `np.float64(2.5)`.
fn plain(value: &str) -> &str {
    let typed = value.strip_suffix(')').and_then(|call| call.split_once('('));
    let is_type = |name: &str| name.starts_with("np.") || name == "Decimal";
    typed
        .filter(|(name, _)| is_type(name))
        .map_or(value, |(_, inside)| inside)
        .trim_matches(['\'', '"'])
}

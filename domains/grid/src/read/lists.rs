//! A map as a program writes it: a list of lists, or of strings, in JSON, Python or C.

use oneloop_files::{Error, Source};

use super::{Line, numbers};
use crate::limits::MAX_SIDE;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// The text of each row with its line, if the source holds such a list.
pub(super) fn rows(source: &Source) -> Result<Option<Vec<Line<'_>>>, Error> {
    let text = source.text();
    let Some(start) = list_of_lists(text) else { return Ok(list_of_strings(source)) };
    let (mut rows, mut row) = (Vec::new(), None);
    let (mut line, mut quote) = (source.line_of(start), None);
    let mut comment_end = 0;
    for (offset, letter) in text[start..].char_indices().skip(1) {
        let at = start + offset;
        line += usize::from(letter == '\n');
        match (letter, row) {
            _ if at < comment_end => {}
            ('#' | '/' | '-' | '%', None) => {
                let closing = if text[at..].starts_with("/*") { "*/" } else { "\n" };
                comment_end =
                    text[at..].find(closing).map_or(text.len(), |end| at + end + closing.len());
            }
            (_, Some(_)) if quote.is_some() => quote = quote.filter(|&quote| quote != letter),
            (_, Some(_)) if QUOTES.contains(&letter) => quote = Some(letter),
            (_, None) if OPENING.contains(&letter) => row = Some((line, at + 1)),
            (_, Some(_)) if OPENING.contains(&letter) => {
                return Err(source.error_at(line, "a map is a list of rows; this list goes deeper"));
            }
            (_, Some((line, begin))) if CLOSING.contains(&letter) => {
                rows.push((line, text[begin..at].trim()));
                row = None;
            }
            (_, None) if CLOSING.contains(&letter) => {
                return match list_of_lists(&text[at..]) {
                    Some(next) => {
                        let cause = "a second list of lists begins here; keep the map's alone";
                        Err(source.error_at(source.line_of(at + next), cause))
                    }
                    None if text[at + 1..].trim_start().starts_with('*') => {
                        Err(source.error_at(line, "the list is multiplied; write every row out"))
                    }
                    None => Ok(Some(rows)),
                };
            }
            (_, None) if !letter.is_whitespace() && !",;\\".contains(letter) => {
                let cause = format!("`{letter}` stands between the rows; write every cell out");
                return Err(source.error_at(line, cause));
            }
            _ => {}
        }
        if rows.len() > MAX_SIDE as usize {
            return Ok(Some(rows));
        }
    }
    Err(source.error_at(source.line_of(start), "the list that begins here is never closed"))
}

/// The offset of the first of two opening brackets that a cell follows.
fn list_of_lists(text: &str) -> Option<usize> {
    let opens_rows = |&(at, _): &(usize, &str)| {
        let rest = text[at + 1..].trim_start();
        let Some(row) = rest.strip_prefix(OPENING).map(str::trim_start) else { return false };
        let first = row.split([',', ' ', '\n', ']', '}', ')']).next().unwrap_or_default();
        let is_an_object = rest.starts_with('{') && first.contains(':');
        numbers::value(first).is_some() || (first.starts_with(QUOTES) && !is_an_object)
    };
    text.match_indices(OPENING).find(opens_rows).map(|(at, _)| at)
}

/// The rows of `["S.#", "..G"]`, each with its quotes.
fn list_of_strings(source: &Source) -> Option<Vec<Line<'_>>> {
    let (before, rest) = source.text().split_once('[')?;
    let (mut line, mut rows) = (source.line_of(before.len()), Vec::new());
    let mut rest = rest.trim_end().rsplit_once(']')?.0;
    while rows.len() <= MAX_SIDE as usize {
        let item = rest.trim_start_matches([',', ' ', '\t', '\n']);
        line += rest[..rest.len() - item.len()].matches('\n').count();
        let Some(quote) = item.chars().next() else { break };
        let length = item.strip_prefix(QUOTES)?.find(quote)? + 2;
        rows.push((line, &item[..length]));
        rest = &item[length..];
    }
    // A flat list of single cells is one row, not a column.
    rows.first().is_some_and(|(_, text)| text.chars().count() > 3).then_some(rows)
}

pub(super) fn is_of_numbers(row: &str) -> bool {
    let is_one_string = row.starts_with(QUOTES) && row.matches(QUOTES).count() == 2;
    !row.contains(QUOTES)
        || (!is_one_string && numbers::words(row).all(|word| numbers::value(word).is_some()))
}

/// Each row's strings, joined.
pub(super) fn as_letters(
    source: &Source,
    rows: &[Line<'_>],
) -> Result<Vec<(usize, String)>, Error> {
    let join = |&(line, text): &Line<'_>| {
        let quote = text.chars().next().filter(|quote| QUOTES.contains(quote));
        let pieces = || text.split(quote.unwrap_or('"'));
        let strings: Vec<&str> = pieces().skip(1).step_by(2).collect();
        let are_cells = strings.len() == 1 || strings.iter().all(|cell| cell.chars().count() == 1);
        let are_all_quoted = pieces().step_by(2).all(|gap| numbers::words(gap).next().is_none());
        if are_cells && are_all_quoted {
            Ok((line, strings.concat()))
        } else {
            Err(source.error_at(line, "write each cell as a number, or each as one quoted letter"))
        }
    };
    rows.iter().map(join).collect()
}

//! The numbers that pandas writes above a map's columns and before its rows.

use std::ops::Range;

use oneloop_files::{Error, Source, whole_number};

use super::heading::header_or_not;
use super::{Line, numbers};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The numbers, if the words count up from 0 or 1.
fn counting<'a>(words: impl Iterator<Item = &'a str>) -> Option<Range<usize>> {
    let mut words = words.map(whole_number::<usize>).peekable();
    let first = (*words.peek()?).filter(|&first| first <= 1)?;
    words.try_fold(first..first, |counted, word| {
        (word? == counted.end).then_some(first..counted.end + 1)
    })
}

/// The rows of a map of numbers, without any such labels. An empty corner shows that they are
/// labels. Otherwise `has_header` must say.
pub(super) fn strip<'a>(
    source: &Source,
    lines: impl Iterator<Item = Line<'a>>,
    has_header: Option<bool>,
) -> Result<Vec<Line<'a>>, Error> {
    let mut rows: Vec<_> =
        lines.filter(|(_, text)| numbers::words(text).next().is_some()).collect();
    let (Some(&(line, top)), None | Some(true)) = (rows.first(), has_header) else {
        return Ok(rows);
    };
    let first_column = |rows: &[Line<'_>]| {
        counting(rows.iter().filter_map(|(_, text)| numbers::words(text).next()))
    };
    let columns = counting(numbers::words(top));
    let has_corner = rows.get(1).is_some_and(|(_, next)| {
        columns.as_ref().is_some_and(|columns| numbers::words(next).count() == columns.len() + 1)
    }) && first_column(&rows[1..]).is_some();
    // A row of 1, 2 and 3 is floor and the two marks.
    let has_top = has_corner || columns.is_some_and(|columns| columns.len() >= 3 + columns.start);
    let side = first_column(&rows[usize::from(has_top)..]);
    let has_side = has_corner || side.is_some_and(|side| side.len() >= 4);
    if has_header.is_none() && !has_corner && (has_top || has_side) {
        let (this, those) = if has_top { ("row", "columns") } else { ("column", "rows") };
        let cause = format!("the first {this} counts up; does it number the {those}?");
        return Err(source.error_at(line, cause).cured_by(header_or_not()));
    }
    if has_top || (has_header.is_some() && !has_side) {
        rows.remove(0);
    }
    for (_, text) in rows.iter_mut().filter(|_| has_side) {
        let is_a_gap = |c: char| c == ' ' || SEPARATORS.contains(&c);
        *text = text.trim_start_matches(is_a_gap).split_once(is_a_gap).unwrap_or_default().1;
    }
    Ok(rows)
}

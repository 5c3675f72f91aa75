//! What people write above a map: a title, or its size. And what they write between two.

use oneloop_files::{Error, Setting, Source, whole_number};

use super::walls::Walls;
use super::{Line, numbers};

/// The two answers to whether a line is part of the map.
pub(super) fn header_or_not() -> [Setting; 2] {
    [
        Setting::on("header").meaning("to leave it out"),
        Setting::on("no_header").meaning("if it is part of the map"),
    ]
}

/// The lines from the map's first row on. If a size is skipped, `has_header` is spent.
pub(super) fn rows<'a>(
    source: &'a Source,
    walls: &Walls,
    has_header: &mut Option<bool>,
) -> Result<impl Iterator<Item = Line<'a>> + Clone + use<'a>, Error> {
    // Where any letter may be a cell, a row can look like words. It is as long as the last row,
    // and has a named wall, or else neither a space nor a small letter.
    let length = |text: &str| text.trim_end().chars().count();
    let row_length = source.text().trim_end().lines().next_back().map(length);
    let wall_letters = walls.letters();
    let is_a_row = move |text: &str| {
        let is_like_prose = text.contains(|c: char| c == ' ' || c.is_lowercase());
        Some(length(text)) == row_length && (text.contains(&wall_letters[..]) || !is_like_prose)
    };
    let is_above_the_map = move |(_, text): &Line<'_>| {
        text.trim_matches([',', ';', '\t']).is_empty() || (is_title(text) && !is_a_row(text))
    };
    let lines = source.lines().skip_while(is_above_the_map);
    let mut rest = lines.clone();
    let Some((line, first)) = rest.next() else { return Ok(lines) };
    let size: Option<Vec<usize>> = numbers::words(first).take(3).map(whole_number).collect();
    let (a, b) = match size.as_deref() {
        _ if *has_header == Some(false) => return Ok(lines),
        Some(&[both]) => (both, both),
        Some(&[a, b]) => (a, b),
        _ => return Ok(lines),
    };

    let is_numbers = numbers::is_the_format(&rest);
    let cells = |text: &str| {
        if is_numbers { numbers::words(text).count() } else { text.trim_end().chars().count() }
    };
    let widths = rest.clone().map(|(_, text)| cells(text)).filter(|&width| width > 0);
    let (width, height) = widths.fold((0, 0), |(most, rows), width| (width.max(most), rows + 1));
    let is_the_size = [a, b] == [width, height] || [a, b] == [height, width];
    // Two numbers above one row of two are that map's first row.
    if !is_the_size || (is_numbers && height == 1 && cells(first) == width) {
        Ok(lines)
    } else if has_header.take().is_none() && cells(first) == width {
        let cause = "this could be the map's size or its first row";
        Err(source.error_at(line, cause).cured_by(header_or_not()))
    } else {
        Ok(rest)
    }
}

/// An empty line may part two maps, unless there is one after every row. Among letters, a line of
/// spaces as long as the first row is a row.
pub(super) fn check_one_map<'a>(
    source: &Source,
    lines: &(impl Iterator<Item = Line<'a>> + Clone),
) -> Result<(), Error> {
    let are_letters = !numbers::is_the_format(lines);
    let width = lines.clone().next().map_or(0, |(_, text)| text.trim_end().chars().count());
    let is_a_row = |(_, text): &Line<'_>| {
        !text.trim_matches([' ', ',', ';', '\t', '"']).is_empty()
            || (are_letters && text.len() >= width && text.trim_matches(' ').is_empty())
    };
    let rows: Vec<_> = lines.clone().filter(is_a_row).map(|(line, _)| line).collect();
    let blocks: Vec<_> = rows.chunk_by(|above, below| above + 1 == *below).collect();
    match blocks[..] {
        [&[.., last], _, ..] if blocks.len() < rows.len() => Err(source
            .error_at(last + 1, "an empty line parts the rows; if these are two maps, keep one")
            .cured_by([Setting::on("one_map").meaning("if they are one")])),
        _ => Ok(()),
    }
}

/// Mostly words, which no row of a map is even with a typing mistake in it, or a labelled date.
fn is_title(text: &str) -> bool {
    let is_date = |text: &str| {
        let joins = |[a, mark, b]: &[u8; 3]| {
            a.is_ascii_digit() && b"-/:".contains(mark) && b.is_ascii_digit()
        };
        !text.contains('[') && text.as_bytes().array_windows().any(joins)
    };
    if numbers::words(text).all(|word| numbers::value(word).is_some()) {
        return false;
    }
    is_words(text) || text.split_once(':').is_some_and(|(a, b)| is_words(a) && is_date(b))
}

fn is_words(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic() && !"SGsg".contains(*c)).count();
    let others = text.chars().filter(|c| !c.is_alphabetic() && !" \t,;\"".contains(*c)).count();
    let has_words =
        text.chars().filter(|c| c.is_alphabetic()).collect::<std::collections::BTreeSet<_>>().len()
            >= 3;
    has_words && letters > others
}

//! `0` is a wall and any other cell costs its number; the one `2` and the one `3` mark the ends.

use oneloop_files::{Error, Source, whole_number};

use super::{Line, MapFile, Rows};
use crate::{MAX_CELL_COST, Moves};

/// Brackets and quotes count as separators, so a list pasted from a program reads too.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|[]{}()\"".contains(c))
        .filter(|word| !word.is_empty())
}

/// Most of the first words are numbers, and they are not just one to a line as rows of digits are.
pub(super) fn is_the_format<'a>(lines: &(impl Iterator<Item = Line<'a>> + Clone)) -> bool {
    let sample = || lines.clone().take(100).map(|(_, text)| text);
    let all = || sample().flat_map(|text| words(text).take(100));
    let has_marks =
        all().any(|word| word.contains(['#', '~', 'S', 'G', 's', 'g']) || word.starts_with('.'));
    let is_split =
        sample().any(|text| words(text).nth(1).is_some()) || all().all(|word| word.len() == 1);
    !has_marks
        && is_split
        && all().filter(|word| word.parse::<f64>().is_ok()).count() * 2 > all().count()
}

fn cost(word: &str) -> Result<u32, String> {
    let cost = whole_number(word).filter(|&cost| cost <= MAX_CELL_COST);
    cost.ok_or_else(|| format!("`{word}` is not a whole number from 0 to {MAX_CELL_COST}"))
}

/// The column of a spreadsheet's empty cell inside the map. Every row may begin with the same
/// `margin` of them, and end with any.
fn empty_cell(text: &str, margin: &mut Option<usize>) -> Option<usize> {
    let separator = [';', ',', '\t'].into_iter().find(|&separator| text.contains(separator))?;
    let is_empty = |cell: &str| words(cell).next().is_none();
    let cells = text.trim_end_matches([separator, ' ', '"', ']', '}']).split(separator);
    let before = cells.clone().take_while(|cell| is_empty(cell)).count();
    if *margin.get_or_insert(before) == before {
        cells.skip(before).position(is_empty)
    } else {
        Some(0)
    }
}

pub(super) fn parse<'a>(
    source: &Source,
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<MapFile, Error> {
    let (mut rows, mut margin) = (Rows::new(source), None);
    for (line, text) in lines.filter(|(_, text)| words(text).next().is_some()) {
        if text.contains(';') && text.contains(',') && !text.trim_end().ends_with(';') {
            return Err(source.error_at(
                line,
                "commas and semicolons are mixed; costs are whole numbers, with no decimal comma",
            ));
        }
        if let Some(x) = empty_cell(text, &mut margin) {
            let cause = format!("at {x},{}: the cell is empty; a wall is 0", rows.height);
            return Err(source.error_at(line, cause));
        }
        rows.push(line, words(text).map(cost))?;
    }
    let map = rows.into_map()?;
    let [start, goal] = [2, 3].map(|mark| {
        let mut marked = map.points().filter(|&cell| map.cost(cell) == mark);
        marked.next().filter(|_| marked.next().is_none())
    });
    Ok(MapFile::new(map, start, goal, Moves::Four))
}

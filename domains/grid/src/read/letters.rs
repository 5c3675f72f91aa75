//! `#` is a wall, `.` or a space costs one, `~` is mud, a digit is a cost, `S` and `G` are the ends.

use oneloop_files::{Error, Source};

use super::{Line, MapFile, Rows};
use crate::{Moves, Point, WALL};

/// Whether a separator stands between all cells. If only walls and ends stood between spaces, the
/// spaces would be the floor.
fn is_spaced_out<'a>(mut texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let alternates = |text: &str| {
        let separates = text.trim_end().chars().map(|letter| " ,;\t".contains(letter));
        separates.enumerate().all(|(column, separates)| separates == (column % 2 == 1))
    };
    let has_floor = |text: &str| text.contains(|letter| !" #SGsg".contains(letter));
    texts.clone().all(alternates) && texts.any(has_floor)
}

pub(super) fn parse<'a>(
    source: &Source,
    lines: &(impl Iterator<Item = Line<'a>> + Clone),
    mud_cost: u32,
) -> Result<MapFile, Error> {
    let texts = || lines.clone().map(|(_, text)| text);
    let stride = if is_spaced_out(texts()) { 2 } else { 1 };
    // A space is a cell. But in a map drawn with dots, those around the drawing were not meant.
    let is_dotted =
        texts().any(|text| text.contains('.')) || !texts().any(|text| text.contains(' '));
    let drawn_width = texts().map(|text| text.trim_end().chars().count()).max().unwrap_or(0);
    let shortest =
        texts().map(|text| text.chars().count()).filter(|&length| length > 0).min().unwrap_or(0);
    let width = if is_dotted { drawn_width } else { drawn_width.max(shortest) };
    let last = lines
        .clone()
        .filter(|(_, text)| !text.trim().is_empty() || (!is_dotted && text.len() >= width))
        .last();

    let (mut rows, mut ends) = (Rows::new(source), [None, None]);
    for (line, text) in
        lines.clone().take_while(|(line, _)| last.is_some_and(|(last, _)| *line <= last))
    {
        let is_a_row_of_spaces = text.len() >= width && (rows.height > 0 || !is_dotted);
        if text.trim().is_empty() && !is_a_row_of_spaces && (is_dotted || rows.height == 0) {
            continue;
        }
        let y = rows.height as u32;
        let cells = (0..).zip(text.chars().take(width).step_by(stride)).map(|(x, letter)| {
            match letter.to_ascii_uppercase() {
                '#' => Ok(WALL),
                '.' | ' ' | '\u{a0}' => Ok(1),
                '~' => Ok(mud_cost),
                digit @ '1'..='9' => Ok(digit as u32 - '0' as u32),
                mark @ ('S' | 'G') => {
                    match ends[usize::from(mark == 'G')].replace(Point::new(x, y)) {
                        Some(first) => Err(format!("a second `{mark}`; the first is at {first}")),
                        None => Ok(1),
                    }
                }
                _ => Err(format!(
                    "`{}` is none of # . ~ S G, 1 to 9 and the space",
                    letter.escape_debug()
                )),
            }
        });
        rows.push(line, cells)?;
    }
    Ok(MapFile::new(rows.into_map()?, ends[0], ends[1], Moves::Four))
}

pub(super) fn write(file: &MapFile, mud_cost: u32) -> Option<String> {
    let mut text = String::new();
    for cell in file.map.points() {
        text.push(match file.map.cost(cell) {
            cost if file.start == Some(cell) => (cost == 1).then_some('S')?,
            cost if file.goal == Some(cell) => (cost == 1).then_some('G')?,
            WALL => '#',
            1 => '.',
            cost if cost == mud_cost => '~',
            cost => char::from_digit(cost, 10)?,
        });
        if cell.x + 1 == file.map.width() {
            text.push('\n');
        }
    }
    Some(text)
}

//! One board from its text.

use std::str::FromStr;

use itertools::Itertools;

use crate::board::Board;
use crate::error::Error;
use crate::limits::MAX_SIDE;
use crate::size::Size;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Brackets and quotes count as separators, so a list pasted from a program reads too.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;/[](){}\"'".contains(c) || BARS.contains(&c))
        .filter(|word| !word.is_empty())
}

/// A spreadsheet's error value is a bad tile, not the start of a comment.
pub(super) fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    match line.split_once('#') {
        Some((tiles, rest)) if !ERRORS.iter().any(|error| rest.starts_with(error)) => tiles,
        _ => line,
    }
}

/// A number, a hexadecimal digit, or `_` or `x` for the blank.
pub(super) fn tile(word: &str) -> Option<u16> {
    if word.bytes().all(|byte| byte == b'_') || word.eq_ignore_ascii_case("x") {
        return Some(0);
    }
    let digit = word.chars().exactly_one().ok().and_then(|digit| digit.to_digit(16));
    digit.map(|digit| digit as u16).or_else(|| oneloop_files::whole_number(word))
}

/// Whether it could be tiles run together, as in `9ABC`.
pub(super) fn is_digits(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_hexdigit() || "_xX".contains(c))
}

/// A line of a box, such as `+---+---+`.
fn is_border(line: &str) -> bool {
    let is_a_stroke = |c| "+-=:| ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.trim().chars().count() > 2 && line.trim().chars().all(is_a_stroke)
}

/// The cells of a row that has a bar on both sides of each. One that holds nothing is the blank.
fn boxed(line: &str) -> Option<Vec<&str>> {
    let cells = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?.split(BARS);
    cells.map(|cell| Some(words(cell).at_most_one().ok()?.unwrap_or("_"))).collect()
}

/// The words of each row. A semicolon or a bar ends a row unless it stands between all tiles.
fn rows(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().map(without_comment).filter(|line| !is_border(line));
    let rows = lines.flat_map(|line| line.split(['/', ']', ')', '}'])).flat_map(|line| {
        let ends_rows = line.split([';', '|']).any(|part| words(part).nth(1).is_some());
        line.split(move |c| ends_rows && (c == ';' || c == '|'))
    });
    let rows = rows.map(|row| boxed(row).unwrap_or_else(|| words(row).collect()));
    let rows = rows.filter(|row| !row.is_empty()).collect_vec();
    // `123/456/780`, which no board of separate tiles could be mistaken for.
    let is_run_together =
        |row: &Vec<&str>| matches!(row[..], [word] if word.len() > 1 && is_digits(word));
    if rows.iter().all(is_run_together) && rows.iter().map(|row| row[0].len()).sum::<usize>() <= 16
    {
        return rows.iter().map(|row| row[0].split_inclusive(|_| true).collect()).collect();
    }
    rows
}

pub(super) fn checked_rows(text: &str) -> Result<Vec<Vec<&str>>, Error> {
    let past_the_most =
        text.lines().map(without_comment).flat_map(words).nth(2 * MAX_SIDE * MAX_SIDE);
    past_the_most.map_or_else(|| Ok(rows(text)), |_| Err(Error::TooManyTiles))
}

/// The size that the rows are drawn in. A flat list is square, unless a `size` is stated.
pub(super) fn size_of(rows: &[Vec<&str>], size: Option<Size>) -> Result<Size, Error> {
    let width = rows.first().ok_or(Error::Empty)?.len();
    if let Some((index, row)) = rows.iter().find_position(|row| row.len() != width) {
        return Err(Error::Ragged(index + 1, row.len(), width));
    }
    let cells = width * rows.len();
    let root = cells.isqrt();
    Ok(match size {
        Some(size) if rows.len() == 1 || width == 1 => size,
        None if (rows.len() == 1 || width == 1) && root * root == cells => Size::new(root, root)?,
        None if rows.len() == 1 => return Err(Error::NotSquare(cells)),
        _ => match Size::new(width, rows.len())? {
            drawn if size.is_none_or(|size| size == drawn) => drawn,
            drawn => return Err(Error::WrongSize(drawn, size.unwrap_or(drawn))),
        },
    })
}

impl Board {
    /// Reads rows split by `/` or line ends, with tiles split by spaces or commas and `0`, `_`, `x`
    /// or the highest number for the blank. Tiles may be hexadecimal digits, and drawn in a box. A flat list is square unless `size` says otherwise.
    ///
    /// # Errors
    /// When the text is no board, or none of that size.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let rows = checked_rows(text)?;
        let read = |word: &&str| {
            tile(word).ok_or_else(|| Error::NotATile(word.chars().take(40).collect()))
        };
        let mut tiles: Vec<u16> = rows.iter().flatten().map(read).try_collect()?;
        let cells = tiles.len();
        if tiles.iter().map(|&tile| usize::from(tile)).sorted_unstable().eq(1..=cells) {
            tiles = tiles.into_iter().map(|tile| (usize::from(tile) % cells) as u16).collect();
        }
        Self::new(size_of(&rows, size)?, tiles)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

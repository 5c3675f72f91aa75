//! One board from its text.

use std::str::FromStr;

use itertools::Itertools;

use crate::{Board, Error, MAX_SIDE, Size};

/// Brackets and quotes count as separators, so a list pasted from a program reads too.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;|/[](){}\"'".contains(c))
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

pub(super) fn tile(word: &str) -> Option<u16> {
    if word.bytes().all(|byte| byte == b'_') { Some(0) } else { oneloop_files::whole_number(word) }
}

/// The words of each row. A semicolon or a bar ends a row unless it stands between all tiles.
fn rows(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().map(without_comment).flat_map(|line| line.split(['/', ']', ')', '}']));
    let rows = lines.flat_map(|line| {
        let ends_rows = line.split([';', '|']).any(|part| words(part).nth(1).is_some());
        line.split(move |c| ends_rows && (c == ';' || c == '|'))
    });
    let rows: Vec<Vec<_>> =
        rows.map(|row| words(row).collect_vec()).filter(|row| !row.is_empty()).collect();
    // `123/456/780`, which no board of separate tiles could be mistaken for.
    let digits = || rows.iter().flatten().flat_map(|word| word.chars());
    if rows.iter().all(|row| row.len() == 1 && row[0].len() > 1)
        && digits().all(|c| c.is_ascii_digit() || c == '_')
        && digits().count() <= 10
    {
        return rows.iter().map(|row| row[0].split_inclusive(|_| true).collect()).collect();
    }
    rows
}

impl Board {
    /// Reads rows split by `/` or line ends, with tiles split by spaces or commas and `0` or `_` for
    /// the blank. A flat list is square unless `size` says otherwise.
    ///
    /// # Errors
    /// When the text is no board, or none of that size.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let most = 2 * MAX_SIDE * MAX_SIDE;
        if text.lines().map(without_comment).flat_map(words).nth(most).is_some() {
            return Err(Error::TooManyTiles);
        }
        let rows = rows(text);
        let read = |word: &&str| {
            tile(word).ok_or_else(|| Error::NotATile(word.chars().take(40).collect()))
        };
        let tiles: Vec<u16> = rows.iter().flatten().map(read).try_collect()?;
        let width = rows.first().ok_or(Error::Empty)?.len();
        if let Some((index, row)) = rows.iter().find_position(|row| row.len() != width) {
            return Err(Error::Ragged(index + 1, row.len(), width));
        }
        let root = tiles.len().isqrt();
        let size = match size {
            Some(size) if rows.len() == 1 || width == 1 => size,
            None if (rows.len() == 1 || width == 1) && root * root == tiles.len() => {
                Size::new(root, root)?
            }
            None if rows.len() == 1 => return Err(Error::NotSquare(tiles.len())),
            _ => match Size::new(width, rows.len())? {
                drawn if size.is_none_or(|size| size == drawn) => drawn,
                drawn => return Err(Error::WrongSize(drawn, size.unwrap_or(drawn))),
            },
        };
        Self::new(size, tiles)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

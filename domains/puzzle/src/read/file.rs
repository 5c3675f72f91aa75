//! How the boards of a file are laid out.

use itertools::Itertools;
use oneloop_files::{Error, Row, Source, Table, whole_number};

use super::text::{is_digits, tile, without_comment, words};
use crate::board::Board;
use crate::size::Size;

pub(super) const MAX_LINES: usize = 1_000_000;

/// A numbered line that has words before its comment.
type Line<'a> = (usize, &'a str);

/// The boards of a file, each good or bad by itself: one board drawn as rows, several with empty
/// lines between them, one board a line, or a table with a `tiles` column. `#` begins a comment,
/// and a drawn board may have its size on the line above it.
///
/// # Errors
/// When there is no board, or there are more than a million lines.
pub fn read_boards(
    source: &Source,
    size: Option<Size>,
) -> Result<Vec<Result<Board, Error>>, Error> {
    source.check_lines(MAX_LINES)?;
    if let Some(boards) = from_table(source, size) {
        return Ok(boards);
    }
    let lines = source.lines().map(|(number, text)| (number, without_comment(text)));
    let lines: Vec<Line<'_>> = lines
        .filter(|(_, text)| words(text).next().is_some())
        .skip_while(|(_, text)| is_title(text))
        .collect();
    if lines.is_empty() {
        return Err(source.error("there is no board in this file"));
    }
    let whole = drawn(source, &lines, size);
    if whole.is_ok() {
        return Ok(vec![whole]);
    }
    let is_a_board =
        |text: &str| Board::parse(text, size).is_ok_and(|board| board.size().cells() > 1);
    let blocks = lines.chunk_by(|a, b| a.0 + 1 == b.0);
    let distinct = lines.iter().flat_map(|(_, text)| words(text)).filter_map(tile).unique().count();
    let longest = lines.iter().map(|(_, text)| words(text).count()).max().unwrap_or(0);
    if blocks.clone().any(|block| block.len() > 1 && drawn(source, block, size).is_ok()) {
        Ok(blocks
            .filter(|block| !block.iter().all(|(_, text)| is_title(text)))
            .map(|block| drawn(source, block, size))
            .collect())
    } else if lines.iter().filter(|(_, text)| is_a_board(text)).nth(1).is_some()
        || 2 * distinct < 3 * longest
    {
        // The rows of one drawing share no tiles, where separate boards share nearly all.
        let read = |&(number, text): &Line<'_>| {
            Board::parse(text, size).map_err(|error| source.error(error).at_line(number, text))
        };
        Ok(lines.iter().map(read).collect())
    } else {
        Ok(vec![whole])
    }
}

fn from_table(source: &Source, size: Option<Size>) -> Option<Vec<Result<Board, Error>>> {
    let table = Table::new(source, |heading| heading == "tiles");
    let column = table
        .column(&["tiles"])
        .filter(|_| table.header().is_some_and(|row| row.cells().count() > 1))?;
    // A title or a comment may hold the word too, but then the cells below it are single tiles.
    table.rows().flatten().take(20).find(|row| words(row.cell(column)).nth(3).is_some())?;
    if let Err(twice) = table.require(&["tiles"]) {
        return Some(vec![Err(twice)]);
    }
    if table.column(&["goal"]).is_some() {
        let cause =
            "a column `goal` is not read; remove it, and give the boards of each goal as a file";
        return Some(vec![Err(source.error(cause))]);
    }
    let read = |row: Row<'_>| {
        let tiles = row.cell(column);
        let size = if size.is_some() { size } else { own_size(&table, &row, tiles)? };
        Board::parse(tiles, size).map_err(|error| row.error(error))
    };
    let rows =
        table.rows().filter(|row| !row.as_ref().is_ok_and(|row| row.cell(0).starts_with('#')));
    Some(rows.map(|row| row.and_then(read)).collect())
}

/// What a row says of its board's shape, in `width` and `height` or in a `size` such as `8x2`.
fn own_size(table: &Table<'_>, row: &Row<'_>, tiles: &str) -> Result<Option<Size>, Error> {
    let cell = |name| table.column(&[name]).map(|at| row.cell(at)).filter(|cell| !cell.is_empty());
    let side = |name| {
        let unknown = || row.error(format!("its `{name}` is no whole number"));
        cell(name).map(|cell| whole_number::<usize>(cell).ok_or_else(unknown)).transpose()
    };
    let other = |side: usize| words(tiles).count() / side.max(1);
    let (width, height) = match (side("width")?, side("height")?) {
        (Some(width), height) => (width, height.unwrap_or(other(width))),
        (None, Some(height)) => (other(height), height),
        // A lone number may count the tiles, and rows that are split show the shape themselves.
        (None, None) => {
            let both =
                cell("size").filter(|size| size.contains(['x', 'X', '×']) && !tiles.contains('/'));
            return Ok(both.and_then(|size| stated_sizes(size).pop()));
        }
    };
    Size::new(width, height).map(Some).map_err(|error| row.error(error))
}

/// At least half words, which no row is, even with a typing mistake in it.
fn is_title(text: &str) -> bool {
    let is_a_word =
        |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 1 && !is_digits(word);
    words(text).filter(is_a_word).count() * 2 >= words(text).count()
}

/// `3`, `4x3`, or two numbers, which may be in either order.
fn stated_sizes(text: &str) -> Vec<Size> {
    let numbers: Option<Vec<usize>> = words(text)
        .flat_map(|word| word.split(['x', 'X', '×']))
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect();
    let sides = match numbers.as_deref() {
        Some(&[side]) => vec![(side, side)],
        Some(&[a, b]) if text.contains(['x', 'X', '×']) => vec![(a, b)],
        Some(&[a, b]) => vec![(a, b), (b, a)],
        _ => Vec::new(),
    };
    sides.into_iter().filter_map(|(width, height)| Size::new(width, height).ok()).dedup().collect()
}

/// All of `lines` as one board.
fn drawn(source: &Source, lines: &[Line<'_>], size: Option<Size>) -> Result<Board, Error> {
    let parse = |lines: &[Line<'_>], size| {
        let text = lines.iter().map(|(_, text)| text).join("\n");
        Board::parse(&text, size).map_err(|error| {
            let (number, text) = line_of(&error, lines);
            source.error(error).at_line(number, text)
        })
    };
    let plain = parse(lines, size);
    let [(number, first), rows @ ..] = lines else { return plain };
    let stated = stated_sizes(first);
    let is_like_a_row =
        rows.first().is_none_or(|(_, row)| words(row).count() == words(first).count());
    if plain.is_ok() || stated.is_empty() {
        return plain;
    }
    let fitting = stated.iter().filter(|&&stated| size.is_none_or(|size| size == stated));
    let (boards, errors): (Vec<_>, Vec<_>) =
        fitting.map(|&stated| parse(rows, Some(stated))).partition_result();
    let at_the_size = |cause: String| source.error(cause).at_line(*number, first);
    match (boards.into_iter().at_most_one(), errors.into_iter().next()) {
        (Ok(Some(board)), _) => Ok(board),
        (Err(_), _) => Err(at_the_size(
            "this size could be columns by rows or rows by columns; write it as WxH".to_owned(),
        )),
        _ if is_like_a_row => plain,
        (_, Some(error)) => Err(error),
        _ => Err(at_the_size(
            crate::error::Error::WrongSize(stated[0], size.unwrap_or(stated[0])).to_string(),
        )),
    }
}

/// The line that shows the fault best.
fn line_of<'a>(error: &crate::error::Error, lines: &[Line<'a>]) -> Line<'a> {
    let with =
        |is_it: &dyn Fn(&str) -> bool| lines.iter().rfind(|(_, text)| words(text).any(is_it));
    let line = match error {
        crate::error::Error::NotATile(bad) => with(&|word| word.starts_with(bad.as_str())),
        crate::error::Error::Duplicate(bad, _) | crate::error::Error::TooLarge(bad, _) => {
            with(&|word| tile(word) == Some(*bad))
        }
        crate::error::Error::Ragged(row, ..) => lines.get(row - 1),
        _ => None,
    };
    line.or(lines.first()).copied().unwrap_or((1, ""))
}

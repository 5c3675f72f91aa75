//! One board from its text.

use itertools::Itertools;

use crate::board::{Board, Cells, MAX_CELLS, MAX_PIECES, Piece, only};
use crate::error::Error;
use crate::puzzle::Rules;

/// No board within the limit takes more, however it is spaced and boxed.
const MAX_TEXT_BYTES: usize = 64 << 10;
/// Rush Hour's board, written as one word.
pub(super) const RUSH_HOUR_CELLS: usize = 36;
const EMPTY: [char; 5] = ['.', '_', '-', '0', '·'];
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// A line of a box, such as `+----+`.
fn is_border(line: &str) -> bool {
    let is_box_drawing = |c| ('\u{2500}'..='\u{257f}').contains(&c);
    line.contains(|c| c == '+' || c == '=' || (is_box_drawing(c) && !BARS.contains(&c)))
        && line.chars().all(|c| "+-= ".contains(c) || is_box_drawing(c))
}

/// The line that opens or closes a block of code in Markdown.
pub(super) fn is_fence(line: &str) -> bool {
    let Some(rest) = ["```", "~~~"].iter().find_map(|fence| line.trim().strip_prefix(fence)) else {
        return false;
    };
    // Only the name of a language may follow, and not a row of the board.
    rest.trim_start_matches(['`', '~', ' ']).chars().all(|c| c.is_ascii_lowercase())
}

/// Whether the line has no cell at all, as a spreadsheet's empty row has none.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || SEPARATORS.contains(&c))
}

/// What stands between the sides of a box. The right side may be open, as at Rush Hour's exit.
fn inside_box(row: &str) -> Option<&str> {
    let row = row.trim().strip_prefix(BARS)?;
    Some(row.strip_suffix(BARS).unwrap_or(row))
}

/// The one row of a box whose right side is open, counted from 0.
pub(super) fn open_row(text: &str) -> Option<usize> {
    let rows = text.lines().filter(|row| inside_box(row).is_some() && !is_border(row));
    rows.positions(|row| !row.trim_end().ends_with(BARS)).exactly_one().ok()
}

/// The two sides in a line such as `6`, `6 6` or `6x6`, in either order.
pub(super) fn stated_size(line: &str) -> Option<[usize; 2]> {
    let words = line.split(|c| " xX×\"".contains(c) || SEPARATORS.contains(&c));
    let sides = words.filter(|word| !word.is_empty()).map(oneloop_files::whole_number);
    match sides.take(3).collect::<Option<Vec<_>>>()?[..] {
        [side] => Some([side; 2]),
        [a, b] => Some([a, b]),
        _ => None,
    }
    .filter(|sides| sides.iter().all(|side| (1..=MAX_CELLS).contains(side)))
}

/// The board in a row of Fogleman's database, which has a count on either side.
fn between_counts(text: &str) -> Option<&str> {
    let is_a_count = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let others = text.split_whitespace().filter(|word| !is_a_count(word));
    others
        .exactly_one()
        .ok()
        .filter(|word| word.len() == RUSH_HOUR_CELLS && !text.trim().contains('\n'))
}

/// Whether the rows stand in a box with a cell in each column, so that every space is a cell.
fn is_tight_box(rows: &[&str]) -> bool {
    let insides = || rows.iter().filter_map(|row| inside_box(row));
    let is_a_word = |word: &str| word.chars().count() > 1;
    insides().all(|row| !row.contains(BARS) && !row.contains(SEPARATORS))
        && insides().any(|row| row.starts_with(|c| c != ' '))
        && insides().flat_map(str::split_whitespace).any(is_a_word)
}

/// The rows as text, without boxes, brackets and quotes.
fn lines(text: &str) -> Vec<String> {
    let is_list = text.contains('[');
    let ends_a_row = |c| c == '/' || c == '\n' || (is_list && c == ']');
    // A list of strings has a row in each.
    let is_list_of_rows = is_list && text.matches('[').count() == 1 && text.contains(['"', '\'']);
    let mut rows = text.split(|c| ends_a_row(c) || (is_list_of_rows && c == ',')).collect_vec();
    let is_boxed = rows.iter().any(|row| inside_box(row).is_some());
    let is_a_lid = |row: &str| is_boxed && row.trim().chars().all(|c| c == '-' || c == '_');
    rows.retain(|row| !is_border(row) && !is_a_lid(row) && !is_fence(row));
    let space = if is_tight_box(&rows) { "." } else { " " };
    let bare = |row: &str| {
        let row = row.trim_end_matches('\r');
        let row = if is_list { row.trim_matches([',', ' ']) } else { row };
        let row = inside_box(row).map_or_else(|| row.into(), |row| row.replace(' ', space));
        row.replace(['[', '"', '\''], "").replace(BARS, ",")
    };
    rows.into_iter().map(bare).collect()
}

fn marks_empty(cell: char, rules: Rules) -> bool {
    EMPTY.contains(&cell) || (cell == 'o' && rules == Rules::RushHour)
}

/// Rows as a spreadsheet saves them. If no empty cell is marked, those that hold nothing are the
/// empty ones; otherwise they are the sheet's margin.
fn split_rows(lines: &[String], rules: Rules) -> Result<Vec<Vec<char>>, Error> {
    let cell = |cell: &str| match cell.trim().chars().at_most_one() {
        Ok(letter) => Ok(letter.unwrap_or(' ')),
        Err(_) => Err(Error::LongCell(cell.trim().chars().take(20).collect())),
    };
    let rows = lines.iter().filter(|line| line.contains(SEPARATORS) || !is_blank(line));
    let mut rows: Vec<Vec<_>> =
        rows.map(|line| line.split(SEPARATORS).map(cell).collect()).try_collect()?;
    if rows.iter().flatten().any(|&cell| marks_empty(cell, rules)) {
        for row in &mut rows {
            row.retain(|&cell| cell != ' ');
        }
        rows.retain(|row| !row.is_empty());
    }
    Ok(rows)
}

/// The cells of each row. A space is an empty cell that is not marked.
fn rows(text: &str, rules: Rules) -> Result<Vec<Vec<char>>, Error> {
    let lines = lines(text);
    let drawn = || lines.iter().filter(|line| !is_blank(line));
    let is_split = |line: &String| line.trim().trim_end_matches(SEPARATORS).contains(SEPARATORS);
    if drawn().any(is_split) {
        return split_rows(&lines, rules);
    }
    if text.lines().filter_map(inside_box).any(is_blank)
        && !is_tight_box(&text.lines().collect_vec())
    {
        return Err(Error::Unmarked);
    }
    let trimmed = || drawn().map(|line| line.trim().trim_end_matches(SEPARATORS));
    let is_spaced = trimmed().flat_map(str::split_whitespace).all(|word| word.chars().count() == 1);
    let rows: Vec<Vec<_>> = if is_spaced {
        trimmed().map(|line| line.split_whitespace().flat_map(str::chars).collect()).collect()
    } else {
        trimmed().map(|line| line.chars().collect()).collect()
    };
    if rows.iter().map(Vec::len).all_equal() {
        let is_full = !rows.iter().flatten().any(|&cell| cell == ' ' || marks_empty(cell, rules));
        let has_margin = lines.iter().any(|line| line.starts_with(' ') || line.ends_with(' '));
        let is_drawn = text.trim().contains('\n');
        return if is_full && has_margin && is_drawn { Err(Error::Unmarked) } else { Ok(rows) };
    }
    // Spaces at the ends of a row may be empty cells.
    let whole = drawn().map(|line| line.chars().collect_vec()).collect_vec();
    Ok(if !is_spaced && whole.iter().map(Vec::len).all_equal() { whole } else { rows })
}

impl Board {
    /// Reads a board that may have its size above it. Its pieces are yet to be checked.
    pub(crate) fn parse(text: &str, rules: Rules, car: Option<char>) -> Result<Self, Error> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::TooLarge);
        }
        Self::from_rows(between_counts(text).unwrap_or(text), rules, car).or_else(|error| {
            let sized = text.trim_start().split_once('\n');
            let sized =
                sized.and_then(|(first, rest)| Some((stated_size(first.trim_end())?, rest)));
            let Some(([a, b], rest)) = sized else { return Err(error) };
            let board = Self::from_rows(rest, rules, car)?;
            if [(a, b), (b, a)].contains(&board.size()) {
                Ok(board)
            } else {
                Err(Error::StatedSize((a, b), board.size()))
            }
        })
    }

    /// Under Rush Hour's rules `o` is empty too, and a single row of 25 or more letters is a square.
    /// There `x` is a wall, unless it is the `car` or every car has a small letter.
    fn from_rows(text: &str, rules: Rules, car: Option<char>) -> Result<Self, Error> {
        let rows = rows(text, rules)?;
        let mut width = rows.first().ok_or(Error::Empty)?.len();
        if let Some((index, row)) = rows.iter().find_position(|row| row.len() != width) {
            return Err(Error::Ragged(index + 1, row.len(), width));
        }
        let (cells, has_cars) = (rows.concat(), rules == Rules::RushHour);
        if has_cars && rows.len() == 1 && width >= 25 && width.isqrt().pow(2) == width {
            width = width.isqrt();
        }
        if cells.len() > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        // With no goal to compare it with, a margin would pass for more road.
        if has_cars && cells.contains(&' ') && cells.len() != width * width {
            return Err(Error::Unmarked);
        }
        if has_cars && cells.contains(&'o') && cells.iter().any(|cell| EMPTY.contains(cell)) {
            return Err(Error::CarOrEmpty);
        }
        let has_small_cars = cells.iter().any(|&cell| cell.is_lowercase() && !"ox".contains(cell));
        let x_is_a_car = car == Some('x') && !cells.contains(&'X')
            || has_small_cars && !cells.iter().any(|cell| cell.is_uppercase());
        let mut board = Self {
            width,
            height: cells.len() / width.max(1),
            walls: Cells::ZERO,
            pieces: Vec::new(),
        };
        for (cell, name) in cells.into_iter().enumerate() {
            match name {
                _ if name == ' ' || marks_empty(name, rules) => {}
                'x' if has_cars && !x_is_a_car => board.walls |= only(cell),
                '#' | '█' => board.walls |= only(cell),
                _ if !name.is_alphanumeric() => return Err(Error::NotACell(name)),
                _ => match board.pieces.iter_mut().find(|piece| piece.name == name) {
                    Some(piece) => piece.cells |= only(cell),
                    None => board.pieces.push(Piece { name, cells: only(cell) }),
                },
            }
        }
        match board.pieces.len() {
            0 => Err(Error::Empty),
            1..=MAX_PIECES => Ok(board),
            _ => Err(Error::TooLarge),
        }
    }
}

//! How the boards of a file are laid out.

use itertools::Itertools;
use oneloop_files::{Error, Remedy, Source, Table};

use super::text::{RUSH_HOUR_CELLS, is_blank, is_fence, stated_size};
use super::{PuzzleReader, cars, classics};
use crate::puzzle::Puzzle;

const MAX_LINES: usize = 3_000_000;

/// A numbered line.
type Line<'a> = (usize, &'a str);

type Puzzles = Vec<Result<Puzzle, Error>>;

pub(super) fn read(source: &Source, reader: &PuzzleReader) -> Result<Puzzles, Error> {
    source.check_lines(MAX_LINES)?;
    if let Some(board) = cars::drawing(source)? {
        return Ok(vec![reader.parse(&board).map_err(|error| located(source, &error))]);
    }
    let puzzles = from_table(source, reader)?.unwrap_or_else(|| from_lines(source, reader));
    if puzzles.is_empty() {
        Err(source.error("there is no board in this file"))
    } else {
        Ok(puzzles)
    }
}

/// `error` as a fault of the file, with its remedy.
pub(crate) fn located(source: &Source, error: &crate::error::Error) -> Error {
    source.error(error).cured_by(Remedy::of(error).map_or(&[][..], Remedy::settings).to_vec())
}

fn from_table(source: &Source, reader: &PuzzleReader) -> Result<Option<Puzzles>, Error> {
    let table = Table::new(source, |heading| heading == "board");
    // A title may hold the word too, but then no whole board stands below it.
    let has_boards =
        |column| table.rows().flatten().take(20).any(|row| whole_board(row.cell(column)).is_some());
    if !table.column(&["board"]).is_some_and(has_boards) {
        return Ok(None);
    }
    let (boards, goals) = (table.require(&["board"])?, table.column(&["goal"]));
    let read = |row: oneloop_files::Row<'_>| {
        let own = goals.map(|column| row.cell(column)).filter(|goal| !goal.is_empty());
        let puzzle = reader.parse_for(row.cell(boards), own.or(reader.goal.as_deref()));
        puzzle.map_err(|error| located(source, &error).at_line(row.line(), row.cell(boards)))
    };
    let rows = table.rows().filter(|row| !row.as_ref().is_ok_and(|row| is_fence(row.cell(0))));
    Ok(Some(rows.map(|row| row.and_then(read)).collect()))
}

fn from_lines(source: &Source, reader: &PuzzleReader) -> Puzzles {
    let read = |(text, (number, line)): (String, Line<'_>)| {
        reader.parse(&text).map_err(|error| located(source, &error).at_line(number, line))
    };
    // A size that stands apart belongs to the board below it.
    let with_sizes = |(above, at): (String, _), (below, next): (String, _)| {
        if stated_size(&above).is_some() && stated_size(&below).is_none() {
            Ok((format!("{above}\n{below}"), next))
        } else {
            Err(((above, at), (below, next)))
        }
    };
    boards(source).into_iter().coalesce(with_sizes).map(read).collect()
}

/// The text of each board, with its first line.
fn boards(source: &Source) -> Vec<(String, Line<'_>)> {
    // A spreadsheet's row of empty cells is kept, since in a drawing it is one of the board's.
    let lines = (1_usize..)
        .zip(source.text().lines())
        .filter(|(_, text)| !text.trim_matches(' ').is_empty());
    let all = lines.filter(|(_, text)| !is_fence(text)).collect_vec();
    let is_kept = |&(at, (number, text)): &(usize, &Line<'_>)| {
        let mut beside = all[at.saturating_sub(1)..].iter().take(3);
        !is_title(text)
            || beside
                .any(|(other, row)| other.abs_diff(*number) == 1 && is_row_with_a_note(text, row))
    };
    let lines = all.iter().enumerate().filter(is_kept).map(|(_, &line)| line).collect_vec();
    let filled = || lines.iter().filter(|(_, text)| !is_blank(text));
    if filled().filter(|(_, text)| whole_board(text).is_some()).count() * 2 >= filled().count() {
        return filled()
            .map(|&line| (whole_board(line.1).unwrap_or(line.1).into(), line))
            .collect();
    }
    let blocks = lines
        .chunk_by(|a, b| a.0 + 1 == b.0)
        .filter(|block| block.iter().any(|(_, text)| !is_blank(text)));
    let is_double_spaced = blocks.clone().all(|block| block.len() == 1);
    if is_double_spaced { vec![drawn(&lines)] } else { blocks.map(drawn).collect() }
}

fn drawn<'a>(block: &[Line<'a>]) -> (String, Line<'a>) {
    (block.iter().map(|(_, text)| text).join("\n"), block[0])
}

/// The part of a line that is a whole board: it may stand between numbers, as in published lists.
fn whole_board(line: &str) -> Option<&str> {
    let words = || line.split([' ', ',', ';', '\t', '"']).filter(|word| !word.is_empty());
    let is_a_board = |word: &&str| {
        word.split('/').filter(|row| row.len() > 1).count() > 1 || word.len() == RUSH_HOUR_CELLS
    };
    let is_a_classic =
        |word: &&str| classics::named(word).is_some() && !words().any(|other| is_a_board(&other));
    match words().filter(|word| is_a_board(word) || is_a_classic(word)).exactly_one() {
        Ok(word) if words().all(|other| other == word || !other.contains('/')) => Some(word),
        _ => line.contains('/').then_some(line),
    }
}

/// Prose, such as `Level 3`, `Easy:` or `# my boards`. One word alone could be a row.
fn is_title(line: &str) -> bool {
    let words =
        line.split([' ', ',', ';', '\t', ':']).filter(|word| !word.is_empty()).collect_vec();
    let has_a_board = words.iter().any(|word| word.contains('/') || word.len() == RUSH_HOUR_CELLS);
    let is_a_sentence = words.len() > 1 && !line.contains("  ") || line.trim_end().ends_with(':');
    !has_a_board && is_a_sentence && words.iter().copied().any(is_prose)
}

fn is_prose(word: &str) -> bool {
    let small = word.chars().filter(|&c| c.is_lowercase() && c != 'o' && c != 'x').unique().count();
    word.chars().all(char::is_alphabetic)
        && small > 1
        && word.chars().skip(1).all(char::is_lowercase)
}

/// Whether `line` begins with what could be a row beside `row`. To drop it as a title would leave another board.
fn is_row_with_a_note(line: &str, row: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let continues = |(own, other): (char, char)| own == other && own.is_alphabetic();
    first.len() == row.trim().len()
        && (first.contains(['.', '_']) || first.chars().zip(row.trim().chars()).any(continues))
        && !is_prose(first.trim_end_matches([':', '.']))
}

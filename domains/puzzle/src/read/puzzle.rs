//! A board and its goal from their texts.

use std::sync::Arc;

use itertools::Itertools;
use oneloop_files::{Source, did_you_mean, whole_number};

use super::file::read_boards;
use super::text::{checked_rows, size_of, tile, without_comment};
use crate::board::Board;
use crate::error::Error;
use crate::goal::Goal;
use crate::labels::{ANY, BLANK, Labels};
use crate::notation::read_moves;
use crate::puzzle::Puzzle;
use crate::size::Size;

/// The words of each cell. `RATE/YOUR` and `1 2 3/***` have a sign for each.
fn cells(text: &str, size: Option<Size>) -> Result<(Size, Vec<&str>), Error> {
    let rows = checked_rows(text)?;
    let is_run_together = |word: &str| {
        let is_a_row = rows.len() > 1 && rows.iter().all(|row| row.len() == 1);
        word.chars().all(|sign| sign == '*') || is_a_row && size.is_none_or(|size| size.width() > 1)
    };
    let split = |word| str::split_inclusive(word, move |_| is_run_together(word));
    let rows = rows.iter().map(|row| row.iter().copied().flat_map(split).collect()).collect_vec();
    let (size, cells) = (size_of(&rows, size)?, rows.concat());
    if cells.len() == size.cells() {
        Ok((size, cells))
    } else {
        Err(Error::TileCount(cells.len(), size))
    }
}

/// The size of a goal that is drawn as rows.
fn drawn_size(goal: &str) -> Option<Size> {
    let is_drawn = goal.trim().contains(['/', '\n']);
    is_drawn.then(|| cells(goal, None).ok()).flatten().map(|(size, _)| size)
}

/// Whether the goal is one that only a board of letters or repeated tiles, or `*`, makes sense of.
fn is_labelled(goal: &str, size: Option<Size>) -> bool {
    Goal::named(goal).is_none() && Board::parse(goal, size).is_err() && cells(goal, size).is_ok()
}

fn in_the_goal(error: Error) -> Error {
    Error::InTheGoal(error.into())
}

impl Puzzle {
    /// Reads a board as [`Board::parse`] does, and a goal: a [name](Goal::name), or a board in which
    /// `*` is any tile or the blank. If the goal is typed, tiles may be any words, and may repeat.
    ///
    /// # Errors
    /// When either is no board, or the goal asks for tiles that are not there.
    pub fn parse(board: &str, goal: &str, size: Option<Size>) -> Result<Self, Error> {
        let size = size.or_else(|| drawn_size(goal));
        let error = match Board::parse(board, size) {
            Ok(board) => return Self::with_goal(board, goal),
            Err(error) => error,
        };
        let drawn = cells(board, size);
        if !is_labelled(goal, drawn.as_ref().map_or(size, |drawn| Some(drawn.0))) {
            return Err(error);
        }
        let (size, words) = drawn?;
        let is_blank = |word: &str| word.chars().all(|sign| sign == '_') || word == BLANK;
        let x_is_blank = !words.iter().any(|word| is_blank(word));
        let name = |word: &&str| match whole_number::<u16>(word) {
            _ if is_blank(word) || x_is_blank && word.eq_ignore_ascii_case("x") => BLANK.to_owned(),
            Some(number) => number.to_string(),
            None => word.to_uppercase(),
        };
        let wanted = cells(goal, Some(size)).map_err(in_the_goal)?.1;
        let [names, wanted] = [words, wanted].map(|words| words.iter().map(name).collect_vec());
        Self::labelled(size, &names, &wanted)
    }

    /// A numbered board, with a goal as for [`parse`](Self::parse).
    ///
    /// # Errors
    /// When the goal is none for this board.
    pub fn with_goal(board: Board, goal: &str) -> Result<Self, Error> {
        let size = board.size();
        if !goal.contains(ANY) {
            return Ok(Self { board, goal: Goal::read(goal, size)?, labels: None });
        }
        let name = |word: &str| match tile(word) {
            _ if word == ANY => Ok(ANY.to_owned()),
            Some(tile) if usize::from(tile) == size.cells() => Ok(BLANK.to_owned()),
            Some(tile) => Ok(tile.to_string()),
            None => Err(Error::NotATile(word.chars().take(40).collect())),
        };
        let wanted =
            cells(goal, Some(size)).and_then(|(_, words)| words.into_iter().map(name).collect());
        let wanted: Vec<_> = wanted.map_err(in_the_goal)?;
        Self::labelled(size, &board.tiles().iter().map(u16::to_string).collect_vec(), &wanted)
    }

    /// The goal after `moves` such as `R2U3LD`. It is 4x4 unless it or `size` says otherwise.
    ///
    /// # Errors
    /// When a move cannot be made, or the goal leaves a cell open.
    pub fn scrambled(moves: &str, goal: &str, size: Option<Size>) -> Result<Self, Error> {
        let solved = match Goal::named(goal) {
            Some(named) => Self::with_goal(named.board(size.map_or(Size::new(4, 4), Ok)?), goal)?,
            None if goal.contains(ANY) => return Err(Error::OpenScramble),
            None => Self::parse(goal, goal, size)?,
        };
        Ok(Self { board: solved.play(&read_moves(moves)?)?.1, ..solved })
    }

    /// The puzzles of a file, as [`read_boards`] lays them out. Boards of letters or repeated tiles
    /// are one a line, or drawn as rows with empty lines between them.
    ///
    /// # Errors
    /// As [`read_boards`].
    pub fn read(
        source: &Source,
        goal: &str,
        size: Option<Size>,
    ) -> Result<Vec<Result<Self, oneloop_files::Error>>, oneloop_files::Error> {
        let size = size.or_else(|| drawn_size(goal));
        let numbered = read_boards(source, size);
        let has_numbers = numbered.as_ref().is_ok_and(|boards| boards.iter().any(Result::is_ok));
        let lines = source.lines().filter(|(_, text)| !without_comment(text).trim().is_empty());
        if has_numbers || !is_labelled(goal, size) || source.text().trim().is_empty() {
            let aimed = |board| Self::with_goal(board?, goal).map_err(|error| source.error(error));
            return Ok(numbered?.into_iter().map(aimed).collect());
        }
        source.check_lines(super::file::MAX_LINES)?;
        let parse = |lines: &[(usize, &str)]| {
            let text = lines.iter().map(|line| line.1).join("\n");
            let located = |error| source.error(error).at_line(lines[0].0, lines[0].1);
            Self::parse(&text, goal, size).map_err(located)
        };
        let (lines, mut puzzles) = (lines.collect_vec(), Vec::new());
        for block in lines.chunk_by(|a, b| a.0 + 1 == b.0) {
            let has_a_board_a_line = block.chunks(1).any(|line| parse(line).is_ok());
            puzzles
                .extend(block.chunks(if has_a_board_a_line { 1 } else { block.len() }).map(parse));
        }
        if puzzles.is_empty() {
            Err(source.error("there is no board in this file"))
        } else {
            Ok(puzzles)
        }
    }

    fn labelled(size: Size, names: &[String], wanted: &[String]) -> Result<Self, Error> {
        let (board, goal, labels) = Labels::number(size, names, wanted)?;
        Ok(Self { board, goal, labels: Some(Arc::new(labels)) })
    }
}

impl Goal {
    /// The goal of this name on a board of `size`, or else the numbered board that the text is.
    ///
    /// # Errors
    /// When it is neither.
    pub fn read(text: &str, size: Size) -> Result<Board, Error> {
        let names = Self::ALL.iter().map(|goal| goal.name()).collect_vec();
        match Self::named(text) {
            Some(goal) => Ok(goal.board(size)),
            None if text.contains(|sign: char| sign.is_ascii_digit() || sign == '/') => {
                Board::parse(text, Some(size)).map_err(in_the_goal)
            }
            None => Err(Error::NoSuchGoal(format!(
                "{}{}",
                names.join(", "),
                did_you_mean(text, &names)
            ))),
        }
    }
}

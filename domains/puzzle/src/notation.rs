//! Moves as solvers write them: letters of `UDLR`, each with an optional count.

use itertools::Itertools;

use crate::direction::Direction;
use crate::error::Error;
use crate::limits::MAX_SIDE;
use crate::solution::Move;

/// The slides of a text such as `R2U3LD`, in either case. Spaces and commas are skipped.
///
/// # Errors
/// When it has any other letter, or a count that no board has room for.
pub fn read_moves(text: &str) -> Result<Vec<Direction>, Error> {
    let mut signs = text.chars().peekable();
    let mut slides = Vec::new();
    while let Some(letter) = signs.find(|&sign| !sign.is_whitespace() && sign != ',') {
        let digits: String = signs.peeking_take_while(char::is_ascii_digit).collect();
        let way = Direction::ALL.into_iter().find(|way| way.letter().eq_ignore_ascii_case(&letter));
        let count = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
        let Some((way, count)) = way.zip(count.filter(|count| (1..MAX_SIDE).contains(count)))
        else {
            return Err(Error::NotAMove(format!("{letter}{digits:.10}")));
        };
        slides.extend(std::iter::repeat_n(way, count));
    }
    Ok(slides)
}

/// The moves as [`read_moves`] reads them, with a count for each run: `R2U3LD`.
pub fn notation(moves: &[Move]) -> String {
    let runs = moves.iter().map(|step| step.direction.letter()).dedup_with_count();
    runs.map(|(count, way)| if count == 1 { way.to_string() } else { format!("{way}{count}") })
        .collect()
}

//! Moves as a user types them: `A right 2, down 1; B up`, or `A RRD B U`.

use crate::moves::{Direction, Move};

/// No way on a board is longer.
const MOST_SLIDES: usize = crate::board::MAX_CELLS;

/// A direction in a word, or several in letters.
fn slides(word: &str) -> Option<Vec<Direction>> {
    let spelled = Direction::ALL.into_iter().find(|way| way.to_string().eq_ignore_ascii_case(word));
    let by_letter = |letter: char| {
        Direction::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase())
    };
    spelled.map(|way| vec![way]).or_else(|| word.chars().map(by_letter).collect())
}

pub(crate) fn read_moves(text: &str) -> Result<Vec<Move>, String> {
    let (mut moves, mut may_count) = (Vec::<Move>::new(), false);
    let words = text.split(|c: char| c.is_whitespace() || ",;:".contains(c));
    for word in words.filter(|word| !word.is_empty()) {
        let letter = word.parse::<char>().ok();
        let count =
            word.parse().ok().filter(|count| may_count && (1..=MOST_SLIDES).contains(count));
        may_count = false;
        match (moves.last_mut(), count, slides(word), letter) {
            (Some(step), Some(count), ..) => {
                let last = step.slides.last().copied();
                step.slides.extend((1..count).filter_map(|_| last));
            }
            // A single letter is a direction only right after its piece.
            (Some(step), _, Some(slides), _) if letter.is_none() || step.slides.is_empty() => {
                may_count = slides.len() == 1;
                step.slides.extend(slides);
            }
            (.., Some(piece)) => moves.push(Move { piece, slides: Vec::new() }),
            _ => {
                return Err(format!(
                    "`{word}` is neither a piece nor a way; write moves as in `A right 2; B up`"
                ));
            }
        }
    }
    Ok(moves)
}

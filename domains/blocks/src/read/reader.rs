//! A puzzle from a board's text and the user's settings.

use oneloop_files::{Remedy, Setting, Source};

use super::{classics, file, text, type_codes};
use crate::board::Board;
use crate::error::Error;
use crate::exit::{self, Side};
use crate::puzzle::{Puzzle, Rules, check_car, fitted};

/// Reads puzzles, with what their boards do not say.
///
/// ```
/// use oneloop_blocks::{PuzzleReader, Rules, Side};
///
/// let mut reader = PuzzleReader::default();
/// (reader.rules, reader.car, reader.exit) = (Rules::RushHour, Some('R'), Some(Side::Left));
/// assert_eq!(reader.parse("B.RR/B.../....")?.goal().to_string(), "RR../..../....");
/// # Ok::<(), oneloop_blocks::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PuzzleReader {
    /// A board that draws only the pieces that matter, where they have to go.
    pub goal: Option<String>,
    /// How pieces may slide.
    pub rules: Rules,
    /// The car that must get out: by default `X`, or else an `A` in line with the exit.
    pub car: Option<char>,
    /// The side by which it leaves: by default the right.
    pub exit: Option<Side>,
    pub(crate) needs_no_goal: bool,
}

impl PuzzleReader {
    /// Reads one board, as [`Puzzle::parse`] does.
    ///
    /// # Errors
    /// When it is no board, a piece breaks the rules, or the goal is in doubt or does not fit.
    pub fn parse(&self, board: &str) -> Result<Puzzle, Error> {
        self.parse_for(board, self.goal.as_deref())
    }

    /// The puzzles of a file, each good or bad by itself: one board drawn as rows, several with
    /// empty lines between them, one board a line, a table with a `board` column and perhaps a
    /// `goal` column, or a list of Rush Hour's cars.
    ///
    /// # Errors
    /// When there is no board, or there are more than three million lines.
    pub fn read(
        &self,
        source: &Source,
    ) -> Result<Vec<Result<Puzzle, oneloop_files::Error>>, oneloop_files::Error> {
        file::read(source, self)
    }

    pub(super) fn parse_for(&self, text: &str, goal: Option<&str>) -> Result<Puzzle, Error> {
        let Self { rules, car, exit: side, .. } = *self;
        let rush_hour = || Setting::to("rules", "rush-hour");
        if car.is_some() || side.is_some() {
            if rules != Rules::RushHour {
                return Err(Error::NoCars(Remedy::new([rush_hour()])));
            } else if goal.is_some() {
                return Err(Error::TwoGoals);
            }
        }
        if let Some([board, usual_goal]) = classics::named(text) {
            return self.parse_for(board, goal.or(Some(usual_goal)));
        }
        let mut board = Board::parse(text, rules, car)?;
        let mut goal = goal;
        if let Some(decoded) = type_codes::decode(&board).filter(|_| rules == Rules::Free) {
            goal = goal.or(type_codes::usual_goal(&decoded));
            board = decoded;
        }
        board.check_pieces()?;
        if rules == Rules::RushHour {
            board.pieces.iter().try_for_each(|&car| check_car(&board, car))?;
        }
        let goal = match goal {
            Some(goal) => {
                let goal = Board::parse(goal, rules, None);
                let goal = goal.and_then(|goal| goal.check_pieces().map(|()| goal));
                fitted(goal.map_err(|error| Error::InTheGoal(error.into()))?, &board)?
            }
            None if self.needs_no_goal => Board { pieces: Vec::new(), ..board.clone() },
            None if rules == Rules::RushHour => {
                exit::goal(&board, car, side.unwrap_or(Side::Right), text::open_row(text))?
            }
            None => {
                let goal = Setting::any("goal", "BOARD").meaning("to draw the pieces that matter");
                return Err(Error::NoGoal(Remedy::new([goal, rush_hour()])));
            }
        };
        Ok(Puzzle { board, goal, rules })
    }
}

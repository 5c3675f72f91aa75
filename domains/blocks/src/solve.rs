//! The entrance: a request in, an answer out.

use oneloop::check::Checker;
use oneloop::heuristic::FromProblem;
use oneloop::store::Hashed;
use oneloop::strategy::EarlyBreadthFirst;
use oneloop::{Limits, Outcome, Path, Search, Status, explore};
use oneloop_solve::words::count;
use oneloop_solve::{Choice, Driver, Options, Watcher};
use serde::Serialize;

use crate::board::Cells;
use crate::search::{Compact, Shift, Wide};
use crate::{Board, Direction, Error, Metric, Move, Puzzle};

/// How to solve a [`Puzzle`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// What counts as one move.
    pub metric: Metric,
    /// How to search. `auto` is breadth-first, since no cheap estimate tells positions apart.
    pub options: Options,
}

/// The answer to a [`Request`].
pub type Answer = oneloop_solve::Answer<Details>;

/// What a blocks puzzle adds to an answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Details {
    /// The moves to the goal, if it was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<Move>>,
}

impl Request {
    /// Answers it for `puzzle`.
    ///
    /// # Errors
    /// When the strategy cannot run here.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        limits: &Limits<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, Error> {
        let mut driver = Driver::new(&self.options, limits, watcher);
        let is_plain = driver.choice() == Choice::Auto && !driver.is_watched();
        if driver.choice() == Choice::Auto {
            driver.choose(Choice::Bfs);
        }
        let outcome = if let Some(compact) =
            is_plain.then(|| Compact::new(puzzle, self.metric)).flatten()
        {
            driver.check(|| Checker::new(&compact, compact.start))?;
            let compact = compact.skipping_mirror_images(puzzle);
            let outcome =
                Search::of(&compact, EarlyBreadthFirst).solve(&compact, compact.start, limits);
            without_states(outcome.map_err(oneloop_solve::Error::from)?)
        } else {
            let wide = Wide::new(puzzle, self.metric).ok_or(Error::TooLarge)?;
            let draw = |position: &_| wide.draw(puzzle, position).to_string();
            let name = |shift: &Shift| format!("cell {} to {}", shift.from, shift.to);
            let (store, observer) = (&mut Hashed::default(), driver.observer_naming(&draw, &name));
            without_states(driver.search_with(&wide, wide.start, store, FromProblem, observer)?)
        };
        let mut record = driver.record(&outcome);
        if record.status == Status::Unsolvable {
            let looked_at = count(record.statistics.expanded);
            record = record.noting(format_args!(
                "No position that can be reached is the goal; the search looked at {looked_at}."
            ));
        }
        let actions = outcome.solution().and_then(|path| spelled_out(puzzle, &path.actions));
        Ok(Answer::new(record, Details { actions }))
    }
}

fn without_states<S>(outcome: Outcome<S, Shift, u32>) -> Outcome<(), Shift, u32> {
    outcome.map_path(|Path { states, actions, cost }| Path {
        states: vec![(); states.len()],
        actions,
        cost,
    })
}

/// Plays the shifts on the board, which tells each piece's letter and its way.
fn spelled_out(puzzle: &Puzzle, shifts: &[Shift]) -> Option<Vec<Move>> {
    let mut board = puzzle.board.clone();
    let spell = |shift: &Shift| {
        let index =
            board.pieces.iter().position(|piece| piece.anchor() == usize::from(shift.from))?;
        let piece = board.pieces[index];
        let end = piece.cells >> shift.from << shift.to;
        let slides = way(&board, puzzle.ways(piece), piece.cells, end)?;
        board.pieces[index].cells = end;
        Some(Move { piece: piece.name, slides })
    };
    shifts.iter().map(spell).collect()
}

/// The fewest slides that take a piece from one place to another, and among those the fewest turns.
fn way(board: &Board, ways: &[Direction], from: Cells, to: Cells) -> Option<Vec<Direction>> {
    let taken = board.taken() ^ from;
    let slides = |&(cells, last): &(Cells, Option<Direction>)| {
        ways.iter().filter_map(move |&way| {
            let next = board.shifted(cells, way).filter(|next| next & taken == 0)?;
            Some(((next, Some(way)), (1_u8, u8::from(last != Some(way)))))
        })
    };
    let found = explore((from, None), slides).to(|&(cells, _)| cells == to).cheapest();
    Some(found.ok()?.into_solution()?.states.into_iter().filter_map(|(_, way)| way).collect())
}

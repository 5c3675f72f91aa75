//! Sliding-block puzzles: Klotski, Rush Hour, and any other board of pieces, walls and a goal.
//!
//! ```
//! use oneloop::Limits;
//! use oneloop_blocks::{Puzzle, Request, Rules};
//!
//! let puzzle = Puzzle::parse("AB./AB.", Some("..A/..A"), Rules::Free)?;
//! let answer = Request::default().solve(&puzzle, &Limits::none(), &mut ())?;
//! assert_eq!(answer.record.status_word(), "unsolvable");
//!
//! let answer = Request::default().solve(&Puzzle::klotski(), &Limits::none(), &mut ())?;
//! assert!(answer.record.optimal && answer.record.steps == Some(81));
//! # Ok::<(), oneloop_blocks::Error>(())
//! ```

mod board;
mod domain;
mod error;
mod exit;
mod export;
mod moves;
mod puzzle;
mod read;
mod search;
mod solve;
mod word;

pub use board::{Board, MAX_CELLS};
pub use domain::Blocks;
pub use error::Error;
pub use exit::Side;
pub use moves::{Direction, Metric, Move};
pub use puzzle::{Puzzle, Rules};
pub use read::PuzzleReader;
pub use solve::{Answer, Details, Request};
pub use {oneloop, oneloop_files, oneloop_solve};

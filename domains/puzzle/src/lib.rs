//! Sliding puzzles of any size: optimal where that can be done, and always an answer.
//!
//! ```
//! use oneloop_puzzle::{Board, Goal, solve};
//!
//! let board: Board = "8 6 7/2 5 4/3 _ 1".parse()?;
//! let solution = solve(&board, &Goal::BlankLast.board(board.size()))?;
//! assert_eq!(solution.moves().map(<[_]>::len), Some(31));
//! assert!(solution.is_optimal());
//! # Ok::<(), oneloop_puzzle::Error>(())
//! ```
//!
//! For many boards with one goal, or to choose the [`Heuristic`] and the limits, keep a [`Solver`].
//! A front end gets one from a [`Preparation`], and asks it through a [`Request`].

mod answer;
mod board;
#[cfg(feature = "cli")]
pub mod cli;
mod count;
mod difficulty;
mod direction;
mod error;
mod export;
mod goal;
mod heuristic;
mod labels;
mod limits;
mod metric;
mod notation;
mod parity;
mod prepare;
mod puzzle;
mod random;
mod read;
mod search;
mod size;
mod solution;
mod solve;
mod solver;
mod verify;

pub use answer::{Answer, Details, ShortestSolutions};
pub use board::Board;
pub use direction::Direction;
pub use error::Error;
pub use goal::Goal;
pub use heuristic::Heuristic;
pub use limits::{MAX_SIDE, MOST_LISTED_SOLUTIONS};
pub use metric::{Metric, Push, pushes};
pub use notation::{notation, read_moves};
pub use prepare::{Preparation, SolverCache};
pub use puzzle::Puzzle;
pub use random::random_boards;
pub use read::read_boards;
pub use size::Size;
pub use solution::{Move, Solution};
pub use solve::Request;
pub use solver::{Effort, Solver, solve};
pub use verify::Verdict;
pub use {oneloop, oneloop_files, oneloop_solve};

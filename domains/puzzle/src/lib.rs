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

mod automaton;
mod board;
#[cfg(feature = "cli")]
pub mod cli;
mod deepening;
mod direction;
mod error;
mod estimate;
mod frame;
mod goal;
mod parity;
mod pattern;
mod random;
mod read;
mod reduce;
mod shorten;
mod sliding;
mod solution;
mod solver;
mod tiles;

pub use board::{Board, MAX_SIDE, Size};
pub use direction::Direction;
pub use error::Error;
pub use estimate::Heuristic;
pub use goal::Goal;
pub use random::random_boards;
pub use read::read_boards;
pub use solution::{Move, Solution};
pub use solver::{Effort, Solver, solve};

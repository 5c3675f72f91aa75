//! Boards as people type and save them.

mod file;
mod text;

pub use file::read_puzzles;

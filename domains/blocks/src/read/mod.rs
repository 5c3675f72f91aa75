//! Boards as people type and save them.

mod cars;
mod classics;
mod file;
mod moves;
mod reader;
mod text;
mod type_codes;

pub use reader::PuzzleReader;
pub(crate) use {file::located, moves::read_moves};

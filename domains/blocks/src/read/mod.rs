//! Boards as people type and save them.

mod cars;
mod file;
mod reader;
mod text;
mod type_codes;

pub use reader::PuzzleReader;

//! Boards as people type and save them.

mod file;
mod puzzle;
mod text;

pub use file::read_boards;

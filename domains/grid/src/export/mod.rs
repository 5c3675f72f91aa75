//! Answers as pictures and as JSON.

mod json;
mod picture;

pub use picture::Picture;

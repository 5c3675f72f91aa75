//! Pictures of states, as text that a front end writes or shows. Nothing here knows a problem.

mod film;
mod flipbook;
mod replay;

pub use film::{Cell, Film, TooLong};
pub use flipbook::Flipbook;
pub use replay::{Event, Replay};

/// How a solution is laid out in an SVG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// It plays in a browser, over and over.
    #[default]
    Animation,
    /// A picture for each step, in rows that fit a page.
    Strip,
}

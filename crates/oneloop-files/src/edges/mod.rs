//! What every table of edges is held to, whoever reads it: which columns are its ends, which direct
//! or close an edge, and which ids are mistakes.

mod ends;
mod ids;
mod ways;

pub use ends::{Ends, is_end};
pub use ids::{check_id, lookalikes};
pub use ways::{Ways, WaysColumn};

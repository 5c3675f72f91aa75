//! What every table of edges is held to, whoever reads it: which columns are its ends, which direct
//! or close an edge, and which ids are mistakes.

mod ends;
mod ids;
mod ways;

pub use ends::{Ends, is_end};
pub use ids::{check_id, lookalikes};
pub use ways::{Ways, WaysColumn};

/// Whether a matrix's greatest number is all nines, or as large as programs make their own infinity.
pub fn may_mean_infinity(number: f64) -> bool {
    number >= 1e9
        || [999.0, 9_999.0, 99_999.0, 999_999.0, 9_999_999.0, 99_999_999.0, 999_999_999.0]
            .contains(&number)
}

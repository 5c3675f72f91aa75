//! The grid as problems for the loop, with their tables, and the searches that are kept between queries.

pub(crate) mod any_angle;
pub(crate) mod bounds;
pub(crate) mod even_walk;
pub(crate) mod flow;
pub(crate) mod jump;
pub(crate) mod pathfinder;
#[cfg(feature = "solve")]
pub(crate) mod prepare;
pub(crate) mod walk;

//! The questions that a graph answers, each as a problem for the loop or a query of a hierarchy.

pub(crate) mod alternatives;
mod costs;
pub(crate) mod journey;
pub(crate) mod matrix;
pub(crate) mod reach;
pub(crate) mod router;
pub(crate) mod tour;
pub(crate) mod trip;
pub(crate) mod workspace;

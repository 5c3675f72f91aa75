//! The third layer: hierarchies over a topology and a metric.
//!
//! A [`Contracted`] one answers fastest, but takes seconds to build and holds for one metric. A
//! [`Customised`] one follows an order that knows no costs, and takes new ones in milliseconds.

mod any;
mod buckets;
mod contracted;
mod customisable;
mod walk;

pub(crate) use any::{Buffers, Hierarchy};
pub(crate) use buckets::{Buckets, Row};
pub(crate) use contracted::Contracted;
#[cfg(feature = "disk")]
pub(crate) use contracted::TopTable;
pub(crate) use customisable::{Customised, Order, SharedShape};

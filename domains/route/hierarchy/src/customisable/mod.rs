//! Customisable contraction hierarchies (Dibbelt, Strasser and Wagner), for costs that change.
//!
//! Nested dissection gives an order that depends on no costs. Contracting in that order, with no
//! witness searches, gives the shortcuts. Customising then finds their costs in one sweep, and a
//! query sweeps up the elimination tree from both ends.

mod cell;
mod customise;
mod cut;
mod measures;
mod order;
mod shape;
mod sweep;

pub use customise::{Customised, SharedShape};
pub use order::Order;
pub(super) use sweep::Sweep;

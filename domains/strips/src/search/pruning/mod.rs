//! Leaving out what no cheapest plan needs.

mod mutexes;
mod stubborn;

pub(crate) use mutexes::useful_operators;
pub(crate) use stubborn::StubbornSets;

//! The core, held against Bellman-Ford and against the known ways for one loop to go wrong.

mod against_bellman_ford;
mod checker;
mod control;
mod costs;
mod graph;
mod ida;
mod order;
mod traps;

//! The core, held against Bellman-Ford and against the known ways for one loop to go wrong.

mod against_bellman_ford;
mod anytime;
mod checker;
mod closures;
mod control;
mod costs;
mod dominance;
mod graph;
mod ida;
mod layers;
mod many_paths;
mod novelty;
mod order;
mod own_costs;
mod parallel;
mod patterns;
mod sweep;
mod symmetry;
mod traps;

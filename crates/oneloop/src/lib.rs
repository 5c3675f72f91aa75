//! Breadth-first, depth-first, Dijkstra, greedy and A\* are one loop with one decision swapped.
//! The shortest way to it is [`explore`], from closures:
//!
//! ```
//! let search = oneloop::explore(1, |&n| [(n + 1, 1), (n * 2, 1)]).to(|&n| n == 100);
//! assert_eq!(search.cheapest()?.cost(), Some(8));
//! # Ok::<(), oneloop::Error>(())
//! ```
//!
//! To name your actions and tune the search, describe a [`Problem`] in five methods, two of them optional.
//!
//! ```
//! use oneloop::{AStar, Problem, search};
//!
//! /// The fewest knight's moves to a square of an endless board.
//! struct Knight { goal: (i32, i32) }
//!
//! impl Problem for Knight {
//!     type State = (i32, i32);
//!     type Action = (i32, i32);
//!     type Cost = u32;
//!
//!     fn is_goal(&self, square: &(i32, i32)) -> bool { *square == self.goal }
//!     fn next_actions(&self, _: &(i32, i32)) -> impl Iterator<Item = (i32, i32)> {
//!         [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)].into_iter()
//!     }
//!     fn apply_action(&self, &(x, y): &(i32, i32), &(dx, dy): &(i32, i32)) -> (i32, i32) { (x + dx, y + dy) }
//!     fn heuristic(&self, &(x, y): &(i32, i32)) -> u32 { (x.abs_diff(self.goal.0) + y.abs_diff(self.goal.1)) / 3 }
//! }
//!
//! let outcome = search(&Knight { goal: (7, 7) }, (0, 0), AStar)?;
//! assert_eq!(outcome.cost(), Some(6));
//! assert!(outcome.is_optimal());
//! # Ok::<(), oneloop::Error>(())
//! ```
//!
//! # Going further
//!
//! | To | Use |
//! |---|---|
//! | swap the strategy, or write a priority of your own | [`strategy`], [`by_priority`] |
//! | pause, limit, resume, start from several states or reuse buffers | [`Search`], [`Limits`] |
//! | search in little memory, or from both ends | [`Ida`], [`Bidirectional`] |
//! | find more than one path | [`CheapestPaths`], [`SimplePaths`], [`Tree`] |
//! | get an answer at once and better ones later, or use all cores | [`Anytime`], `ParallelAStar` |
//! | count in durations, tuples or a type of your own | [`Cost`] |
//! | go faster | [`Indexed`] and [`store`], [`frontier`], [`Problem::successors`], [`InPlace`] |
//! | estimate with scratch memory, dead ends or preferred actions | [`heuristic`] |
//! | search symmetric states once, or drop those that others beat | [`Folded`], [`Undominated`], [`pareto_front`] |
//! | estimate from a smaller problem, with many look-ups in flight | [`PatternDatabase`], [`Ida::in_batches`] |
//! | count a space, or search it a layer at a time on all cores | [`Sweep`] |
//! | find a short path in a vast space, with a wide beam | [`BeamSweep`] |
//! | watch | [`Observer`] |
//! | find the mistakes in a problem | [`check`] |
//!
//! The crate has no `unsafe` and no I/O, and only `ParallelAStar` reads a clock. Without the default `std`
//! feature, which adds work on several threads, it needs only `alloc`. The `serde` feature serialises outcomes.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod anytime;
mod backward;
mod bidirectional;
mod by_id;
mod candidate;
pub mod check;
mod closures;
mod cost;
mod dominance;
mod error;
pub mod frontier;
mod gather;
mod grow;
pub mod heuristic;
mod ida;
mod jobs;
pub mod layers;
mod limits;
mod node;
mod observer;
mod opt_in;
mod outcome;
#[cfg(feature = "std")]
mod parallel;
mod paths;
mod patterns;
mod problem;
mod search;
pub mod store;
pub mod strategy;
mod sweep;
mod symmetry;
mod wrapper;

pub use anytime::{Anytime, Incumbent, IncumbentOf};
pub use backward::Backward;
pub use bidirectional::Bidirectional;
pub use closures::{
    Explore, Failure, Nth, Numbers, Ranking, Swept, Tuned, explore, explore_named,
    explore_unweighted, try_explore,
};
pub use cost::Cost;
pub use dominance::{Dominance, Undominated};
pub use error::Error;
pub use heuristic::Heuristic;
#[cfg(feature = "std")]
pub use ida::SharedPasses;
pub use ida::{Asking, Copying, Ida, Passes, Selecting, Transpositions, Undoing};
pub use limits::{Limit, Limits, Signal};
pub use node::{Node, Parent, StateId, Successors};
pub use observer::Observer;
pub use opt_in::{Features, InPlace, Indexed, Lookup, Ranked, Reversible, Selective};
pub use outcome::{Outcome, OutcomeOf, Path, PathOf, Statistics, Status};
#[cfg(feature = "std")]
pub use parallel::ParallelAStar;
pub use paths::{CheapestPaths, SimplePaths, Tree, TreeOf, pareto_front};
pub use patterns::{HashedPatternDatabase, PatternDatabase};
pub use problem::Problem;
pub use search::{Search, SearchFor, Searches, Step};
pub use store::prefetch::prefetch;
pub use strategy::{
    AStar, Beam, BreadthFirst, ByRank, DepthFirst, Dijkstra, Greedy, Strategy, WeightedAStar,
    by_priority,
};
pub use sweep::{BeamSweep, BitLayers, Census, HashedLayers, Sweep};
pub use symmetry::{Folded, Symmetric};

/// Searches from `start` until a goal is found or every reachable state has been seen.
///
/// # Errors
/// When a cost overflows, is NaN or is negative: see [`Error`].
pub fn search<P: Problem, S: Strategy<P>>(
    problem: &P,
    start: P::State,
    strategy: S,
) -> Result<OutcomeOf<P>, Error> {
    Search::of(problem, strategy).solve(problem, start, &Limits::none())
}

/// Source text for the playground, which `cargo package` would not let it read from here.
#[doc(hidden)]
pub mod source {
    pub const STEP: &str = include_str!("search/step.rs");
    pub const PRIORITIES: &str = include_str!("strategy/priorities.rs");
    pub const PROBLEM: &str = include_str!("problem.rs");
}

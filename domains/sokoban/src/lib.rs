//! Sokoban in the fewest pushes, proved. It is a [`Domain`](oneloop_solve::Domain) like any that you could write.
//!
//! ```
//! use oneloop::Limits;
//! use oneloop_sokoban::Sokoban;
//! use oneloop_solve::oneloop_files::Source;
//! use oneloop_solve::{Domain, Options, Settings};
//!
//! let level = Source::new("", "######\n#@ $.#\n######");
//! let instance = Sokoban::read(&level, &Settings::default())?.remove(0)?;
//! assert_eq!(instance.solve(&Options::default(), &Limits::none(), &mut ())?.details.summary(), "rR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod corrals;
mod deadlocks;
mod domain;
mod estimate;
mod level;
mod moves;
mod one_box;
mod problem;
mod read;
mod symmetry;
mod titles;

pub use problem::Sokoban;
pub use {oneloop, oneloop_solve};

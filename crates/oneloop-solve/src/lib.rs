//! A search that is chosen at run time, for any front end. There is no clock, terminal or file here.
//!
//! Every domain has one entrance of the same shape: a request that holds [`Options`], the
//! [`Limits`](oneloop::Limits) and a [`Watcher`] go in, and an [`Answer`] comes out. Inside it, a
//! [`Driver`] runs whichever search the options name.
//!
//! ```
//! use oneloop::store::Hashed;
//! use oneloop::{Limits, Problem};
//! use oneloop_solve::{Answer, Choice, Driver, Error, Options, Watcher};
//!
//! /// From 1 to a target, by adding one or doubling.
//! struct Reach(u32);
//! # impl Problem for Reach {
//! #     type State = u32; type Action = u32; type Cost = u32;
//! #     fn is_goal(&self, n: &u32) -> bool { *n == self.0 }
//! #     fn next_actions(&self, n: &u32) -> impl Iterator<Item = u32> { [1, *n].into_iter() }
//! #     fn apply_action(&self, n: &u32, add: &u32) -> u32 { n + add }
//! # }
//!
//! struct Request { target: u32, options: Options }
//!
//! #[derive(serde::Serialize)]
//! struct Details { numbers: Option<Vec<u32>> }
//!
//! fn solve(request: &Request, limits: &Limits, watcher: &mut dyn Watcher) -> Result<Answer<Details>, Error> {
//!     let mut driver = Driver::new(&request.options, limits, watcher);
//!     let outcome = driver.search(&Reach(request.target), 1, &mut Hashed::default())?;
//!     let record = driver.record(&outcome);
//!     Ok(Answer::new(record, Details { numbers: outcome.into_solution().map(|path| path.states) }))
//! }
//!
//! let request = Request { target: 6, options: Choice::named("bfs", &[])?.into() };
//! let json = serde_json::to_value(solve(&request, &Limits::none(), &mut ())?)?;
//! assert_eq!((&json["strategy"], &json["numbers"]), (&"bfs".into(), &[1, 2, 3, 6].into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod choice;
mod dispatch;
mod driver;
mod error;
mod kept;
mod options;
mod priority;
mod watch;
pub mod words;

pub use answer::{Amount, Answer, Record};
pub use choice::{Choice, UnknownStrategy};
pub use driver::Driver;
pub use error::Error;
pub use options::Options;
pub use priority::{Priority, PriorityError};
pub use watch::{Relay, Visit, Watcher};
pub use {oneloop, serde};

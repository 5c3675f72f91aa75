//! `oneloop route serve`: road routes over HTTP, in OSRM's protocol.
//!
//! It only translates. A URL becomes a call of `oneloop-route`, and its answer becomes JSON.

mod changes;
pub mod cli;
mod costs;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod http;
mod maps;
mod osrm;
mod query;
mod refusal;
mod server;
mod service;

//! `oneloop playground`: the page "One loop, many searches", and the engine behind it.
//!
//! The page searches nothing by itself. Each thing that it shows is the reply to a call of the
//! engine. The server only carries the two, and so does a worker where the engine is WebAssembly.

#[cfg(not(target_family = "wasm"))]
mod assets;
#[cfg(not(target_family = "wasm"))]
mod command;
#[doc(hidden)]
pub mod engine;
#[cfg(not(target_family = "wasm"))]
mod graph_flags;
#[cfg(not(target_family = "wasm"))]
mod server;

#[cfg(not(target_family = "wasm"))]
pub use command::Playground;

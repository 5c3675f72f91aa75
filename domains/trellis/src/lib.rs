//! Viterbi, a decoder's beam search and dynamic programming on a DAG, as settings of one loop.
//!
//! ```
//! use oneloop_trellis::Hmm;
//!
//! // A fair coin and one that nearly always shows heads, symbol 0.
//! let coins = Hmm::new(&[0.5, 0.5], &[[0.9, 0.1], [0.1, 0.9]], &[[0.5, 0.5], [0.99, 0.01]])?;
//! let best = coins.viterbi(&[1, 0, 1, 0, 0, 0, 0, 0, 0])?.expect("possible");
//! assert_eq!(best.states, [0, 0, 0, 1, 1, 1, 1, 1, 1]);
//! # Ok::<(), oneloop_trellis::Error>(())
//! ```
//!
//! | To find | Use | Which is |
//! |---|---|---|
//! | the likeliest hidden states | [`Hmm`], [`NamedHmm`] | [dense layers](oneloop::layers), or [`ByRank`](oneloop::ByRank) on a [`Trellis`] |
//! | the likeliest continuations | [`Decoder`], [`Ngram`] | a beam on the tree of prefixes |
//! | the cheapest or longest path | [`Dag`] | `ByRank` on a [`DagWalk`] |
//!
//! A front end asks through a [`ViterbiRequest`], a [`DecodeRequest`] or a [`PathRequest`].

#[cfg(feature = "cli")]
pub mod cli;
mod dag;
mod decode;
mod error;
mod hmm;
mod solve;

pub use dag::{Aim, Dag, DagPath, DagReader, DagWalk, Edge, Place};
pub use decode::{Decoded, Decoder, Hypothesis, MAX_TOKENS, Method, Ngram, Token};
pub use error::Error;
pub use hmm::{Cell, Enter, Explanation, Hmm, MAX_CELLS, MAX_STATES, NamedHmm, Sequence, Trellis};
pub use solve::{
    BEST_FIRST_BEAM, Continuation, DecodeDetails, DecodeRequest, PathDetails, PathRequest,
    ViterbiDetails, ViterbiRequest,
};
pub use {oneloop, oneloop_files, oneloop_solve};

/// The most that the file of a model, a text or a table of edges may hold: 256 MiB.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

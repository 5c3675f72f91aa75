//! `oneloop trellis`.

mod dag;
mod decode;
mod viterbi;

use oneloop_harness::{Exit, Result};

/// Decode sequences, and find paths on graphs without cycles
#[derive(Debug, clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Find the likeliest hidden states behind a sequence of symbols
    #[command(after_help = viterbi::EXAMPLES)]
    Viterbi(viterbi::Viterbi),
    /// Continue a sentence, under an n-gram model of a text
    #[command(after_help = decode::EXAMPLES)]
    Decode(decode::Decode),
    /// Find the cheapest or the longest path on a graph without cycles
    #[command(after_help = dag::EXAMPLES)]
    Dag(dag::Paths),
}

impl Command {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// On bad usage or bad input.
    pub fn run(&self) -> Result<Exit> {
        match self {
            Self::Viterbi(viterbi) => viterbi.run(),
            Self::Decode(decode) => decode.run(),
            Self::Dag(paths) => paths.run(),
        }
    }
}

//! Limits on work that is not a query.

use std::time::Duration;

use bytesize::ByteSize;

use crate::args::seconds;
use crate::{Result, Runner, SearchArgs};

/// The flags of a command that only needs [`Runner::prepare`].
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct WorkArgs {
    /// Stop any phase of the work after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Stop any phase that takes this much memory, such as 500M [default: half the machine's]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl WorkArgs {
    /// A runner with these limits.
    ///
    /// # Errors
    /// As [`Runner::with_strategies`].
    pub fn runner(&self) -> Result<Runner> {
        let Self { time_limit, memory_limit, threads } = *self;
        Runner::with_strategies(
            &SearchArgs { time_limit, memory_limit, threads, ..SearchArgs::default() },
            &[],
        )
    }
}

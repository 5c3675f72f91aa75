use std::hash::{BuildHasher, RandomState};

use oneloop_harness::{Exit, Result, print};

use super::target::Target;
use crate::random::random_boards;
use crate::size::Size;

#[derive(Debug, clap::Args)]
pub struct Random {
    /// Columns by rows
    #[arg(long, value_name = "WxH", default_value = "4x4", value_parser = super::size)]
    size: Size,
    /// How many boards to print, one a line
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same boards [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The goal that they can reach: blank-last, blank-first, snail, or a board
    #[arg(long, default_value = "blank-last", value_parser = Target::parse)]
    goal: Target,
}

impl Random {
    pub(super) fn run(&self) -> Result<Exit> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        random_boards(&self.goal.board(self.size)?, seed).take(self.count).try_for_each(print)?;
        Ok(Exit::Success)
    }
}

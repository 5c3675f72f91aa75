use std::hash::{BuildHasher, RandomState};

use oneloop::Limits;
use oneloop_harness::{Exit, Result, WorkArgs, print};
use oneloop_host::cache_folder;

use crate::goal::Goal;
use crate::prepare::Preparation;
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
    #[arg(long, default_value = "blank-last")]
    goal: String,
    /// Only boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "N")]
    moves: Option<u32>,
    #[command(flatten)]
    work: WorkArgs,
}

impl Random {
    pub(super) fn run(&self) -> Result<Exit> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let goal = Goal::read(&self.goal, self.size)?;
        let Some(moves) = self.moves else {
            random_boards(&goal, seed).take(self.count).try_for_each(print)?;
            return Ok(Exit::Success);
        };
        let runner = self.work.runner()?;
        let mut wanted = Preparation::for_boards_needing(moves);
        (wanted.cache, wanted.options) = (cache_folder(), runner.options());
        let find = |limits: &Limits<'_>| -> Result<Vec<_>, _> {
            let solver = wanted.solver(&goal, [&goal], limits)?;
            solver.boards_needing(moves, seed, runner.threads(), limits).take(self.count).collect()
        };
        runner.prepare_under("finding boards", find)??.into_iter().try_for_each(print)?;
        Ok(Exit::Success)
    }
}

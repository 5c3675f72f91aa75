//! `puzzle count`.

use oneloop_harness::{Exit, Result, WorkArgs, print_count};

use crate::metric::Metric;
use crate::puzzle::Puzzle;
use crate::size::Size;

#[derive(Debug, clap::Args)]
pub struct Count {
    /// Rows split by /, tiles by spaces or commas, and 0, _ or x for the blank. Tiles may repeat
    board: String,
    /// Columns by rows, for a flat list that is not square
    #[arg(long, value_name = "WxH", value_parser = super::size)]
    size: Option<Size>,
    /// What counts as one move
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: Metric,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: WorkArgs,
}

impl Count {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, puzzle) =
            (self.work.runner()?, Puzzle::parse(&self.board, &self.board, self.size)?);
        let count = runner.prepare_under("counting", |limits| {
            puzzle.count(self.metric, runner.threads(), limits)
        })??;
        print_count(&count, self.json)
    }
}

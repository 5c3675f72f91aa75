//! `puzzle verify`.

use std::path::Path;

use oneloop::Limits;
use oneloop_files::Source;
use oneloop_harness::{Exit, Result, WorkArgs, print};
use oneloop_host::cache_folder;
use oneloop_solve::serde_json;

use super::solve::MAX_FILE_BYTES;
use crate::metric::Metric;
use crate::prepare::Preparation;
use crate::puzzle::Puzzle;
use crate::size::Size;
use crate::solve::Request;
use crate::solver::Effort;

#[derive(Debug, clap::Args)]
pub struct Verify {
    /// Rows split by /, tiles by spaces or commas, and 0, _ or x for the blank
    board: String,
    /// Letters of UDLR, the way the tile slides, each with an optional count; or a file of them
    moves: String,
    /// Columns by rows, for a flat list that is not square
    #[arg(long, value_name = "WxH", value_parser = super::size)]
    size: Option<Size>,
    /// blank-last, blank-first, snail, or a board in which * is anything
    #[arg(long, default_value = "blank-last")]
    goal: String,
    /// What counts as one move
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: Metric,
    /// Compare with the fewest moves however long that takes, on a board of any size
    #[arg(long)]
    optimal: bool,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: WorkArgs,
}

impl Verify {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, metric) = (self.work.runner()?, self.metric);
        let (puzzle, file) =
            (Puzzle::parse(&self.board, &self.goal, self.size)?, Path::new(&self.moves));
        let mut verdict = match puzzle.verify(&self.moves, metric) {
            Err(_) if file.is_file() => {
                puzzle.verify(Source::read(file, MAX_FILE_BYTES)?.text(), metric)?
            }
            verdict => verdict?,
        };
        if verdict.valid {
            let (options, mut request) = (runner.options(), Request::of(&puzzle));
            let effort =
                Effort::asked(self.optimal, runner.time_limit().is_some(), options.choice)?;
            (request.effort, request.metric, request.options) = (effort, metric, options.clone());
            let wanted =
                Preparation { heuristic: None, effort, metric, cache: cache_folder(), options };
            let solve = |limits: &Limits<'_>| {
                request.solve(
                    &wanted.solver(&puzzle.goal, [&puzzle.board], limits)?,
                    limits,
                    &mut (),
                )
            };
            verdict = verdict.compared_with(&runner.prepare_under("solving", solve)??, metric);
        }
        print(if self.json { serde_json::to_string(&verdict)? } else { verdict.to_string() })?;
        Ok(if verdict.valid { Exit::Success } else { Exit::No })
    }
}

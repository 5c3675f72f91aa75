use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;

use oneloop_solve::Priority;

use crate::{Choice, Result, bail};

/// The flags of every `solve`.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub struct SearchArgs {
    /// auto (the default), bfs, dfs, dijkstra, greedy, astar, weighted-astar, beam, ida, or one of
    /// the domain's own
    #[arg(long, value_name = "NAME")]
    pub(crate) strategy: Option<String>,

    /// The weight of the estimate in weighted-astar [default: 2]
    #[arg(long, value_name = "W", value_parser = factor, conflicts_with = "beam_width")]
    pub(crate) factor: Option<f64>,

    /// The width of beam [default: 1000]
    #[arg(long = "width", value_name = "N")]
    pub(crate) beam_width: Option<NonZeroUsize>,

    /// A priority of your own over cost, estimate, steps and order; the least comes out first
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["strategy", "factor", "beam_width"])]
    pub(crate) priority: Option<Priority>,

    /// Run the five classic strategies and auto, and print one table; of a batch, their means
    #[arg(long, conflicts_with_all = ["strategy", "factor", "beam_width", "priority", "trace", "page"])]
    pub(crate) compare: bool,

    /// Stop a query after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,

    /// Stop a query at this much memory, such as 500M [default: half the machine's, shared by the threads]
    #[arg(long, value_name = "SIZE")]
    pub(crate) memory_limit: Option<ByteSize>,

    /// Stop a query after this many expansions
    #[arg(long, value_name = "N")]
    pub(crate) max_expansions: Option<u64>,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,

    /// Write what the search did to this file, as a DOT graph of up to 2,000 nodes
    #[arg(long, value_name = "FILE")]
    pub(crate) trace: Option<PathBuf>,

    /// Write those nodes as one HTML page, which steps through the search with its frontier
    #[arg(long, value_name = "FILE")]
    pub(crate) page: Option<PathBuf>,

    /// First check the problem's estimate, costs and short cuts on a part of its space
    #[arg(long, conflicts_with = "compare")]
    pub(crate) check: bool,

    /// Print one JSON object a line, and nothing else
    #[arg(long)]
    pub(crate) json: bool,
}

impl SearchArgs {
    /// The files that draw the search.
    pub(crate) fn recordings(&self) -> impl Iterator<Item = &PathBuf> {
        self.trace.iter().chain(&self.page)
    }

    /// The strategy that the flags name or imply, among the common ones and the domain's `own`.
    pub(crate) fn choice(&self, own: &[Choice]) -> Result<Choice> {
        let implied = [
            self.factor.map(|factor| (Choice::WeightedAStar(factor), "--factor")),
            self.beam_width.map(|width| (Choice::Beam(width.into()), "--width")),
            self.priority.as_ref().map(|_| (Choice::Priority, "--priority")),
        ];
        let implied = implied.into_iter().flatten().next();
        let named = self.strategy.as_ref().map(|name| Choice::named(name, own)).transpose()?;
        Ok(match (named, implied) {
            (named, None) => named.unwrap_or_default(),
            (None, Some((implied, _))) => implied,
            (Some(named), Some((implied, _))) if named.name() == implied.name() => implied,
            (Some(own @ Choice::Own(name)), Some((Choice::Beam(_), _)))
                if name.ends_with("beam") =>
            {
                own
            }
            (_, Some((implied, flag))) => bail!("{flag} goes with --strategy {implied}"),
        })
    }
}

fn factor(text: &str) -> Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|factor: &f64| factor.is_finite() && *factor >= 1.0);
    factor.ok_or("give a number of at least 1, such as 1.5")
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, such as 0.5")
}

use std::path::PathBuf;

use oneloop_files::Source;
use oneloop_harness::{Choice, Exit, Result, Runner, SearchArgs, TextArgs, warn};

use crate::{Aim, Dag, MAX_FILE_BYTES, PathRequest};

pub(super) const EXAMPLES: &str = "\
auto is rank, which takes the nodes in topological order.

Examples:
  oneloop trellis dag edges.csv --from a --to z
  oneloop trellis dag project.csv --longest";

#[derive(Debug, clap::Args)]
pub struct Paths {
    /// A table with from, to and cost
    edges: PathBuf,
    /// The first node [default: any that no edge enters]
    #[arg(long, value_name = "NODE")]
    from: Option<String>,
    /// The last node [default: any that no edge leaves]
    #[arg(long, value_name = "NODE")]
    to: Option<String>,
    /// Find the longest path, not the cheapest
    #[arg(long)]
    longest: bool,
    /// The column of costs
    #[arg(long, value_name = "NAME")]
    weight: Option<String>,
    #[command(flatten)]
    reading: TextArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Paths {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::with_strategies(&self.search, &[Choice::RANK])?;
        let encoding = self.reading.encoding;
        runner.protect([&self.edges], [])?;
        let (path, weight) = (self.edges.clone(), self.weight.clone());
        let dag = runner.read(move || {
            let dag =
                Dag::parse(&Source::read_as(&path, MAX_FILE_BYTES, encoding)?, weight.as_deref())?;
            dag.warnings().into_iter().for_each(warn);
            Ok(dag)
        })?;
        let aim = if self.longest { Aim::Longest } else { Aim::Cheapest };
        runner.solve_one(|job| {
            let (from, to) = (self.from.clone(), self.to.clone());
            let request = PathRequest { from, to, aim, options: job.options() };
            let answer = request.solve(&dag, &job.limits(), job)?;
            Ok(job.report(&answer).text(|| answer.details.path.unwrap_or_default().join(" -> ")))
        })
    }
}

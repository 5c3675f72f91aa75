use std::path::PathBuf;

use oneloop_files::Source;
use oneloop_harness::{Choice, Exit, Result, Runner, SearchArgs, TextArgs};

use crate::MAX_FILE_BYTES;
use crate::dag::{Aim, DagReader};
use crate::solve::PathRequest;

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
    /// Pass over a column whose name speaks of a direction or a closure
    #[arg(long, value_name = "NAME")]
    ignore_column: Vec<String>,
    /// Keep apart names that differ only as 2 and 2.0, or Build and build
    #[arg(long)]
    exact_ids: bool,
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
        let ignored_columns = self.ignore_column.clone();
        let reader = DagReader { weight, ignored_columns, exact_ids: self.exact_ids };
        let dag = runner.read(move || {
            Ok(reader.parse(&Source::read_as(&path, MAX_FILE_BYTES, encoding)?)?)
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

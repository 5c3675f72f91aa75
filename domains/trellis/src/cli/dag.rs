use std::path::PathBuf;

use oneloop::check::Checker;
use oneloop::store::Dense;
use oneloop_files::Source;
use oneloop_harness::{Choice, Exit, Result, Runner, SearchArgs, bail, warn};

use super::MAX_INPUT_BYTES;
use crate::{Aim, Dag};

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
    search: SearchArgs,
}

impl Paths {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::new(&self.search, &["rank"])?;
        runner.protect([&self.edges], [])?;
        let (path, weight) = (self.edges.clone(), self.weight.clone());
        let dag = runner.read(move || {
            let dag = Dag::parse(&Source::read(&path, MAX_INPUT_BYTES)?, weight.as_deref())?;
            dag.warning().into_iter().for_each(warn);
            Ok(dag)
        })?;
        let aim = if self.longest { Aim::Longest } else { Aim::Cheapest };
        let walk = dag.walk(self.from.as_deref(), self.to.as_deref(), aim)?;
        // Another strategy could stop at a goal before it met the negative step.
        if walk.has_negative_steps() && !matches!(runner.choices(), [Choice::Auto | Choice::Own(_)])
        {
            bail!("only --strategy rank can find a longest path, or one over negative costs");
        }
        let mut store = Dense::default();
        runner.solve_one(|job| {
            job.check(|| Checker::new(&walk, walk.start()).indexed().ranked())?;
            let outcome = job.setup(&walk, &mut store).run_ranked(walk.start())?;
            let answer = job.answer(&outcome);
            Ok(match outcome.solution().map(|path| walk.named(path)) {
                Some(path) => answer
                    .cost(path.cost)
                    .steps(path.nodes.len() - 1)
                    .field("path", &path.nodes)
                    .text(|| path.nodes.join(" -> ")),
                None => answer,
            })
        })
    }
}

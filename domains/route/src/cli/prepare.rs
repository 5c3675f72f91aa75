//! `route prepare`.

use std::path::PathBuf;
use std::time::Instant;

use oneloop_harness::{Exit, Result, WorkArgs, bail, print, words};

use super::input::Input;

#[derive(Debug, clap::Args)]
pub struct Prepare {
    /// The index to write
    #[arg(long, short, value_name = "INDEX")]
    output: PathBuf,
    /// Add hub labels, for `route costs` in under a microsecond each. They take about a kilobyte for each node
    #[arg(long)]
    labels: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

impl Prepare {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, began) = (self.work.runner()?, Instant::now());
        if self.input.snap_within.is_some() {
            bail!("an index does not keep --snap-within; give it where the index is used");
        }
        runner.protect(self.input.files(), [&self.output])?;
        let (mut graph, ()) = self.input.open(&runner, |_| Ok(()))?;
        runner.prepare("preparing", |signal| graph.prepare_index(signal))??;
        if self.labels {
            runner.prepare("labelling", |signal| graph.prepare_labels(signal))??;
        }
        graph.save(&self.output)?;
        print(format_args!(
            "Wrote {}: {} and {}, by {}, in {}.",
            oneloop_files::escape::terminal(&self.output.to_string_lossy()),
            words::counted(graph.topology.place_count() as usize, "node"),
            words::counted(graph.shortcut_count().unwrap_or(0), "shortcut"),
            oneloop_files::escape::terminal(graph.weight()),
            words::duration(began.elapsed()),
        ))?;
        Ok(Exit::Success)
    }
}

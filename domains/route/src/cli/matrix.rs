//! `route matrix`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use oneloop::Limits;
use oneloop_files::escape::{spreadsheet, terminal};
use oneloop_harness::{Exit, Result, Runner, WorkArgs};

use super::input::Input;
use super::places::read_list;
use super::prepare::prepare_instead_of;
use crate::{Graph, Stop};

#[derive(Debug, clap::Args)]
pub struct Matrix {
    /// The rows: one place a line, or a table with a column id, name or place, or lat and lon
    #[arg(long, value_name = "FILE")]
    sources: PathBuf,
    /// The columns, likewise
    #[arg(long, value_name = "FILE")]
    targets: PathBuf,
    /// Print one JSON object instead of CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    work: WorkArgs,
}

/// Where there is no route the cost is infinite, which JSON writes as `null`.
#[derive(serde::Serialize)]
struct Filled {
    sources: Vec<String>,
    targets: Vec<String>,
    costs: Vec<Vec<f64>>,
}

impl Matrix {
    pub(super) fn run(&self) -> Result<Exit> {
        let (runner, files) = (self.work.runner()?, [self.sources.clone(), self.targets.clone()]);
        let (mut graph, (sources, targets)) = self.input.open(&runner, move |graph| {
            Ok((read_list(&files[0], graph)?, read_list(&files[1], graph)?))
        })?;
        let (sources, from): (_, Vec<_>) = sources.into_iter().unzip();
        let (targets, to): (_, Vec<_>) = targets.into_iter().unzip();
        let costs = Filled { sources, targets, costs: compute(&runner, &mut graph, &from, &to)? };
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, &costs).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            costs.write_csv(&mut out).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })?;
        }
        out.flush()?;
        Ok(Exit::Success)
    }
}

fn compute(
    runner: &Runner,
    graph: &mut Graph,
    from: &[Stop],
    to: &[Stop],
) -> Result<Vec<Vec<f64>>> {
    crate::matrix::check_size(from.len(), to.len())?;
    let rows = |graph: &Graph, from| -> Result<_> {
        let limited = |signal: &_| graph.matrix(from, to, &Limits::none().signal(signal));
        Ok(runner.prepare("filling the matrix", limited)??)
    };
    if graph.is_prepared() {
        return rows(graph, from);
    }
    // The first row shows what the others would take without a hierarchy.
    let (began, (first, rest)) = (Instant::now(), from.split_at(1));
    let mut costs = rows(graph, first)?;
    prepare_instead_of(runner, graph, rest.len(), began.elapsed().mul_f64(rest.len() as f64))?;
    costs.extend(rows(graph, rest)?);
    Ok(costs)
}

impl Filled {
    fn write_csv(&self, out: impl Write) -> csv::Result<()> {
        let label = |name: &String| spreadsheet(&terminal(name)).into_owned();
        let cell = |cost: &f64| if cost.is_finite() { cost.to_string() } else { String::new() };
        let mut out = csv::Writer::from_writer(out);
        out.write_field("from")?;
        out.write_record(self.targets.iter().map(label))?;
        for (source, row) in self.sources.iter().zip(&self.costs) {
            out.write_field(label(source))?;
            out.write_record(row.iter().map(cell))?;
        }
        Ok(out.flush()?)
    }
}

//! `solve`, `verify` and `count`.

use std::path::PathBuf;

use oneloop_files::is_standard_stream;
use oneloop_solve::Instance;

use super::input::Input;
use crate::{
    Exit, FilmArgs, Job, Result, Runner, SearchArgs, WorkArgs, anyhow, explain, print_count,
    print_verdict,
};

#[derive(Debug, clap::Args)]
pub struct Solve {
    /// An instance as text, or a file of them. Several make a batch
    inputs: Vec<PathBuf>,
    /// A file, whatever its name looks like
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The estimate to go by, if the domain has several
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    #[command(flatten)]
    film: FilmArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub(super) fn run(&self, input: &Input) -> Result<Exit> {
        let mut runner = Runner::with_strategies(&self.search, &input.strategies)?;
        runner.use_estimates(&input.estimates, self.estimate(&input.estimates)?);
        runner.protect(self.inputs.iter().chain(&self.file), &self.film.svg)?;
        let mut rows = input.instances(&self.inputs, self.file.as_ref(), &runner)?;
        self.film.check(rows.len())?;
        let answer = |instance: &Instance, job: &mut Job<'_>| -> Result<_> {
            let answer = instance.solve(&job.options(), &job.limits(), job)?;
            let titled = |text: String, gap| match instance.name() {
                Some(name) => format!("{name}{gap}{text}"),
                None => text,
            };
            let printed = job.report(&answer).text(|| titled(answer.details.story(), "\n"));
            Ok((printed.brief(|| titled(answer.details.summary(), "  ")), answer.details))
        };
        if rows.len() > 1 {
            let explained =
                |row: Result<_, oneloop_files::Error>| row.map_err(|error| explain(&error.into()));
            let rows: Vec<_> = rows.into_iter().map(explained).collect();
            return runner
                .solve_batch(&rows, |(): &mut (), instance, job| Ok(answer(instance, job)?.0));
        }
        let (instance, mut solution) = (rows.remove(0)?, None);
        let exit = runner.solve_one(|job| {
            let (printed, found) = answer(&instance, job)?;
            solution = Some(found);
            Ok(printed)
        })?;
        self.film.write(|layout| solution?.svg(layout))?;
        Ok(exit)
    }

    fn estimate(&self, known: &[&'static str]) -> Result<Option<&'static str>> {
        let find = |wanted: &String| {
            let found = known.iter().find(|name| name.eq_ignore_ascii_case(wanted));
            found.copied().ok_or_else(|| match known {
                [] => anyhow!("this domain has only one heuristic, so leave out --heuristic"),
                _ => anyhow!("there is no heuristic `{wanted}` among {}", known.join(", ")),
            })
        };
        self.heuristic.as_ref().map(find).transpose()
    }
}

#[derive(Debug, clap::Args)]
pub struct Verify {
    /// An instance as text, or its file
    input: PathBuf,
    /// The moves as `solve` names them, or a file of them
    #[arg(allow_hyphen_values = true)]
    moves: PathBuf,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(&self, input: &Input) -> Result<Exit> {
        let instance = input.only_instance(Some(&self.input), &WorkArgs::default().runner()?)?;
        let verdict = if self.moves.is_file() || is_standard_stream(&self.moves) {
            instance.verify(input.source(&self.moves)?.text())
        } else {
            instance.verify(&self.moves.to_string_lossy())
        };
        print_verdict(&verdict, self.json)
    }
}

#[derive(Debug, clap::Args)]
pub struct Count {
    /// An instance as text, or its file
    input: Option<PathBuf>,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: WorkArgs,
}

impl Count {
    pub(super) fn run(&self, input: &Input) -> Result<Exit> {
        let (runner, mut input) = (self.work.runner()?, input.clone());
        input.settings.needs_no_goal = true;
        let instance = input.only_instance(self.input.as_ref(), &runner)?;
        let count = runner
            .prepare_under("counting", |limits| instance.count(runner.threads(), limits))??;
        print_count(&count, self.json)
    }
}

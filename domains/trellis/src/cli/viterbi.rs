use std::path::PathBuf;

use oneloop_files::Source;
use oneloop_harness::{Choice, Exit, Job, Result, Runner, SearchArgs, TextArgs, bail, warn};

use crate::MAX_FILE_BYTES;
use crate::hmm::{NamedHmm, Sequence};
use crate::solve::ViterbiRequest;

pub(super) const EXAMPLES: &str = "\
auto is rank, which is Viterbi's algorithm.

Examples:
  oneloop trellis viterbi weather.toml walk shop clean
  oneloop trellis viterbi islands.toml --file genome.fasta --json";

#[derive(Debug, clap::Args)]
pub struct Viterbi {
    /// A hidden Markov model in TOML
    model: PathBuf,
    /// The symbols that were observed
    #[arg(required_unless_present = "file")]
    symbols: Vec<String>,
    /// A file of symbols, split by white space or commas; each FASTA record is decoded alone
    #[arg(long, value_name = "FILE", conflicts_with = "symbols")]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: TextArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// An answer's details, with the name of its FASTA record.
#[derive(serde::Serialize)]
struct Named<'a, D> {
    #[serde(flatten)]
    details: D,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

impl Viterbi {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::with_strategies(&self.search, &[Choice::RANK])?;
        let encoding = self.reading.encoding;
        runner.protect([&self.model].into_iter().chain(&self.file), [])?;
        if let [word] = &self.symbols[..]
            && word.contains('.')
            && std::path::Path::new(word).is_file()
        {
            bail!("{word} is a file; give it as --file {word}");
        }
        let (path, file, typed) = (self.model.clone(), self.file.clone(), self.symbols.join(" "));
        let (model, mut sequences) = runner.read(move || {
            let model = NamedHmm::parse(&Source::read_as(&path, MAX_FILE_BYTES, encoding)?)?;
            let sequences = model.sequences(&match file {
                Some(path) => Source::read_as(&path, MAX_FILE_BYTES, encoding)?,
                None => Source::new("", typed),
            });
            Ok((model, sequences))
        })?;
        model.warnings().iter().for_each(warn);
        let answer = |Sequence { name, observations }: &Sequence, job: &mut Job<'_>| {
            let request =
                ViterbiRequest { observations: observations.clone(), options: job.options() };
            let answer = request.solve(&model, &job.limits(), job)?;
            let states = || runs(answer.details.states.as_deref().unwrap_or_default());
            let named = Named { details: &answer.details, name: name.as_deref() };
            let printed = job.report_with(answer.record.clone(), &named).text(states);
            Ok(printed.brief(|| {
                name.as_ref().map(|name| format!("{name}\n{}\n", states())).unwrap_or_default()
            }))
        };
        if sequences.len() > 1 {
            return runner
                .solve_batch(&sequences, |(): &mut (), sequence, job| answer(sequence, job));
        }
        let sequence = sequences.remove(0)?;
        runner.solve_one(|job| answer(&sequence, job))
    }
}

/// One line for each run of a state, with its places counted from one.
fn runs(states: &[&str]) -> String {
    let mut next = 1;
    let line = |run: &[&str]| {
        let (first, last) = (next, next + run.len() - 1);
        next = last + 1;
        let places = if first == last { first.to_string() } else { format!("{first}-{last}") };
        format!("{places:>13}  {}", run[0])
    };
    states.chunk_by(|a, b| a == b).map(line).collect::<Vec<_>>().join("\n")
}

use std::path::PathBuf;

use oneloop::Status;
use oneloop::check::Checker;
use oneloop::store::Dense;
use oneloop_files::Source;
use oneloop_harness::{Choice, Exit, Result, Runner, SearchArgs, bail, warn};

use super::MAX_INPUT_BYTES;
use crate::hmm::CheapestSteps;
use crate::{NamedHmm, Trellis};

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
    /// A file of symbols, split by white space or commas
    #[arg(long, value_name = "FILE", conflicts_with = "symbols")]
    file: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Viterbi {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::new(&self.search, &["rank"])?;
        runner.protect([&self.model].into_iter().chain(&self.file), [])?;
        if let [word] = &self.symbols[..]
            && word.contains('.')
            && std::path::Path::new(word).is_file()
        {
            bail!("{word} is a file; give it as --file {word}");
        }
        let (path, file, typed) = (self.model.clone(), self.file.clone(), self.symbols.join(" "));
        let (model, observations) = runner.read(move || {
            let model = NamedHmm::parse(&Source::read(&path, MAX_INPUT_BYTES)?)?;
            let observations = model.observations(&match file {
                Some(path) => Source::read(&path, MAX_INPUT_BYTES)?,
                None => Source::new("", typed),
            })?;
            Ok((model, observations))
        })?;
        model.warnings().iter().for_each(warn);
        let trellis = Trellis::new(model.hmm(), &observations)?;
        let mut store = Dense::default();
        runner.solve_one(|job| {
            // `CheapestSteps` leaves steps out on purpose, so the whole trellis is what is checked.
            job.check(|| Checker::new(&trellis, trellis.start()).indexed().ranked())?;
            let outcome = if matches!(job.choice(), Choice::Auto | Choice::Own(_)) {
                job.setup(&CheapestSteps::new(trellis), &mut store).run_ranked(trellis.start())?
            } else {
                job.setup(&trellis, &mut store).run_ranked(trellis.start())?
            };
            let answer = job.answer(&outcome);
            let Some(best) = outcome.solution().map(|path| trellis.explanation(path)) else {
                return Ok(match outcome.status() {
                    Status::Unsolvable => {
                        answer.note("The model gives these symbols probability 0.")
                    }
                    _ => answer,
                });
            };
            let states: Vec<_> =
                best.states.iter().filter_map(|&state| model.state(state)).collect();
            Ok(answer
                .note(format_args!(
                    "The probability is e to the power {:.4}.",
                    best.log_probability
                ))
                .field("states", &states)
                .field("log_probability", &best.log_probability)
                .text(|| runs(&states)))
        })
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

use std::path::PathBuf;

use oneloop::Status;
use oneloop::store::Dense;
use oneloop_files::Source;
use oneloop_harness::{Choice, Exit, Result, Runner, SearchArgs, bail, warn};

use super::MAX_INPUT_BYTES;
use crate::{NamedHmm, Trellis};

pub(super) const EXAMPLES: &str = "\
auto is rank, which is Viterbi's algorithm.

Examples:
  oneloop trellis viterbi weather.toml walk shop clean
  oneloop trellis viterbi islands.toml --file genome.fasta --json";

const BYTES_A_CELL: u64 = 16;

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
        let model = NamedHmm::parse(&Source::read(&self.model, MAX_INPUT_BYTES)?)?;
        model.warnings().iter().for_each(warn);
        let observations = model.observations(&match &self.file {
            Some(path) => Source::read(path, MAX_INPUT_BYTES)?,
            None => Source::new("", self.symbols.join(" ")),
        })?;
        let trellis = Trellis::new(model.hmm(), &observations)?;
        let bytes = oneloop::Indexed::state_count(&trellis) as u64 * BYTES_A_CELL;
        if bytes > runner.memory_limit() {
            bail!("the trellis takes {} MB, which is past --memory-limit", bytes / 1_000_000);
        }
        let mut store = Dense::default();
        runner.solve_one(|job| {
            let is_by_rank = matches!(job.choice(), Choice::Auto | Choice::Own(_));
            let trellis = if is_by_rank { trellis.without_beaten_steps() } else { trellis };
            job.check(|| {
                oneloop::check::Checker::new(&trellis, trellis.start()).indexed().ranked()
            })?;
            let outcome = job.setup(&trellis, &mut store).run_ranked(trellis.start())?;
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

use std::num::NonZeroUsize;
use std::path::PathBuf;

use oneloop::check::Checker;
use oneloop::{Outcome, Path};
use oneloop_files::Source;
use oneloop_harness::{Answer, Choice, Exit, Job, Result, Runner, SearchArgs, bail};
use serde_json::json;

use super::MAX_INPUT_BYTES;
use crate::decode::Prefix;
use crate::{Decoded, Decoder, Hypothesis, Method, Ngram, Token};

pub(super) const EXAMPLES: &str = "\
auto is best-first-beam, 10 wide or as wide as --best. dijkstra and astar are exact.

Examples:
  oneloop trellis decode sentences.txt --prompt 'a small boat' --best 3
  oneloop trellis decode sentences.txt --strategy best-first-beam --width 50";

const BEST_FIRST: &str = "best-first-beam";
const DEFAULT_WIDTH: usize = 10;

#[derive(Debug, clap::Args)]
pub struct Decode {
    /// A text to learn from, with one sentence a line
    text: PathBuf,
    /// The first words of the sentence
    #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true)]
    prompt: String,
    /// How many continuations to give
    #[arg(long, value_name = "N", default_value = "1")]
    best: NonZeroUsize,
    /// The n of the n-grams
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=5))]
    order: u8,
    /// Cut a continuation off after this many words
    #[arg(long, value_name = "N", default_value_t = 30)]
    max_tokens: usize,
    #[command(flatten)]
    search: SearchArgs,
}

impl Decode {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::new(&self.search, &[BEST_FIRST])?;
        runner.protect([&self.text], [])?;
        let (path, order) = (self.text.clone(), self.order.into());
        let model = runner.read(move || {
            let source = Source::read(&path, MAX_INPUT_BYTES)?;
            if source.text().trim().is_empty() {
                bail!(source.error("there are no sentences"));
            }
            Ok(Ngram::train(source.text(), order))
        })?;
        let prompt = model.tokens(&self.prompt)?;
        if let [
            choice @ (Choice::Bfs
            | Choice::Dfs
            | Choice::Greedy
            | Choice::WeightedAStar(_)
            | Choice::Ida
            | Choice::Priority),
        ] = runner.choices()
            && self.best.get() > 1
        {
            bail!("{} finds one continuation; --best goes with a beam or dijkstra", choice.name());
        }
        let width = runner.beam_width().unwrap_or(DEFAULT_WIDTH.max(self.best.get()));
        runner.solve_one(|job| self.answer(&model, &prompt, width, job))
    }

    fn answer(
        &self,
        model: &Ngram,
        prompt: &[Token],
        width: usize,
        job: &mut Job<'_>,
    ) -> Result<Answer> {
        let decoder = Decoder::new(|prefix: &[Token]| model.log_probabilities(prefix), Ngram::END);
        let decoder = decoder.max_tokens(self.max_tokens).best(self.best.get());
        let (method, strategy) = match job.choice() {
            Choice::Auto | Choice::Own(_) => (Method::BestFirstBeam(width), BEST_FIRST),
            Choice::Beam(width) => (Method::Beam(width), "beam"),
            exact @ (Choice::Dijkstra | Choice::AStar) => (Method::Exact, exact.name()),
            _ => {
                let prefixes = decoder.prefixes(prompt)?;
                let outcome = job.search(&prefixes, Prefix::default())?;
                let found = outcome.solution().map(|path| prefixes.hypothesis(path));
                return Ok(with_hypotheses(job.answer(&outcome), model, prompt, found.as_slice()));
            }
        };
        let decoder = decoder.method(method);
        let prefixes = decoder.prefixes(prompt)?;
        job.check(|| Checker::new(&prefixes, Prefix::default()))?;
        let Decoded { hypotheses, limit, statistics } =
            decoder.decode_observed(prompt, &job.limits(), job.tracer())?;
        let outcome: Outcome<(), (), f64> = match (limit, hypotheses.first()) {
            (Some(limit), _) => Outcome::stopped(limit, None, statistics),
            (_, Some(best)) => {
                let path = Path { cost: -best.log_probability, ..Path::default() };
                Outcome::solved(path, method == Method::Exact, statistics)
            }
            _ => Outcome::incomplete(statistics),
        };
        Ok(with_hypotheses(job.answer(&outcome).strategy(strategy), model, prompt, &hypotheses))
    }
}

fn with_hypotheses(answer: Answer, model: &Ngram, prompt: &[Token], all: &[Hypothesis]) -> Answer {
    let Some(best) = all.first() else { return answer };
    let text = |found: &Hypothesis| model.text(&[prompt, &found.tokens].concat());
    let object = |found: &Hypothesis| {
        let (score, finished) = (found.log_probability, found.is_finished);
        json!({ "text": text(found), "log_probability": score, "finished": finished })
    };
    let line = |found: &Hypothesis| {
        let cut_off = if found.is_finished { "" } else { " …" };
        format!("{:8.3}  {}{cut_off}", found.log_probability, text(found))
    };
    answer
        .steps(best.tokens.len())
        .field("hypotheses", &all.iter().map(object).collect::<Vec<_>>())
        .text(|| all.iter().map(line).collect::<Vec<_>>().join("\n"))
}

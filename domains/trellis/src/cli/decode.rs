use std::num::NonZeroUsize;
use std::path::PathBuf;

use oneloop_files::Source;
use oneloop_harness::{Exit, Result, Runner, SearchArgs, TextArgs, bail};

use crate::MAX_FILE_BYTES;
use crate::decode::Ngram;
use crate::solve::{BEST_FIRST_BEAM, Continuation, DecodeRequest};

pub(super) const EXAMPLES: &str = "\
auto is best-first-beam, 10 wide or as wide as --best. dijkstra and astar are exact.

Examples:
  oneloop trellis decode sentences.txt --prompt 'a small boat' --best 3
  oneloop trellis decode sentences.txt --strategy best-first-beam --width 50";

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
    reading: TextArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Decode {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::with_strategies(&self.search, &[BEST_FIRST_BEAM])?;
        let encoding = self.reading.encoding;
        runner.protect([&self.text], [])?;
        let (path, order) = (self.text.clone(), self.order.into());
        let model = runner.read(move || {
            let source = Source::read_as(&path, MAX_FILE_BYTES, encoding)?;
            if source.text().trim().is_empty() {
                bail!(source.error("there are no sentences"));
            }
            Ok(Ngram::train(source.text(), order))
        })?;
        let request = DecodeRequest {
            prompt: self.prompt.clone(),
            best: self.best.get(),
            max_tokens: self.max_tokens,
            width: runner.beam_width(),
            options: runner.options(),
        };
        runner.solve_one(|job| {
            let answer = request.under(job.options()).solve(&model, &job.limits(), job)?;
            let lines =
                || answer.details.hypotheses.iter().map(line).collect::<Vec<_>>().join("\n");
            Ok(job.report(&answer).text(lines))
        })
    }
}

fn line(found: &Continuation) -> String {
    let cut_off = if found.finished { "" } else { " …" };
    format!("{:8.3}  {}{cut_off}", found.log_probability, found.text)
}

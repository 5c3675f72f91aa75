//! A command's input files: reading them under its limits, and keeping them from its outputs.

use std::path::PathBuf;
use std::time::Duration;

use oneloop_files::{Encoding, check_outputs, is_standard_stream};
use oneloop_solve::Record;

use crate::answer::Style;
use crate::exit::{self, Stopped};
use crate::{Answer, Choice, Result, Runner, bail, wait_for};

/// The flag of a command that reads text files.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct TextArgs {
    /// The encoding of the text files, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", default_value = "utf-8", hide_default_value = true)]
    pub encoding: Encoding,
}

impl Runner {
    /// Refuses before any work an output, `--trace` among them, that cannot be written, is given
    /// twice or is one of the inputs. If an output is `-`, the answer goes to standard error.
    ///
    /// # Errors
    /// When one is refused, before anything is lost.
    pub fn protect<'a>(
        &'a self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        outputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let inputs: Vec<_> = inputs.into_iter().map(PathBuf::as_path).collect();
        let outputs: Vec<_> =
            outputs.into_iter().chain(self.args.recordings()).map(PathBuf::as_path).collect();
        check_outputs(&inputs, &outputs)?;
        if !outputs.iter().copied().all(is_standard_stream) {
            exit::outlive_the_reader();
        }
        if outputs.into_iter().any(is_standard_stream) {
            if self.args.json {
                bail!("--json needs standard output to itself, so no output can be `-`");
            }
            exit::print_on_standard_error();
        }
        Ok(())
    }

    /// Reads the input of a single query, under that query's limits.
    ///
    /// # Errors
    /// When `work` fails. At a limit this prints the answer, and the error gives exit code 3.
    pub fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.prepare("reading", |signal| wait_for(signal, work))?.unwrap_or_else(|limit| {
            let record = Record::stopped(limit, Choice::Own("none"))
                .noting("The input was still being read.");
            self.print_answers(&[Answer::new(
                record,
                &(),
                Duration::ZERO,
                self.style(Style::Full),
            )])?;
            Err(Stopped.into())
        })
    }
}

//! A command's input files: reading them under its limits, and keeping them from its outputs.

use std::path::PathBuf;
use std::time::Duration;

use oneloop::{Outcome, Statistics};

use crate::answer::Style;
use crate::exit::Stopped;
use crate::{Answer, Result, Runner, bail, wait_for};

impl Runner {
    /// Refuses an output, `--trace` among them, that is one of the inputs.
    ///
    /// # Errors
    /// When it is, before anything is lost.
    pub fn protect<'a>(
        &'a self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        outputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let files = inputs.into_iter().filter(|input| input.is_file());
        let inputs: Vec<_> = files.flat_map(|input| input.canonicalize()).collect();
        for output in outputs.into_iter().chain(&self.args.trace) {
            if output.canonicalize().is_ok_and(|output| inputs.contains(&output)) {
                bail!("{} is an input, and would be lost; give another name", output.display());
            }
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
            let outcome = Outcome::<(), (), u32>::stopped(limit, None, Statistics::default());
            let answer = Answer::new(&outcome, "none", Duration::ZERO, self.style(Style::Full));
            self.print_answers(None, &[answer.note("The input was still being read.")])?;
            Err(Stopped.into())
        })
    }
}

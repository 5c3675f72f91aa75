use std::path::PathBuf;

use oneloop_draw::{Layout, TooLong};
use oneloop_files::write_atomically;

use crate::{Result, anyhow, bail, warn};

/// The flags of a command that draws its solution.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct FilmArgs {
    /// Write the solution as an animation that plays in a browser
    #[arg(long, value_name = "FILE", conflicts_with = "compare")]
    pub svg: Option<PathBuf>,
    /// Make that file a strip of pictures, for printing
    #[arg(long, requires = "svg")]
    strip: bool,
}

impl FilmArgs {
    /// Refuses to draw a batch.
    ///
    /// # Errors
    /// When a file is asked for, and there are several boards.
    pub fn check(&self, boards: usize) -> Result<()> {
        if self.svg.is_some() && boards > 1 {
            bail!("--svg draws a single solution, and there are {boards} to solve");
        }
        Ok(())
    }

    /// Writes the file, if one is asked for. `draw` gives `None` where there is no solution.
    ///
    /// # Errors
    /// When the film is too long, or cannot be written.
    pub fn write(
        &self,
        draw: impl FnOnce(Layout) -> Option<Result<String, TooLong>>,
    ) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let Some(svg) = draw(if self.strip { Layout::Strip } else { Layout::Animation }) else {
            warn(format_args!("there are no moves to draw, so {} is not written", path.display()));
            return Ok(());
        };

        let svg = svg.map_err(|error| anyhow!("{} is not written: {error}", path.display()))?;
        Ok(write_atomically(path, |out| out.write_all(svg.as_bytes()))?)
    }
}

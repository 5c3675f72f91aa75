use std::path::PathBuf;

use oneloop_files::film::Film;
use oneloop_files::write_atomically;

use crate::{Result, anyhow, bail, warn};

/// The flags of a command whose solutions are pieces that slide.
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
            bail!("--svg draws a single board, and there are {boards}");
        }
        Ok(())
    }

    /// Writes the file, if one is asked for. `film` is `None` where there is no solution.
    ///
    /// # Errors
    /// When the film is too long, or cannot be written.
    pub fn write(&self, film: impl FnOnce() -> Option<Film>) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let Some(film) = film() else {
            warn(format_args!("there are no moves to draw, so {} is not written", path.display()));
            return Ok(());
        };
        let svg = if self.strip { film.strip() } else { film.animation() };
        let svg = svg.map_err(|error| anyhow!("{} is not written: {error}", path.display()))?;
        Ok(write_atomically(path, |out| out.write_all(svg.as_bytes()))?)
    }
}

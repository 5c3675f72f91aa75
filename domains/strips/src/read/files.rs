//! Tasks from the disk.

use std::path::Path;

use oneloop_files::{Encoding, Source, extension};

use crate::MAX_FILE_BYTES;
use crate::oneloop_files::Error;
use crate::task::Task;

/// Comments in PDDL and in plans may be in any encoding, so stray bytes are no error there.
pub(crate) fn read_lisp(path: &Path, encoding: Encoding) -> Result<Source, Error> {
    if encoding == Encoding::default() {
        Source::read_lossy(path, MAX_FILE_BYTES)
    } else {
        Source::read_as(path, MAX_FILE_BYTES, encoding)
    }
}

impl Task {
    /// Reads a PDDL domain and problem, plain or gzipped.
    ///
    /// # Errors
    /// When a file cannot be read, and as [`from_pddl`](Self::from_pddl).
    pub fn read_pddl(domain: impl AsRef<Path>, problem: impl AsRef<Path>) -> Result<Self, Error> {
        let read = |path| read_lisp(path, Encoding::default());
        Self::from_pddl(&read(domain.as_ref())?, &read(problem.as_ref())?)
    }

    /// Reads a TOML task, plain or gzipped.
    ///
    /// # Errors
    /// When the file cannot be read, and as [`from_toml`](Self::from_toml).
    pub fn read_toml(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_toml(&Source::read(path.as_ref(), MAX_FILE_BYTES)?)
    }

    /// Reads a task in `.toml`, a PDDL domain and problem, or one PDDL file with both.
    ///
    /// # Errors
    /// When a file cannot be read or is no task, or a TOML task comes with a second file.
    pub fn read(first: &Path, second: Option<&Path>, encoding: Encoding) -> Result<Self, Error> {
        match (extension(first) == "toml", second) {
            (true, None) => Self::from_toml(&Source::read_as(first, MAX_FILE_BYTES, encoding)?),
            (true, Some(extra)) => Err(Error::new(
                "",
                format!("a TOML task is one file, so {} is one too many", extra.display()),
            )),
            (false, second) => {
                let domain = read_lisp(first, encoding)?;
                let problem = second.map(|path| read_lisp(path, encoding)).transpose()?;
                Self::from_pddl(&domain, problem.as_ref().unwrap_or(&domain))
            }
        }
    }
}

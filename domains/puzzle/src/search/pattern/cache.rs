//! A table's file in the cache folder.

use std::path::{Path, PathBuf};

use oneloop::Limit;
use oneloop_files::{Error, ErrorKind};

#[cfg(feature = "disk")]
const FORMAT: oneloop_files::StoredFormat =
    oneloop_files::StoredFormat::new("puzzle pattern table", 1);

/// Where a table came from.
pub(super) enum Origin {
    Cache,
    /// With the reason, if it could not be left in the cache.
    Built(Option<Error>),
}

impl Origin {
    pub(super) fn cache_error(self) -> Option<Error> {
        match self {
            Self::Cache => None,
            Self::Built(error) => error,
        }
    }
}

/// Fills `content`, which is all zeros, with a table and then its `label`, which says what the table is for. It comes from
/// the `file` if that is sound. Otherwise `build` makes it from zeros, and it is left there.
///
/// Two processes may both build a table: each replaces the file whole, with the same bytes.
pub(super) fn read_or_build(
    content: &mut [u8],
    label: &[u8],
    file: Option<PathBuf>,
    build: impl FnOnce(&mut [u8]) -> Result<(), Limit>,
) -> Result<Origin, Limit> {
    let reading = file.as_ref().map(|path| read(path, content));
    if matches!(reading, Some(Ok(()))) && content.ends_with(label) {
        return Ok(Origin::Cache);
    }
    let (table, end) = content.split_at_mut(content.len() - label.len());
    if reading.is_some() {
        table.fill(0);
    }
    build(table)?;
    end.copy_from_slice(label);
    let newer = reading.and_then(Result::err).filter(|error| error.kind() == ErrorKind::Newer);
    Ok(Origin::Built(newer.or_else(|| write(&file?, content).err())))
}

#[cfg(feature = "disk")]
fn read(path: &Path, content: &mut [u8]) -> Result<(), Error> {
    FORMAT.open(path)?.read_into(content)
}

#[cfg(feature = "disk")]
fn write(path: &Path, content: &[u8]) -> Result<(), Error> {
    // If the folder cannot be made, the writing says why.
    let _ = path.parent().map(std::fs::create_dir_all);
    FORMAT.write(path, &[content])
}

#[cfg(not(feature = "disk"))]
fn read(path: &Path, content: &mut [u8]) -> Result<(), Error> {
    write(path, content)
}

#[cfg(not(feature = "disk"))]
fn write(path: &Path, _: &[u8]) -> Result<(), Error> {
    Err(Error::new(path.display(), "a cache needs the feature `disk`"))
}

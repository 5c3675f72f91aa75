//! A table's file in the cache folder.

use std::path::{Path, PathBuf};

use oneloop_files::Error;
#[cfg(feature = "disk")]
use oneloop_files::{ErrorKind, StoredFormat};

#[cfg(feature = "disk")]
const FORMAT: StoredFormat = StoredFormat::new("puzzle pattern table", 1);

pub(super) struct Cached {
    path: PathBuf,
    /// Why the file must not be written: it is from a later release, or there is no disk.
    refusal: Option<Error>,
}

impl Cached {
    pub(super) fn new(folder: &Path, name: &str) -> Self {
        Self { path: folder.join(name), refusal: None }
    }
}

#[cfg(feature = "disk")]
impl Cached {
    /// Whether the file is there and sound.
    pub(super) fn read_into(&mut self, content: &mut [u8]) -> bool {
        let error = FORMAT.open(&self.path).and_then(|file| file.read_into(content)).err();
        self.refusal = error.clone().filter(|error| error.kind() == ErrorKind::Newer);
        error.is_none()
    }

    pub(super) fn write(self, content: &[u8]) -> Result<(), Error> {
        self.refusal.map_or(Ok(()), Err)?;
        // If the folder cannot be made, the writing says why.
        let _ = self.path.parent().map(std::fs::create_dir_all);
        FORMAT.write(&self.path, &[content])
    }
}

#[cfg(not(feature = "disk"))]
impl Cached {
    pub(super) fn read_into(&mut self, _: &mut [u8]) -> bool {
        self.refusal = Some(Error::new(self.path.display(), "a cache needs the feature `disk`"));
        false
    }

    pub(super) fn write(self, _: &[u8]) -> Result<(), Error> {
        self.refusal.map_or(Ok(()), Err)
    }
}

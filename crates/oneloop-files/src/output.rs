//! Where files go, and how they get there whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

use crate::Error;

/// Writes `path` so that, whatever happens, it holds either all of the old content or all of the new.
///
/// # Errors
/// When `write` fails or the file cannot be written. The old file is then untouched.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let buffered = |file: &mut dyn Write| {
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        writer.flush()
    };
    // A device or a pipe cannot be replaced, and a link must go on pointing at its file.
    let written = if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        File::create(path).and_then(|mut file| buffered(&mut file))
    } else {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        AtomicWriteFile::open(target)
            .and_then(|mut file| buffered(&mut file).and_then(|()| file.commit()))
    };
    written.map_err(|error| Error::io(path, &error))
}

/// The folder for tables that are worth keeping: `ONELOOP_CACHE`, or `oneloop` in the user's cache
/// folder. It may not exist yet.
pub fn cache_folder() -> Option<PathBuf> {
    match std::env::var_os("ONELOOP_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => Some(
            etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("oneloop"),
        ),
    }
}

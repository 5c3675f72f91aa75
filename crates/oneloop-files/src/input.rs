//! Opening a file, plain or gzipped, within a limit on size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use crate::Error;

/// The most that any text file may hold once it is unpacked: 4 GiB.
pub const MAX_FILE_BYTES: u64 = 4 << 30;
/// Real data packs some tens of times. A file that unpacks to more than this many times its size,
/// and to more than [`HARMLESS_BYTES`], is refused as a bomb.
const MAX_UNPACKING_RATIO: u64 = 200;
const HARMLESS_BYTES: u64 = 128 << 20;

fn lower_extension(path: &Path) -> String {
    path.extension()
        .map_or_else(String::new, |extension| extension.to_string_lossy().to_lowercase())
}

/// The extension that tells the format: in lower case, and the one before `.gz` if that is last.
pub fn extension(path: &Path) -> String {
    match lower_extension(path) {
        last if last == "gz" => lower_extension(&path.with_extension("")),
        last => last,
    }
}

/// Opens `path` for streaming, and unpacks it if its name ends in `.gz`. Reading fails past
/// `most_bytes`.
///
/// # Errors
/// When the file cannot be opened, or is plainly past the limit.
pub fn open(path: &Path, most_bytes: u64) -> Result<impl BufRead + Send + use<>, Error> {
    let failed = |error| Error::io(path, &error);
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > most_bytes {
        return Err(Error::new(path.display(), past(most_bytes)));
    }
    let (inner, limit): (Box<dyn Read + Send>, _) = if lower_extension(path) == "gz" {
        let plausible = size.saturating_mul(MAX_UNPACKING_RATIO).max(HARMLESS_BYTES);
        (Box::new(MultiGzDecoder::new(file)), most_bytes.min(plausible))
    } else {
        (Box::new(file), most_bytes)
    };
    Ok(BufReader::with_capacity(1 << 16, Limited { inner, read: 0, limit }))
}

/// All of a file, as [`open`] gives it.
///
/// # Errors
/// When the file cannot be read, or is past the limit.
pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    open(path, most_bytes)?.read_to_end(&mut bytes).map_err(|error| Error::io(path, &error))?;
    Ok(bytes)
}

fn past(limit: u64) -> String {
    format!("the content is larger than the limit of {} MiB for this file", limit.div_ceil(1 << 20))
}

/// Unlike [`Read::take`], it fails at the limit instead of pretending that the file ends there.
struct Limited {
    inner: Box<dyn Read + Send>,
    read: u64,
    limit: u64,
}

impl Read for Limited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.read += count as u64;
        if self.read > self.limit {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, past(self.limit)));
        }
        Ok(count)
    }
}

//! Opening a file or a stream, plain or packed, within a limit on size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::names::{lower_extension, package_and_layer, workbook_and_sheet};
use crate::{Error, MAX_FILE_BYTES, is_standard_stream};

/// Real data packs some tens of times. A file that unpacks to more than this many times its size,
/// and to more than [`HARMLESS_BYTES`], is refused as a bomb.
const MAX_UNPACKING_RATIO: u64 = 200;
const HARMLESS_BYTES: u64 = 128 << 20;

/// A file, a pipe, or `-` for standard input, ready to be read more than once.
#[derive(Clone, Debug)]
pub struct Input {
    path: PathBuf,
    /// All that a stream held, since it cannot be read again.
    kept: Option<Kept>,
}

#[derive(Clone, Debug)]
pub(crate) struct Kept(Arc<Vec<u8>>);

impl AsRef<[u8]> for Kept {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// An input's bytes as they are stored.
#[derive(Debug)]
pub(crate) enum Packed {
    File(File),
    Kept(Cursor<Kept>),
}

impl Read for Packed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.read(buffer),
            Self::Kept(kept) => kept.read(buffer),
        }
    }
}

impl Seek for Packed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match self {
            Self::File(file) => file.seek(to),
            Self::Kept(kept) => kept.seek(to),
        }
    }
}

impl Input {
    /// Finds the file, or reads the stream to its end.
    ///
    /// # Errors
    /// When there is no such file, or a stream fails or holds more than [`MAX_FILE_BYTES`].
    pub fn new(path: &Path) -> Result<Self, Error> {
        Self::within(path, MAX_FILE_BYTES)
    }

    /// The content of a file of this name that is already in memory, as in a browser.
    pub fn from_bytes(name: impl Into<PathBuf>, bytes: Vec<u8>) -> Self {
        Self { path: name.into(), kept: Some(Kept(Arc::new(bytes))) }
    }

    pub(crate) fn within(path: &Path, limit: u64) -> Result<Self, Error> {
        let mut input = Self { path: path.to_owned(), kept: None };
        let inner: Box<dyn Read + Send> = if is_standard_stream(path) {
            Box::new(io::stdin())
        } else {
            let file = File::open(file_of(path)).map_err(|error| input.failure(&error))?;
            if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
                return Ok(input);
            }
            Box::new(file)
        };
        let (mut stream, mut bytes) = (Limited { inner, read: 0, limit }, Vec::new());
        stream.read_to_end(&mut bytes).map_err(|error| input.failure(&error))?;
        input.kept = Some(Kept(Arc::new(bytes)));
        Ok(input)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file on disk that holds just these bytes, unless it is a stream or is packed.
    pub fn plain_file(&self) -> Option<&Path> {
        let is_packed = ["gz", "bz2"].contains(&&*lower_extension(&self.path));
        (self.kept.is_none() && !is_packed).then(|| file_of(&self.path))
    }

    /// The name that errors give.
    pub fn name(&self) -> String {
        if is_standard_stream(&self.path) {
            "standard input".to_owned()
        } else {
            self.path.display().to_string()
        }
    }

    pub(crate) fn failure(&self, error: &io::Error) -> Error {
        Error::io(self.name().as_ref(), error)
    }

    /// The bytes as they are stored, and how many there are.
    pub(crate) fn packed(&self) -> Result<(Packed, u64), Error> {
        if let Some(kept) = &self.kept {
            return Ok((Packed::Kept(Cursor::new(kept.clone())), kept.0.len() as u64));
        }
        let file = File::open(file_of(&self.path)).map_err(|error| self.failure(&error))?;
        let size = file.metadata().map_err(|error| self.failure(&error))?.len();
        Ok((Packed::File(file), size))
    }

    /// Reads from the beginning, and unpacks if the name ends in `.gz` or `.bz2`. Reading fails past
    /// `most_bytes`.
    ///
    /// # Errors
    /// When the file cannot be opened, or is plainly past the limit.
    pub fn open(&self, most_bytes: u64) -> Result<impl BufRead + Send + use<>, Error> {
        let (packed, size) = self.packed()?;
        if size > most_bytes {
            return Err(Error::new(self.name(), past(most_bytes)));
        }
        #[cfg_attr(not(feature = "disk"), expect(unused, reason = "nothing is unpacked"))]
        let plausible =
            size.saturating_mul(MAX_UNPACKING_RATIO).max(HARMLESS_BYTES).min(most_bytes);
        let (inner, limit): (Box<dyn Read + Send>, _) = match lower_extension(&self.path).as_str() {
            #[cfg(feature = "disk")]
            "gz" => (Box::new(flate2::read::MultiGzDecoder::new(packed)), plausible),
            #[cfg(feature = "bzip2")]
            "bz2" => (Box::new(bzip2::read::MultiBzDecoder::new(packed)), plausible),
            _ => (Box::new(packed), most_bytes),
        };
        Ok(BufReader::with_capacity(1 << 16, Limited { inner, read: 0, limit }))
    }

    /// All of it, as [`open`](Self::open) gives it.
    ///
    /// # Errors
    /// When it cannot be read, or is past the limit.
    pub fn bytes(&self, most_bytes: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.open(most_bytes)?.read_to_end(&mut bytes).map_err(|error| self.failure(&error))?;
        Ok(bytes)
    }

    /// Up to `count` bytes of its beginning, unpacked.
    ///
    /// # Errors
    /// When it cannot be read.
    pub fn beginning(&self, count: u64) -> Result<Vec<u8>, Error> {
        let (mut beginning, mut bytes) = (self.open(u64::MAX)?.take(count), Vec::new());
        beginning.read_to_end(&mut bytes).map_err(|error| self.failure(&error))?;
        Ok(bytes)
    }
}

/// The file that `path` stands for: without the sheet or the layer, if it names one.
pub(crate) fn file_of(path: &Path) -> &Path {
    let workbook =
        path.to_str().and_then(workbook_and_sheet).map(|(workbook, _)| workbook.as_ref());
    workbook.or(package_and_layer(path).map(|(package, _)| package)).unwrap_or(path)
}

/// Opens `path` for reading once: see [`Input::open`].
///
/// # Errors
/// When the file cannot be opened, or is plainly past the limit.
pub fn open(path: &Path, most_bytes: u64) -> Result<impl BufRead + Send + use<>, Error> {
    Input::within(path, most_bytes)?.open(most_bytes)
}

/// All of a file, as [`open`] gives it.
///
/// # Errors
/// When the file cannot be read, or is past the limit.
pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Error> {
    Input::within(path, most_bytes)?.bytes(most_bytes)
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

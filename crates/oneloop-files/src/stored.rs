//! Binary files that later releases must still open.
//!
//! A file is a header of 64 bytes and then the content. The header holds `ONELOOP\0`, the format's
//! name padded with zeros to 40 bytes, and in little-endian order the version (4 bytes), the
//! content's CRC-32 (4) and its length (8).

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::input::Packed;
use crate::{Error, ErrorKind, Input, write_atomically};

const MAGIC: &[u8] = b"ONELOOP\0";
const SIGNATURE_BYTES: usize = 48;
const HEADER_BYTES: u64 = 64;
const PIECE_BYTES: usize = 1 << 18;

/// A kind of stored file, at the version that this release writes.
#[derive(Clone, Copy, Debug)]
pub struct StoredFormat {
    name: &'static str,
    version: u32,
}

/// A stored file whose header is sound, and whose content is yet to be read and checked.
#[derive(Debug)]
pub struct Stored {
    file: Packed,
    path: PathBuf,
    format: StoredFormat,
    checksum: u32,
    size: usize,
}

impl StoredFormat {
    /// A format with a name for people, such as `"route index"`, and versions from one.
    ///
    /// # Panics
    /// If the name is longer than 40 bytes; in a constant, that is when it is compiled.
    pub const fn new(name: &'static str, version: u32) -> Self {
        assert!(name.len() <= SIGNATURE_BYTES - MAGIC.len());
        Self { name, version }
    }

    fn signature(&self) -> Vec<u8> {
        let mut signature = [MAGIC, self.name.as_bytes()].concat();
        signature.resize(SIGNATURE_BYTES, 0);
        signature
    }

    /// Whether `path` begins as a file of this format does, of whatever version and however damaged.
    pub fn recognises(&self, path: &Path) -> bool {
        path.is_file() && Input::new(path).is_ok_and(|input| self.is_format_of(&input))
    }

    /// As [`recognises`](Self::recognises), for a stream too.
    pub fn is_format_of(&self, input: &Input) -> bool {
        let mut start = [0; SIGNATURE_BYTES];
        input.packed().is_ok_and(|(mut file, _)| file.read_exact(&mut start).is_ok())
            && start[..] == self.signature()
    }

    /// Writes `parts` end to end as the content, atomically.
    ///
    /// # Errors
    /// When the file cannot be written.
    pub fn write(&self, path: &Path, parts: &[&[u8]]) -> Result<(), Error> {
        let mut checksum = crc32fast::Hasher::new();
        for part in parts {
            checksum.update(part);
        }
        let size: u64 = parts.iter().map(|part| part.len() as u64).sum();
        write_atomically(path, |out| {
            out.write_all(&self.signature())?;
            out.write_all(&self.version.to_le_bytes())?;
            out.write_all(&checksum.finalize().to_le_bytes())?;
            out.write_all(&size.to_le_bytes())?;
            parts.iter().try_for_each(|part| out.write_all(part))
        })
    }

    /// Opens a file of this version or an earlier one.
    ///
    /// # Errors
    /// When the file cannot be read, is of another format or a later version, or has the wrong length.
    pub fn open(&self, path: &Path) -> Result<Stored, Error> {
        self.open_input(&Input::new(path)?)
    }

    /// As [`open`](Self::open), for an input that has been looked at already.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn open_input(&self, input: &Input) -> Result<Stored, Error> {
        let (path, failed) = (&PathBuf::from(input.name()), |error| input.failure(&error));
        let (mut file, length) = input.packed()?;
        if length < HEADER_BYTES {
            return Err(self.damaged(path, "it is cut short"));
        }
        let (mut signature, mut version) = ([0; SIGNATURE_BYTES], [0; 4]);
        let (mut checksum, mut size) = ([0; 4], [0; 8]);
        for field in [&mut signature[..], &mut version, &mut checksum, &mut size] {
            file.read_exact(field).map_err(failed)?;
        }
        let (version, size) = (u32::from_le_bytes(version), u64::from_le_bytes(size));
        if signature[..] != self.signature() || version == 0 {
            return Err(self.damaged(path, "it does not begin as one does"));
        }
        if version > self.version {
            let cause = format!(
                "this {} is of format version {version}, from a newer oneloop; this one reads up to {}",
                self.name, self.version
            );
            return Err(Error::new(path.display(), cause).of_kind(ErrorKind::Newer));
        }
        let size = usize::try_from(size).ok().filter(|_| size == length - HEADER_BYTES);
        let size =
            size.ok_or_else(|| self.damaged(path, "its length is not what its header says"))?;
        let (format, checksum) = (Self { version, ..*self }, u32::from_le_bytes(checksum));
        Ok(Stored { file, path: path.to_owned(), format, checksum, size })
    }

    /// The error for content that makes no sense although its checksum holds.
    pub fn damaged(&self, path: &Path, how: &str) -> Error {
        let cause = format!("this {} is damaged: {how}; build it again", self.name);
        Error::new(path.display(), cause).of_kind(ErrorKind::Damaged)
    }
}

impl Stored {
    /// The version that wrote the file.
    pub fn version(&self) -> u32 {
        self.format.version
    }

    /// The size of the content in bytes. The file is known to be that long.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Reads the content into `buffer`, and checks it.
    ///
    /// # Errors
    /// When the content cannot be read, is not of the buffer's size, or fails its checksum.
    pub fn read_into(mut self, buffer: &mut [u8]) -> Result<(), Error> {
        if buffer.len() != self.size {
            return Err(self.format.damaged(&self.path, "it is not of the expected size"));
        }
        let mut checksum = crc32fast::Hasher::new();
        // In pieces, so that each is summed while it is in cache.
        for (start, piece) in (0..).step_by(PIECE_BYTES).zip(buffer.chunks_mut(PIECE_BYTES)) {
            self.read_unchecked(start, piece)?;
            checksum.update(piece);
        }
        self.check(checksum.finalize())
    }

    /// Fills `buffer` with the content from `start` on, unchecked: for a format whose parts have checksums of their own.
    ///
    /// # Errors
    /// When so much cannot be read.
    pub fn read_unchecked(&mut self, start: usize, buffer: &mut [u8]) -> Result<(), Error> {
        let sought = self.file.seek(SeekFrom::Start(HEADER_BYTES + start as u64));
        sought.and_then(|_| self.file.read_exact(buffer)).map_err(|e| Error::io(&self.path, &e))
    }

    fn check(&self, checksum: u32) -> Result<(), Error> {
        if checksum == self.checksum {
            Ok(())
        } else {
            Err(self.format.damaged(&self.path, "its checksum does not match"))
        }
    }

    /// Reads the content, and checks it.
    ///
    /// # Errors
    /// When the content cannot be read or fails its checksum.
    pub fn read(self) -> Result<Vec<u8>, Error> {
        let mut content = vec![0; self.size];
        self.read_into(&mut content)?;
        Ok(content)
    }
}

//! The checksums of an index's blocks, by which a part of it is read without the rest.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use oneloop_files::Stored;
use oneloop_route_graph::column::Source;
use oneloop_route_graph::error::Error;

use super::{FORMAT, unsound};

const BLOCK_BYTES: usize = 4096;
const CHECKSUM_BYTES: usize = size_of::<Checksum>();
/// So many blocks are read at a time.
const PIECE_BYTES: usize = 64 * BLOCK_BYTES;

/// Big-endian. Bytes that end in their own little-endian CRC all have one CRC, so all small indexes would.
type Checksum = [u8; 4];

/// The checksum of each block of `parts`, laid end to end.
pub(super) fn checksums(parts: &[&[u8]]) -> Vec<Checksum> {
    let (mut checksums, mut block) = (Vec::new(), crc32fast::Hasher::new());
    let mut room = BLOCK_BYTES;
    for mut part in parts.iter().copied() {
        while let Some((end, rest)) = part.split_at_checked(room) {
            block.update(end);
            checksums.push(std::mem::take(&mut block).finalize().to_be_bytes());
            (part, room) = (rest, BLOCK_BYTES);
        }
        block.update(part);
        room -= part.len();
    }
    checksums.extend((room < BLOCK_BYTES).then(|| block.finalize().to_be_bytes()));
    checksums
}

/// How many bytes of the content are arrays. The rest are their checksums.
pub(super) fn size_of_arrays(stored: &Stored) -> usize {
    let blocks = stored.size().div_ceil(BLOCK_BYTES + CHECKSUM_BYTES);
    stored.size().saturating_sub(if stored.version() < 3 { 0 } else { blocks * CHECKSUM_BYTES })
}

/// An open index. Its checksums are kept from the start, so a file that changes later fails them.
pub(super) struct Blocks {
    file: Mutex<Stored>,
    name: PathBuf,
    size: usize,
    checksums: Vec<Checksum>,
}

impl Blocks {
    pub(super) fn new(mut stored: Stored, name: &Path) -> Result<Self, oneloop_files::Error> {
        let size = size_of_arrays(&stored);
        let mut checksums = vec![Checksum::default(); size.div_ceil(BLOCK_BYTES)];
        stored.read_unchecked(size, bytemuck::cast_slice_mut(&mut checksums))?;
        Ok(Self { file: Mutex::new(stored), name: name.to_owned(), size, checksums })
    }
}

impl Source for Blocks {
    fn read(&self, start: usize, buffer: &mut [u8]) -> Result<(), Error> {
        let (mut file, mut blocks) =
            (self.file.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
        for (start, piece) in (start..).step_by(PIECE_BYTES).zip(buffer.chunks_mut(PIECE_BYTES)) {
            let first = start / BLOCK_BYTES * BLOCK_BYTES;
            let end = (start + piece.len()).next_multiple_of(BLOCK_BYTES).min(self.size);
            blocks.resize(end - first, 0);
            file.read_unchecked(first, &mut blocks)?;
            let mut pairs = blocks.chunks(BLOCK_BYTES).zip(&self.checksums[first / BLOCK_BYTES..]);
            if !pairs.all(|(block, &checksum)| crc32fast::hash(block).to_be_bytes() == checksum) {
                return Err(FORMAT.damaged(&self.name, "a block's checksum does not match").into());
            }
            piece.copy_from_slice(&blocks[start - first..][..piece.len()]);
        }
        Ok(())
    }

    fn unsound(&self) -> Error {
        unsound(&self.name)
    }
}

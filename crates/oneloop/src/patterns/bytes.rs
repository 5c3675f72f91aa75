//! A table as bytes: its entries, then a checksum, the format's version and a signature.

use alloc::vec::Vec;

use super::PatternDatabase;
use crate::{Error, Indexed};

/// The version, then the signature. They come last, so that the entries need not move.
const ENDING: &[u8] = b"\x01oneloop patterns";

/// FNV-1a, which is the same in every release and on every machine, as the stores' hash is not.
fn checksum(name: &str, entries: &[u8]) -> [u8; 8] {
    let mix = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    entries.iter().fold(name.as_bytes().iter().fold(0xcbf2_9ce4_8422_2325, mix), mix).to_le_bytes()
}

impl<Q: Indexed> PatternDatabase<Q> {
    /// The table, for a cache. `name` must say all that the entries depend on: the rules, the
    /// pattern, the goal and the numbering.
    pub fn to_bytes(&self, name: &str) -> Vec<u8> {
        [&self.entries[..], &checksum(name, &self.entries), ENDING].concat()
    }

    /// The table of `smaller` that [`to_bytes`](Self::to_bytes) gave under this `name`.
    ///
    /// # Errors
    /// [`Error::WrongTable`] if the bytes are damaged, or of another name, size or format.
    pub fn from_bytes(smaller: Q, name: &str, mut bytes: Vec<u8>) -> Result<Self, Error> {
        let parts = bytes.strip_suffix(ENDING).and_then(<[u8]>::split_last_chunk::<8>);
        let (entries, sum) = parts.ok_or(Error::WrongTable)?;
        if entries.len() != smaller.state_count() || checksum(name, entries) != *sum {
            return Err(Error::WrongTable);
        }
        bytes.truncate(smaller.state_count());
        Ok(Self { smaller, entries: bytes })
    }
}

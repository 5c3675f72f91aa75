//! PBF: a row of blobs, which are unpacked on all threads.

mod block;
mod messages;

use std::io::{self, BufRead, Read};

use block::Block;
use flate2::bufread::ZlibDecoder;
use messages::{Blob, BlobHeader, HeaderBlock};
use oneloop_files::Error;
use oneloop_route_graph::parallel;
use prost::Message;

use super::element::{Element, Pass};

const KNOWN_FEATURES: [&str; 4] =
    ["OsmSchema-V0.6", "DenseNodes", "HistoricalInformation", "LocationsOnWays"];
/// The format's own limits.
const MAX_HEADER_BYTES: u64 = 64 << 10;
const MAX_BLOB_BYTES: u64 = 32 << 20;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("this is not a whole PBF file: {0}")]
    Damaged(&'static str),
    #[error("this is not a whole PBF file: {0}")]
    Undecodable(#[from] prost::DecodeError),
    #[error("this is not a whole PBF file: {0}")]
    Unreadable(#[from] io::Error),
    #[error("its feature `{0}` is not supported")]
    Feature(String),
    #[error("its blocks are packed with {0}; convert it with `osmium cat FILE -o roads.osm.pbf`")]
    Packing(&'static str),
}

pub(super) fn scan(
    file: &str,
    mut input: impl BufRead,
    pass: Pass,
    visit: &mut dyn FnMut(Element<'_>),
) -> Result<(), Error> {
    scan_blobs(&mut input, pass, visit).map_err(|fault| Error::new(file, fault))
}

fn scan_blobs(
    input: &mut dyn BufRead,
    pass: Pass,
    visit: &mut dyn FnMut(Element<'_>),
) -> Result<(), Fault> {
    while !input.fill_buf()?.is_empty() {
        let mut batch = Vec::new();
        while batch.len() < 4 * parallel::thread_count() && !input.fill_buf()?.is_empty() {
            let (kind, blob) = next_blob(input)?;
            match kind.as_str() {
                "OSMHeader" => check_features(&blob)?,
                "OSMData" => batch.push(blob),
                _ => {}
            }
        }
        for block in parallel::map(batch.len(), |at| Block::decode(&unpack(&batch[at])?, pass)) {
            block?.scan(visit)?;
        }
    }
    Ok(())
}

/// The kind of the next blob, and its bytes.
fn next_blob(input: &mut dyn BufRead) -> Result<(String, Vec<u8>), Fault> {
    let mut take = |count: u64, most| {
        if count > most {
            return Err(Fault::Damaged("a block is larger than the format allows"));
        }
        let mut bytes = Vec::with_capacity(count as usize);
        let read = input.take(count).read_to_end(&mut bytes)?;
        if read as u64 == count { Ok(bytes) } else { Err(Fault::Damaged("it is cut short")) }
    };
    let big_endian = take(4, 4)?.into_iter().fold(0, |size, byte| size << 8 | u64::from(byte));
    let header = BlobHeader::decode(&*take(big_endian, MAX_HEADER_BYTES)?)?;
    Ok((header.kind, take(header.size as u64, MAX_BLOB_BYTES)?))
}

fn unpack(blob: &[u8]) -> Result<Vec<u8>, Fault> {
    match Blob::decode(blob)? {
        Blob { raw: Some(bytes), .. } => Ok(bytes),
        Blob { zlib: Some(packed), .. } => {
            let mut bytes = Vec::with_capacity(4 * packed.len());
            ZlibDecoder::new(&*packed).take(MAX_BLOB_BYTES + 1).read_to_end(&mut bytes)?;
            let fits = bytes.len() as u64 <= MAX_BLOB_BYTES;
            fits.then_some(bytes).ok_or(Fault::Damaged("a block is larger than the format allows"))
        }
        Blob { lz4: Some(_), .. } => Err(Fault::Packing("lz4")),
        Blob { zstd: Some(_), .. } => Err(Fault::Packing("zstd")),
        Blob { lzma: Some(_), .. } => Err(Fault::Packing("lzma")),
        Blob { bzip2: Some(_), .. } => Err(Fault::Packing("bzip2")),
        _ => Err(Fault::Damaged("a block is empty")),
    }
}

fn check_features(blob: &[u8]) -> Result<(), Fault> {
    let mut needed = HeaderBlock::decode(&*unpack(blob)?)?.required_features.into_iter();
    needed
        .find(|name| !KNOWN_FEATURES.contains(&name.as_str()))
        .map_or(Ok(()), |name| Err(Fault::Feature(name)))
}

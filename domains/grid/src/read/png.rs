//! A PNG's pixels.

use std::io::Cursor;

use png::{Decoder, Transformations};

use super::picture::{Fault, Pixels};
use crate::map::check_size;

/// Deflate cannot pack tighter than this, so a smaller file cannot hold the pixels that it promises.
const MOST_PACKING: usize = 1032;

pub(super) fn decode(bytes: &[u8]) -> Result<Pixels, Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let header = decoder.read_header_info()?;
    let (width, height) = check_size(header.width.into(), header.height.into())?;
    if header.raw_bytes() / MOST_PACKING > bytes.len() {
        return Err(format!("the file is too short for a picture of {width}x{height}").into());
    }
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples)?;
    samples.truncate(frame.buffer_size());
    Ok(Pixels { width, height, channels: frame.color_type.samples(), samples })
}

//! A PNG as a map.

use std::error::Error;
use std::io::Cursor;

use png::{Decoder, Transformations};

use crate::map::check_size;
use crate::{Map, WALL};

/// Deflate cannot pack tighter than this, so a smaller file cannot hold the pixels that it promises.
const MOST_PACKING: usize = 1032;

pub(super) fn read(bytes: &[u8]) -> Result<Map, Box<dyn Error>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let header = decoder.read_header_info()?;
    let (width, height) = check_size(header.width.into(), header.height.into())?;
    if header.raw_bytes() / MOST_PACKING > bytes.len() {
        return Err(format!("the file is too short for a picture of {width}x{height}").into());
    }
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut pixels)?;
    let costs = pixels[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(cost);
    Ok(Map::from_vec(width, height, costs.collect())?)
}

/// A pixel is a wall if, laid on white, it is darker than middle grey.
fn cost(pixel: &[u8]) -> u32 {
    let (colour, opacity) = match pixel.split_last() {
        Some((&alpha, colour)) if pixel.len().is_multiple_of(2) => (colour, alpha),
        _ => (pixel, u8::MAX),
    };
    let weights: &[u32] = if colour.len() == 3 { &[299, 587, 114] } else { &[1000] };
    let darkness: u32 =
        colour.iter().zip(weights).map(|(&value, weight)| u32::from(!value) * weight).sum();
    if darkness * u32::from(opacity) > 255 * 255 * 1000 / 2 { WALL } else { 1 }
}

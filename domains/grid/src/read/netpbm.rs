//! The pixels of a PBM, PGM or PPM, as text (`P1` to `P3`) or as bytes (`P4` to `P6`).

use super::picture::{Fault, Pixels};
use crate::map::check_size;

const CUT_SHORT: &str = "the picture ends before its last pixel";

pub(super) fn is_the_format(bytes: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', gap, rest @ ..] = bytes else { return false };
    gap.is_ascii_whitespace() && Header(rest).number().is_some()
}

/// What is left of the file.
struct Header<'a>(&'a [u8]);

impl Header<'_> {
    fn skip_gap(&mut self) {
        self.0 = self.0.trim_ascii_start();
        while self.0.starts_with(b"#") {
            let comment = self.0.iter().take_while(|byte| !b"\n\r".contains(byte)).count();
            self.0 = self.0[comment..].trim_ascii_start();
        }
    }

    fn digits(&mut self, most: usize) -> Option<u32> {
        self.skip_gap();
        let count = self.0.iter().take(most).take_while(|byte| byte.is_ascii_digit()).count();
        str::from_utf8(self.0.split_off(..count)?).ok()?.parse().ok()
    }

    fn number(&mut self) -> Option<u32> {
        self.digits(usize::MAX)
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Pixels, Fault> {
    let [b'P', kind, rest @ ..] = bytes else { return Err(CUT_SHORT.into()) };
    let (is_bitmap, channels) = (b"14".contains(kind), if b"36".contains(kind) { 3 } else { 1 });
    let mut text = Header(rest);
    let mut entry = |name| text.number().ok_or(format!("the picture's header has no {name}"));
    let (width, height) = check_size(entry("width")?.into(), entry("height")?.into())?;
    let white = if is_bitmap { 1 } else { entry("value for white")? };
    if !(1..=u32::from(u16::MAX)).contains(&white) {
        return Err(format!("a picture's white is from 1 to 65535, not {white}").into());
    }

    let count = (width * height) as usize * channels;
    // One byte of white space ends the header.
    let raster = text.0.get(1..).unwrap_or_default();
    let values: Box<dyn Iterator<Item = u32>> =
        match kind {
            b'1' => Box::new(std::iter::from_fn(|| text.digits(1))),
            b'2' | b'3' => Box::new(std::iter::from_fn(|| text.number())),
            b'4' => Box::new(raster.chunks_exact(width.div_ceil(8) as usize).flat_map(|row| {
                (0..width as usize).map(|x| u32::from(row[x / 8] >> (7 - x % 8) & 1))
            })),
            _ if white > 255 => {
                Box::new(raster.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair).into()))
            }
            _ => Box::new(raster.iter().map(|&byte| byte.into())),
        };
    let sample = |value: u32| match value {
        _ if value > white => {
            Err(format!("a pixel of {value} is past the picture's white, {white}"))
        }
        // In a bitmap, 1 is ink.
        _ if is_bitmap => Ok(if value == 1 { 0 } else { u8::MAX }),
        _ => Ok(((value * 255 + white / 2) / white) as u8),
    };
    let samples = values.take(count).map(sample).collect::<Result<Vec<u8>, _>>()?;
    if samples.len() < count {
        return Err(CUT_SHORT.into());
    }
    Ok(Pixels { width, height, channels, samples })
}

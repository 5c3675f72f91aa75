//! Google's encoded polylines: differences of latitude and longitude, five bits to a letter.

use oneloop_route::Point;

const FIRST_LETTER: u8 = 63;
const GOES_ON: u8 = 32;

/// `scale` is the units in a degree.
pub(crate) fn encode(line: &[Point], scale: f64) -> String {
    let (mut text, mut last) = (String::with_capacity(4 * line.len() + 8), [0; 2]);
    for point in line {
        let here =
            [point.y, point.x].map(|degrees| (degrees * scale + 0.5_f64.copysign(degrees)) as i64);
        for step in [here[0] - last[0], here[1] - last[1]] {
            let mut rest = (step << 1 ^ step >> 63) as u64;
            while rest >= GOES_ON.into() {
                text.push((rest as u8 % GOES_ON + GOES_ON + FIRST_LETTER).into());
                rest >>= 5;
            }
            text.push((rest as u8 + FIRST_LETTER).into());
        }
        last = here;
    }
    text
}

pub(crate) fn decode(text: &str, scale: f64) -> Option<Vec<Point>> {
    let (mut steps, mut value, mut shift) = (Vec::new(), 0_i64, 0);
    for letter in text.bytes() {
        let bits =
            letter.checked_sub(FIRST_LETTER).filter(|&bits| bits < 2 * GOES_ON && shift < 35)?;
        (value, shift) = (value | i64::from(bits % GOES_ON) << shift, shift + 5);
        if bits < GOES_ON {
            steps.push(value >> 1 ^ -(value & 1));
            (value, shift) = (0, 0);
        }
    }
    let ((pairs, []), 0) = (steps.as_chunks::<2>(), shift) else { return None };
    let (mut north, mut east) = (0, 0);
    let point = |pair: &[i64; 2]| {
        (north, east) = (north + pair[0], east + pair[1]);
        Point::lat_lon(north as f64 / scale, east as f64 / scale)
    };
    Some(pairs.iter().map(point).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_of_the_format_goes_both_ways() {
        let line =
            [(38.5, -120.2), (40.7, -120.95), (43.252, -126.453)].map(|(y, x)| Point { x, y });
        let text = "_p~iF~ps|U_ulLnnqC_mqNvxq`@";
        assert_eq!((encode(&line, 1e5), decode(text, 1e5)), (text.to_owned(), Some(line.to_vec())));
        for broken in ["_p~iF", "_p~iF~ps", "_p~iF 1", "~~~~~~~~~~~~~~~~??"] {
            assert_eq!(decode(broken, 1e5), None, "{broken}");
        }
    }
}

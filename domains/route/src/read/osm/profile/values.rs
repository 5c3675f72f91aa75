//! Speed limits and durations as tags spell them.

use std::collections::BTreeMap;

const KILOMETRES_A_MILE: f64 = 1.609_344;
const KILOMETRES_A_NAUTICAL_MILE: f64 = 1.852;

/// In km/h, from `50`, `30 mph`, `DE:zone:30`, or one of the `named` limits such as `DE:urban`.
pub(super) fn speed_limit(text: &str, named: &BTreeMap<String, f64>) -> Option<f64> {
    let text = text.split(';').next()?.trim();
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let limit = if let Ok(number) = text[..digits].parse::<f64>() {
        match text[digits..].trim().to_lowercase().as_str() {
            "mph" => number * KILOMETRES_A_MILE,
            "knots" => number * KILOMETRES_A_NAUTICAL_MILE,
            _ => number,
        }
    } else {
        let last = text.rsplit(':').next()?;
        let is_in_miles = ["GB:", "UK:", "US:"].iter().any(|country| text.starts_with(country));
        let unit = if is_in_miles { KILOMETRES_A_MILE } else { 1.0 };
        let zone = last.trim_start_matches("zone").parse::<f64>().ok().map(|number| number * unit);
        named.get(text).copied().or(zone).or(named.get(last).copied())?
    };
    (1.0..1e3).contains(&limit).then_some(limit)
}

/// Seconds, from `mm`, `hh:mm`, `hh:mm:ss` or ISO 8601's `PT1H30M`.
pub(super) fn duration(text: &str) -> Option<f32> {
    let seconds = match text.trim().strip_prefix('P') {
        Some(iso) => {
            let (date, time) = iso.split_once('T').unwrap_or((iso, ""));
            sum_of_parts(date, &[('D', 86_400.0)])?
                + sum_of_parts(time, &[('H', 3600.0), ('M', 60.0), ('S', 1.0)])?
        }
        None => clock_time(text)?,
    };
    (seconds > 0.0 && seconds < 1e8).then_some(seconds)
}

fn sum_of_parts(mut text: &str, units: &[(char, f32)]) -> Option<f32> {
    let mut seconds = 0.0;
    for &(letter, size) in units {
        if let Some((number, rest)) = text.split_once(letter) {
            (seconds, text) = (seconds + number.parse::<f32>().ok()? * size, rest);
        }
    }
    text.is_empty().then_some(seconds)
}

fn clock_time(text: &str) -> Option<f32> {
    let parts = text.split(':').map(|part| part.trim().parse::<u16>().ok().map(f32::from));
    match parts.collect::<Option<Vec<_>>>()?[..] {
        [minutes] => Some(minutes * 60.0),
        [hours, minutes] => Some(hours * 3600.0 + minutes * 60.0),
        [hours, minutes, seconds] => Some(hours * 3600.0 + minutes * 60.0 + seconds),
        _ => None,
    }
}

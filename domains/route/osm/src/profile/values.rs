//! Speed limits and durations as tags spell them.

use std::collections::BTreeMap;

const KILOMETRES_A_MILE: f64 = 1.609_344;
const KILOMETRES_A_NAUTICAL_MILE: f64 = 1.852;

/// In km/h, the limits that a country's law gives a name, where they differ from a profile's usual ones.
#[rustfmt::skip]
const BY_COUNTRY: [(&str, f64); 58] = [
    ("AR:urban", 40.0), ("AR:rural", 110.0), ("AT:rural", 100.0), ("AT:bicycle_road", 30.0),
    ("BE:motorway", 120.0), ("BE:trunk", 120.0), ("BE:living_street", 20.0), ("BE:cyclestreet", 30.0),
    ("BE-BRU:urban", 30.0), ("BE-BRU:rural", 70.0), ("BE-VLG:rural", 70.0), ("BG:motorway", 140.0),
    ("BY:urban", 60.0), ("BY:motorway", 110.0), ("CA-ON:rural", 80.0), ("CH:rural", 80.0),
    ("CH:motorway", 120.0), ("CZ:trunk", 110.0), ("CZ:living_street", 20.0), ("DE:rural", 100.0),
    ("DE:living_street", 7.0), ("DE:bicycle_road", 30.0), ("DK:rural", 80.0), ("ES:trunk", 90.0),
    ("ES:motorway", 120.0), ("FI:rural", 80.0), ("FI:motorway", 120.0), ("FR:rural", 80.0),
    ("FR:trunk", 110.0), ("FR:living_street", 20.0), ("GB:motorway", 113.0), ("GB:nsl_restricted", 48.0),
    ("GB:urban", 48.0), ("GB:rural", 97.0), ("GB-WLS:nsl_restricted", 32.0), ("HU:trunk", 110.0),
    ("HU:living_street", 20.0), ("IT:trunk", 110.0), ("LV:living_street", 20.0), ("NL:rural", 80.0),
    ("NO:rural", 80.0), ("NO:motorway", 110.0), ("PH:urban", 40.0), ("PH:rural", 80.0),
    ("PH:motorway", 100.0), ("PL:expressway", 120.0), ("PL:motorway", 140.0), ("PL:living_street", 20.0),
    ("PT:motorway", 120.0), ("RS:rural", 80.0), ("RU:urban", 60.0), ("RU:motorway", 110.0),
    ("RU:living_street", 20.0), ("SE:rural", 70.0), ("SE:motorway", 110.0), ("ZA:urban", 60.0),
    ("ZA:rural", 100.0), ("ZA:motorway", 120.0),
];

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
        let is_in_miles =
            ["GB:", "GB-", "UK:", "US:"].iter().any(|country| text.starts_with(country));
        let unit = if is_in_miles { KILOMETRES_A_MILE } else { 1.0 };
        let zone = last.trim_start_matches("zone").parse::<f64>().ok().map(|number| number * unit);
        let code = text.replace("UK:", "GB:");
        let of_the_country = format!("{}:{last}", code.split(['-', ':']).next()?);
        let by_law = |code: &str| {
            BY_COUNTRY
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(code))
                .map(|&(_, limit)| limit)
        };
        named
            .get(text)
            .copied()
            .or(by_law(&code))
            .or(by_law(&of_the_country))
            .or(zone)
            .or(named.get(last).copied())?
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

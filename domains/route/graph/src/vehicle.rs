//! How large and heavy a vehicle is, and the measures that signs give.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use oneloop_files::did_you_mean;
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// A unit's names, and how many metres or tonnes it is.
type Units = &'static [(&'static [&'static str], f64)];

const LENGTHS: Units = &[
    (&["", "m", "meter", "meters", "metre", "metres"], 1.0),
    (&["cm"], 0.01),
    (&["mm"], 0.001),
    (&["'", "’", "′", "ft", "foot", "feet"], 0.3048),
    (&["\"", "''", "”", "″", "in", "inch", "inches"], 0.0254),
    (&["yd"], 0.9144),
];
const WEIGHTS: Units = &[
    (&["", "t", "ton", "tons", "tonne", "tonnes"], 1.0),
    (&["kg"], 0.001),
    (&["lb", "lbs"], 0.000_453_592_37),
    (&["st"], 0.907_184_74),
    (&["lt"], 1.016_046_908_8),
    (&["cwt"], 0.050_802_345_44),
];

/// What a vehicle measures, in metres and tonnes. It parses from text such as `height=4,weight=12`,
/// where a number may have a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Vehicle {
    /// Held against `maxheight`.
    pub height: Option<f64>,
    /// Held against `maxwidth`.
    pub width: Option<f64>,
    /// Held against `maxlength`.
    pub length: Option<f64>,
    /// Held against `maxweight`.
    pub weight: Option<f64>,
}

const NAMES: [&str; 4] = ["height", "width", "length", "weight"];

impl Vehicle {
    /// Each that is known, after its name.
    pub fn measures(self) -> impl Iterator<Item = (&'static str, f64)> {
        let all = NAMES.into_iter().zip([self.height, self.width, self.length, self.weight]);
        all.filter_map(|(name, value)| Some((name, value?)))
    }

    /// These measures, and where it has none those of `usual`.
    pub fn or(self, usual: Self) -> Self {
        Self {
            height: self.height.or(usual.height),
            width: self.width.or(usual.width),
            length: self.length.or(usual.length),
            weight: self.weight.or(usual.weight),
        }
    }
}

/// A height, width or length in metres, or a weight in tonnes, from text such as `3,5 m` or `12'6"`.
pub fn measure(name: &str, text: &str) -> Option<f64> {
    let units = if name == "weight" { WEIGHTS } else { LENGTHS };
    let (text, is_digit) =
        (text.trim().to_lowercase(), |c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let (mut rest, mut sum, mut parts) = (text.as_str(), 0.0, 0);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
        let (unit, next) =
            after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
        // A bare number after feet is inches.
        let unit = if parts > 0 && unit.is_empty() && text.contains(['\'', 'f']) {
            "in"
        } else {
            unit.trim()
        };
        let &(_, size) = units
            .iter()
            .find(|(names, _)| names.contains(&unit) && (parts == 0 || !unit.is_empty()))?;
        // In a small unit a comma sets thousands apart, and otherwise it is a decimal mark.
        let number = number.replace(',', if size < 0.002 { "" } else { "." });
        (rest, sum, parts) = (next, sum + number.parse::<f64>().ok()? * size, parts + 1);
    }
    (sum > 0.0 && sum.is_finite()).then_some(sum)
}

impl FromStr for Vehicle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut vehicle = Self::default();
        for part in text.split([',', ';']).filter(|part| !part.trim().is_empty()) {
            let refuse = |cause: String| Error::from(oneloop_files::Error::new("", cause));
            let example = || refuse(format!("`{part}` should be like height=4 or weight=7.5"));
            let (name, value) = part.split_once('=').ok_or_else(example)?;
            let name = name.trim().to_lowercase();
            let field = match name.as_str() {
                "height" => &mut vehicle.height,
                "width" => &mut vehicle.width,
                "length" => &mut vehicle.length,
                "weight" => &mut vehicle.weight,
                _ => {
                    let hint = did_you_mean(&name, NAMES);
                    return Err(refuse(format!(
                        "a vehicle has a height, width, length and weight, but no `{name}`{hint}"
                    )));
                }
            };
            *field = Some(measure(&name, value).ok_or_else(example)?);
        }
        Ok(vehicle)
    }
}

impl fmt::Display for Vehicle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.measures().map(|(name, value)| format!("{name}={value}")).format(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_are_read_in_any_unit() {
        for (name, text, expected) in [
            ("height", "3.8", 3.8),
            ("height", "3,8 m", 3.8),
            ("height", "12'6\"", 3.81),
            ("height", "12' 6", 3.81),
            ("width", "7 ft 6 in", 2.286),
            ("width", "220cm", 2.2),
            ("weight", "7.5 T", 7.5),
            ("weight", "3500 kg", 3.5),
            ("weight", "10,000 lbs", 4.535_923_7),
            ("weight", "10 st", 9.071_847_4),
        ] {
            assert!((measure(name, text).unwrap() - expected).abs() < 1e-9, "{text}");
        }
        for text in ["", "none", "default", "3 kg", "0", "-2", "3 4"] {
            assert_eq!(measure("height", text), None, "{text}");
        }
    }
}

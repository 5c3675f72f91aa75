//! Who travels: which ways they may take, in which directions, and how fast.

use std::collections::BTreeMap;
use std::path::Path;

use oneloop_files::{Error, Source, did_you_mean};
use serde::{Deserialize, Serialize};

use super::element::Tags;

const BUILT_IN: [(&str, &str); 3] = [
    ("car", include_str!("../../../profiles/car.toml")),
    ("bike", include_str!("../../../profiles/bike.toml")),
    ("foot", include_str!("../../../profiles/foot.toml")),
];
const MAX_BYTES: u64 = 1 << 20;
const KILOMETRES_A_MILE: f64 = 1.609_344;
const KILOMETRES_A_NAUTICAL_MILE: f64 = 1.852;

/// The rules by which OpenStreetMap's tags become roads. `profiles/car.toml` explains each.
#[derive(Clone, Debug)]
pub struct Profile(Rules);

/// Indexes keep a checksum of these as JSON, so a new setting must not be written at its default.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    #[serde(rename = "version", skip_serializing)]
    _version: Option<u32>,
    name: String,
    modes: Vec<String>,
    allowed: Vec<String>,
    forbidden: Vec<String>,
    obeys_oneway: bool,
    obeys_turn_restrictions: bool,
    #[serde(default)]
    contraflow: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    avoid: BTreeMap<String, Vec<String>>,
    blocking_barriers: Vec<String>,
    share_of_speed_limit: Option<f64>,
    ferry_speed: Option<f64>,
    speeds: BTreeMap<String, f64>,
    #[serde(default)]
    speeds_if_allowed: BTreeMap<String, f64>,
    #[serde(default)]
    speed_limits: BTreeMap<String, f64>,
    #[serde(skip)]
    ignores_directions: bool,
}

/// How a way may be used.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    /// In km/h, along the way and against it.
    pub(super) speeds: [Option<f32>; 2],
    /// What a ferry takes from end to end.
    pub(super) seconds: Option<f32>,
}

fn lists(list: &[String], value: &str) -> bool {
    list.iter().any(|item| item == value)
}

fn matches(rules: &BTreeMap<String, Vec<String>>, tags: Tags<'_>) -> bool {
    tags.0.iter().any(|(key, value)| rules.get(*key).is_some_and(|values| lists(values, value)))
}

impl Profile {
    /// `car`, `bike`, `foot`, or else the TOML file at this path.
    ///
    /// # Errors
    /// When there is no such profile, or the file is wrong.
    pub fn load(name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name.as_ref();
        let name = path.to_string_lossy();
        match Self::built_in_text(&name) {
            Some(text) => Self::parse(&Source::new(name, text)),
            #[cfg(feature = "disk")]
            None if path.exists() || oneloop_files::is_standard_stream(path) => {
                Self::parse(&Source::read(path, MAX_BYTES)?)
            }
            None => {
                let hint = did_you_mean(&name, BUILT_IN.map(|(name, _)| name));
                Err(Error::new(
                    "",
                    format!("the profile `{name}` is not car, bike, foot or a file{hint}"),
                ))
            }
        }
    }

    /// Reads a profile's TOML.
    ///
    /// # Errors
    /// When a setting is missing, unknown or out of range.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let rules: Rules = source.versioned_toml(1)?;
        let tables = rules.speeds.iter().chain(&rules.speeds_if_allowed).chain(&rules.speed_limits);
        let others = [
            ("ferry_speed", rules.ferry_speed),
            ("share_of_speed_limit", rules.share_of_speed_limit),
        ];
        let others = others.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let mut numbers = tables.map(|(name, speed)| (name.as_str(), *speed)).chain(others);
        if let Some((name, value)) = numbers.find(|(_, value)| !(0.01..=1e4).contains(value)) {
            return Err(
                source.error(format!("`{name}` is {value}, but must be from 0.01 to 10000"))
            );
        }
        Ok(Self(rules))
    }

    /// The name that the profile gives itself.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// It changes with any rule, and not with comments or layout.
    pub(crate) fn checksum(&self) -> u32 {
        crc32fast::hash(&serde_json::to_vec(&self.0).unwrap_or_default())
    }

    pub(crate) fn built_in_text(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
    }

    pub(super) fn ignore_directions(&mut self) {
        self.0.ignores_directions = true;
        self.0.obeys_turn_restrictions = false;
    }

    /// What the most specific of these access tags says, for one direction or for both.
    fn access(&self, tags: Tags<'_>, keys: &[impl AsRef<str>], direction: &str) -> Option<bool> {
        keys.iter().map(AsRef::as_ref).find_map(|key| {
            let value = tags.get_for(key, direction).or_else(|| tags.get(key))?;
            let is_in = |list| value.split(';').any(|part| lists(list, part.trim()));
            (is_in(&self.0.allowed) || is_in(&self.0.forbidden)).then(|| is_in(&self.0.allowed))
        })
    }

    /// The modes without the last, which speaks of everyone.
    fn own_modes(&self) -> &[String] {
        self.0.modes.split_last().map_or(&[], |(_, own)| own)
    }

    pub(super) fn passage(&self, tags: Tags<'_>) -> Option<Passage> {
        let (rules, highway) = (&self.0, tags.get("highway").unwrap_or_default());
        let is_ferry = matches!(tags.get("route"), Some("ferry" | "shuttle_train"));
        let usual = if is_ferry { None } else { rules.speeds.get(highway).copied() };
        let if_allowed = if is_ferry {
            rules.ferry_speed
        } else {
            rules.speeds_if_allowed.get(highway).copied()
        };
        if usual.or(if_allowed).is_none() || matches(&rules.avoid, tags) {
            return None;
        }
        // A ferry that names no mode takes everyone; one that names others only, does not.
        let names_modes = ["foot", "bicycle", "motorcar", "motor_vehicle"]
            .map(|key| self.access(tags, &[key], "") == Some(true));
        let is_for_all = is_ferry && (names_modes == [false; 4] || !rules.obeys_oneway);
        let speed = |direction, is_open: bool| {
            let is_invited =
                is_for_all || self.access(tags, self.own_modes(), direction) == Some(true);
            let speed = usual.or(if_allowed.filter(|_| is_invited))?;
            let limit = tags.get_for("maxspeed", direction).or_else(|| tags.get("maxspeed"));
            let limited =
                rules.share_of_speed_limit.zip(limit.and_then(|text| self.speed_limit(text)));
            let is_open = is_open && self.access(tags, &rules.modes, direction) != Some(false);
            is_open.then(|| limited.map_or(speed, |(share, limit)| share * limit) as f32)
        };
        let [along, against] = self.directions(tags);
        let speeds = [speed("forward", along), speed("backward", against)];
        let seconds = tags.get("duration").filter(|_| is_ferry).and_then(duration);
        speeds.iter().any(Option::is_some).then_some(Passage { speeds, seconds })
    }

    /// Whether one-way tags leave the way open along its nodes, and against them.
    fn directions(&self, tags: Tags<'_>) -> [bool; 2] {
        let own = self.own_modes().iter().find_map(|mode| tags.get_for("oneway", mode));
        let is_implied = matches!(tags.get("junction"), Some("roundabout" | "circular"))
            || tags.get("highway") == Some("motorway");
        let general = tags.get("oneway").or(is_implied.then_some("yes"));
        let obeys = self.0.obeys_oneway && !matches(&self.0.contraflow, tags);
        match own.or(general.filter(|_| obeys)).map(str::to_lowercase).as_deref() {
            _ if self.0.ignores_directions => [true, true],
            Some("yes" | "true" | "1") => [true, false],
            Some("-1" | "reverse") => [false, true],
            // It changes direction by the hour, so neither can be counted on.
            Some("reversible") => [false, false],
            _ => [true, true],
        }
    }

    /// In km/h, from `50`, `30 mph` or `DE:urban`.
    fn speed_limit(&self, text: &str) -> Option<f64> {
        let text = text.split(';').next()?.trim();
        let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let Ok(number) = text[..digits].parse::<f64>() else {
            let named = |name| self.0.speed_limits.get(name).copied();
            return named(text).or_else(|| named(text.rsplit(':').next()?));
        };
        let unit = match text[digits..].trim().to_lowercase().as_str() {
            "mph" => KILOMETRES_A_MILE,
            "knots" => KILOMETRES_A_NAUTICAL_MILE,
            _ => 1.0,
        };
        Some(number * unit).filter(|limit| (1.0..1e3).contains(limit))
    }

    /// Whether a node stops the traveller.
    pub(super) fn is_blocked_by(&self, tags: Tags<'_>) -> bool {
        let access = self.access(tags, &self.0.modes, "");
        let Some(kind) = tags.get("barrier") else {
            // The tags of a crossing speak of those who cross the road, not of those who follow it.
            let is_crossing =
                tags.0.iter().any(|(key, value)| *key == "crossing" || value.ends_with("crossing"));
            return access == Some(false) && !is_crossing;
        };
        if tags.get("locked") == Some("yes") {
            return self.access(tags, self.own_modes(), "") != Some(true);
        }
        match access {
            Some(is_allowed) => !is_allowed,
            None => lists(&self.0.blocking_barriers, kind) && tags.get("bollard") != Some("rising"),
        }
    }

    /// What a relation restricts for this traveller, such as `no_left_turn`.
    pub(super) fn restriction<'t>(&self, tags: Tags<'t>) -> Option<&'t str> {
        let is_own = |mode: &str| lists(self.own_modes(), mode.trim());
        let kind = tags.get("type")?.strip_prefix("restriction")?;
        let is_for_others = kind.strip_prefix(':').is_some_and(|mode| !is_own(mode));
        let is_excepted = tags.get("except").is_some_and(|modes| modes.split(';').any(is_own));
        let own = self.own_modes().iter().find_map(|mode| tags.get_for("restriction", mode));
        let applies = self.0.obeys_turn_restrictions && !is_for_others && !is_excepted;
        // One that holds only on red is for the driver to see.
        own.or(tags.get("restriction")).filter(|kind| applies && !kind.ends_with("_on_red"))
    }
}

/// Seconds, from `mm`, `hh:mm` or `hh:mm:ss`.
fn duration(text: &str) -> Option<f32> {
    let parts = text.split(':').map(|part| part.trim().parse::<u16>().ok().map(f32::from));
    let seconds = match parts.collect::<Option<Vec<_>>>()?[..] {
        [minutes] => minutes * 60.0,
        [hours, minutes] => hours * 3600.0 + minutes * 60.0,
        [hours, minutes, seconds] => hours * 3600.0 + minutes * 60.0 + seconds,
        _ => return None,
    };
    (seconds > 0.0).then_some(seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_follows_the_rules_and_not_the_comments() {
        let edited = |old, new| {
            let text = BUILT_IN[0].1.replace(old, new);
            Profile::parse(&Source::new("", text)).unwrap().checksum()
        };
        let car = Profile::load("car").unwrap().checksum();
        assert_eq!(edited("# In km/h", "# Kilometres an hour"), car);
        assert_ne!(edited("primary = 60", "primary = 61"), car);
    }
}

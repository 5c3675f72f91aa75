//! The columns that direct or close an edge. The manual publishes these names and values.

use std::ops::BitAnd;

use crate::heading_key;

/// Which ways an edge may be taken, relative to how the file lists its ends or draws its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ways {
    /// From its first end to its second.
    pub forward: bool,
    /// From its second end to its first.
    pub backward: bool,
}

impl Ways {
    /// One way, as listed.
    pub const FORWARD: Self = Self { forward: true, backward: false };
    /// One way, against the listing.
    pub const BACKWARD: Self = Self { forward: false, backward: true };
    /// Both ways.
    pub const BOTH: Self = Self { forward: true, backward: true };
    /// Neither way.
    pub const CLOSED: Self = Self { forward: false, backward: false };
}

/// The ways that both allow.
impl BitAnd for Ways {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { forward: self.forward && other.forward, backward: self.backward && other.backward }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// Yes is one way; so are the codes of directions.
    OneWay,
    /// Yes is one way, and no is both.
    Directed,
    /// Yes is both ways.
    TwoWay,
    /// Words and codes for directions.
    Direction,
    /// Yes is closed.
    Closed,
    /// Yes is open.
    Open,
    /// Words for open and closed.
    Status,
}

#[rustfmt::skip]
const ROLES: [(Role, &[&str]); 7] = [
    (Role::OneWay, &["oneway", "onewaystreet", "einbahn", "einbahnstrasse", "sensunique"]),
    (Role::Directed, &["directed", "unidirectional"]),
    (Role::TwoWay, &["bidirectional", "bidir", "twoway", "bothways", "bothdirections", "undirected", "symmetric", "mutual", "reciprocal"]),
    (Role::Direction, &["dir", "direction", "dirtravel", "dirtrav", "traveldir", "traveldirection", "trafdir", "trafficdir", "trafficdirection", "flowdir", "onewaydir", "sens", "sentido"]),
    (Role::Closed, &["closed", "roadclosed", "closure", "blocked", "impassable", "disabled", "inactive"]),
    (Role::Open, &["open", "active", "enabled", "passable", "available", "inservice", "access"]),
    (Role::Status, &["status", "roadstatus", "linkstatus", "edgestatus"]),
];

const YES: [&str; 6] = ["yes", "y", "true", "t", "1", "1.0"];
const NO: [&str; 6] = ["no", "n", "false", "f", "0", "0.0"];
const FORWARD: [&str; 8] =
    ["ft", "forward", "ab", "oneway", "one-way", "one way", "directed", "->"];
const BACKWARD: [&str; 8] = ["tf", "backward", "ba", "reverse", "reversed", "-1", "-1.0", "<-"];
#[rustfmt::skip]
const BOTH: [&str; 9] = ["b", "both", "twoway", "two-way", "two way", "bidirectional", "undirected", "mutual", "<->"];
#[rustfmt::skip]
const OPEN: [&str; 15] = [
    "open", "active", "enabled", "ok", "normal", "operational", "existing", "in service",
    "public", "permissive", "designated", "destination", "customers", "delivery", "permit",
];
#[rustfmt::skip]
const CLOSED: [&str; 12] = [
    "closed", "inactive", "disabled", "blocked", "impassable", "out of service", "private",
    "planned", "proposed", "construction", "under construction", "abandoned",
];

fn is_among(value: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(value))
}

/// A column that says which ways an edge goes, or whether it is open.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is seen or not by itself")]
pub struct WaysColumn {
    name: String,
    role: Role,
    /// Whether `F` is forward and `T` backward, as Geofabrik and HERE write them.
    has_codes: bool,
    has_yes: bool,
    has_no: bool,
    has_empty: bool,
}

impl WaysColumn {
    /// The column, if its name is of such a one: in any letter case, with or without underscores
    /// and a leading `is`.
    pub fn named(name: &str) -> Option<Self> {
        // A heading may spell out its values, as `Closed (Y/N)` does.
        let key = heading_key(name.split(['(', '[']).next().unwrap_or(name));
        let bare = key.strip_prefix("is").unwrap_or(&key);
        let &(role, _) = ROLES.iter().find(|(_, names)| names.contains(&bare))?;
        let has_codes = bare.starts_with("dirtrav");
        let [has_yes, has_no, has_empty] = [false; 3];
        Some(Self { name: name.to_owned(), role, has_codes, has_yes, has_no, has_empty })
    }

    /// As the file spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is about direction, rather than about being open.
    pub fn is_direction(&self) -> bool {
        !matches!(self.role, Role::Closed | Role::Open | Role::Status)
    }

    /// Takes note of one of its values, which is empty where there is none. A letter is read by the
    /// values beside it, so all are shown before [`ways`](Self::ways) is asked.
    pub fn show(&mut self, value: &str) {
        self.has_codes |= is_among(value, &["b", "ft", "tf"]);
        self.has_yes |= is_among(value, &["yes", "y", "true", "1", "1.0"]) || value == "t";
        self.has_no |= is_among(value, &NO);
        self.has_empty |= value.is_empty();
    }

    /// What `value` says; `None` if it says nothing.
    ///
    /// # Errors
    /// A sentence, when the value is not known or could mean two things.
    pub fn ways(&self, value: &str) -> Result<Option<Ways>, String> {
        let (name, flag) = (&self.name, [(&YES, true), (&NO, false)]);
        let flag = flag.into_iter().find(|(words, _)| is_among(value, *words)).map(|(_, is)| is);
        let one_way_if = |is_one_way| Some(if is_one_way { Ways::FORWARD } else { Ways::BOTH });
        Ok(match (self.role, flag) {
            _ if value.is_empty() => self.ways_if_empty(),
            (Role::OneWay | Role::Direction, _) if is_among(value, &["t", "f", "n"]) => {
                Some(self.letter(value)?)
            }
            (Role::OneWay | Role::Directed, Some(flag)) => one_way_if(flag),
            (Role::TwoWay, Some(flag)) => one_way_if(!flag),
            // In transport models `dir` is 1, -1, or 0 for both ways.
            (Role::Direction, Some(flag)) if is_among(name, &["dir"]) => one_way_if(flag),
            (Role::Closed, Some(flag)) => flag.then_some(Ways::CLOSED),
            (Role::Open, Some(flag)) => (!flag).then_some(Ways::CLOSED),
            _ if !self.is_direction() && is_among(value, &OPEN) => None,
            _ if !self.is_direction() && is_among(value, &CLOSED) => Some(Ways::CLOSED),
            _ if !self.is_direction() => {
                return Err(format!("{name} is `{value}`, which says neither open nor closed"));
            }
            _ if is_among(value, &FORWARD) => Some(Ways::FORWARD),
            _ if is_among(value, &BACKWARD) => Some(Ways::BACKWARD),
            _ if is_among(value, &BOTH) => Some(Ways::BOTH),
            _ => {
                return Err(format!(
                    "{name} is `{value}`, which is no known direction, such as forward, backward or both"
                ));
            }
        })
    }

    /// Where a column marks only the exceptions, the other edges are the opposite.
    fn ways_if_empty(&self) -> Option<Ways> {
        let marks_only_yes = self.has_yes && !self.has_no;
        match self.role {
            Role::OneWay if marks_only_yes || self.has_codes => Some(Ways::BOTH),
            Role::TwoWay if marks_only_yes => Some(Ways::FORWARD),
            _ => None,
        }
    }

    fn letter(&self, letter: &str) -> Result<Ways, String> {
        let is_flag = self.role == Role::OneWay && !self.has_codes;
        match letter {
            "F" | "f" if self.has_codes && !self.has_yes => Ok(Ways::FORWARD),
            "T" if self.has_codes && !self.has_yes => Ok(Ways::BACKWARD),
            "N" | "n" if self.has_codes && !self.has_yes => Ok(Ways::CLOSED),
            "t" if self.has_codes => Ok(Ways::BACKWARD),
            // PostgreSQL writes its booleans so.
            "t" if is_flag => Ok(Ways::FORWARD),
            "f" if is_flag => Ok(Ways::BOTH),
            "N" | "n" if is_flag && (self.has_yes || !self.has_empty) => Ok(Ways::BOTH),
            _ => {
                let meanings = match letter {
                    "F" | "f" => "false or forward",
                    "T" | "t" => "true or backward",
                    _ => "no, closed or north",
                };
                Err(format!(
                    "{} is `{letter}`, which could mean {meanings}; write forward, backward or both",
                    self.name
                ))
            }
        }
    }
}

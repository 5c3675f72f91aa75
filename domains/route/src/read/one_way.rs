//! What the values of a `oneway` column mean. `T`, `F` and `N` are true, false and no to some
//! programs, and directions to others, so the column is judged as a whole.

use super::record::Record;

/// Which way a road may be travelled, relative to how the file lists its ends or draws its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Travel {
    Forward,
    Backward,
    Both,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// Yes and no, and OpenStreetMap's -1.
    YesOrNo,
    /// Geofabrik's `F`, `T` and `B`, and Esri's `FT`, `TF` and `N`.
    Codes,
}

impl Spelling {
    /// `None` for a value that says nothing, or is not understood.
    pub(super) fn travel(self, value: &str) -> Option<Travel> {
        let value = value.trim().to_lowercase();
        let code = match value.as_str() {
            "f" => Some(Travel::Forward),
            "t" => Some(Travel::Backward),
            "n" => Some(Travel::Closed),
            _ => None,
        };
        let word = match value.as_str() {
            "yes" | "y" | "true" | "t" | "1" | "1.0" | "ft" | "forward" => Some(Travel::Forward),
            "-1" | "-1.0" | "reverse" | "tf" | "backward" => Some(Travel::Backward),
            "no" | "n" | "false" | "f" | "0" | "0.0" | "b" | "both" => Some(Travel::Both),
            _ => None,
        };
        code.filter(|_| self == Self::Codes).or(word)
    }
}

/// The values that a column has, each with the line on which it is first seen.
#[derive(Default)]
pub(super) struct Survey {
    values: Vec<(String, usize)>,
}

impl Survey {
    pub(super) fn note(&mut self, record: &impl Record, column: usize) {
        let value = if record.has(column) { record.text(column).trim() } else { "" };
        let is_new = !self.values.iter().any(|(known, _)| known == value);
        if is_new && (value.is_empty() || Spelling::Codes.travel(value).is_some()) {
            self.values.push((value.to_owned(), record.line()));
        }
    }

    fn has_any(&self, wanted: &[&str]) -> bool {
        wanted.iter().any(|wanted| self.line_of(wanted).is_some())
    }

    fn line_of(&self, wanted: &str) -> Option<usize> {
        self.values
            .iter()
            .find(|(value, _)| value.eq_ignore_ascii_case(wanted))
            .map(|&(_, line)| line)
    }

    /// The spelling and, where another is possible, a line and a warning about it.
    pub(super) fn judge(&self, is_geofabrik: bool) -> (Spelling, Option<(usize, &'static str)>) {
        let doubt = |value, warning| self.line_of(value).map(|line| (line, warning));
        let has_words = self.has_any(&["yes", "y", "true", "no", "false"]);
        let has_letters = self.has_any(&["f", "t"]);
        let is_coded =
            self.has_any(&["ft", "tf"]) || has_letters && (is_geofabrik || self.has_any(&["b"]));
        // PostgreSQL writes its booleans in lower case.
        let has_capitals = self.values.iter().any(|(value, _)| value == "F" || value == "T");
        let as_boolean = "`T` is taken for true and `F` for false; for directions, write FT and TF";
        let as_no = "`N` is taken for no, though to ArcGIS it is a closed road";
        if has_words {
            let doubt = doubt("t", as_boolean).or(doubt("f", as_boolean)).or(doubt("n", as_no));
            (Spelling::YesOrNo, doubt.filter(|_| is_coded))
        } else if is_coded {
            (Spelling::Codes, doubt("n", "`N` is taken for a closed road; for both ways, write B"))
        } else if !has_capitals {
            let is_alone = !has_letters && self.has_any(&[""]);
            (Spelling::YesOrNo, doubt("n", as_no).filter(|_| is_alone))
        } else if self.has_any(&["f"]) && (self.has_any(&[""]) || !self.has_any(&["t"])) {
            let as_code = "`F` is taken for forward and `T` for backward; for false, write no";
            (Spelling::Codes, doubt("f", as_code))
        } else {
            (Spelling::YesOrNo, doubt("t", as_boolean))
        }
    }
}

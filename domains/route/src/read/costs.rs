//! Which of an edge's values is its cost, its length, its time and its name.

use std::sync::Arc;

use foldhash::HashSet;
use oneloop_files::{Error, Source, did_you_mean};

use super::record::{Headings, Record};
use crate::{MAX_COST, Network, Road};

/// The weight that counts one for each edge.
pub(super) const HOPS: &str = "hops";
/// What is taken for the cost when no weight is named, in order.
const USUAL: [&str; 6] = ["weight", "cost", "length", "distance", "travel_time", "time"];
const METRES: [(&str, f64); 8] = [
    ("distance_m", 1.0),
    ("length_m", 1.0),
    ("metres", 1.0),
    ("meters", 1.0),
    ("distance_km", 1e3),
    ("length_km", 1e3),
    ("km", 1e3),
    ("miles", 1609.344),
];
const SECONDS: [(&str, f64); 5] =
    [("duration_s", 1.0), ("time_s", 1.0), ("seconds", 1.0), ("minutes", 60.0), ("hours", 3600.0)];
/// How many edges are looked at to see which columns hold numbers.
const SAMPLE: usize = 1000;

/// How many seconds one of a weight is, if its name tells.
pub(crate) fn seconds_in(weight: &str) -> Option<f64> {
    SECONDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(weight)).map(|&(_, seconds)| seconds)
}

pub(super) fn is_cost_heading(name: &str) -> bool {
    USUAL.contains(&name) || METRES.iter().chain(&SECONDS).any(|(known, _)| *known == name)
}

/// The names of the columns that mostly hold numbers, less ids and those in `taken`.
pub(super) fn numeric_columns<R: Record>(
    headings: &Headings,
    taken: &[usize],
    records: impl Iterator<Item = Result<R, Error>>,
) -> Vec<String> {
    let sample: Vec<R> = records.map_while(Result::ok).take(SAMPLE).collect();
    let is_numeric = |column| {
        let filled = || sample.iter().filter(|record| record.has(column));
        filled().filter(|record| record.number(column).is_ok()).count() * 2 > filled().count()
    };
    let is_direction =
        |name: &String| ["oneway", "one_way", "is_oneway"].contains(&&*name.to_lowercase());
    let columns = headings.names.iter().enumerate().take(SAMPLE);
    let columns = columns.filter(|(_, name)| !is_direction(name));
    columns
        .filter(|(at, name)| !taken.contains(at) && !is_id(name) && is_numeric(*at))
        .map(|(_, name)| name.clone())
        .collect()
}

/// Whether a column that is not `taken` has values that begin with a digit, such as `5 km`.
pub(super) fn has_numerals<R: Record>(
    headings: &Headings,
    taken: &[usize],
    records: impl Iterator<Item = Result<R, Error>>,
) -> bool {
    let is_free = |&column: &usize| !taken.contains(&column) && !is_id(&headings.names[column]);
    let columns: Vec<usize> = (0..headings.names.len()).filter(is_free).take(SAMPLE).collect();
    let is_numeral = |text: &str| text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let mut sample = records.map_while(Result::ok).take(SAMPLE);
    sample.any(|record| columns.iter().any(|&column| is_numeral(record.text(column))))
}

fn is_id(name: &str) -> bool {
    let name = name.to_lowercase();
    ["", "id", "key", "osmid"].contains(&&*name) || name.ends_with("_id")
}

/// The column of the weight with this name; `None` for hops.
pub(super) fn named_weight(
    source: &Source,
    headings: &Headings,
    name: &str,
    offered: &[String],
) -> Result<Option<usize>, Error> {
    let column = headings.find(&[name]);
    if column.is_some() || name.eq_ignore_ascii_case(HOPS) {
        return Ok(column);
    }
    let all = [offered, &[HOPS.to_owned()]].concat();
    let hint = did_you_mean(name, all.iter().chain(&headings.names));
    Err(source.error(format!("there is no weight `{name}` among {}{hint}", all.join(", "))))
}

/// The column to use when no weight is named. Any guess is told in a warning.
pub(super) fn usual_weight(
    source: &Source,
    headings: &Headings,
    may_hide_costs: bool,
    network: &mut Network,
) -> Result<Option<usize>, Error> {
    let measures = METRES.iter().chain(&SECONDS).map(|(name, _)| *name);
    if let Some(column) = headings.find(&USUAL.into_iter().chain(measures).collect::<Vec<_>>()) {
        return Ok(Some(column));
    }
    let (column, warning) = match &network.weights[..] {
        [only] => (headings.find(&[only]), format!("`{only}` is taken for the cost")),
        [] if !may_hide_costs => (None, "its edges have no costs, so each counts one".to_owned()),
        offered => {
            let all = [offered, &[HOPS.to_owned()]].concat().join(", ");
            return Err(source.error(format!("say which weight is the cost, with --weight: {all}")));
        }
    };
    network.warnings.push(source.error(warning).to_string());
    Ok(column)
}

/// `cost` if it can be one. `spelled` is how the file has it.
pub(super) fn checked(cost: f64, spelled: &str) -> Result<f64, String> {
    match cost {
        // Adding zero turns minus zero into zero.
        0.0..=MAX_COST => Ok(cost + 0.0),
        ..0.0 => Err(format!(
            "the cost {spelled} is negative; if the graph has no cycles, `oneloop trellis dag` takes such costs"
        )),
        _ => Err(format!("the cost {spelled} is not a number from 0 to {MAX_COST:e}")),
    }
}

pub(super) fn plain_number(text: &str) -> Result<f64, String> {
    oneloop_files::number(text).ok_or_else(|| format!("`{text}` is not a plain number"))
}

/// The cost that `text` spells.
pub(super) fn cost_in(text: &str) -> Result<f64, String> {
    checked(plain_number(text)?, text)
}

/// Makes roads from records.
pub(super) struct Roads {
    /// The cost's column and name; `None` for hops.
    cost: Option<(usize, String)>,
    /// Columns, each with its unit in metres or seconds.
    distance: Option<(usize, f64)>,
    duration: Option<(usize, f64)>,
    name: Option<usize>,
    names: HashSet<Arc<str>>,
}

impl Roads {
    pub(super) fn new(headings: &Headings, cost: Option<usize>) -> Self {
        // A length could be in any unit, but OSMnx, whose edges have an `osmid`, fixes them.
        let measure = |units: &[(&str, f64)], in_osmnx| {
            let in_osmnx = headings.find(&["osmid"]).map(|_| (in_osmnx, 1.0));
            let mut units = units.iter().copied().chain(in_osmnx);
            units.find_map(|(name, unit)| Some((headings.find(&[name])?, unit)))
        };
        Self {
            cost: cost.map(|column| (column, headings.names[column].clone())),
            distance: measure(&METRES, "length"),
            duration: measure(&SECONDS, "travel_time"),
            name: headings.find(&["name", "street", "road"]),
            names: HashSet::default(),
        }
    }

    pub(super) fn weight(&self) -> &str {
        self.cost.as_ref().map_or(HOPS, |(_, name)| name)
    }

    pub(super) fn road(&mut self, record: &impl Record) -> Result<Road, Error> {
        let cost = match &self.cost {
            None => 1.0,
            Some((column, name)) if record.text(*column).is_empty() => {
                return Err(record.error(format!("this edge has no value for `{name}`")));
            }
            Some((column, _)) => checked(record.number(*column)?, record.text(*column))
                .map_err(|cause| record.error(cause))?,
        };
        let measure = |(column, unit): (usize, f64)| {
            let value = record.has(column).then(|| record.number(column).ok()).flatten()?;
            (0.0..=MAX_COST).contains(&value).then_some(value * unit)
        };
        let name = self.name.filter(|&column| record.has(column)).map(|at| record.text(at).trim());
        Ok(Road {
            distance_m: self.distance.and_then(measure),
            duration_s: self.duration.and_then(measure),
            name: name.map(|name| shared(&mut self.names, name)),
            ..Road::new(cost)
        })
    }
}

/// One copy of each name, however many roads bear it.
pub(super) fn shared(names: &mut HashSet<Arc<str>>, name: &str) -> Arc<str> {
    names.get(name).cloned().unwrap_or_else(|| {
        let name = Arc::<str>::from(name);
        names.insert(Arc::clone(&name));
        name
    })
}

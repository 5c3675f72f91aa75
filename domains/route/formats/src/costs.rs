//! Which of an edge's values is its cost, its length, its time and its name.

use std::sync::Arc;

use foldhash::HashSet;
use oneloop_files::edges::WaysColumn;
use oneloop_files::{Error, Setting, Source, did_you_mean, heading_key};
use oneloop_route_graph::network::{MAX_COST, Road};

use super::record::{Headings, Record};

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
pub fn seconds_in(weight: &str) -> Option<f64> {
    SECONDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(weight)).map(|&(_, seconds)| seconds)
}

/// Whether a weight of this name does not depend on speed.
pub fn is_length(weight: &str) -> bool {
    let mut names = METRES.iter().map(|&(name, _)| name).chain(["length", "distance", HOPS]);
    names.any(|name| heading_key(name) == heading_key(weight))
}

pub fn is_cost_heading(name: &str) -> bool {
    let key = heading_key(name);
    usual_names().any(|known| heading_key(known) == key)
}

fn usual_names() -> impl Iterator<Item = &'static str> {
    USUAL.into_iter().chain(METRES.into_iter().chain(SECONDS).map(|(name, _)| name))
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
    let columns = headings.names.iter().enumerate().take(SAMPLE);
    columns
        .filter(|(at, name)| !taken.contains(at) && may_be_a_weight(name) && is_numeric(*at))
        .map(|(_, name)| name.clone())
        .collect()
}

/// Whether a column that is not `taken` has values that begin with a digit, such as `5 km`.
pub(super) fn has_numerals<R: Record>(
    headings: &Headings,
    taken: &[usize],
    records: impl Iterator<Item = Result<R, Error>>,
) -> bool {
    let is_free =
        |&column: &usize| !taken.contains(&column) && may_be_a_weight(&headings.names[column]);
    let columns: Vec<usize> = (0..headings.names.len()).filter(is_free).take(SAMPLE).collect();
    let is_numeral = |text: &str| {
        text.trim_start_matches([' ', '-', '.', '~', '$', '€', '£'])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let mut sample = records.map_while(Result::ok).take(SAMPLE);
    sample.any(|record| columns.iter().any(|&column| is_numeral(record.text(column))))
}

fn may_be_a_weight(name: &str) -> bool {
    let lower = name.to_lowercase();
    let is_id = ["", "id", "key", "osmid"].contains(&&*lower) || lower.ends_with("_id");
    !is_id && WaysColumn::named(name).is_none()
}

fn weights_to_choose<'n>(names: impl IntoIterator<Item = &'n str>) -> Vec<Setting> {
    names.into_iter().map(|name| Setting::to("weight", name)).collect()
}

/// The column itself, unless another's name differs from its own only in spelling.
pub(super) fn without_a_twin(
    source: &Source,
    headings: &Headings,
    column: usize,
) -> Result<usize, Error> {
    let name = &headings.names[column];
    let mut others = headings.names.iter().enumerate().filter(|&(at, _)| at != column);
    match others.find(|(_, other)| heading_key(other) == heading_key(name)) {
        None => Ok(column),
        Some((_, twin)) if twin == name => {
            Err(source.error(format!("there are two columns `{name}`")))
        }
        Some((_, twin)) => Err(source
            .error(format!("both `{name}` and `{twin}` could be the cost"))
            .cured_by(weights_to_choose([&**name, twin]))),
    }
}

/// The column of the weight with this name; `None` for hops.
pub(super) fn named_weight(
    source: &Source,
    headings: &Headings,
    name: &str,
    offered: &[String],
) -> Result<Option<usize>, Error> {
    let mut exact = (0..headings.names.len()).filter(|&at| headings.names[at] == name);
    if let (Some(column), None) = (exact.next(), exact.next()) {
        return Ok(Some(column));
    }
    let column = headings.find(&[name]);
    if column.is_some() || name.eq_ignore_ascii_case(HOPS) {
        return column.map(|column| without_a_twin(source, headings, column)).transpose();
    }
    let all = [offered, &[HOPS.to_owned()]].concat();
    let hint = did_you_mean(name, all.iter().chain(&headings.names));
    Err(source.error(format!("there is no weight `{name}` among {}{hint}", all.join(", "))))
}

/// The column to use when no weight is named: one with a usual name, or hops if no column has numerals.
pub(super) fn usual_weight(
    source: &Source,
    headings: &Headings,
    has_numerals: bool,
    offered: &[String],
) -> Result<Option<usize>, Error> {
    match headings.find(&usual_names().collect::<Vec<_>>()) {
        Some(column) => without_a_twin(source, headings, column).map(Some),
        None if !has_numerals && offered.is_empty() => Ok(None),
        None => Err(source
            .error("no column has a usual name for a cost, such as `cost` or `weight`; say which weight is the cost")
            .cured_by(weights_to_choose(offered.iter().map(String::as_str).chain([HOPS])))),
    }
}

/// `cost` if it can be one. `spelled` is how the file has it.
pub(super) fn checked(cost: f64, spelled: impl std::fmt::Display) -> Result<f64, String> {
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

    /// The columns that are read.
    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        let measures = self.distance.into_iter().chain(self.duration).map(|(column, _)| column);
        self.cost.iter().map(|&(column, _)| column).chain(measures).chain(self.name)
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
#[expect(clippy::implicit_hasher, reason = "every reader has the same")]
pub fn shared(names: &mut HashSet<Arc<str>>, name: &str) -> Arc<str> {
    names.get(name).cloned().unwrap_or_else(|| {
        let name = Arc::<str>::from(name);
        names.insert(Arc::clone(&name));
        name
    })
}

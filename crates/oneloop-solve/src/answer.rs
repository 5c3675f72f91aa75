//! What comes out of a domain's entrance.

use std::fmt;

use oneloop::check::Report;
use oneloop::{Cost, Limit, Outcome, Statistics, Status};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::{Choice, words};

/// Floats up to here hold every integer.
const EXACT_INTEGERS: f64 = (1_u64 << 53) as f64;

/// The answer to one request. Serde writes its two parts as one object.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Answer<D> {
    /// What every domain reports.
    #[serde(flatten)]
    pub record: Record,
    /// What this one adds: the moves, the route, the plan.
    #[serde(flatten)]
    pub details: D,
}

impl<D> Answer<D> {
    /// Joins the two parts.
    pub fn new(record: Record, details: D) -> Self {
        Self { record, details }
    }
}

/// How a query ended, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// How it ended.
    pub status: Status,
    /// The strategy that ran, which is not the one asked for if that was `auto`.
    pub strategy: Choice,
    /// The estimate that it used, if the domain has several.
    pub heuristic: Option<&'static str>,
    /// The cost of the solution, in the user's unit.
    pub cost: Option<Amount>,
    /// The steps of the solution, as the user counts them.
    pub steps: Option<usize>,
    /// Whether it is proved that no solution costs less.
    pub optimal: bool,
    /// What the searches did.
    pub statistics: Statistics,
    /// For a front end with a clock to fill in.
    pub search_seconds: Option<f64>,
    /// A sentence about the answer, such as why there is no solution.
    pub note: Option<String>,
    /// What the checker found, if it ran.
    pub check: Option<Report>,
}

impl Record {
    /// The record of `outcome`, with its own cost and steps.
    pub fn new<S, A, C: Cost>(outcome: &Outcome<S, A, C>, strategy: Choice) -> Self {
        Self {
            status: outcome.status(),
            strategy,
            heuristic: None,
            cost: outcome.cost().map(Amount::of),
            steps: outcome.solution().map(|path| path.actions.len()),
            optimal: outcome.is_optimal(),
            statistics: outcome.statistics(),
            search_seconds: None,
            note: None,
            check: None,
        }
    }

    /// The record of a query that `limit` stopped before any search began.
    pub fn stopped(limit: Limit, strategy: Choice) -> Self {
        Self::new(&Outcome::<(), (), u32>::stopped(limit, None, Statistics::default()), strategy)
    }

    /// The same with a note.
    #[must_use]
    pub fn noting(self, note: impl fmt::Display) -> Self {
        Self { note: Some(note.to_string()), ..self }
    }

    /// `solved`, `unsolvable`, `limit` or `incomplete`.
    pub fn status_word(&self) -> &'static str {
        match self.status {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped(_) => "limit",
            _ => "incomplete",
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.status_word())?;
        if let Status::Stopped(limit) = self.status {
            map.serialize_entry("limit", &limit)?;
        }
        map.serialize_entry("strategy", &self.strategy)?;
        if let Some(heuristic) = self.heuristic {
            map.serialize_entry("heuristic", heuristic)?;
        }
        if self.status == Status::Solved {
            map.serialize_entry("cost", &self.cost)?;
            map.serialize_entry("steps", &self.steps)?;
            map.serialize_entry("optimal", &self.optimal)?;
        }
        map.serialize_entry("expanded", &self.statistics.expanded)?;
        map.serialize_entry("generated", &self.statistics.generated)?;
        if let Some(seconds) = &self.search_seconds {
            map.serialize_entry("search_seconds", seconds)?;
        }
        if let Some(note) = &self.note {
            map.serialize_entry("note", note)?;
        }
        if let Some(report) = &self.check {
            map.serialize_entry("check", report)?;
        }
        map.end()
    }
}

/// A cost of any type. A whole one is written with no fraction, and an integer with all its digits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Amount(Number);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Number {
    Natural(u64),
    Integer(i64),
    Real(f64),
}

impl Amount {
    /// The amount of `cost`.
    pub fn of(cost: impl Cost) -> Self {
        let float = cost.to_f64();
        let is_whole = float.fract() == 0.0 && float.abs() <= EXACT_INTEGERS;
        Self(match cost.as_index() {
            Some(natural) => Number::Natural(natural as u64),
            None if is_whole && float >= 0.0 => Number::Natural(float as u64),
            None if is_whole => Number::Integer(float as i64),
            None => Number::Real(float),
        })
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Number::Natural(natural) => natural as f64,
            Number::Integer(integer) => integer as f64,
            Number::Real(real) => real,
        }
    }
}

/// As [`words::decimal`] writes it.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Number::Natural(natural) => write!(f, "{natural}"),
            Number::Integer(integer) => write!(f, "{integer}"),
            Number::Real(real) => f.write_str(&words::decimal(real)),
        }
    }
}

use std::fmt::Display;
use std::time::Duration;

use oneloop::{Cost, Limit, Outcome, Statistics, Status};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Number;
use serde_json::value::{RawValue, to_raw_value};

use crate::Exit;

/// Floats up to here hold every integer.
const EXACT_INTEGERS: f64 = (1_u64 << 53) as f64;

/// What is printed of an answer. What is not, is never rendered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Json,
    Full,
    Line,
    Table,
}

/// The answer to one query: what every domain reports, and what this one adds.
/// [`Job::answer`](crate::Job::answer) makes it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Answer {
    style: Style,
    pub(crate) status: Status,
    pub(crate) strategy: &'static str,
    pub(crate) cost: Option<Number>,
    pub(crate) steps: Option<usize>,
    pub(crate) optimal: bool,
    pub(crate) statistics: Statistics,
    pub(crate) time: Duration,
    pub(crate) note: Option<String>,
    pub(crate) text: Option<String>,
    /// What `--check` found.
    pub(crate) check: Option<String>,
    fields: Vec<(&'static str, Box<RawValue>)>,
}

/// A whole cost is written without a fraction, and an integer one with all its digits.
fn number(cost: impl Cost) -> Option<Number> {
    let float = cost.to_f64();
    match cost.as_index() {
        Some(integer) => Some(integer.into()),
        None if float.fract() == 0.0 && float.abs() <= EXACT_INTEGERS => {
            Some((float as i64).into())
        }
        None => Number::from_f64(float),
    }
}

impl Answer {
    pub(crate) fn new<S, A, C: Cost>(
        outcome: &Outcome<S, A, C>,
        strategy: &'static str,
        time: Duration,
        style: Style,
    ) -> Self {
        Self {
            style,
            status: outcome.status(),
            strategy,
            cost: outcome.cost().and_then(number),
            steps: outcome.solution().map(|path| path.actions.len()),
            optimal: outcome.is_optimal(),
            statistics: outcome.statistics(),
            time,
            note: None,
            text: None,
            check: None,
            fields: Vec::new(),
        }
    }

    /// Names the strategy that ran, where the domain ran it by itself.
    pub fn strategy(self, strategy: &'static str) -> Self {
        Self { strategy, ..self }
    }

    /// Gives the cost in the user's unit, where the search used another.
    pub fn cost(self, cost: impl Cost) -> Self {
        Self { cost: number(cost), ..self }
    }

    /// Gives the number of steps, where the search's actions are not the user's.
    pub fn steps(self, steps: usize) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Adds a sentence, such as why there is no solution. In JSON it is `note`.
    pub fn note(self, note: impl Display) -> Self {
        Self { note: Some(note.to_string()), ..self }
    }

    /// Adds a JSON field, unless the value is `None`.
    pub fn field(mut self, name: &'static str, value: &(impl Serialize + ?Sized)) -> Self {
        if self.style == Style::Json {
            let value = to_raw_value(value).ok().filter(|value| value.get() != "null");
            self.fields.extend(value.map(|value| (name, value)));
        }
        self
    }

    /// Sets what a person reads above the summary of a single query: the moves, the route, the map.
    pub fn text(self, render: impl FnOnce() -> String) -> Self {
        self.rendered(Style::Full, render)
    }

    /// Sets what a person reads at the end of this query's line in a batch.
    pub fn brief(self, render: impl FnOnce() -> String) -> Self {
        self.rendered(Style::Line, render)
    }

    fn rendered(mut self, style: Style, render: impl FnOnce() -> String) -> Self {
        if self.style == style {
            self.text = Some(render()).filter(|text| !text.is_empty());
        }
        self
    }

    pub(crate) fn exit(&self) -> Exit {
        match self.status {
            Status::Solved => Exit::Success,
            Status::Unsolvable => Exit::No,
            Status::Stopped(Limit::Cancelled) => Exit::Interrupted,
            _ => Exit::Limit,
        }
    }

    pub(crate) fn status_word(&self) -> &'static str {
        match self.status {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped(_) => "limit",
            _ => "incomplete",
        }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.status_word())?;
        if let Status::Stopped(limit) = self.status {
            map.serialize_entry("limit", &limit)?;
        }
        map.serialize_entry("strategy", self.strategy)?;
        if self.status == Status::Solved {
            map.serialize_entry("cost", &self.cost)?;
            map.serialize_entry("steps", &self.steps)?;
            map.serialize_entry("optimal", &self.optimal)?;
        }
        map.serialize_entry("expanded", &self.statistics.expanded)?;
        map.serialize_entry("generated", &self.statistics.generated)?;
        map.serialize_entry("search_seconds", &self.time.as_secs_f64())?;
        if let Some(note) = &self.note {
            map.serialize_entry("note", note)?;
        }
        for (name, value) in &self.fields {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}

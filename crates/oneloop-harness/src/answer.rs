use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use oneloop::{Cost, Limit, Status};
use oneloop_solve::{Amount, Record};
use serde::ser::{self, Serialize, Serializer};
use serde_json::value::{RawValue, Value, to_raw_value};

use crate::{Choice, Exit};

/// What is printed of an answer. What is not, is never rendered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Json,
    Full,
    Line,
    Table,
}

/// The answer to one query as it will be printed. [`Job::report`](crate::Job::report) and
/// [`Job::answer`](crate::Job::answer) make it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Answer {
    style: Style,
    pub(crate) record: Record,
    pub(crate) time: Duration,
    pub(crate) text: Option<String>,
    pub(crate) was_check_wanted: bool,
    /// The domain's JSON fields, each after a comma.
    fields: Vec<u8>,
}

impl Answer {
    pub(crate) fn new(mut record: Record, time: Duration, style: Style) -> Self {
        record.search_seconds = Some(time.as_secs_f64());
        Self { style, record, time, text: None, was_check_wanted: false, fields: Vec::new() }
    }

    /// Names the strategy that ran, where the domain ran it by itself.
    pub fn strategy(mut self, strategy: &'static str) -> Self {
        self.record.strategy = Choice::Own(strategy);
        self
    }

    /// Gives the cost in the user's unit, where the search used another.
    pub fn cost(mut self, cost: impl Cost) -> Self {
        self.record.cost = Some(Amount::of(cost));
        self
    }

    /// Gives the number of steps, where the search's actions are not the user's.
    pub fn steps(mut self, steps: usize) -> Self {
        self.record.steps = Some(steps);
        self
    }

    /// Sets a sentence, such as why there is no solution. In JSON it is `note`.
    pub fn note(self, note: impl Display) -> Self {
        Self { record: self.record.noting(note), ..self }
    }

    /// Adds a JSON field, unless the value is `None`.
    pub fn field(self, name: &'static str, value: &(impl Serialize + ?Sized)) -> Self {
        self.json(|out| {
            let value = to_raw_value(value).ok().filter(|value| value.get() != "null");
            if let Some(value) = value {
                out.extend(format!("{{{}:{value}}}", Value::from(name)).bytes());
            }
        })
    }

    /// Adds the fields of the JSON object that `write` appends to a buffer. It is called only under
    /// `--json`, and suits fields that are too long to go through serde.
    pub fn json(mut self, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        if self.style == Style::Json {
            let start = self.fields.len();
            write(&mut self.fields);
            match &mut self.fields[start..] {
                [brace @ b'{', _, .., b'}'] => {
                    *brace = b',';
                    self.fields.pop();
                }
                _ => self.fields.truncate(start),
            }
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
        match self.record.status {
            Status::Solved => Exit::Success,
            Status::Unsolvable => Exit::No,
            Status::Stopped(Limit::Cancelled) => Exit::Interrupted,
            _ => Exit::Limit,
        }
    }

    /// Appends one line of JSON.
    pub(crate) fn write_json(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        serde_json::to_writer(&mut *out, &self.record)?;
        out.pop();
        out.extend(&self.fields);
        out.extend(b"}\n");
        Ok(())
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = [b"{", self.fields.get(1..).unwrap_or_default(), b"}"].concat();
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_slice(&object).map_err(ser::Error::custom)?;
        oneloop_solve::Answer::new(self.record.clone(), fields).serialize(serializer)
    }
}

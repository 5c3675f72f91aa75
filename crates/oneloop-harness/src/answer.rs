use std::time::Duration;

use oneloop::{Limit, Status};
use oneloop_solve::Record;
use serde::Serialize;

use crate::Exit;

/// Room for the JSON of most answers.
const USUAL_JSON_BYTES: usize = 8 << 10;

/// What is printed of an answer. What is not, is never rendered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Json,
    Full,
    Line,
    Table,
}

/// The answer to one query as it will be printed. [`Job::report`](crate::Job::report) makes it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Answer {
    style: Style,
    pub(crate) record: Record,
    pub(crate) time: Duration,
    pub(crate) text: Option<String>,
    pub(crate) was_check_wanted: bool,
    /// Empty unless the style is JSON.
    pub(crate) json: Vec<u8>,
}

impl Answer {
    pub(crate) fn new(
        mut record: Record,
        details: &impl Serialize,
        time: Duration,
        style: Style,
    ) -> Self {
        record.search_seconds = Some(time.as_secs_f64());
        let (whole, mut json) = (oneloop_solve::Answer::new(record, details), Vec::new());
        if style == Style::Json {
            json.reserve(USUAL_JSON_BYTES);
            // Details that are no object are left out.
            if serde_json::to_writer(&mut json, &whole).is_err() {
                json = serde_json::to_vec(&whole.record).unwrap_or_default();
            }
            json.push(b'\n');
        }
        Self { style, record: whole.record, time, text: None, was_check_wanted: false, json }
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
}

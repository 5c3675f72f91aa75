use std::sync::MutexGuard;
use std::time::Instant;

use oneloop::check::Report;
use oneloop::{Limits, Signal};
use oneloop_solve::{DynNode, DynObserver, Options, Record, Recorder};
use serde::Serialize;

use crate::answer::Style;
use crate::{Answer, Choice, anyhow};

/// One query under one strategy: what the user asked for, its limits and its clock. It is the
/// observer to give to a domain's entrance.
#[derive(Debug)]
pub struct Job<'a> {
    pub(crate) options: Options,
    pub(crate) limits: Limits<'a>,
    pub(crate) signal: &'a Signal,
    /// Under `--trace` or `--page`.
    pub(crate) recorder: Option<MutexGuard<'a, Recorder>>,
    pub(crate) style: Style,
    pub(crate) began: Instant,
    pub(crate) checked: Option<Report>,
}

impl<'a> Job<'a> {
    /// The flags as a part of a request.
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    /// The strategy to run.
    pub fn choice(&self) -> Choice {
        self.options.choice
    }

    /// The limits to run it under. Time, memory and Ctrl-C arrive through their signal.
    pub fn limits(&self) -> Limits<'a> {
        self.limits
    }

    /// The signal in [`limits`](Self::limits), for long work that is not a search.
    pub fn signal(&self) -> &'a Signal {
        self.signal
    }

    /// What the check found, if that could make the answer wrong.
    pub(crate) fn fault(&self) -> Option<crate::Error> {
        self.checked.as_ref().filter(|report| !report.is_sound()).map(|report| anyhow!("{report}"))
    }

    /// Stops the clock, and takes in the answer of a domain's entrance.
    pub fn report(&self, answer: &oneloop_solve::Answer<impl Serialize>) -> Answer {
        self.report_with(answer.record.clone(), &answer.details)
    }

    /// As [`report`](Self::report), from the two parts. With no details, give `&()`.
    pub fn report_with(&self, record: Record, details: &impl Serialize) -> Answer {
        let mut answer = Answer::new(record, details, self.began.elapsed(), self.style);
        answer.was_check_wanted = self.options.check;
        answer
    }

    fn record(&mut self, event: impl FnOnce(&mut Recorder)) {
        if let Some(recorder) = &mut self.recorder {
            event(recorder);
        }
    }
}

impl DynObserver for Job<'_> {
    fn listens(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.listens())
    }

    fn checked(&mut self, report: &Report) {
        self.checked = Some(report.clone());
    }

    fn begin(&mut self) {
        self.began = Instant::now();
    }

    fn generate(&mut self, node: &DynNode<'_>) {
        self.record(|recorder| recorder.generate(node));
    }

    fn improve(&mut self, node: &DynNode<'_>) {
        self.record(|recorder| recorder.improve(node));
    }

    fn enqueue(&mut self, priority: f64) {
        self.record(|recorder| recorder.enqueue(priority));
    }

    fn expand(&mut self, node: &DynNode<'_>) {
        self.record(|recorder| recorder.expand(node));
    }
}

use std::fmt::Debug;
use std::time::Instant;

use oneloop::check::{Checker, Report};
use oneloop::heuristic::FromProblem;
use oneloop::store::HashedFor;
use oneloop::{Cost, Heuristic, Limits, Observer, Outcome, OutcomeOf, Problem, Signal};
use oneloop_solve::{Driver, Options, Record, Visit, Watcher};
use serde::Serialize;

use crate::answer::Style;
use crate::trace::Named;
use crate::{Answer, Choice, Result, Setup, Tracer, anyhow};

/// Room for the fields of most answers.
const USUAL_JSON_BYTES: usize = 8 << 10;

/// One query under one strategy: what the user asked for, its limits and its clock. It is the
/// [`Watcher`] to give to a domain's entrance.
#[derive(Debug)]
pub struct Job<'a> {
    pub(crate) options: Options,
    pub(crate) limits: Limits<'a>,
    pub(crate) signal: &'a Signal,
    /// Off without `--trace`, and once the domain draws the trace itself.
    pub(crate) tracer: Tracer,
    pub(crate) style: Style,
    pub(crate) cost_unit: f64,
    pub(crate) began: Instant,
    /// The strategy that ran, which is not the choice if that was `auto`.
    pub(crate) ran: Choice,
    pub(crate) checked: Option<Report>,
    pub(crate) note: Option<String>,
    pub(crate) has_time_limit: bool,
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

    /// The threads that this query has to itself.
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    /// Under `--trace`, the observer for a search that the domain runs by itself.
    pub fn tracer(&self) -> Option<Tracer> {
        Some(self.tracer.for_another_search(self.cost_unit)).filter(Tracer::is_on)
    }

    /// The observer that draws `--trace` with these names, for states and actions whose `Debug` says
    /// little. Give it to the search: [`setup`](Self::setup) then draws nothing by itself.
    pub fn tracer_naming<P, S, A>(&mut self, state: S, action: A) -> impl Observer<P> + use<P, S, A>
    where
        P: Problem,
        S: Fn(&P::State) -> String,
        A: Fn(&P::Action) -> String,
    {
        let tracer = self.tracer().unwrap_or_default();
        self.tracer = Tracer::default();
        Named { tracer, state, action }
    }

    /// Says what the problem counts for a cost that the user calls one, so that `--priority` and
    /// `--trace` speak the user's unit.
    pub fn set_cost_unit(&mut self, unit: f64) {
        self.cost_unit = unit;
    }

    /// Leaves what was done so far out of `search_seconds`. The time limit runs on.
    pub fn restart_clock(&mut self) {
        self.began = Instant::now();
    }

    /// Whether the user gave `--check`.
    pub fn wants_check(&self) -> bool {
        self.options.check
    }

    /// Under `--check`, runs the checker that `checker` makes, unless one has run for this query.
    /// [`search`](Self::search) and [`setup`](Self::setup) do that by themselves, without opt-ins.
    ///
    /// # Errors
    /// When the check finds a fault that could make the answer wrong.
    pub fn check<'p, P>(&mut self, checker: impl FnOnce() -> Checker<'p, P>) -> Result<()>
    where
        'a: 'p,
        P: Problem<State: Debug, Action: Debug> + 'p,
    {
        self.check_with(FromProblem, checker)
    }

    /// As [`check`](Self::check), on the estimates of `heuristic`.
    ///
    /// # Errors
    /// When the check finds a fault that could make the answer wrong.
    pub fn check_with<'p, P>(
        &mut self,
        heuristic: impl Heuristic<P>,
        checker: impl FnOnce() -> Checker<'p, P>,
    ) -> Result<()>
    where
        'a: 'p,
        P: Problem<State: Debug, Action: Debug> + 'p,
    {
        if self.options.check && self.checked.is_none() {
            let report = checker().limits(self.limits).run_with(heuristic);
            self.checked(&report);
            self.fault().map_or(Ok(()), Err)?;
            self.restart_clock();
        }
        Ok(())
    }

    /// What the check found, if that could make the answer wrong.
    pub(crate) fn fault(&self) -> Option<crate::Error> {
        self.checked.as_ref().filter(|report| !report.is_sound()).map(|report| anyhow!("{report}"))
    }

    /// Lends `work` a driver of `choice` that this job watches.
    pub(crate) fn drive<T>(
        &mut self,
        choice: Choice,
        work: impl FnOnce(&mut Driver<'_>) -> Result<T, oneloop_solve::Error>,
    ) -> Result<T> {
        let (mut options, limits, unit) = (self.options(), self.limits, self.cost_unit);
        (options.choice, options.check) = (choice, options.check && self.checked.is_none());
        let mut driver = Driver::new(&options, &limits, self);
        driver.set_cost_unit(unit);
        let result = work(&mut driver);
        let (ran, note) = (driver.choice(), driver.note().map(str::to_owned));
        drop(driver);
        (self.ran, self.note) = (ran, note);
        result.map_err(|error| match error {
            oneloop_solve::Error::Search(error) => error.into(),
            other => self.fault().unwrap_or_else(|| other.into()),
        })
    }

    /// Runs the chosen strategy on `problem`.
    ///
    /// # Errors
    /// When the search fails: see [`oneloop::Error`].
    pub fn search<P>(&mut self, problem: &P, start: P::State) -> Result<OutcomeOf<P>>
    where
        P: Problem<State: Debug, Action: Debug>,
    {
        self.setup(problem, &mut HashedFor::<P>::default()).run(start)
    }

    /// As [`search`](Self::search), in a store that is kept between queries, and with more to choose.
    pub fn setup<'s, P: Problem, T>(
        &'s mut self,
        problem: &'s P,
        store: &'s mut T,
    ) -> Setup<'s, 'a, P, T> {
        Setup::new(self, problem, store)
    }

    /// Stops the clock and begins the answer. Render nothing before this.
    pub fn answer<S, A, C: Cost>(&self, outcome: &Outcome<S, A, C>) -> Answer {
        let mut record = Record::new(outcome, self.ran);
        record.check.clone_from(&self.checked);
        record.note.clone_from(&self.note);
        self.report_record(&record)
    }

    /// Stops the clock, and takes in the answer of a domain's entrance with all its fields.
    pub fn report(&self, answer: &oneloop_solve::Answer<impl Serialize>) -> Answer {
        self.report_record(&answer.record).json(|out| {
            out.reserve(USUAL_JSON_BYTES);
            if serde_json::to_writer(&mut *out, &answer.details).is_err() {
                out.clear();
            }
        })
    }

    /// As [`report`](Self::report), with none of the domain's fields yet.
    pub fn report_record(&self, record: &Record) -> Answer {
        let mut answer = Answer::new(record.clone(), self.began.elapsed(), self.style);
        answer.was_check_wanted = self.options.check;
        answer
    }
}

impl Watcher for Job<'_> {
    fn listens(&self) -> bool {
        self.tracer.is_on()
    }

    fn checked(&mut self, report: &Report) {
        self.checked = Some(report.clone());
    }

    fn begin(&mut self) {
        self.restart_clock();
    }

    fn generate(&mut self, visit: &Visit<'_>) {
        self.tracer.draw(&visit.into(), true);
    }

    fn improve(&mut self, visit: &Visit<'_>) {
        self.tracer.draw(&visit.into(), false);
    }

    fn expand(&mut self, visit: &Visit<'_>) {
        self.tracer.mark_expanded((visit.search, visit.id));
    }
}

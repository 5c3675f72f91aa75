use std::fmt::Debug;
use std::time::Instant;

use oneloop::check::{Checker, Report};
use oneloop::heuristic::FromProblem;
use oneloop::store::HashedFor;
use oneloop::{Cost, Heuristic, Limits, Observer, Outcome, OutcomeOf, Problem, Signal};

use crate::answer::Style;
use crate::trace::Named;
use crate::{Answer, Choice, Priority, Result, Setup, Tracer, bail};

/// One query under one strategy: what the user asked for, its limits and its clock.
#[derive(Debug)]
pub struct Job<'a> {
    pub(crate) choice: Choice,
    pub(crate) priority: Option<&'a Priority>,
    pub(crate) limits: Limits<'a>,
    pub(crate) signal: &'a Signal,
    pub(crate) threads: usize,
    /// `None` once the domain draws the trace itself.
    pub(crate) tracer: Option<&'a Tracer>,
    pub(crate) style: Style,
    pub(crate) cost_unit: f64,
    pub(crate) began: Instant,
    /// The strategy that ran, which is not the choice if that was `auto`.
    pub(crate) ran: &'static str,
    pub(crate) wants_check: bool,
    pub(crate) checked: Option<Report>,
}

impl<'a> Job<'a> {
    /// The strategy to run.
    pub fn choice(&self) -> Choice {
        self.choice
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
        self.threads
    }

    /// Under `--trace`, the observer for a search that the domain runs by itself.
    pub fn tracer(&self) -> Option<Tracer> {
        Some(self.tracer?.for_another_search(self.cost_unit)).filter(Tracer::is_on)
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
        self.tracer = None;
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
        self.wants_check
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
        if self.wants_check && self.checked.is_none() {
            let report = checker().limits(self.limits).run_with(heuristic);
            if !report.is_sound() {
                bail!("{report}");
            }
            self.checked = Some(report);
            self.restart_clock();
        }
        Ok(())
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
        let mut answer = Answer::new(outcome, self.ran, self.began.elapsed(), self.style);
        answer.check = self.wants_check.then(|| match &self.checked {
            Some(report) => report.to_string(),
            None => "nothing was checked, as this answer needed no search".to_owned(),
        });
        answer.field("check", &self.checked)
    }
}

//! Which search a request and a domain's opt-ins come to.

use oneloop::check::Checker;
use oneloop::frontier::Buckets;
use oneloop::heuristic::FromProblem;
use oneloop::store::{HashedFor, Store};
use oneloop::strategy::EarlyBreadthFirst;
use oneloop::{
    AStar, Bidirectional, Cost, Folded, Heuristic, Ida, InPlace, Limit, Node, Outcome, OutcomeOf,
    PathOf, Problem, Ranked, Reversible, Statistics, Status, Symmetric,
};

use super::Domain;
use super::opt_ins::{BASIC, Estimate, OptIns};
use crate::dispatch::Parts;
use crate::{Choice, Driver, Error, Record};

/// The most that IDA\* spends on remembering where it has been.
const TRANSPOSITION_BYTES: usize = 256 << 20;

/// Binds `$observer` to one that names states and actions as `$problem` does.
macro_rules! observing {
    ($observer:ident, $driver:expr, $problem:expr) => {
        let (draw, name) = (|state: &_| $problem.draw(state), |action: &_| $problem.name(action));
        let $observer = $driver.observer_naming(&draw, &name);
    };
}

/// Runs a sweep of either kind, and notes how deep a stopped one has come.
macro_rules! layers {
    ($driver:expr, $sweep:expr) => {{
        let mut sweep = $sweep.threads($driver.threads());
        let outcome = sweep.run(&$driver.limits)?;
        if let (oneloop::Status::Stopped(_), Some(depth)) = (outcome.status(), sweep.ruled_out()) {
            let steps = $crate::words::counted(depth, "step");
            $driver.note = Some(format!("No solution has {steps} or fewer."));
        }
        Ok(outcome)
    }};
}
pub(super) use layers;

impl Driver<'_> {
    /// Runs the chosen strategy with all that the domain's [opt-ins](Domain::opt_ins) allow, and gives
    /// the record and the solution.
    ///
    /// # Errors
    /// When the search or the check fails, or the domain has no such strategy or estimate.
    pub fn solve<D: Domain>(
        &mut self,
        problem: &D,
        start: D::State,
    ) -> Result<(Record, Option<PathOf<D>>), Error> {
        let outcome = match self.solve_by(&D::opt_ins(), problem, start) {
            Err(Error::Search(oneloop::Error::Stopped(limit))) => {
                Outcome::stopped(limit, None, Statistics::default())
            }
            outcome => outcome?,
        };
        let mut record = self.record(&outcome);
        record.note = problem.note(&record).or(record.note);
        Ok((record, outcome.into_solution()))
    }

    fn solve_by<D: Domain, T: Store<D> + Send>(
        &mut self,
        opt_ins: &OptIns<D, T>,
        problem: &D,
        start: D::State,
    ) -> Result<OutcomeOf<D>, Error> {
        if self.choice() == Choice::Auto {
            self.choose(opt_ins.auto);
        }
        let choice = self.choice();
        let mut estimate = self.estimate(opt_ins, problem)?;
        let checker = || {
            let checker = Checker::new(problem, start.clone());
            opt_ins.checks.iter().fold(checker, |checker, check| check(checker))
        };
        match &mut estimate {
            Some(estimate) => self.check_with(&mut **estimate, checker)?,
            None => self.check(checker)?,
        }
        let has_basic_estimate = self.heuristic.is_none_or(|name| name == BASIC);
        let own = opt_ins.strategies.iter().find(|(known, _)| *known == choice);
        if let Some((_, run)) = own.filter(|_| choice != Choice::Ida || has_basic_estimate) {
            self.heuristic = None;
            return run(self, problem, start);
        }
        if let Some(prune) = opt_ins.pruning {
            estimate = Some(prune(estimate.unwrap_or_else(|| Box::new(FromProblem))));
        }
        let heuristic = estimate.as_mut().map(|estimate| &mut **estimate as &mut dyn Heuristic<D>);
        match opt_ins.folding.filter(|(has_images, _)| has_images(problem)) {
            Some((_, folded)) => folded(self, problem, start, heuristic),
            None => self.forward::<D, D, T>(problem, problem, start, heuristic),
        }
    }

    /// `None` stands for the problem's own, which the loop can inline.
    fn estimate<'p, D: Domain, T: Store<D> + Send>(
        &mut self,
        opt_ins: &OptIns<D, T>,
        problem: &'p D,
    ) -> Result<Option<Estimate<'p, D>>, Error> {
        let mut names = opt_ins.estimate_names().into_iter();
        let name = match self.wanted_heuristic {
            Some(wanted) => names
                .find(|name| name.eq_ignore_ascii_case(wanted))
                .ok_or(Error::UnknownHeuristic)
                .map(Some)?,
            None => names.next(),
        };
        let choice = self.choice();
        let is_blind = choice.is_blind()
            || [Choice::LAYERS, Choice::BIDIRECTIONAL, Choice::RANK].contains(&choice);
        self.heuristic = name.filter(|_| !is_blind);
        let chosen = opt_ins.estimates.iter().find(|(known, _)| Some(*known) == self.heuristic);
        let build = chosen.map(|estimate| estimate.1).or(opt_ins.basic.filter(|_| !is_blind));
        Ok(build.map(|build| build(problem, &self.limits)).transpose()?)
    }

    /// The strategies that need no opt-in, on the domain's problem or on its canonical forms.
    fn forward<D, P, T>(
        &mut self,
        domain: &D,
        problem: &P,
        start: P::State,
        mut heuristic: Option<&mut dyn Heuristic<P>>,
    ) -> Result<OutcomeOf<P>, Error>
    where
        D: Domain,
        P: Problem<State = D::State, Action = D::Action>,
        T: Store<P>,
    {
        // Under a time limit, A* stops in time for a quick solution to be found instead.
        let has_estimate = heuristic.is_some() || problem.heuristic(&start) > P::Cost::ZERO;
        let may_settle = self.choice() == Choice::Auto && !D::IS_BLIND && has_estimate;
        let reserve = self.limits.attached_signal().filter(|_| may_settle);
        if let Some(signal) = reserve {
            signal.keep_reserve();
        }
        let lent = heuristic.as_mut().map(|heuristic| &mut **heuristic as &mut dyn Heuristic<P>);
        let outcome = self.run_chosen::<D, P, T>(domain, problem, start.clone(), lent)?;
        let has_time_left = reserve.is_some_and(oneloop::Signal::spend_reserve);
        if !has_time_left || outcome.status() != Status::Stopped(Limit::Time) {
            return Ok(outcome);
        }
        let mut statistics = outcome.statistics();
        self.choose(Choice::ANYTIME);
        self.limits = self.limits.after(statistics.expanded);
        let quick = self.run_chosen::<D, P, T>(domain, problem, start, heuristic)?;
        statistics += quick.statistics();
        Ok(quick.with_statistics(statistics))
    }

    fn run_chosen<D, P, T>(
        &mut self,
        domain: &D,
        problem: &P,
        start: P::State,
        heuristic: Option<&mut dyn Heuristic<P>>,
    ) -> Result<OutcomeOf<P>, Error>
    where
        D: Domain,
        P: Problem<State = D::State, Action = D::Action>,
        T: Store<P>,
    {
        observing!(observer, self, domain);
        let (store, choice) = (&mut T::default(), self.choice());
        if heuristic.is_none()
            && (choice == Choice::Auto || choice == Choice::AStar && !D::IS_BLIND)
        {
            let parts = Parts { problem, start, store, heuristic: FromProblem, observer };
            self.choose(if D::IS_BLIND { Choice::Bfs } else { Choice::AStar });
            return if D::IS_BLIND {
                self.run(EarlyBreadthFirst, parts)
            } else {
                self.run(AStar, parts)
            };
        }
        let mut basic = FromProblem;
        let heuristic: &mut dyn Heuristic<P> = match heuristic {
            Some(heuristic) => heuristic,
            None => &mut basic,
        };
        match choice {
            Choice::ANYTIME => self.improve(problem, start, T::default(), heuristic, observer),
            Choice::Ida => {
                let sizes =
                    std::iter::successors(Some(TRANSPOSITION_BYTES), |bytes| Some(bytes / 2));
                let bytes = sizes.take(16).find(|bytes| self.limits.allows(2 * bytes)).unwrap_or(0);
                let ida = Ida::with_heuristic(problem, start, heuristic).with_table(bytes);
                Ok(ida.with_observer(observer).run(&self.limits)?)
            }
            _ => self.search_shared(problem, start, store, heuristic, observer),
        }
    }
}

/// A problem's estimator, asked about canonical forms.
struct OfForms<'h, D>(&'h mut dyn Heuristic<D>);

/// The step to a form was taken in another image, so no estimate may build on it.
fn without_parent<'n, D: Symmetric>(node: &Node<'n, Folded<&D>>) -> Node<'n, D> {
    let mut node = node.cast();
    node.parent = None;
    node
}

impl<'p, D: Symmetric> Heuristic<Folded<&'p D>> for OfForms<'_, D> {
    fn estimate(
        &mut self,
        forms: &Folded<&'p D>,
        node: &Node<'_, Folded<&'p D>>,
    ) -> Option<D::Cost> {
        self.0.estimate(forms.0, &without_parent(node))
    }

    fn is_admissible(&self, forms: &Folded<&'p D>) -> bool {
        self.0.is_admissible(forms.0)
    }

    fn enter(&mut self, forms: &Folded<&'p D>, node: &Node<'_, Folded<&'p D>>) -> bool {
        self.0.enter(forms.0, &without_parent(node))
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    fn memory(&self) -> usize {
        self.0.memory()
    }
}

pub(super) fn folded<D: Domain + Symmetric>(
    driver: &mut Driver<'_>,
    problem: &D,
    start: D::State,
    heuristic: Option<&mut dyn Heuristic<D>>,
) -> Result<OutcomeOf<D>, Error> {
    let (forms, form) = (Folded(problem), problem.canonical(&start));
    let mut of_forms = heuristic.map(|heuristic| OfForms(heuristic));
    let heuristic = of_forms.as_mut().map(|heuristic| heuristic as _);
    let outcome = driver.forward::<D, _, HashedFor<D>>(problem, &forms, form, heuristic)?;
    Ok(forms.solve(&start, |_, _| Ok(outcome))?)
}

pub(super) fn in_place<D: Domain + InPlace>(
    driver: &mut Driver<'_>,
    problem: &D,
    start: D::State,
) -> Result<OutcomeOf<D>, Error> {
    observing!(observer, driver, problem);
    Ok(Ida::in_place(problem, start).with_observer(observer).run(&driver.limits)?)
}

pub(super) fn bidirectional<D: Domain + Reversible, T: Store<D>>(
    driver: &mut Driver<'_>,
    problem: &D,
    start: D::State,
) -> Result<OutcomeOf<D>, Error> {
    if !driver.limits.allows(T::least_memory(problem).saturating_mul(2)) {
        return Ok(Outcome::stopped(Limit::Memory, None, Statistics::default()));
    }
    observing!(forward, driver, problem);
    observing!(backward, driver, problem);
    let mut search = Bidirectional::<T, Buckets<_, _>>::default().with_observers(forward, backward);
    search.start(problem, [start])?;
    Ok(search.run(problem, &driver.limits)?)
}

pub(super) fn by_rank<D: Domain + Ranked, T: Store<D>>(
    driver: &mut Driver<'_>,
    problem: &D,
    start: D::State,
) -> Result<OutcomeOf<D>, Error> {
    observing!(observer, driver, problem);
    driver.search_ranked(problem, start, &mut T::default(), observer)
}

#[cfg(feature = "threads")]
pub(super) fn parallel<D: Domain, T: Store<D> + Send>(
    driver: &mut Driver<'_>,
    problem: &D,
    start: D::State,
) -> Result<OutcomeOf<D>, Error> {
    let search = oneloop::ParallelAStar::new(problem, start, driver.threads());
    Ok(search.run_with(|| (T::default(), FromProblem), &driver.limits)?)
}

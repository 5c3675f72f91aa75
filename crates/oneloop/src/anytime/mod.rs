//! A first answer at once, and better ones while time lasts.

mod incumbent;

pub use incumbent::{Incumbent, IncumbentOf};

use crate::frontier::{Buckets, Heap};
use crate::heuristic::{Bounded, FromProblem};
use crate::store::{HashedFor, Records, Store};
use crate::{
    AStar, Cost, Error, Heuristic, Limit, Limits, Node, Observer, Outcome, OutcomeOf, PathOf,
    Problem, Search, StateId, Statistics, Status, WeightedAStar,
};

/// The weight of the estimate in each round before the proof.
const WEIGHTS: [f64; 6] = [8.0, 3.0, 2.0, 1.5, 1.25, 1.1];

/// Restarting weighted A\*. Each round lowers the weight, and leaves out every state that cannot
/// beat the best solution so far. The last round is plain A\*, and proves the least cost, even if
/// the estimate may overshoot.
///
/// ```
/// use oneloop::{Anytime, Limits};
///
/// let steps = |&n: &u32| [(n + 1, 2), (n + 7, 9), (n * 2, 30)];
/// let problem = oneloop::explore(1, steps).to(|&n| n == 90).estimate(|&n| 90_u32.saturating_sub(n) / 2);
/// let mut search = Anytime::new(&problem, 1);
/// while let Some(path) = search.improve(&Limits::none())? {
///     println!("{}", path.cost);
/// }
/// assert!(search.outcome().is_optimal());
/// # Ok::<(), oneloop::Error>(())
/// ```
#[must_use]
pub struct Anytime<'p, P: Problem, T: Store<P> = HashedFor<P>, H = FromProblem, O = ()> {
    problem: &'p P,
    start: P::State,
    incumbent: IncumbentOf<P>,
    /// `None` once the search has ended.
    round: Option<Round<T, P::Cost, H, O>>,
    rounds_begun: usize,
    is_under_way: bool,
    /// How the last call ended, unless with a solution.
    end: Result<Status, Error>,
}

enum Round<T: Records, C: Cost, H, O> {
    Weighted(Search<WeightedAStar, T, Heap<f64, C>, Bounded<H, C>, O>),
    Proof(Search<AStar, T, Buckets<C, C>, Bounded<H, C>, O>),
}

/// The same work on the search of either kind of round.
macro_rules! on_search {
    ($round:expr, $search:ident => $work:expr) => {
        match $round {
            Round::Weighted($search) => $work,
            Round::Proof($search) => $work,
        }
    };
}

impl<'p, P: Problem> Anytime<'p, P> {
    /// An anytime search from the five methods alone.
    pub fn new(problem: &'p P, start: P::State) -> Self {
        Self::from_parts(problem, start, HashedFor::<P>::default(), FromProblem, ())
    }
}

impl<'p, P: Problem, T: Store<P>, H: Heuristic<P>, O: Observer<P>> Anytime<'p, P, T, H, O> {
    /// An anytime search with the store, the heuristic and the observer of your choice.
    pub fn from_parts(
        problem: &'p P,
        start: P::State,
        store: T,
        heuristic: H,
        observer: O,
    ) -> Self {
        let search = Search::from_parts(WeightedAStar(WEIGHTS[0]), store, Heap::default())
            .with_heuristic(Bounded::new(heuristic))
            .with_observer(observer);
        Self {
            problem,
            start,
            incumbent: Incumbent::default(),
            round: Some(Round::Weighted(search)),
            rounds_begun: 0,
            is_under_way: false,
            end: Ok(Status::Incomplete),
        }
    }

    /// The best solution so far, and the lower bound.
    pub fn incumbent(&self) -> &IncumbentOf<P> {
        &self.incumbent
    }

    /// Takes in a solution or a lower bound that was found in another way.
    pub fn incumbent_mut(&mut self) -> &mut IncumbentOf<P> {
        &mut self.incumbent
    }

    /// The limit that ended the last call, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        if let Ok(Status::Stopped(limit)) = self.end { Some(limit) } else { None }
    }

    /// Searches until it has a cheaper solution. `None` means that there is none, or that a limit
    /// [stopped it](Self::stopped_by); a further call then resumes.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn improve(&mut self, limits: &Limits<'_>) -> Result<Option<&PathOf<P>>, Error> {
        let began = self.statistics().expanded;
        self.end?;
        if !self.problem.has_goal() {
            return Err(Error::NoGoal);
        }
        while self.round.is_some() && !self.incumbent.is_proved() {
            let before = self.incumbent.cost();
            self.end = self.advance(&limits.after(self.statistics().expanded - began));
            self.incumbent.report(limits);
            if let Status::Stopped(_) = self.end? {
                break;
            }
            if self.incumbent.cost() != before {
                return Ok(self.incumbent.best());
            }
        }
        Ok(None)
    }

    /// [Improves](Self::improve) until the least cost is proved or a limit is reached.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn run(&mut self, limits: &Limits<'_>) -> Result<OutcomeOf<P>, Error> {
        let began = self.statistics().expanded;
        while self.improve(&limits.after(self.statistics().expanded - began))?.is_some() {}
        Ok(self.outcome())
    }

    /// Solved as soon as there is any solution, and optimal once that is proved.
    pub fn outcome(&self) -> OutcomeOf<P> {
        let mut incumbent = self.incumbent.clone();
        incumbent.absorb(Outcome::incomplete(self.work_under_way()));
        incumbent.into_outcome(self.end.unwrap_or(Status::Incomplete))
    }

    /// The work of all rounds so far.
    pub fn statistics(&self) -> Statistics {
        let mut all = self.incumbent.statistics();
        all += self.work_under_way();
        all
    }

    fn work_under_way(&self) -> Statistics {
        let round = self.round.as_ref().filter(|_| self.is_under_way);
        round.map(|round| on_search!(round, search => search.statistics())).unwrap_or_default()
    }

    /// Runs the current round until it finds a goal, runs dry or is stopped.
    fn advance(&mut self, limits: &Limits<'_>) -> Result<Status, Error> {
        if !self.is_under_way {
            if !limits.allows(T::least_memory(self.problem)) {
                return Ok(Status::Stopped(Limit::Memory));
            }
            self.begin_round()?;
        }
        let (problem, bound) = (self.problem, self.incumbent.cost());
        let Some(round) = &mut self.round else { return Ok(Status::Incomplete) };
        let is_admissible =
            on_search!(&mut *round, search => search.heuristic_mut().is_admissible(problem));
        let (status, solution) = on_search!(&mut *round, search => {
            search.heuristic_mut().bound = bound;
            let status = search.advance(problem, limits)?;
            (status, search.goal().map(|goal| search.path(problem, goal)))
        });
        let found = solution.as_ref().map(|solution| solution.cost);
        if let Some(solution) = solution {
            self.incumbent.offer(solution);
        }
        match (round, status) {
            (Round::Proof(search), _) if is_admissible => {
                // A* takes out nothing above the least cost before it takes out the goal.
                self.incumbent.prove_at_least(found.unwrap_or(search.heuristic_mut().highest));
            }
            // An estimate that overshoots proves nothing, until no state is left.
            (Round::Proof(search), Status::Solved) => search.resume(),
            (Round::Weighted(_), Status::Solved) => self.end_round(),
            _ => {}
        }
        if status == Status::Unsolvable {
            self.run_dry();
        }
        Ok(status)
    }

    fn begin_round(&mut self) -> Result<(), Error> {
        if self.rounds_begun == 0 {
            self.estimate_start();
        }
        let weight = WEIGHTS.get(self.rounds_begun).copied();
        self.round = self.round.take().map(|round| {
            on_search!(round, search => match weight {
                Some(weight) => Round::Weighted(search.with_strategy(WeightedAStar(weight), Heap::default())),
                None => Round::Proof(search.with_strategy(AStar, Buckets::default())),
            })
        });
        (self.rounds_begun, self.is_under_way) = (self.rounds_begun + 1, true);
        let Some(round) = &mut self.round else { return Ok(()) };
        on_search!(round, search => search.start(self.problem, [self.start.clone()]))
    }

    /// That gives the first lower bound. With no estimate to weight, only the proof is left.
    fn estimate_start(&mut self) {
        let Some(round) = &mut self.round else { return };
        let heuristic = on_search!(round, search => &mut search.heuristic_mut().inner);
        let start = Node { id: StateId(0), state: &self.start, cost: P::Cost::ZERO, parent: None };
        match heuristic.estimate(self.problem, &start) {
            Some(estimate) if estimate == P::Cost::ZERO => self.rounds_begun = WEIGHTS.len(),
            Some(estimate) if heuristic.is_admissible(self.problem) => {
                self.incumbent.prove_at_least(estimate);
            }
            _ => {}
        }
    }

    fn end_round(&mut self) {
        self.incumbent.absorb(Outcome::incomplete(self.work_under_way()));
        self.is_under_way = false;
    }

    /// A weighted round reopens no state, so under a bound it may miss a cheaper path.
    fn run_dry(&mut self) {
        self.end_round();
        match (&self.round, self.incumbent.cost()) {
            (Some(Round::Weighted(_)), Some(_)) => self.rounds_begun = WEIGHTS.len(),
            (_, cost) => {
                self.incumbent.prove_at_least(cost.unwrap_or_default());
                self.round = None;
            }
        }
    }
}

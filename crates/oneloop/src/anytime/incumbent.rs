use crate::cost::greater;
use crate::{Cost, Limits, Outcome, Path, Problem, Statistics, Status};

/// The best solution so far, and what is proved about the least cost: the heart of every anytime
/// search. [`Anytime`](crate::Anytime) feeds one with rounds of weighted A\*. A domain with better
/// rounds, such as ever wider beams, feeds one itself.
#[derive(Clone, Debug)]
pub struct Incumbent<S, A, C> {
    best: Option<Path<S, A, C>>,
    lower_bound: C,
    statistics: Statistics,
}

/// The [`Incumbent`] of a problem.
pub type IncumbentOf<P> =
    Incumbent<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C: Cost> Default for Incumbent<S, A, C> {
    fn default() -> Self {
        Self { best: None, lower_bound: C::ZERO, statistics: Statistics::default() }
    }
}

impl<S, A, C: Cost> Incumbent<S, A, C> {
    /// Keeps `solution` if it is the cheapest yet, and says whether it is.
    pub fn offer(&mut self, solution: Path<S, A, C>) -> bool {
        let is_better = self.cost().is_none_or(|cost| solution.cost < cost);
        if is_better {
            self.best = Some(solution);
        }
        is_better
    }

    /// Takes in a round's work, its solution and its proof. Says whether the solution is the
    /// cheapest yet.
    pub fn absorb(&mut self, round: Outcome<S, A, C>) -> bool {
        self.statistics += round.statistics();
        if let Some(least) = round.cost().filter(|_| round.is_optimal()) {
            self.prove_at_least(least);
        }
        round.into_solution().is_some_and(|solution| self.offer(solution))
    }

    /// Notes a proof that no solution costs less than `cost`, but perhaps for the best so far.
    pub fn prove_at_least(&mut self, cost: C) {
        self.lower_bound = greater(self.lower_bound, cost);
    }

    /// The cheapest solution found.
    pub fn best(&self) -> Option<&Path<S, A, C>> {
        self.best.as_ref()
    }

    /// Its cost, which the next round must beat.
    pub fn cost(&self) -> Option<C> {
        self.best.as_ref().map(|best| best.cost)
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> C {
        self.cost().filter(|&cost| cost < self.lower_bound).unwrap_or(self.lower_bound)
    }

    /// Whether the two bounds have met.
    pub fn is_proved(&self) -> bool {
        self.cost().is_some_and(|cost| cost <= self.lower_bound)
    }

    /// The work of all rounds.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Tells both bounds to the signal in `limits`, for a progress bar.
    pub fn report(&self, limits: &Limits<'_>) {
        let Some(signal) = limits.signal else { return };
        signal.report_lower_bound(self.lower_bound().to_f64() as f32);
        if let Some(cost) = self.cost() {
            signal.report_best(cost.to_f64() as f32);
        }
    }

    /// The best solution, optimal if that is proved. Without one, the status is `otherwise`.
    pub fn into_outcome(self, otherwise: Status) -> Outcome<S, A, C> {
        let status = match otherwise {
            _ if self.best.is_some() => Status::Solved,
            Status::Solved => Status::Incomplete,
            _ => otherwise,
        };
        let is_proved = self.is_proved();
        Outcome::new(status, self.best, is_proved, self.statistics)
    }
}

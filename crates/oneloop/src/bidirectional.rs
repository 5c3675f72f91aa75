use crate::cost::extend;
use crate::frontier::Frontier;
use crate::heuristic::FromProblem;
use crate::store::{Records, Store, Wrapped};
use crate::{
    Backward, Cost, Dijkstra, Error, Limits, Observer, Outcome, OutcomeOf, PathOf, Reversible,
    Search, StateId, Statistics, Status, Step,
};

/// Dijkstra from the start and from the goals at once: two searches and a stopping rule.
///
/// The first state that both sides reach need not lie on a cheapest path. The search goes on until
/// the two radii add up to the best meeting, when no cheaper one is left to find.
#[derive(Clone, Debug)]
#[must_use]
pub struct Bidirectional<T: Records, F, O = (), B = ()> {
    forward: Search<Dijkstra, T, F, FromProblem, O>,
    backward: Search<Dijkstra, Wrapped<T>, F, FromProblem, B>,
    /// The cost of the state that each side expanded last; `None` once it has run dry.
    radii: [Option<T::Cost>; 2],
    best: Option<Meeting<T::Cost>>,
    met_past_the_cost_type: bool,
}

#[derive(Clone, Copy, Debug)]
struct Meeting<C> {
    cost: C,
    forward: StateId,
    backward: StateId,
}

#[derive(Clone, Copy)]
enum Side {
    Forward,
    Backward,
}

impl<T: Records + Default, F: Default> Default for Bidirectional<T, F> {
    fn default() -> Self {
        Self {
            forward: Search::default().ignoring_goals(),
            backward: Search::default(),
            radii: [None; 2],
            best: None,
            met_past_the_cost_type: false,
        }
    }
}

impl<T: Records, F, O, B> Bidirectional<T, F, O, B> {
    /// Tells one observer what the forward side does, and another the backward side.
    pub fn with_observers<O2, B2>(self, forward: O2, backward: B2) -> Bidirectional<T, F, O2, B2> {
        let Self { radii, best, met_past_the_cost_type, .. } = self;
        let forward = self.forward.with_observer(forward);
        let backward = self.backward.with_observer(backward);
        Bidirectional { forward, backward, radii, best, met_past_the_cost_type }
    }

    /// Forgets the last query, and starts from `starts` and from the problem's goal states.
    ///
    /// # Errors
    /// When a state cannot be stored: see [`Error`].
    pub fn start<P: Reversible>(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<(), Error>
    where
        T: Store<P>,
        F: Frontier<P::Cost, P::Cost>,
        O: Observer<P>,
        B: for<'a> Observer<Backward<'a, P>>,
    {
        let free = |state| (state, P::Cost::ZERO);
        self.start_with_costs(
            problem,
            starts.into_iter().map(free),
            problem.goal_states().map(free),
        )
    }

    /// Starts from these ends, each of which adds its cost to a path that uses it.
    ///
    /// # Errors
    /// When a state cannot be stored, or a cost is negative or not finite: see [`Error`].
    pub fn start_with_costs<P: Reversible>(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = (P::State, P::Cost)>,
        goals: impl IntoIterator<Item = (P::State, P::Cost)>,
    ) -> Result<(), Error>
    where
        T: Store<P>,
        F: Frontier<P::Cost, P::Cost>,
        O: Observer<P>,
        B: for<'a> Observer<Backward<'a, P>>,
    {
        (self.radii, self.best, self.met_past_the_cost_type) = ([None; 2], None, false);
        self.set_cost_bound(None);
        let mut negative = false;
        let mut check = |(_, cost): &(P::State, P::Cost)| negative |= *cost < P::Cost::ZERO;
        self.forward.start_with_costs(problem, starts.into_iter().inspect(&mut check))?;
        self.backward
            .start_with_costs(&Backward(problem), goals.into_iter().inspect(&mut check))?;
        if negative {
            return Err(Error::NegativeStep);
        }
        self.radii = [Some(P::Cost::ZERO); 2];
        Ok(())
    }

    /// [Starts](Self::start) and [runs](Self::run) in one call. Stores that would pass the limit on
    /// memory from the start are not allocated.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn solve<P: Reversible>(
        &mut self,
        problem: &P,
        start: P::State,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<P>, Error>
    where
        T: Store<P>,
        F: Frontier<P::Cost, P::Cost>,
        O: Observer<P>,
        B: for<'a> Observer<Backward<'a, P>>,
    {
        if !limits.allows(T::least_memory(problem).saturating_mul(2)) {
            return Ok(Outcome::stopped(crate::Limit::Memory, None, Statistics::default()));
        }
        self.start(problem, [start])?;
        self.run(problem, limits)
    }

    /// [Advances](Self::advance), and builds the outcome with its path.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn run<P: Reversible>(
        &mut self,
        problem: &P,
        limits: &Limits<'_>,
    ) -> Result<OutcomeOf<P>, Error>
    where
        T: Store<P>,
        F: Frontier<P::Cost, P::Cost>,
        O: Observer<P>,
        B: for<'a> Observer<Backward<'a, P>>,
    {
        let status = self.advance(problem, limits)?;
        let path = match self.best {
            Some(meeting) => Some(self.path_through(problem, meeting)),
            None if status == Status::Unsolvable => None,
            None => self.forward.closest().map(|id| self.forward.path(problem, id)),
        };
        Ok(Outcome::new(status, path, F::ORDERED, self.statistics()))
    }

    /// Steps both sides until the best meeting is proved or one of `limits` is reached.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn advance<P: Reversible>(
        &mut self,
        problem: &P,
        limits: &Limits<'_>,
    ) -> Result<Status, Error>
    where
        T: Store<P>,
        F: Frontier<P::Cost, P::Cost>,
        O: Observer<P>,
        B: for<'a> Observer<Backward<'a, P>>,
    {
        let began = self.statistics().expanded;
        let mut stride = 0;
        while let Some(side) = self.next_side(problem.is_hierarchy(), F::ORDERED) {
            if stride == 0 {
                let expanded = self.statistics().expanded;
                let memory = self.forward.memory::<P>() + self.backward.memory::<Backward<'_, P>>();
                limits.report(expanded);
                match limits.stride(expanded - began, memory) {
                    Ok(next) => stride = next,
                    Err(limit) => return Ok(Status::Stopped(limit)),
                }
            }
            stride -= 1;
            self.step(problem, side)?;
        }
        match self.best {
            Some(_) => Ok(Status::Solved),
            None if self.met_past_the_cost_type => Err(Error::Overflow),
            None => Ok(Status::Unsolvable),
        }
    }

    /// What both sides have done so far.
    pub fn statistics(&self) -> Statistics {
        let mut both = self.forward.statistics();
        both += self.backward.statistics();
        both
    }

    fn set_cost_bound(&mut self, bound: Option<T::Cost>) {
        self.forward.set_cost_bound(bound);
        self.backward.set_cost_bound(bound);
    }

    /// The side with the smaller radius, or `None` when no cheaper meeting can exist.
    #[inline]
    fn next_side(&self, is_hierarchy: bool, is_ordered: bool) -> Option<Side> {
        let may_improve = |bound| !is_ordered || self.best.is_none_or(|best| bound < best.cost);
        let [forward, backward] = if is_hierarchy {
            self.radii.map(|radius| radius.filter(|&radius| may_improve(radius)))
        } else {
            let sum = self.radii[0]?.saturating_add(self.radii[1]?);
            may_improve(sum).then_some(self.radii)?
        };
        match (forward, backward) {
            (Some(forward), Some(backward)) if backward < forward => Some(Side::Backward),
            (Some(_), _) => Some(Side::Forward),
            (None, backward) => backward.map(|_| Side::Backward),
        }
    }

    #[inline(always)]
    fn step<P: Reversible>(&mut self, problem: &P, side: Side) -> Result<(), Error>
    where
        T: Store<P>,
        F: Frontier<P::Cost, P::Cost>,
        O: Observer<P>,
        B: for<'a> Observer<Backward<'a, P>>,
    {
        let step = match side {
            Side::Forward => self.forward.step(problem)?,
            Side::Backward => self.backward.step(&Backward(problem))?,
        };
        let Step::Expanded(id) = step else {
            self.radii[side as usize] = None;
            return Ok(());
        };
        let turned = Backward(problem);
        let (radius, ids) = match side {
            Side::Forward => {
                let other = self.backward.id_of(&turned, &self.forward.state(problem, id));
                (self.forward.cost(problem, id), other.map(|other| (id, other)))
            }
            Side::Backward => {
                let other = self.forward.id_of(problem, &self.backward.state(&turned, id));
                (self.backward.cost(&turned, id), other.map(|other| (other, id)))
            }
        };
        self.radii[side as usize] = Some(radius);
        let Some((forward, backward)) = ids else { return Ok(()) };
        match extend(self.forward.cost(problem, forward), self.backward.cost(&turned, backward)) {
            Ok(cost) if self.best.is_none_or(|best| cost < best.cost) => {
                self.best = Some(Meeting { cost, forward, backward });
                // In a hierarchy each side goes on up to this cost, and need queue nothing costlier.
                self.set_cost_bound(problem.is_hierarchy().then_some(cost));
            }
            Ok(_) => {}
            Err(_) => self.met_past_the_cost_type = true,
        }
        Ok(())
    }

    fn path_through<P: Reversible>(&self, problem: &P, meeting: Meeting<P::Cost>) -> PathOf<P>
    where
        T: Store<P>,
    {
        let mut path = self.forward.path(problem, meeting.forward);
        let mut id = meeting.backward;
        while let Some((next, action)) = self.backward.last_step(id) {
            path.actions.push(action.clone());
            path.states.push(self.backward.state(&Backward(problem), next));
            id = next;
        }
        let rest = self.backward.cost(&Backward(problem), meeting.backward);
        path.cost = path.cost.saturating_add(rest);
        path
    }
}

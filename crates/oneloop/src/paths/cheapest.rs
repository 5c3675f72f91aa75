//! Every path of the least cost: A\* that goes on through the ties, and notes them.

use alloc::{vec, vec::Vec};

use crate::by_id::ById;
use crate::frontier::Rising;
use crate::heuristic::{Bounded, FromProblem};
use crate::store::{HashedFor, Wrapped};
use crate::wrapper::Filtered;
use crate::{
    AStar, Cost, Error, Limits, Node, Observer, Path, Problem, Search, StateId, Statistics, Status,
};

/// All the cheapest paths to a goal, held as a graph, since there may be exponentially many.
///
/// A path ends at its first goal and visits no state twice. Paths differ in their states: of two
/// actions between the same states, the first listed is taken. Costs tie only if they are equal, so
/// floats that round apart do not.
#[derive(Clone, Debug)]
pub struct CheapestPaths<S, A, C> {
    status: Status,
    statistics: Statistics,
    cost: Option<C>,
    /// The goals come first.
    states: Vec<S>,
    goals: usize,
    /// For each state, the steps that lead into it. Only the start has none.
    arrivals: Vec<Vec<(usize, A)>>,
}

impl<S: Clone, A: Clone, C: Cost> CheapestPaths<S, A, C> {
    /// Searches from `start`, guided by the problem's estimate unless that may overshoot.
    ///
    /// # Errors
    /// When a cost overflows, is NaN or is negative: see [`Error`].
    pub fn find<P: Problem<State = S, Action = A, Cost = C>>(
        problem: &P,
        start: S,
        limits: &Limits<'_>,
    ) -> Result<Self, Error> {
        let problem = &Filtered::unpruned(problem, |_, _, _, _| true);
        let store = Wrapped(HashedFor::<P>::default());
        let mut search = Search::from_parts(AStar, store, Rising::default())
            .with_heuristic(Bounded::new(FromProblem))
            .with_observer(Links::default());
        search.heuristic_mut().keeps_ties = true;
        search.start(problem, [start])?;
        let (mut goals, mut cost) = (Vec::new(), None);
        let ending = loop {
            let ending = search.advance(problem, &limits.after(search.statistics().expanded))?;
            let Some(goal) = search.goal() else { break ending };
            let found = search.recorded_cost(goal);
            if *cost.get_or_insert(found) == found {
                goals.push(goal);
            }
            search.heuristic_mut().bound = cost;
            search.resume();
        };
        let is_solved = ending == Status::Unsolvable && cost.is_some();
        if !is_solved {
            (goals, cost) = (Vec::new(), None);
        }
        let (goal_count, statistics) = (goals.len(), search.statistics());
        let (ids, arrivals) = search.observer_mut().leading_to(goals);
        let states = ids.into_iter().map(|id| search.state(problem, id)).collect();
        Ok(Self {
            status: if is_solved { Status::Solved } else { ending },
            statistics,
            cost,
            states,
            goals: goal_count,
            arrivals,
        })
    }

    /// How the search ended. Unless it is solved, there are no paths.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What the search did.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// What each of the paths costs.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    /// The states that lie on one of the paths, or on a cycle that costs nothing and joins one.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// How many paths there are, without listing them. It is `None` if the number does not fit, or
    /// if steps that cost nothing form a cycle: then only listing the paths can count them.
    pub fn count(&self) -> Option<u128> {
        let mut departures = vec![0_usize; self.states.len()];
        self.arrivals.iter().flatten().for_each(|&(before, _)| departures[before] += 1);
        let mut ways_on = vec![0_u128; self.states.len()];
        ways_on[..self.goals].fill(1);
        let mut ready: Vec<_> = (0..self.goals).collect();
        while let Some(state) = ready.pop() {
            if self.arrivals[state].is_empty() {
                return Some(ways_on[state]);
            }
            for &(before, _) in &self.arrivals[state] {
                ways_on[before] = ways_on[before].checked_add(ways_on[state])?;
                departures[before] -= 1;
                ready.extend((departures[before] == 0).then_some(before));
            }
        }
        self.states.is_empty().then_some(0)
    }

    /// The paths, each built when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Path<S, A, C>> {
        // From a goal backwards: each state, and how many of its arrivals have been tried.
        let mut trail: Vec<(usize, usize)> = Vec::new();
        let (mut is_on_trail, mut goals) = (vec![false; self.states.len()], 0..self.goals);
        core::iter::from_fn(move || {
            loop {
                let next = match trail.last_mut() {
                    None => goals.next()?,
                    Some((state, tried)) if *tried < self.arrivals[*state].len() => {
                        *tried += 1;
                        self.arrivals[*state][*tried - 1].0
                    }
                    Some((state, _)) => {
                        is_on_trail[*state] = false;
                        trail.pop();
                        continue;
                    }
                };
                if self.arrivals[next].is_empty() {
                    return Some(self.path_along(next, &trail));
                }
                if !core::mem::replace(&mut is_on_trail[next], true) {
                    trail.push((next, 0));
                }
            }
        })
    }

    fn path_along(&self, start: usize, trail: &[(usize, usize)]) -> Path<S, A, C> {
        let states = core::iter::once(start).chain(trail.iter().rev().map(|&(state, _)| state));
        let action = |&(state, tried): &(usize, usize)| self.arrivals[state][tried - 1].1.clone();
        Path {
            states: states.map(|state| self.states[state].clone()).collect(),
            actions: trail.iter().rev().map(action).collect(),
            cost: self.cost.unwrap_or_default(),
        }
    }
}

/// The cheapest known steps into each state, as lists linked through one pool. A link's number is
/// its place in the pool plus one, so zero ends a list.
struct Links<A> {
    pool: Vec<Link<A>>,
    latest: ById<u32>,
    /// The links from a state that are numbered up to this date from before it was reopened.
    outdated: ById<u32>,
}

struct Link<A> {
    from: StateId,
    action: A,
    earlier: u32,
}

impl<A> Default for Links<A> {
    fn default() -> Self {
        Self { pool: Vec::new(), latest: ById::default(), outdated: ById::default() }
    }
}

impl<A: Clone> Links<A> {
    #[inline(always)]
    fn add<P: Problem<Action = A>>(&mut self, node: &Node<'_, P>, earlier: u32) {
        if let Some(parent) = node.parent.filter(|parent| parent.id != node.id) {
            self.pool.push(Link { from: parent.id, action: parent.action.clone(), earlier });
            self.latest.set(node.id, self.pool.len() as u32);
        }
    }

    /// The states from which links lead to `goals`, and the links among them.
    fn leading_to(&self, goals: Vec<StateId>) -> (Vec<StateId>, Vec<Vec<(usize, A)>>) {
        let (mut ids, mut arrivals, mut places) =
            (goals, Vec::new(), ById::<Option<u32>>::default());
        while let Some(&id) = ids.get(arrivals.len()) {
            let (mut steps, mut number) = (Vec::new(), self.latest.get(id));
            while let Some(link) = number.checked_sub(1).map(|place| &self.pool[place as usize]) {
                if number > self.outdated.get(link.from) {
                    let place = places.get(link.from).unwrap_or_else(|| {
                        ids.push(link.from);
                        ids.len() as u32 - 1
                    });
                    places.set(link.from, Some(place));
                    steps.push((place as usize, link.action.clone()));
                }
                number = link.earlier;
            }
            arrivals.push(steps);
        }
        (ids, arrivals)
    }
}

impl<P: Problem> Observer<P> for Links<P::Action> {
    #[inline(always)]
    fn generate(&mut self, node: &Node<'_, P>) {
        self.add(node, 0);
    }

    #[inline(always)]
    fn improve(&mut self, node: &Node<'_, P>) {
        self.add(node, 0);
    }

    #[inline(always)]
    fn tie(&mut self, node: &Node<'_, P>) {
        // Only the start has no link, and no path comes back to it.
        let earlier @ 1.. = self.latest.get(node.id) else { return };
        let from = self.pool[earlier as usize - 1].from;
        let is_listed_twice = node.parent.is_some_and(|parent| parent.id == from)
            && earlier > self.outdated.get(from);
        if !is_listed_twice {
            self.add(node, earlier);
        }
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<'_, P>) {
        self.outdated.set(node.id, self.pool.len() as u32);
    }
}

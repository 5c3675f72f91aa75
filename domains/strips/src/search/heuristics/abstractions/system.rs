//! An abstract transition system, and its distances to the goal under any costs.

use oneloop::frontier::Radix;
use oneloop::store::Dense;
use oneloop::{Dijkstra, Indexed, Limits, Problem, Search};

use crate::collections::Lists;
use crate::search::heuristics::agenda::UNREACHED;

/// The state that a transition leaves, and its label.
pub(super) type Arrival = (u32, u32);

pub(super) struct System {
    /// By state. No transition is a loop.
    pub(super) into: Lists<Arrival>,
    /// The operators of each label: those that do the same here.
    pub(super) labels: Lists,
    pub(super) goals: Vec<u32>,
}

/// The search that each system uses in turn.
pub(super) type Buffers = Search<Dijkstra, Dense<Arrival, u64>, Radix<u64>>;

impl System {
    /// About what one call of [`distances`](Self::distances) and [`saturate`](Self::saturate) takes.
    pub(super) fn effort(&self) -> u64 {
        (12 * self.into.item_count() + 40 * self.into.len() as usize + 4 * self.labels.item_count())
            as u64
            + 300
    }

    /// [`UNREACHED`] where no goal can be reached. Too great a distance is rounded down.
    pub(super) fn distances(&self, costs: &[u32], search: &mut Buffers) -> Vec<u32> {
        let cheapest =
            |operators: &[u32]| operators.iter().map(|&operator| costs[operator as usize]).min();
        let costs =
            self.labels.iter().map(|operators| cheapest(operators).unwrap_or_default()).collect();
        let backwards = &Backwards { into: &self.into, costs };
        let started = search.start(backwards, self.goals.iter().copied());
        if started.and_then(|()| search.advance(backwards, &Limits::none())).is_err() {
            return vec![0; self.into.len() as usize];
        }
        let distance = |state| {
            search.cost_to(backwards, &state).map(|cost| cost.min(u64::from(UNREACHED) - 1) as u32)
        };
        (0..self.into.len()).map(|state| distance(state).unwrap_or(UNREACHED)).collect()
    }

    /// Calls `needs` with each operator, and the least cost of it that keeps these distances.
    pub(super) fn saturate(&self, distances: &[u32], mut needs: impl FnMut(usize, u32)) {
        let mut saturated = vec![0; self.labels.len() as usize];
        for (arrivals, &after) in self.into.iter().zip(distances) {
            for &(from, label) in arrivals {
                let fall = distances[from as usize].saturating_sub(after);
                saturated[label as usize] = fall.max(saturated[label as usize]);
            }
        }
        for (operators, cost) in self.labels.iter().zip(saturated).filter(|&(_, cost)| cost > 0) {
            for &operator in operators {
                needs(operator as usize, cost);
            }
        }
    }
}

struct Backwards<'a> {
    into: &'a Lists<Arrival>,
    /// By label.
    costs: Vec<u32>,
}

impl Problem for Backwards<'_> {
    type State = u32;
    type Action = Arrival;
    type Cost = u64;

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    #[inline(always)]
    fn next_actions(&self, state: &u32) -> impl Iterator<Item = Arrival> {
        self.into[*state].iter().copied()
    }

    #[inline(always)]
    fn apply_action(&self, _: &u32, &(from, _): &Arrival) -> u32 {
        from
    }

    #[inline(always)]
    fn step_cost(&self, _: &u32, &(_, label): &Arrival) -> u64 {
        self.costs[label as usize].into()
    }
}

impl Indexed for Backwards<'_> {
    fn state_count(&self) -> usize {
        self.into.len() as usize
    }

    #[inline(always)]
    fn index_of(&self, state: &u32) -> usize {
        *state as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}

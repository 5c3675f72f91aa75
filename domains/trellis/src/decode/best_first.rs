//! Best-first beam search, after Meister, Vieira and Cotterell (2020): Dijkstra's priority, with a
//! frontier that lets only so many entries of each length out.

use oneloop::frontier::{Frontier, Heap};
use oneloop::strategy::Candidate;
use oneloop::{Problem, StateId, Strategy};

pub(super) struct BestFirstBeam(pub(super) usize);

impl<P: Problem<Cost = f64>> Strategy<P> for BestFirstBeam {
    type Priority = f64;
    type Frontier = Quotas;
    const USES_ESTIMATE: bool = false;
    const USES_STEPS: bool = true;

    fn priority(&self, _: &P, _: &P::State, node: &Candidate<f64>) -> f64 {
        node.cost
    }

    fn frontier(&self) -> Quotas {
        Quotas { width: self.0, ..Quotas::default() }
    }
}

#[derive(Default)]
pub(super) struct Quotas {
    width: usize,
    waiting: Heap<f64, f64>,
    length_by_id: Vec<u32>,
    taken_by_length: Vec<usize>,
    /// Once a length has had its quota, nothing shorter can lead to a place in it.
    shortest_open: usize,
    dropped: bool,
}

impl Frontier<f64, f64> for Quotas {
    const ORDERED: bool = false;

    fn insert(&mut self, id: StateId, priority: f64, node: &Candidate<f64>) {
        self.length_by_id.resize(self.length_by_id.len().max(id.index() + 1), 0);
        self.length_by_id[id.index()] = node.steps;
        self.waiting.insert(id, priority, node);
    }

    fn remove_choice(&mut self) -> Option<StateId> {
        loop {
            let id = self.waiting.remove_choice()?;
            let length = self.length_by_id[id.index()] as usize;
            if length < self.shortest_open {
                self.dropped = true;
                continue;
            }
            self.taken_by_length.resize(self.taken_by_length.len().max(length + 1), 0);
            self.taken_by_length[length] += 1;
            if self.taken_by_length[length] >= self.width {
                self.shortest_open = length + 1;
            }
            return Some(id);
        }
    }

    fn clear(&mut self) {
        *self = Self { width: self.width, ..Self::default() };
    }

    fn memory(&self) -> usize {
        self.waiting.memory() + size_of_val(self.length_by_id.as_slice())
    }

    fn has_dropped(&self) -> bool {
        self.dropped
    }
}

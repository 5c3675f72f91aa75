//! What a search did, in columns, for the page to play back.

use oneloop::strategy::Candidate;
use oneloop::{Cost, Node, Observer, Problem, StateId};
use serde::Serialize;

use super::strategies::Setting;

#[derive(Debug, Default, Serialize)]
pub(super) struct Recording {
    /// The places in the order in which they were expanded, and where each was reached from.
    expanded: Vec<usize>,
    parents: Vec<usize>,
    entries: Entries,
}

/// Everything that went into the frontier, in order. A start is its own parent.
#[derive(Debug, Default, Serialize)]
struct Entries {
    /// How many places had been expanded by then.
    step: Vec<usize>,
    place: Vec<usize>,
    parent: Vec<usize>,
    cost: Vec<f32>,
    estimate: Vec<f32>,
    priority: Vec<f64>,
}

pub(super) struct Recorder<'a, P: Problem> {
    setting: &'a Setting<'a, P>,
    place: &'a dyn Fn(&P::State) -> usize,
    wants_entries: bool,
    /// The place, parent and estimate of the state that is about to be queued.
    reached: (usize, usize, f64),
    pub(super) recording: Recording,
}

impl<'a, P: Problem> Recorder<'a, P> {
    pub(super) fn new(
        setting: &'a Setting<'a, P>,
        place: &'a dyn Fn(&P::State) -> usize,
        wants_entries: bool,
    ) -> Self {
        Self {
            setting,
            place,
            wants_entries,
            reached: (0, 0, 0.0),
            recording: Recording::default(),
        }
    }

    fn parent(&self, node: &Node<'_, P>) -> usize {
        (self.place)(node.parent.map_or(node.state, |parent| parent.state))
    }
}

impl<P: Problem> Observer<P> for Recorder<'_, P> {
    fn generate(&mut self, node: &Node<'_, P>) {
        if self.wants_entries {
            // Asked here, because a strategy that needs no estimate works none out.
            let estimate = self.setting.problem.heuristic(node.state).to_f64();
            self.reached = ((self.place)(node.state), self.parent(node), estimate);
        }
    }

    fn improve(&mut self, node: &Node<'_, P>) {
        self.generate(node);
    }

    fn enqueue(&mut self, _: StateId, candidate: &Candidate<P::Cost>, priority: f64) {
        if self.wants_entries {
            let ((place, parent, estimate), unit) = (self.reached, self.setting.unit);
            let Recording { expanded, entries, .. } = &mut self.recording;
            entries.step.push(expanded.len());
            entries.place.push(place);
            entries.parent.push(parent);
            entries.cost.push((candidate.cost.to_f64() / unit) as f32);
            entries.estimate.push((estimate / unit) as f32);
            // JSON has no infinity.
            entries.priority.push(priority.clamp(f64::MIN, f64::MAX));
        }
    }

    fn expand(&mut self, node: &Node<'_, P>) {
        self.recording.parents.push(self.parent(node));
        self.recording.expanded.push((self.place)(node.state));
    }
}

//! What a search did, in columns, for the page to play back.

use oneloop_solve::{DynNode, DynObserver};
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub(super) struct Recording {
    /// The places in the order in which they were expanded, and where each was reached from.
    expanded: Vec<usize>,
    parents: Vec<usize>,
    entries: Entries,
}

impl Recording {
    /// Each expansion's parent and place.
    pub(super) fn arrivals(&self) -> impl Iterator<Item = (usize, usize)> {
        self.parents.iter().copied().zip(self.expanded.iter().copied())
    }

    /// Gives other numbers to the places that were expanded, and to their parents.
    pub(super) fn renumber(&mut self, number: impl Fn(usize) -> usize) {
        for place in self.expanded.iter_mut().chain(&mut self.parents) {
            *place = number(*place);
        }
    }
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

/// A place is the state's number in a dense store.
pub(super) struct Recorder<'a> {
    /// The estimate at a place, if the frontier's entries are wanted. It is asked for here, because
    /// a strategy that needs no estimate works none out.
    estimate: Option<&'a dyn Fn(usize) -> f64>,
    /// The place, parent and cost of the state that is about to be queued.
    reached: (usize, usize, f64),
    pub(super) recording: Recording,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(estimate: Option<&'a dyn Fn(usize) -> f64>) -> Self {
        Self { estimate, reached: (0, 0, 0.0), recording: Recording::default() }
    }
}

fn parent(visit: &DynNode<'_>) -> usize {
    visit.parent.unwrap_or(visit.id).index()
}

impl DynObserver for Recorder<'_> {
    fn generate(&mut self, visit: &DynNode<'_>) {
        self.reached = (visit.id.index(), parent(visit), visit.cost);
    }

    fn improve(&mut self, visit: &DynNode<'_>) {
        self.generate(visit);
    }

    fn enqueue(&mut self, priority: f64) {
        let Some(estimate) = self.estimate else { return };
        let (place, parent, cost) = self.reached;
        let Recording { expanded, entries, .. } = &mut self.recording;
        entries.step.push(expanded.len());
        entries.place.push(place);
        entries.parent.push(parent);
        entries.cost.push(cost as f32);
        entries.estimate.push(estimate(place) as f32);
        // JSON has no infinity.
        entries.priority.push(priority.clamp(f64::MIN, f64::MAX));
    }

    fn expand(&mut self, visit: &DynNode<'_>) {
        self.recording.parents.push(parent(visit));
        self.recording.expanded.push(visit.id.index());
    }
}

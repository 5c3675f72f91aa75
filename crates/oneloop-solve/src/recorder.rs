use std::collections::HashMap;

use oneloop::StateId;
use oneloop_draw::{Event, Replay};

use crate::observe::{DynNode, DynObserver};
use crate::words;

const MOST_EVENTS: usize = 100_000;
const LONGEST_DRAWING: usize = 4000;

/// The observer that keeps the beginning of a search, to be drawn.
#[derive(Debug, Default)]
pub struct Recorder {
    replay: Replay,
    /// The place of each state of each of the query's searches.
    places: HashMap<(usize, StateId), usize>,
}

impl Recorder {
    /// It stops listening at this many states.
    pub(crate) const MOST_STATES: usize = 2000;

    /// What it has heard.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    fn note(&mut self, event: Event) {
        self.replay.is_cut_off |= self.replay.events.len() == MOST_EVENTS;
        self.replay.events.extend(self.listens().then_some(event));
    }

    fn place(&self, node: &DynNode<'_>, id: StateId) -> Option<usize> {
        self.places.get(&(node.search, id)).copied()
    }
}

impl DynObserver for Recorder {
    fn listens(&self) -> bool {
        !self.replay.is_cut_off
    }

    fn generate(&mut self, node: &DynNode<'_>) {
        self.replay.is_cut_off |= self.replay.states.len() == Self::MOST_STATES;
        if self.listens() {
            self.places.insert((node.search, node.id), self.replay.states.len());
            self.replay.states.push(node.state.to_string().chars().take(LONGEST_DRAWING).collect());
            self.improve(node);
        }
    }

    fn improve(&mut self, node: &DynNode<'_>) {
        if let Some(state) = self.place(node, node.id) {
            let parent = node.parent.and_then(|parent| self.place(node, parent));
            let (action, cost) = (node.action.to_string(), words::decimal(node.cost));
            self.note(Event::Reach { state, parent, action, cost });
        }
    }

    fn enqueue(&mut self, priority: f64) {
        self.note(Event::Enqueue { priority: priority.clamp(f64::MIN, f64::MAX) });
    }

    fn expand(&mut self, node: &DynNode<'_>) {
        if let Some(state) = self.place(node, node.id) {
            self.note(Event::Expand { state });
        }
    }
}

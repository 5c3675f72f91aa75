//! The puzzle with all but five tiles forgotten, for a pattern database of up to 16 cells.
//!
//! Every move counts, so these tables are not added. They see the blank's long ways round, which is
//! most of what a goal with open cells costs.

use oneloop::{Indexed, Problem, Reversible};

use crate::metric::Metric;
use crate::search::frame::Frame;
use crate::search::matching::pushes_at;
use crate::search::pushing::PushAction;

pub(crate) const KEPT: usize = 5;

/// The cell of each tile that is kept, and then the blank's.
pub(crate) type Places = [u8; KEPT + 1];

pub(crate) struct FewTiles {
    pub(crate) frame: Frame,
    pub(crate) metric: Metric,
    pub(crate) goals: Vec<Places>,
}

fn reversed(push: PushAction) -> PushAction {
    PushAction { direction: push.direction.opposite(), ..push }
}

impl Problem for FewTiles {
    type State = Places;
    type Action = PushAction;
    type Cost = u32;

    fn is_goal(&self, places: &Places) -> bool {
        self.goals.contains(places)
    }

    fn next_actions(&self, places: &Places) -> impl Iterator<Item = PushAction> {
        pushes_at(&self.frame, places[KEPT].into(), self.metric)
    }

    #[inline]
    fn apply_action(&self, places: &Places, push: &PushAction) -> Places {
        (0..push.tiles).fold(*places, |places, _| {
            let to = places[KEPT];
            let from = self.frame.source(to.into(), push.direction) as u8;
            places.map(|cell| cell ^ ((from ^ to) * u8::from(cell == from || cell == to)))
        })
    }
}

impl Indexed for FewTiles {
    fn state_count(&self) -> usize {
        1 << (4 * (KEPT + 1))
    }

    #[inline]
    fn index_of(&self, places: &Places) -> usize {
        places.iter().fold(0, |index, &cell| index << 4 | usize::from(cell))
    }

    #[inline]
    fn state_at(&self, index: usize) -> Places {
        std::array::from_fn(|nth| (index >> (4 * (KEPT - nth)) & 15) as u8)
    }
}

impl Reversible for FewTiles {
    fn goal_states(&self) -> impl Iterator<Item = Places> {
        self.goals.iter().copied()
    }

    fn previous_actions(&self, places: &Places) -> impl Iterator<Item = PushAction> {
        self.next_actions(places).map(reversed)
    }

    fn previous_state(&self, places: &Places, push: &PushAction) -> Places {
        self.apply_action(places, &reversed(*push))
    }
}

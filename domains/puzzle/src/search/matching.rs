//! The puzzle in either metric, with any estimate and any test for a goal.

use oneloop::Problem;

use crate::direction::Direction;
use crate::metric::Metric;
use crate::search::frame::{Frame, Slide};
use crate::search::pushing::PushAction;
use crate::search::tiles::Tiles;
use crate::solution::Slides;

pub(crate) struct Matching<'a, T> {
    pub(crate) frame: &'a Frame,
    pub(crate) metric: Metric,
    /// It never overshoots, and is zero only at a goal.
    pub(crate) estimate: &'a (dyn Fn(&T) -> u32 + Sync),
}

#[inline]
pub(crate) fn pushes_at(
    frame: &Frame,
    blank: usize,
    metric: Metric,
) -> impl Iterator<Item = PushAction> + use<> {
    let place = *frame.place(blank);
    let most = if metric == Metric::Tiles { 1 } else { u8::MAX };
    Direction::ALL.into_iter().flat_map(move |direction| {
        (1..=place.along(direction).min(most)).map(move |tiles| PushAction { direction, tiles })
    })
}

impl<T: Tiles> Problem for Matching<'_, T> {
    type State = T;
    type Action = PushAction;
    type Cost = u32;

    fn is_goal(&self, tiles: &T) -> bool {
        (self.estimate)(tiles) == 0
    }

    fn next_actions(&self, tiles: &T) -> impl Iterator<Item = PushAction> {
        pushes_at(self.frame, tiles.blank(), self.metric)
    }

    fn apply_action(&self, tiles: &T, push: &PushAction) -> T {
        let mut next = tiles.clone();
        for direction in push.slides() {
            let Slide { tile, from, to, .. } = self.frame.slide(&next, next.blank(), direction);
            next.shift(tile, from, to);
        }
        next
    }

    fn heuristic(&self, tiles: &T) -> u32 {
        (self.estimate)(tiles)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    fn steps_can_be_undone(&self) -> bool {
        true
    }

    fn heap_bytes(&self, _: &T) -> usize {
        if std::mem::needs_drop::<T>() { 2 * self.frame.size.cells() } else { 0 }
    }
}

//! The puzzle as a problem for the loop: a state is the packed board and nothing more.

use oneloop::{Node, Problem, Successors};

use crate::direction::Direction;
use crate::search::estimate::{Formula, LinearConflict, Manhattan, Misplaced};
use crate::search::frame::{Frame, Slide};
use crate::search::pattern::catalogue::Catalogue;
use crate::search::pattern::{MAX_GROUPS, Patterns};
use crate::search::tiles::Tiles;

pub(crate) struct Sliding<'a, T> {
    pub(crate) frame: &'a Frame,
    pub(crate) estimate: &'a Estimate,
    pub(crate) goal: T,
}

#[inline(always)]
fn moved<T: Tiles>(tiles: &T, Slide { tile, from, to, .. }: Slide) -> T {
    let mut next = tiles.clone();
    next.shift(tile, from, to);
    next
}

impl<T: Tiles> Problem for Sliding<'_, T> {
    type State = T;
    type Action = Direction;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, tiles: &T) -> bool {
        *tiles == self.goal
    }

    fn next_actions(&self, tiles: &T) -> impl Iterator<Item = Direction> {
        Direction::among(self.frame.entries(tiles.blank()))
    }

    fn apply_action(&self, tiles: &T, direction: &Direction) -> T {
        moved(tiles, self.frame.slide(tiles, tiles.blank(), *direction))
    }

    fn heuristic(&self, tiles: &T) -> u32 {
        match self.estimate {
            Estimate::Manhattan => Manhattan::of(self.frame, tiles),
            Estimate::LinearConflict => LinearConflict::of(self.frame, tiles),
            Estimate::Misplaced => Misplaced::of(self.frame, tiles),
            Estimate::Patterns(patterns) => patterns.memo::<MAX_GROUPS>(tiles).moves(),
            Estimate::Catalogue(catalogue) => catalogue.estimate(tiles),
        }
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let (tiles, blank) = (node.state, node.state.blank());
        let undoing = node.last_action().map_or(0, |last| last.opposite().bit());
        for direction in Direction::among(self.frame.entries(blank) & !undoing) {
            out.emit(direction, &moved(tiles, self.frame.slide(tiles, blank, direction)), 1);
        }
    }

    #[inline(always)]
    fn heuristic_after(&self, tiles: &T, direction: &Direction, before: u32) -> Option<u32> {
        let slide = self.frame.slide(tiles, tiles.blank(), *direction);
        match self.estimate {
            Estimate::Manhattan => Some(Manhattan::after(self.frame, tiles, slide, before)),
            Estimate::LinearConflict => {
                Some(LinearConflict::after(self.frame, tiles, slide, before))
            }
            Estimate::Misplaced => Some(Misplaced::after(self.frame, tiles, slide, before)),
            Estimate::Patterns(_) | Estimate::Catalogue(_) => None,
        }
    }
}

/// A [`Heuristic`](crate::Heuristic) with its tables.
#[derive(Debug)]
pub(crate) enum Estimate {
    Misplaced,
    Manhattan,
    LinearConflict,
    Patterns(Box<Patterns>),
    Catalogue(Box<Catalogue>),
}

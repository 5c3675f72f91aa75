//! The puzzle in the multi-tile metric, for the loop and for in-place IDA\*.

use std::fmt;

use oneloop::{InPlace, Node, Problem, Successors};

use crate::direction::Direction::{self, Down, Right};
use crate::limits::MAX_SIDE;
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;
use crate::solution::Slides;

pub(crate) struct Pushing<'a, T> {
    pub(crate) frame: &'a Frame,
    pub(crate) goal: T,
}

/// A push as the search makes it: this many tiles go one cell. [`Push`](crate::Push) also names them.
#[derive(Clone, Copy)]
pub(crate) struct PushAction {
    pub(crate) direction: Direction,
    pub(crate) tiles: u8,
}

impl fmt::Debug for PushAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.direction.letter(), self.tiles)
    }
}

impl Slides for PushAction {
    fn slides(self) -> impl Iterator<Item = Direction> {
        std::iter::repeat_n(self.direction, self.tiles.into())
    }
}

impl<T: Tiles> Pushing<'_, T> {
    /// The fewest pushes along one axis. A push takes at most one tile across each line between two
    /// rows or columns, so the busiest line gives a bound for each of the two directions.
    fn least_along(&self, tiles: &T, way: Direction, lines: usize) -> u32 {
        // For each direction, how many more tiles must cross each line than the line before.
        let mut changes = [[0_i16; 2]; MAX_SIDE];
        for cell in (0..self.frame.size.cells()).filter(|&cell| tiles.tile(cell) != 0) {
            let (at, home) =
                (self.frame.place(cell).along(way), self.frame.home(tiles.tile(cell)).along(way));
            let direction = usize::from(at < home);
            changes[usize::from(at.min(home))][direction] += 1;
            changes[usize::from(at.max(home))][direction] -= 1;
        }
        let busiest = |direction: usize| {
            let add = |(now, most): (i16, i16), change: &[i16; 2]| {
                let now = now + change[direction];
                (now, most.max(now))
            };
            changes[..lines].iter().fold((0, 0), add).1 as u32
        };
        busiest(0) + busiest(1)
    }
}

impl<T: Tiles> Problem for Pushing<'_, T> {
    type State = T;
    type Action = PushAction;
    type Cost = u32;

    fn is_goal(&self, tiles: &T) -> bool {
        *tiles == self.goal
    }

    fn next_actions(&self, tiles: &T) -> impl Iterator<Item = PushAction> {
        self.actions_after(tiles, None)
    }

    fn apply_action(&self, tiles: &T, push: &PushAction) -> T {
        let mut next = tiles.clone();
        self.apply(&mut next, push);
        next
    }

    /// In a shortest solution the two axes take turns.
    fn heuristic(&self, tiles: &T) -> u32 {
        let across = self.least_along(tiles, Right, self.frame.size.width());
        let down = self.least_along(tiles, Down, self.frame.size.height());
        (across + down).max((2 * across.max(down)).saturating_sub(1))
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        for push in self.actions_after(node.state, node.last_action()) {
            out.emit_owned(push, self.apply_action(node.state, &push), 1);
        }
    }
}

impl<T: Tiles> InPlace for Pushing<'_, T> {
    fn apply(&self, tiles: &mut T, push: &PushAction) {
        for direction in push.slides() {
            let Slide { tile, from, to, .. } = self.frame.slide(tiles, tiles.blank(), direction);
            tiles.shift(tile, from, to);
        }
    }

    fn undo(&self, tiles: &mut T, push: &PushAction) {
        self.apply(tiles, &PushAction { direction: push.direction.opposite(), ..*push });
    }

    /// Two pushes along one axis do what one or none would.
    fn actions_after(
        &self,
        tiles: &T,
        last: Option<&PushAction>,
    ) -> impl Iterator<Item = PushAction> {
        let (place, last) =
            (*self.frame.place(tiles.blank()), last.map(|last| last.direction.is_horizontal()));
        let directions =
            Direction::ALL.into_iter().filter(move |way| Some(way.is_horizontal()) != last);
        directions.flat_map(move |direction| {
            (1..=place.along(direction)).map(move |tiles| PushAction { direction, tiles })
        })
    }
}

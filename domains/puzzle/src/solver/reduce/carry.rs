//! One piece of a large board: moving a tile or two, while all unfinished others count as the same.

use oneloop::Problem;

use super::area::{Area, Spot};
use crate::direction::Direction;
use crate::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Places {
    pub(super) blank: Spot,
    pub(super) first: Spot,
    pub(super) second: Option<Spot>,
}

/// One tile is to get into `area`. Two are to get to `homes`, and stay within `area` on the way.
pub(super) struct Carry<'a> {
    pub(super) size: Size,
    /// The cells whose tiles may no longer move.
    pub(super) finished: &'a [bool],
    pub(super) homes: &'a [Spot],
    pub(super) area: Area,
}

/// The moves that take a tile `ahead` cells on and `aside` cells to the side in the open, once the
/// blank is in front of it. Going round the tile, the blank needs three moves for a turn, and five
/// for a step straight on.
fn moves_in_the_open(ahead: u32, aside: u32) -> u32 {
    let straight_on = if ahead > aside { ahead - aside - 1 } else { aside - ahead };
    1 + 3 * (ahead + aside - 1) + 2 * straight_on
}

impl Problem for Carry<'_> {
    type State = Places;
    type Action = Direction;
    type Cost = u32;

    fn is_goal(&self, places: &Places) -> bool {
        match places.second {
            Some(second) => self.homes == [places.first, second],
            None => self.area.contains(places.first),
        }
    }

    fn next_actions(&self, places: &Places) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |direction| {
            let from = places.blank.moved(direction.opposite());
            let moves_one_of_two =
                places.second.is_some_and(|second| from == second || from == places.first);
            Area::whole(self.size).contains(from)
                && !self.finished[from.cell(self.size)]
                && (!moves_one_of_two || self.area.contains(places.blank))
        })
    }

    fn apply_action(&self, places: &Places, direction: &Direction) -> Places {
        let from = places.blank.moved(direction.opposite());
        let follow = |tile: Spot| if tile == from { places.blank } else { tile };
        Places { blank: from, first: follow(places.first), second: places.second.map(follow) }
    }

    fn heuristic(&self, &Places { blank, first: tile, second }: &Places) -> u32 {
        if second.is_some() {
            return blank.steps_to(self.area.nearest(blank));
        }
        let target = self.area.nearest(tile);
        let (across, down) = (target.x - tile.x, target.y - tile.y);
        let beginning_with = |(dx, dy): (i16, i16), ahead: i16, aside: i16| {
            let front = Spot { x: tile.x + dx, y: tile.y + dy };
            let is_behind = blank.steps_to(front) > blank.steps_to(tile)
                && (blank.x - tile.x) * dy == (blank.y - tile.y) * dx;
            let to_front = blank.steps_to(front) + 2 * u32::from(is_behind);
            (ahead != 0).then(|| {
                to_front
                    + moves_in_the_open(ahead.unsigned_abs().into(), aside.unsigned_abs().into())
            })
        };
        let ways = [
            beginning_with((across.signum(), 0), across, down),
            beginning_with((0, down.signum()), down, across),
        ];
        ways.into_iter().flatten().min().unwrap_or(0)
    }
}

//! Cells by column and row, and rectangles of them.

use crate::direction::Direction;
use crate::error::Error;
use crate::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) x: i16,
    pub(super) y: i16,
}

impl Spot {
    pub(super) fn of(cell: usize, size: Size) -> Self {
        let (x, y) = size.place(cell);
        Self { x: x as i16, y: y as i16 }
    }

    pub(super) fn cell(self, size: Size) -> usize {
        self.y as usize * size.width() + self.x as usize
    }

    pub(super) fn moved(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self { x: self.x + dx as i16, y: self.y + dy as i16 }
    }

    pub(super) fn steps_to(self, other: Self) -> u32 {
        (self.x.abs_diff(other.x) + self.y.abs_diff(other.y)).into()
    }
}

/// Both corners are inside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    low: Spot,
    high: Spot,
}

impl Area {
    pub(super) fn whole(size: Size) -> Self {
        Self {
            low: Spot { x: 0, y: 0 },
            high: Spot { x: size.width() as i16 - 1, y: size.height() as i16 - 1 },
        }
    }

    pub(super) fn between(a: Spot, b: Spot) -> Self {
        Self {
            low: Spot { x: a.x.min(b.x), y: a.y.min(b.y) },
            high: Spot { x: a.x.max(b.x), y: a.y.max(b.y) },
        }
    }

    pub(super) fn size(self) -> Result<Size, Error> {
        Size::new((self.high.x - self.low.x + 1) as usize, (self.high.y - self.low.y + 1) as usize)
    }

    pub(super) fn spots(self) -> impl Iterator<Item = Spot> {
        let Self { low, high } = self;
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Spot { x, y }))
    }

    /// The spot inside that is closest to `spot`.
    pub(super) fn nearest(self, spot: Spot) -> Spot {
        Spot {
            x: spot.x.max(self.low.x).min(self.high.x),
            y: spot.y.max(self.low.y).min(self.high.y),
        }
    }

    pub(super) fn contains(self, spot: Spot) -> bool {
        self.nearest(spot) == spot
    }

    /// Takes off a short side, the one further from `kept`, and gives it with the way inward from
    /// it. `None` once no side is longer than three.
    pub(super) fn peel(&mut self, kept: Spot) -> Option<(Vec<Spot>, Direction)> {
        let Self { low, high } = *self;
        let (across, down) = (high.x - low.x, high.y - low.y);
        let (from, to, inward) = match (across.max(down), down >= across) {
            (..3, _) => return None,
            (_, true) if kept.y - low.y >= high.y - kept.y => {
                (low, Spot { y: low.y, ..high }, Direction::Down)
            }
            (_, true) => (Spot { y: high.y, ..low }, high, Direction::Up),
            _ if kept.x - low.x >= high.x - kept.x => {
                (low, Spot { x: low.x, ..high }, Direction::Right)
            }
            _ => (Spot { x: high.x, ..low }, high, Direction::Left),
        };
        match inward {
            Direction::Down | Direction::Right => self.low = low.moved(inward),
            Direction::Up | Direction::Left => self.high = high.moved(inward),
        }
        Some((Self::between(from, to).spots().collect(), inward))
    }
}

use crate::board::Board;
use crate::size::Size;

/// A goal with a name. Any other [`Board`] can be a goal too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The tiles in order, and the blank at the bottom right.
    #[default]
    BlankLast,
    /// The blank at the top left, and the tiles in order.
    BlankFirst,
    /// The tiles in a clockwise spiral from the top left, and the blank at its end.
    Snail,
}

impl Goal {
    /// Every named goal.
    pub const ALL: &[Self] = &[Self::BlankLast, Self::BlankFirst, Self::Snail];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
        }
    }

    /// The goal with this [`name`](Self::name), in any letter case and with `_` or a space for `-`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().replace(['_', ' '], "-");
        Self::ALL.iter().copied().find(|goal| goal.name().eq_ignore_ascii_case(&name))
    }

    /// This goal on a board of `size`.
    pub fn board(self, size: Size) -> Board {
        let cells = size.cells() as u16;
        let tiles = match self {
            Self::BlankLast => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => snail(size),
        };
        Board::of_permutation(size, tiles)
    }
}

fn snail(size: Size) -> Vec<u16> {
    use crate::direction::Direction::{Down, Left, Right, Up};
    let (mut tiles, mut cell) = (vec![0; size.cells()], 0);
    let mut headings = [Right, Down, Left, Up];
    for tile in 1..size.cells() as u16 {
        tiles[cell] = tile;
        let ahead = |heading: crate::direction::Direction| {
            size.source(cell, heading.opposite()).filter(|&next| tiles[next] == 0)
        };
        if ahead(headings[0]).is_none() {
            headings.rotate_left(1);
        }
        cell = ahead(headings[0]).unwrap_or(cell);
    }
    tiles
}

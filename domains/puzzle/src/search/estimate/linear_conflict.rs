use super::{Formula, Manhattan};
use crate::direction::Direction::{self, Down, Right};
use crate::search::frame::{Frame, Slide};
use crate::search::tiles::Tiles;

/// Manhattan distance, plus two for each tile that must step out of its home line and back so that
/// the others can pass. Counting the pairs that are out of order instead would overshoot.
#[derive(Debug)]
pub(crate) struct LinearConflict;

/// The tiles of a line that belong in it, and the most of them that are in order already.
#[derive(Clone, Copy, Default)]
struct Line {
    tiles: u32,
    in_order: u32,
    /// Patience sorting: a bit for the top of each pile.
    piles: u128,
}

impl Line {
    #[inline(always)]
    fn add(&mut self, home: u8) {
        let later = self.piles & u128::MAX << home;
        self.piles ^= later & later.wrapping_neg() | 1 << home;
        self.tiles += 1;
        self.in_order += u32::from(later == 0);
    }

    fn detours(self) -> u32 {
        2 * (self.tiles - self.in_order)
    }
}

/// Calls `visit` with each cell of the line through `cell` that is square to `across`, and with the
/// place in that line where the cell's tile belongs, if it does.
#[inline(always)]
fn scan(
    frame: &Frame,
    tiles: &impl Tiles,
    cell: usize,
    across: Direction,
    mut visit: impl FnMut(usize, Option<u8>),
) {
    let (along, stride, length) = if across.is_horizontal() {
        (Down, frame.size.width(), frame.size.height())
    } else {
        (Right, 1, frame.size.width())
    };
    let place = frame.place(cell);
    let first = cell - stride * usize::from(place.along(along));
    for cell in (0..length).map(|step| first + step * stride) {
        let (tile, home) = (tiles.tile(cell), frame.home(tiles.tile(cell)));
        let belongs = tile != 0 && home.along(across) == place.along(across);
        visit(cell, belongs.then(|| home.along(along)));
    }
}

impl Formula for LinearConflict {
    fn of(frame: &Frame, tiles: &impl Tiles) -> u32 {
        let (width, height) = (frame.size.width(), frame.size.height());
        let lines = (0..width).map(|x| (x, Right)).chain((0..height).map(|y| (y * width, Down)));
        let detours = |(cell, across)| {
            let mut line = Line::default();
            scan(frame, tiles, cell, across, |_, home| {
                if let Some(home) = home {
                    line.add(home);
                }
            });
            line.detours()
        };
        Manhattan::of(frame, tiles) + lines.map(detours).sum::<u32>()
    }

    /// A slide changes one line at most: the tile's own, if it enters or leaves that.
    #[inline(always)]
    fn after(frame: &Frame, tiles: &impl Tiles, slide: Slide, before: u32) -> u32 {
        let Slide { tile, from, to, direction } = slide;
        let (home, moved) = (frame.home(tile), Manhattan::after(frame, tiles, slide, before));
        let own_cell = match frame.place(to).along(direction).wrapping_sub(home.along(direction)) {
            0 => to,
            1 => from,
            _ => return moved,
        };
        let own_home = home.along(if direction.is_horizontal() { Down } else { Right });
        let (mut with, mut without) = (Line::default(), Line::default());
        scan(frame, tiles, own_cell, direction, |cell, home| {
            if cell == own_cell {
                with.add(own_home);
            } else if let Some(home) = home {
                with.add(home);
                without.add(home);
            }
        });
        let difference = with.detours() - without.detours();
        if own_cell == to { moved + difference } else { moved - difference }
    }
}

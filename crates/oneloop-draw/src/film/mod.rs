//! Pieces that slide on a board, as SVG: an animation, or a strip of pictures to print.

mod animation;
mod strip;

use std::fmt::{self, Write};

use oneloop_files::escape;

use crate::Layout;

/// A film shows at most this many cells: its board, times its shots for a strip.
pub(crate) const MOST_CELLS: usize = 200_000;
pub(crate) const MOST_SHOTS: usize = 20_000;

/// A cell is this many units wide.
const CELL: usize = 40;
/// The gap between a piece and the edge of its cells.
const GAP: usize = 2;
const FRAME: usize = 6;
const CAPTION: usize = 26;

/// A column and a row, from the top left.
pub type Cell = (usize, usize);

/// A board and the moves made on it.
#[derive(Clone, Debug)]
pub struct Film {
    width: usize,
    height: usize,
    walls: Vec<Cell>,
    targets: Vec<Cell>,
    pieces: Vec<Piece>,
    shots: Vec<Shot>,
}

#[derive(Clone, Debug)]
struct Piece {
    label: String,
    cells: Vec<Cell>,
    hue: u16,
}

/// One move: these pieces take these steps together.
#[derive(Clone, Debug)]
struct Shot {
    caption: String,
    pieces: Vec<usize>,
    steps: Vec<(isize, isize)>,
}

/// A film that no browser or printer could be expected to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooLong;

impl fmt::Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "an animation shows at most {MOST_SHOTS} moves, and a strip {MOST_CELLS} cells in all"
        )
    }
}

impl std::error::Error for TooLong {}

impl Film {
    /// An empty board.
    pub fn new(width: usize, height: usize) -> Self {
        let (walls, targets) = (Vec::new(), Vec::new());
        Self { width, height, walls, targets, pieces: Vec::new(), shots: Vec::new() }
    }

    /// Draws these cells as walls.
    pub fn add_walls(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.walls.extend(cells);
    }

    /// Tints these cells, as where a piece has to go.
    pub fn add_target(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.targets.extend(cells);
    }

    /// Adds a piece whose colour has this hue, in degrees. Pieces are numbered from zero as they come.
    pub fn add_piece(&mut self, label: String, cells: Vec<Cell>, hue: u16) {
        self.pieces.push(Piece { label, cells, hue });
    }

    /// Adds a move in which `pieces` go together by each of `steps`, in columns and rows.
    pub fn add_move(
        &mut self,
        caption: String,
        mut pieces: Vec<usize>,
        steps: Vec<(isize, isize)>,
    ) {
        pieces.retain(|&piece| piece < self.pieces.len());
        self.shots.push(Shot { caption, pieces, steps });
    }

    /// The film as an SVG.
    ///
    /// # Errors
    /// When it is too long for that layout.
    pub fn svg(&self, layout: Layout) -> Result<String, TooLong> {
        match layout {
            Layout::Animation => self.animation(),
            Layout::Strip => self.strip(),
        }
    }

    /// An SVG that plays the moves in a browser, over and over.
    ///
    /// # Errors
    /// When there are more than 20,000 moves.
    pub fn animation(&self) -> Result<String, TooLong> {
        let fits = self.shots.len() <= MOST_SHOTS;
        fits.then(|| fmt::from_fn(|f| animation::write(self, f)).to_string()).ok_or(TooLong)
    }

    /// An SVG of the board before each move and after the last, in rows that fit a page.
    ///
    /// # Errors
    /// When those boards have more than 200,000 cells in all.
    pub fn strip(&self) -> Result<String, TooLong> {
        let fits = (self.shots.len() + 1).saturating_mul(self.width * self.height) <= MOST_CELLS;
        fits.then(|| fmt::from_fn(|f| strip::write(self, f)).to_string()).ok_or(TooLong)
    }

    /// The size of one picture with its frame and caption.
    fn picture_size(&self) -> (usize, usize) {
        let longest = self.shots.iter().map(|shot| shot.caption.chars().count()).max().unwrap_or(0);
        let width = (self.width * CELL + 2 * FRAME).max(8 * longest);
        (width, self.height * CELL + 2 * FRAME + CAPTION)
    }

    /// The frame, the floor and the walls, with the first cell's corner at the origin.
    fn write_board(&self, out: &mut impl Write) -> fmt::Result {
        let (width, height) = (self.width * CELL + FRAME, self.height * CELL + FRAME);
        let half = FRAME / 2;
        write!(
            out,
            r##"<rect x="-{half}" y="-{half}" width="{width}" height="{height}" rx="5" fill="#f3efe7" stroke="#5b5348" stroke-width="{FRAME}"/>"##
        )?;
        for (cells, colour) in [(&self.targets, "#f6cfc8"), (&self.walls, "#5b5348")] {
            for (x, y) in cells.iter().map(|(x, y)| (x * CELL, y * CELL)) {
                write!(out, r#"<path d="M{x} {y}h{CELL}v{CELL}h-{CELL}z" fill="{colour}"/>"#)?;
            }
        }
        writeln!(out)
    }
}

impl Piece {
    /// Rounded squares that reach over to their neighbours, and the label on the most central.
    fn write(&self, out: &mut impl Write) -> fmt::Result {
        write!(out, r#"<g fill="hsl({},62%,70%)">"#, self.hue)?;
        for &(x, y) in &self.cells {
            let has = |right, down| self.cells.contains(&(x + right, y + down));
            let is_block = has(1, 0) && has(0, 1) && has(1, 1);
            for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                if has(right, down) && (is_block || right + down < 2) {
                    let [width, height] = [right, down].map(|more| (1 + more) * CELL - 2 * GAP);
                    let (x, y) = (x * CELL + GAP, y * CELL + GAP);
                    write!(
                        out,
                        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6"/>"#
                    )?;
                }
            }
        }
        let (x, y) = self.middle();
        write!(out, r#"</g><text x="{x}" y="{}">{}</text>"#, y + 5, escape::xml(&self.label))
    }

    /// The centre of a rectangle, and of any other shape the centre of the cell nearest to that.
    fn middle(&self) -> (usize, usize) {
        let count = self.cells.len().max(1);
        let centres = || self.cells.iter().map(|(x, y)| (x * CELL + CELL / 2, y * CELL + CELL / 2));
        let (x, y) = centres().fold((0, 0), |sum, centre| (sum.0 + centre.0, sum.1 + centre.1));
        let mean = (x / count, y / count);
        let is_near =
            |(x, y): (usize, usize)| x.abs_diff(mean.0).max(y.abs_diff(mean.1)) <= CELL / 2;
        let mirrored =
            |(x, y): (usize, usize)| ((2 * mean.0).wrapping_sub(x), (2 * mean.1).wrapping_sub(y));
        let is_even = centres().all(|centre| centres().any(|other| other == mirrored(centre)));
        if is_even && centres().any(is_near) {
            return mean;
        }
        centres().min_by_key(|(x, y)| x.abs_diff(mean.0) + y.abs_diff(mean.1)).unwrap_or(mean)
    }
}

pub(crate) fn write_opening(out: &mut impl Write, (width, height): (usize, usize)) -> fmt::Result {
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="15" text-anchor="middle" fill="#222"><rect width="100%" height="100%" fill="#fff"/>"##
    )
}

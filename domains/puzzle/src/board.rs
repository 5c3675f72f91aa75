use std::fmt;

use itertools::Itertools;

use crate::direction::Direction;
use crate::error::Error;
use crate::limits::MAX_SIDE;
use crate::size::Size;

impl Size {
    /// This many columns and rows.
    ///
    /// # Errors
    /// When either is zero or past [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let fits = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        let size = Self { width: width as u8, height: height as u8 };
        if fits { Ok(size) } else { Err(Error::Size(width, height)) }
    }
}

/// A rectangle of numbered tiles and one blank. It displays as `1 2 3/4 5 6/7 8 0`, and parses from
/// that and from most other ways to type it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    tiles: Box<[u16]>,
    blank: u16,
    size: Size,
}

impl Board {
    /// A board from its tiles, row by row, with 0 for the blank.
    ///
    /// # Errors
    /// Unless each number below the number of cells is there exactly once.
    pub fn new(size: Size, tiles: impl Into<Vec<u16>>) -> Result<Self, Error> {
        let tiles = tiles.into();
        if tiles.len() != size.cells() {
            return Err(Error::TileCount(tiles.len(), size));
        }
        let (mut seen, mut stray) = (vec![false; tiles.len()], None);
        for &tile in &tiles {
            match seen.get_mut(usize::from(tile)) {
                Some(seen) if !*seen => *seen = true,
                _ => stray = stray.or(Some(tile)),
            }
        }
        match stray.zip(seen.iter().position(|seen| !seen)) {
            Some((stray, missing)) if usize::from(stray) < tiles.len() => {
                Err(Error::Duplicate(stray, missing as u16))
            }
            Some((stray, missing)) => Err(Error::TooLarge(stray, missing as u16)),
            None => Ok(Self::of_permutation(size, tiles)),
        }
    }

    pub(crate) fn of_permutation(size: Size, tiles: Vec<u16>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0) as u16;
        Self { tiles: tiles.into(), blank, size }
    }

    /// The columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// Slides the tile that can go this way, and returns its number; `None` if there is no such tile.
    pub fn slide(&mut self, direction: Direction) -> Option<u16> {
        let from = self.size.source(self.blank_cell(), direction)?;
        let tile = self.tiles[from];
        self.move_into_blank(from);
        Some(tile)
    }

    #[inline(always)]
    pub(crate) fn move_into_blank(&mut self, from: usize) {
        self.tiles.swap(from, self.blank.into());
        self.blank = from as u16;
    }

    #[inline(always)]
    pub(crate) fn blank_cell(&self) -> usize {
        self.blank.into()
    }

    /// With the numbers that turn `old` into `new`.
    pub(crate) fn renumbered(&self, old: &Self, new: &Self) -> Self {
        let cells = old.cells_by_tile();
        let tiles = self.tiles.iter().map(|&tile| new.tiles[cells[usize::from(tile)]]);
        Self::of_permutation(self.size, tiles.collect())
    }

    /// Its rows on lines of their own, with `_` for the blank.
    pub(crate) fn drawing(&self) -> String {
        self.drawing_with(|tile| tile.to_string())
    }

    pub(crate) fn drawing_with(&self, name: impl Fn(u16) -> String) -> String {
        let name = |&tile: &u16| if tile == 0 { "_".to_owned() } else { name(tile) };
        let names = self.tiles.iter().map(name).collect_vec();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0) + 1;
        let row = |row: &[String]| row.iter().map(|name| format!("{name:>width$}")).join("");
        names.chunks(self.size.width()).map(row).join("\n")
    }

    /// Each tile's cell.
    pub(crate) fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        self.tiles.iter().enumerate().for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
        cells
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.tiles.chunks(self.size.width()).map(|row| row.iter().format(" "));
        write!(f, "{}", rows.format("/"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

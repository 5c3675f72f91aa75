//! Map files: numbers, letters, Moving AI and PNG.

mod heading;
#[cfg(feature = "png")]
mod image;
mod letters;
mod moving_ai;
mod numbers;
mod scenario;

pub use scenario::{Query, read_scenario};

#[cfg(feature = "disk")]
use std::path::Path;

use oneloop_files::{Error, Source};

use crate::map::check_size;
use crate::{Map, Moves, Point};

/// What `~` costs unless the user says otherwise.
pub const DEFAULT_MUD_COST: u32 = 5;
/// The largest map, with eight bytes for each of its numbers.
#[cfg(feature = "disk")]
const MAX_BYTES: u64 = 512 << 20;

/// The tallest map, with empty lines between its rows.
const MAX_LINES: usize = 100_000;

/// A map as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapFile {
    /// The cells.
    pub map: Map,
    /// The start, if exactly one cell is marked so.
    pub start: Option<Point>,
    /// The goal, if exactly one cell is marked so.
    pub goal: Option<Point>,
    /// The moves that are usual for the format.
    pub moves: Moves,
}

/// A numbered line.
type Line<'a> = (usize, &'a str);

impl MapFile {
    /// A map with its marks.
    pub fn new(map: Map, start: Option<Point>, goal: Option<Point>, moves: Moves) -> Self {
        Self { map, start, goal, moves }
    }

    /// Reads a PNG by its extension, and any other file as [`parse`](Self::parse) does.
    ///
    /// # Errors
    /// When the file cannot be read, or is no map.
    #[cfg(feature = "disk")]
    pub fn read(path: &Path, mud_cost: u32) -> Result<Self, Error> {
        #[cfg(feature = "png")]
        if oneloop_files::extension(path) == "png" {
            let bytes = oneloop_files::read_bytes(path, MAX_BYTES)?;
            return Self::from_png(&path.display().to_string(), &bytes);
        }
        Self::parse(&Source::read(path, MAX_BYTES)?, mud_cost)
    }

    /// Reads a picture: dark is wall, and light or transparent is open. Errors give `name`.
    ///
    /// # Errors
    /// When the bytes are no PNG, or it is past the limit on size.
    #[cfg(feature = "png")]
    pub fn from_png(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let map = image::read(bytes).map_err(|cause| Error::new(name, cause))?;
        Ok(Self::new(map, None, None, Moves::Eight))
    }

    /// Reads numbers, letters or a Moving AI map, whichever the text is.
    ///
    /// # Errors
    /// When the text is no map, with the place of the fault.
    pub fn parse(source: &Source, mud_cost: u32) -> Result<Self, Error> {
        source.check_lines(MAX_LINES)?;
        if moving_ai::has_header(source) {
            return moving_ai::parse(source);
        }
        let lines = heading::rows(source)?;
        if numbers::is_the_format(&lines) {
            numbers::parse(source, lines)
        } else {
            letters::parse(source, &lines, mud_cost)
        }
    }

    /// The map in the letters format, with `~` for cells that cost `mud_cost`. `None` if a cell
    /// costs something else above nine, or a marked cell costs other than one.
    pub fn to_letters(&self, mud_cost: u32) -> Option<String> {
        letters::write(self, mud_cost)
    }
}

/// Gathers rows, and holds them to one width and to the limit on size.
struct Rows<'a> {
    source: &'a Source,
    costs: Vec<u32>,
    width: usize,
    height: usize,
}

impl<'a> Rows<'a> {
    fn new(source: &'a Source) -> Self {
        Self { source, costs: Vec::new(), width: 0, height: 0 }
    }

    /// Adds the row on `line`. A cell that is `Err` gives the cause.
    fn push(
        &mut self,
        line: usize,
        cells: impl Iterator<Item = Result<u32, String>>,
    ) -> Result<(), Error> {
        let (y, before) = (self.height, self.costs.len());
        for (x, cell) in cells.enumerate().take(crate::MAX_SIDE as usize + 1) {
            self.costs.push(
                cell.map_err(|cause| self.source.error_at(line, format!("at {x},{y}: {cause}")))?,
            );
        }
        let width = self.costs.len() - before;
        if y > 0 && width != self.width {
            let cause =
                format!("row {y} has {width} cells, but the rows above it have {}", self.width);
            return Err(self.source.error_at(line, cause));
        }
        (self.width, self.height) = (width, y + 1);
        check_size(width as u64, self.height as u64)
            .map(drop)
            .map_err(|error| self.source.error_at(line, error))
    }

    fn into_map(self) -> Result<Map, Error> {
        if self.height == 0 {
            return Err(self.source.error("there is no map in this file"));
        }
        Map::from_vec(self.width as u32, self.height as u32, self.costs)
            .map_err(|error| self.source.error(error))
    }
}

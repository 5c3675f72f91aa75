//! Telling a map's format, and reading it with the user's settings.

#[cfg(feature = "disk")]
use std::path::Path;

use oneloop_files::{Encoding, Error, Source};

use super::picture::Pixels;
use super::walls::Walls;
use super::{MapFile, heading, labels, letters, lists, moving_ai, numbers};

/// What `~` costs unless the user says otherwise.
pub const DEFAULT_MUD_COST: u32 = 5;

/// The tallest map, with empty lines between its rows.
const MAX_LINES: usize = 100_000;

/// Reads a map of any format.
///
/// ```
/// use oneloop_grid::{MapReader, Point};
///
/// let file = MapReader::default().with_walls("1").from_bytes("maze", b"[[0, 1], [0, 0]]")?;
/// assert!(file.map.is_open(Point::new(0, 0)) && !file.map.is_open(Point::new(1, 0)));
/// # Ok::<(), oneloop_files::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MapReader {
    mud_cost: u32,
    walls: Walls,
    encoding: Encoding,
    has_header: Option<bool>,
    is_one_map: bool,
}

impl Default for MapReader {
    fn default() -> Self {
        Self {
            mud_cost: DEFAULT_MUD_COST,
            walls: Walls::default(),
            encoding: Encoding::default(),
            has_header: None,
            is_one_map: false,
        }
    }
}

impl MapReader {
    /// Says what `~` costs.
    pub fn with_mud_cost(self, mud_cost: u32) -> Self {
        Self { mud_cost, ..self }
    }

    /// Names the wall cells: numbers split by commas (0 then costs 1), letters, `light`, `dark` or
    /// `grey` for a picture, or a Tiled map's layers and tile ids.
    pub fn with_walls(self, cells: &str) -> Self {
        Self { walls: Walls::new(cells), ..self }
    }

    /// Says whether a first line of numbers is a header, or part of the map. `None` leaves it open.
    pub fn with_header(self, has_header: Option<bool>) -> Self {
        Self { has_header, ..self }
    }

    /// Says whether rows with an empty line among them are one map.
    pub fn with_one_map(self, is_one_map: bool) -> Self {
        Self { is_one_map, ..self }
    }

    /// Says how a text is encoded.
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Reads a file, or for `-` standard input. A ROS map's picture and a Tiled map's tilesets are
    /// found beside it.
    ///
    /// # Errors
    /// When the file cannot be read, or is no map.
    #[cfg(feature = "disk")]
    pub fn read(&self, path: &Path) -> Result<MapFile, Error> {
        let input = oneloop_files::Input::new(path)?;
        if crate::stored::FORMAT.is_format_of(&input) {
            if self.walls.are_named() || self.mud_cost != super::DEFAULT_MUD_COST {
                return Err(Error::new(
                    input.name(),
                    "is prepared, so its walls and costs are settled; prepare the map again to change them",
                ));
            }
            return crate::stored::read(&input);
        }
        let (name, bytes) = (input.name(), input.bytes(super::MAX_BYTES)?);
        if Pixels::is_the_format(&bytes) || oneloop_files::extension(path) == "png" {
            return self.picture(&name, &bytes);
        }
        let source = Source::from_bytes_as(&name, &bytes, self.encoding)?;
        drop(bytes);
        #[cfg(feature = "ros")]
        if super::ros::is_the_format(&source) {
            return super::ros::read(&source, path, &self.walls);
        }
        #[cfg(feature = "tiled")]
        if super::tiled::is_the_format(&source) {
            return super::tiled::read(&source, path, &self.walls);
        }
        self.parse(&source)
    }

    /// Reads a picture, or a text as [`parse`](Self::parse) does. Errors give `name`.
    ///
    /// # Errors
    /// When the bytes are no map.
    pub fn from_bytes(&self, name: &str, bytes: &[u8]) -> Result<MapFile, Error> {
        if Pixels::is_the_format(bytes) {
            self.picture(name, bytes)
        } else {
            self.parse(&Source::from_bytes_as(name, bytes, self.encoding)?)
        }
    }

    fn picture(&self, name: &str, bytes: &[u8]) -> Result<MapFile, Error> {
        Pixels::decode(bytes).map_err(|cause| Error::new(name, cause))?.into_file(name, &self.walls)
    }

    /// Reads numbers, letters, a list of lists or a Moving AI map, whichever the text is.
    ///
    /// # Errors
    /// When the text is no map, with the place of the fault.
    pub fn parse(&self, source: &Source) -> Result<MapFile, Error> {
        let Self { mud_cost, walls, .. } = self;
        if let Some(rows) = lists::rows(source)? {
            return if rows.iter().all(|(_, text)| lists::is_of_numbers(text)) {
                numbers::parse(source, rows.into_iter(), walls)
            } else {
                let rows = lists::as_letters(source, &rows)?;
                let lines = rows.iter().map(|(line, text)| (*line, text.as_str()));
                letters::parse(source, &lines, *mud_cost, walls)
            };
        }
        source.check_lines(MAX_LINES)?;
        if moving_ai::has_header(source) {
            return moving_ai::parse(source, walls);
        }
        let mut has_header = self.has_header;
        let lines = heading::rows(source, walls, &mut has_header)?;
        if !self.is_one_map {
            heading::check_one_map(source, &lines)?;
        }
        if numbers::is_the_format(&lines) {
            // Below a size, the rows have been counted.
            let has_header = has_header.or(self.has_header.and(Some(false)));
            numbers::parse(source, labels::strip(source, lines, has_header)?.into_iter(), walls)
        } else {
            letters::parse(source, &lines, *mud_cost, walls)
        }
    }
}

impl MapFile {
    /// The map in the letters format, with `~` for cells that cost `mud_cost`. `None` if a cell
    /// costs something else that is no digit, or a marked cell costs other than one.
    pub fn to_letters(&self, mud_cost: u32) -> Option<String> {
        letters::write(self, mud_cost)
    }
}

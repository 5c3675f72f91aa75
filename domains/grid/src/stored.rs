//! A prepared map: its cells, its marks and its goal-bounding boxes. The other tables are quick to build again.
//!
//! The content is little-endian words of 4 bytes. First come the file's usual moves, the boxes' moves and their rule for
//! corners, whether the map may be inverted, and `x` and `y` of the start and of the goal, all ones for none. Then come
//! the width, the height, the decimals, whether costs are rounded, and the costs. Last, each jump point has its cell's
//! index and 16 words: for each direction its box's left and top, and then its right and bottom, the first in the low half.

use std::path::Path;
use std::sync::Arc;

use oneloop_files::{Error, Input, StoredFormat};

use crate::corners::Corners;
use crate::grid::Grid;
use crate::jump_data::boxes::Fan;
use crate::map::Map;
use crate::map_file::MapFile;
use crate::point::Point;
use crate::rules::{Moves, Rules};

pub(crate) const FORMAT: StoredFormat = StoredFormat::new("grid table", 1);

/// In the order of their numbers in a file.
const MOVES: [Moves; 2] = [Moves::Four, Moves::Eight];
const CORNERS: [Corners; 3] = [Corners::Never, Corners::One, Corners::Always];
const NO_MARK: u32 = u32::MAX;
const WORDS_OF_A_FAN: usize = 17;

fn number_of<T: PartialEq>(all: &[T], item: &T) -> u32 {
    all.iter().take_while(|&other| other != item).count() as u32
}

impl MapFile {
    /// Writes `grid` with its [boxes](Grid::build_boxes) and this file's marks, atomically.
    /// [`MapReader::read`](crate::MapReader::read) opens that as it does a map.
    ///
    /// # Errors
    /// When the grid has no boxes, or the file cannot be written.
    pub fn save_prepared(&self, grid: &Grid, path: &Path) -> Result<(), Error> {
        let no_boxes = || {
            Error::new(
                path.display(),
                "only a map whose open cells all cost the same has boxes to store",
            )
        };
        let (boxes, rules) = (grid.boxes().ok_or_else(no_boxes)?, grid.rules());
        let mut words = vec![
            number_of(&MOVES, &self.moves),
            number_of(&MOVES, &rules.moves),
            number_of(&CORNERS, &rules.corners),
            self.may_be_inverted.into(),
        ];
        words.extend(
            [self.start, self.goal]
                .into_iter()
                .flat_map(|mark| mark.map_or([NO_MARK; 2], |at| [at.x, at.y])),
        );
        words.extend(grid.map().words());
        for &(cell, Fan(edges)) in &boxes.fans {
            let corner = |way: usize, edge: usize| {
                u32::from(edges[edge][way]) | u32::from(edges[edge + 1][way]) << 16
            };
            words.push(cell as u32);
            words.extend((0..8).flat_map(|way| [corner(way, 0), corner(way, 2)]));
        }
        FORMAT.write(path, &[&words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>()])
    }
}

pub(crate) fn read(input: &Input) -> Result<MapFile, Error> {
    let bytes = FORMAT.open_input(input)?.read()?;
    let (words, rest) = bytes.as_chunks();
    let file = parse(words.iter().copied().map(u32::from_le_bytes)).filter(|_| rest.is_empty());
    file.ok_or_else(|| FORMAT.damaged(Path::new(&input.name()), "its parts do not fit together"))
}

fn parse(mut words: impl Iterator<Item = u32>) -> Option<MapFile> {
    let mut number = || words.next().map(|word| word as usize);
    let (moves, rules) =
        (*MOVES.get(number()?)?, Rules::new(*MOVES.get(number()?)?, *CORNERS.get(number()?)?));
    let may_be_inverted = number()? != 0;
    let mut mark =
        || Some(Some(Point::new(words.next()?, words.next()?)).filter(|at| at.x != NO_MARK));
    let (start, goal) = (mark()?, mark()?);
    let map = Map::from_words(&mut words)?;
    let words: Vec<_> = words.collect();
    let (fans, []) = words.as_chunks::<WORDS_OF_A_FAN>() else { return None };
    let fan = |[cell, corners @ ..]: &[u32; WORDS_OF_A_FAN]| {
        let edge = |edge: usize| {
            std::array::from_fn(|way| (corners[2 * way + edge / 2] >> (edge % 2 * 16)) as u16)
        };
        (*cell as usize, Fan(std::array::from_fn(edge)))
    };
    let fans: Vec<_> = fans.iter().map(fan).collect();
    let is_on_the_map = |(cell, Fan([.., right, bottom])): &(usize, Fan)| {
        let mut corners = right.iter().zip(bottom).map(|(&x, &y)| Point::new(x.into(), y.into()));
        *cell < map.costs().len() && corners.all(|corner| map.contains(corner))
    };
    fans.iter().all(is_on_the_map).then_some(())?;
    let prepared = Some(Arc::new((map.clone(), rules, fans)));
    Some(MapFile { may_be_inverted, prepared, ..MapFile::new(map, start, goal, moves) })
}

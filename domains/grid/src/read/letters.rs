//! `#` is a wall, `.` or a space costs one, `~` is mud, a digit is a cost, `S` and `G` are the ends.

use std::collections::BTreeSet;

use oneloop_files::{Error, Setting, Source};

use super::rows::Rows;
use super::walls::Walls;
use super::{Line, MapFile};
use crate::map::{Map, WALL};
use crate::point::Point;
use crate::rules::Moves;

const START_MARKS: &str = "SsAa";
const GOAL_MARKS: &str = "GgEeBb";

/// What the letters of one map mean, and which of them it has used.
struct Legend {
    mud_cost: u32,
    walls: Vec<char>,
    unused_walls: BTreeSet<char>,
    /// The letters that mean nothing, where walls are named.
    taken_for_floor: BTreeSet<char>,
    /// A letter that means nothing, where no wall is named.
    unknown: Option<char>,
    /// The start and the goal, each with its mark.
    ends: [Option<(char, Point)>; 2],
}

impl Legend {
    fn cost(&mut self, letter: char, cell: Point) -> Result<u32, String> {
        match letter {
            _ if self.walls.contains(&letter) => {
                self.unused_walls.remove(&letter);
                Ok(WALL)
            }
            '#' | '█' => Ok(WALL),
            '.' | ' ' | '\u{a0}' => Ok(1),
            '~' => Ok(self.mud_cost),
            '1'..='9' => Ok(letter as u32 - '0' as u32),
            _ if START_MARKS.contains(letter) => self.mark(0, letter, cell),
            _ if GOAL_MARKS.contains(letter) => self.mark(1, letter, cell),
            _ if self.walls.is_empty() => {
                self.unknown = Some(letter).filter(|&letter| !",;\t`".contains(letter));
                Err(format!(
                    "`{}` is none of # . ~, the space, 1 to 9 and the marks S, G, E, A and B",
                    letter.escape_debug()
                ))
            }
            _ => {
                self.taken_for_floor.insert(letter);
                Ok(1)
            }
        }
    }

    fn mark(&mut self, end: usize, mark: char, cell: Point) -> Result<u32, String> {
        match self.ends[end].replace((mark, cell)) {
            None => Ok(1),
            Some((same, at)) if same.eq_ignore_ascii_case(&mark) => {
                Err(format!("a second `{mark}`; the first is at {at}"))
            }
            Some((other, at)) => Err(format!(
                "`{mark}` marks the {}, and so does `{other}` at {at}",
                ["start", "goal"][end]
            )),
        }
    }
}

/// Whether a separator stands between all cells. If only walls and ends stood between spaces, the
/// spaces would be the floor.
fn is_spaced_out<'a>(mut texts: impl Iterator<Item = &'a str> + Clone, walls: &[char]) -> bool {
    let alternates = |text: &str| {
        let separates = text.trim_end().chars().map(|letter| " ,;\t".contains(letter));
        separates.enumerate().all(|(column, separates)| separates == (column % 2 == 1))
    };
    let has_floor = |text: &str| {
        text.contains(|letter| !" #█SGEABsgeab".contains(letter) && !walls.contains(&letter))
    };
    texts.clone().all(alternates) && texts.any(has_floor)
}

pub(super) fn parse<'a>(
    source: &Source,
    lines: &(impl Iterator<Item = Line<'a>> + Clone),
    mud_cost: u32,
    walls: &Walls,
) -> Result<MapFile, Error> {
    let walls = walls.letters();
    let texts = || lines.clone().map(|(_, text)| text);
    let stride = if is_spaced_out(texts(), &walls) { 2 } else { 1 };
    // A space is a cell. But in a map drawn with dots, those around the drawing were not meant.
    let is_dotted =
        texts().any(|text| text.contains('.')) || !texts().any(|text| text.contains(' '));
    let drawn_width = texts().map(|text| text.trim_end().chars().count()).max().unwrap_or(0);
    let shortest =
        texts().map(|text| text.chars().count()).filter(|&length| length > 0).min().unwrap_or(0);
    let width = if is_dotted { drawn_width } else { drawn_width.max(shortest) };
    let last = lines
        .clone()
        .filter(|(_, text)| !text.trim().is_empty() || (!is_dotted && text.len() >= width))
        .last();

    let unused_walls = walls.iter().copied().collect();
    let mut legend = Legend {
        mud_cost,
        walls,
        unused_walls,
        taken_for_floor: BTreeSet::new(),
        unknown: None,
        ends: [None; 2],
    };
    let mut rows = Rows::new(source);
    for (line, text) in
        lines.clone().take_while(|(line, _)| last.is_some_and(|(last, _)| *line <= last))
    {
        let is_a_row_of_spaces = text.len() >= width && (rows.height > 0 || !is_dotted);
        if text.trim().is_empty() && !is_a_row_of_spaces && (is_dotted || rows.height == 0) {
            continue;
        }
        let y = rows.height as u32;
        let letters = (0..).zip(text.chars().take(width).step_by(stride));
        let pushed =
            rows.push(line, letters.map(|(x, letter)| legend.cost(letter, Point::new(x, y))));
        pushed.map_err(|error| {
            let choices = |letter: char| {
                let any = Setting::any("wall", "LETTERS").meaning("to name the walls");
                // In a maze of 0 and 1 it is the other one as often.
                let other =
                    (letter == '0').then(|| Setting::to("wall", 1).meaning("if 1 is the wall"));
                let own =
                    Setting::to("wall", letter).meaning(format_args!("if {letter} is the wall"));
                [own, other.unwrap_or(any)]
            };
            error.cured_by(legend.unknown.into_iter().flat_map(choices))
        })?;
    }
    for &wall in &legend.unused_walls {
        let is_twin = |letter: &&char| letter.to_lowercase().eq(wall.to_lowercase());
        if let Some(twin) = legend.taken_for_floor.iter().find(is_twin) {
            let cause = format!("`{wall}` is named as a wall, but the map has only `{twin}`");
            return Err(source
                .error(cause)
                .cured_by([Setting::to("wall", *twin).meaning("if that is the wall")]));
        }
    }
    let [start, goal] = legend.ends.map(|end| end.map(|(_, cell)| cell));
    let file = MapFile::new(rows.into_map(Map::from_vec)?, start, goal, Moves::Four);
    Ok(MapFile { warnings: legend.unused_walls.iter().map(Walls::unused).collect(), ..file })
}

pub(super) fn write(file: &MapFile, mud_cost: u32) -> Option<String> {
    if file.map.scale() > 1.0 {
        return None;
    }
    let mut text = String::new();
    for cell in file.map.points() {
        text.push(match file.map.cost(cell) {
            cost if file.start == Some(cell) => (cost == 1).then_some('S')?,
            cost if file.goal == Some(cell) => (cost == 1).then_some('G')?,
            WALL => '#',
            1 => '.',
            cost if cost == mud_cost => '~',
            cost => char::from_digit(cost, 10)?,
        });
        if cell.x + 1 == file.map.width() {
            text.push('\n');
        }
    }
    Some(text)
}

//! Lines that share a point on the map, but pass over each other there.

use foldhash::HashMap;
use oneloop_route_graph::geometry::Point;

use super::directions::tag_in;
use super::record::{Headings, Record};

/// Heights that differ by less than this are one level.
const HEADROOM: f32 = 1.0;

/// A point of a line.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) point: Point,
    pub(super) height: Option<f32>,
}

impl Vertex {
    pub(super) fn new(point: Point, height: Option<f64>) -> Self {
        Self {
            point,
            height: height.filter(|height| height.abs() < 1e9).map(|height| height as f32),
        }
    }
}

/// The columns `layer`, `bridge` and `tunnel`, and that of all other OpenStreetMap tags.
pub(super) struct LevelColumns([Option<usize>; 3], Option<usize>);

const NAMES: [&str; 3] = ["layer", "bridge", "tunnel"];

impl LevelColumns {
    pub(super) fn new(headings: &Headings) -> Self {
        Self(NAMES.map(|name| headings.find(&[name])), headings.find(&["other_tags", "tags"]))
    }

    pub(super) fn used(&self) -> Vec<usize> {
        self.0.into_iter().flatten().collect()
    }

    /// The `layer`, or else 1 on a bridge and -1 in a tunnel.
    pub(super) fn level(&self, record: &impl Record) -> i32 {
        const ON_THE_GROUND: [&str; 9] =
            ["", "no", "n", "false", "f", "0", "0.0", "building_passage", "culvert"];
        let [layer, bridge, tunnel] = [0, 1, 2].map(|which| match self.0[which] {
            Some(column) => record.value(column),
            None => {
                self.1.and_then(|tags| tag_in(record.text(tags), NAMES[which])).unwrap_or_default()
            }
        });
        let is_so =
            |value: &str| !ON_THE_GROUND.iter().any(|word| word.eq_ignore_ascii_case(value));
        let layer = oneloop_files::whole_number(layer).filter(|&layer| layer != 0);
        layer.unwrap_or(i32::from(is_so(bridge)) - i32::from(is_so(tunnel)))
    }
}

/// One line's passage through a point.
struct Visit {
    line: usize,
    place: usize,
    level: i32,
    height: Option<f32>,
    is_end: bool,
}

impl Visit {
    fn is_level_with(&self, other: &Self) -> bool {
        let clearance = self.height.zip(other.height).map_or(0.0, |(a, b)| (a - b).abs());
        self.level == other.level && clearance < HEADROOM
    }
}

/// Moves the shared point of each level that is not joined there by the least step of a float, so that
/// it is shared no more. It returns how many such points there are.
pub(super) fn keep_apart(lines: &mut [Vec<Point>], levels: &[i32], heights: &[Vec<f32>]) -> usize {
    if levels.iter().all(|&level| level == 0) && heights.iter().all(Vec::is_empty) {
        return 0;
    }
    let mut visits = HashMap::<[u64; 2], Vec<Visit>>::default();
    for (line, points) in lines.iter().enumerate() {
        for (place, point) in points.iter().enumerate() {
            let (level, height) = (levels[line], heights[line].get(place).copied());
            let is_end = place == 0 || place + 1 == points.len();
            let here = visits.entry([point.x.to_bits(), point.y.to_bits()]).or_default();
            here.push(Visit { line, place, level, height, is_end });
        }
    }
    let mut crossings = 0;
    for visits in visits.values().filter(|visits| visits.len() > 1) {
        let passing = passing_levels(visits);
        crossings += usize::from(!passing.is_empty());
        for (steps, level) in (1..).zip(passing) {
            for visit in level {
                let point = &mut lines[visit.line][visit.place];
                point.y = (0..steps)
                    .fold(point.y, |y, _| if y > 0.0 { y.next_down() } else { y.next_up() });
            }
        }
    }
    crossings
}

/// The levels that are not joined to the others. Those on which a line ends here are joined, and a
/// lone end is joined to the nearest level.
fn passing_levels(visits: &[Visit]) -> Vec<Vec<&Visit>> {
    let mut levels = Vec::<Vec<&Visit>>::new();
    for visit in visits {
        match levels.iter_mut().find(|level| level[0].is_level_with(visit)) {
            Some(level) => level.push(visit),
            None => levels.push(vec![visit]),
        }
    }
    let (ending, mut passing): (Vec<_>, Vec<_>) =
        levels.into_iter().partition(|level| level.iter().any(|visit| visit.is_end));
    let joined = match ending.concat()[..] {
        [] => Some(0),
        [lone] => (0..passing.len()).min_by_key(|&at| passing[at][0].level.abs_diff(lone.level)),
        _ => None,
    };
    if let Some(at) = joined {
        passing.remove(at);
    }
    passing
}

//! Links across the gaps where the end of a line nearly meets another line.

use foldhash::HashMap;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::geometry::{Point, Position, nearest_on_segment, straight_distance};

/// An end is compared with this many of the nearest segments, and linked to this many lines.
const MAX_SEGMENTS: usize = 256;
const MAX_LINKS: usize = 8;
/// Within this distance, two points are the same.
const SAME: f64 = 1e-6;
/// In metres, near enough for a margin.
const EARTH_DIAMETER: f64 = 1.2e7;

/// The point of a line that is nearest to an end.
struct Landing {
    line: usize,
    segment: usize,
    share: f64,
    point: Point,
    gap: f64,
}

struct SegmentIndex<'l> {
    lines: &'l [Vec<Point>],
    is_on_globe: bool,
    /// Each segment's line, and its place in that line.
    segments: Vec<(usize, usize)>,
    boxes: RTree<GeomWithData<Rectangle<Position>, u32>>,
}

/// The links, each from an end to a point of another line. Those points are added to the lines.
///
/// A loose end is linked to every line within reach. An end at which lines already meet is linked
/// only to lines that it is cut off from, so that links make no shortcuts round a junction.
pub(super) fn links(lines: &mut [Vec<Point>], within: f64, is_on_globe: bool) -> Vec<[Point; 2]> {
    let (index, meetings) = (SegmentIndex::new(lines, is_on_globe), Meetings::new(lines));
    let (mut joins, mut landings) = (Vec::new(), Vec::new());
    for (own, line) in lines.iter().enumerate() {
        let (first, last) = (line[0], line[line.len() - 1]);
        let length: f64 = line.iter().tuple_windows().map(|(a, b)| index.distance(*a, *b)).sum();
        for (end, other_end) in [(first, last), (last, first)] {
            let is_loose = meetings.is_loose(end);
            // A stub shorter than the gap is itself the way to the lines at its other end.
            let may_link = |other| {
                let is_cut_off = !meetings.pieces.equiv(own, other);
                other != own && (is_cut_off || is_loose && length > within)
            };
            for landing in index.landings(end, within, &may_link) {
                joins.push([end, landing.point]);
                landings.push(landing);
            }
            let closes_a_ring =
                is_loose && index.distance(end, other_end) <= within.min(length / 3.0);
            joins.extend(closes_a_ring.then_some([end, other_end]));
        }
    }
    landings.sort_by(|a, b| {
        (a.line, a.segment).cmp(&(b.line, b.segment)).then(a.share.total_cmp(&b.share))
    });
    for landings in landings.chunk_by(|a, b| a.line == b.line) {
        add_points(&mut lines[landings[0].line], landings);
    }
    let either_way = |link: &[Point; 2]| {
        let [a, b] = link.map(key);
        [a.min(b), a.max(b)]
    };
    joins.into_iter().filter(|[a, b]| a != b).unique_by(either_way).collect()
}

fn add_points(line: &mut Vec<Point>, landings: &[Landing]) {
    let mut landings = landings.iter().peekable();
    for (segment, start) in std::mem::take(line).into_iter().enumerate() {
        line.push(start);
        let on_segment = landings.peeking_take_while(|landing| landing.segment == segment);
        line.extend(on_segment.map(|landing| landing.point));
    }
    line.dedup();
}

fn key(point: Point) -> [u64; 2] {
    [point.x.to_bits(), point.y.to_bits()]
}

/// Where the lines meet as they are drawn.
struct Meetings {
    pieces: UnionFind<usize>,
    /// For each point, a line through it and its neighbour, unless it has several.
    points: HashMap<[u64; 2], (usize, Option<Point>)>,
}

impl Meetings {
    fn new(lines: &[Vec<Point>]) -> Self {
        let (mut pieces, mut points) = (UnionFind::new(lines.len()), HashMap::default());
        for (number, line) in lines.iter().enumerate() {
            let steps = line.iter().copied().tuple_windows();
            for (point, neighbour) in steps.flat_map(|(a, b)| [(a, b), (b, a)]) {
                let (first, only) = points.entry(key(point)).or_insert((number, Some(neighbour)));
                only.take_if(|only| *only != neighbour);
                pieces.union(*first, number);
            }
        }
        Self { pieces, points }
    }

    fn is_loose(&self, end: Point) -> bool {
        self.points[&key(end)].1.is_some()
    }
}

impl<'l> SegmentIndex<'l> {
    fn new(lines: &'l [Vec<Point>], is_on_globe: bool) -> Self {
        let of_line = |line: usize| (0..lines[line].len() - 1).map(move |segment| (line, segment));
        let segments: Vec<_> = (0..lines.len()).flat_map(of_line).collect();
        let boxes = (0..).zip(&segments).map(|(number, &(line, segment))| {
            let [a, b] = [segment, segment + 1].map(|at| lines[line][at].position(is_on_globe));
            // A long segment on the globe bulges out of the box round its ends.
            let bulge = straight_distance(a, b).powi(2) / EARTH_DIAMETER;
            let margin = if is_on_globe { bulge } else { 0.0 };
            let low = [0, 1, 2].map(|axis| a[axis].min(b[axis]) - margin);
            let high = [0, 1, 2].map(|axis| a[axis].max(b[axis]) + margin);
            GeomWithData::new(Rectangle::from_aabb(AABB::from_corners(low, high)), number)
        });
        let boxes = RTree::bulk_load(boxes.collect());
        Self { lines, is_on_globe, segments, boxes }
    }

    fn distance(&self, a: Point, b: Point) -> f64 {
        straight_distance(a.position(self.is_on_globe), b.position(self.is_on_globe))
    }

    /// The nearest point of each line within reach of `end`.
    fn landings(&self, end: Point, within: f64, may_link: &dyn Fn(usize) -> bool) -> Vec<Landing> {
        let reach = within + SAME;
        let near = self.boxes.nearest_neighbor_iter_with_distance_2(end.position(self.is_on_globe));
        let near = near.take(MAX_SEGMENTS).take_while(|(_, squared)| squared.sqrt() <= reach);
        let mut landings: Vec<_> = near
            .map(|(entry, _)| self.segments[entry.data as usize])
            .filter(|&(line, _)| may_link(line))
            .map(|(line, segment)| self.landing(end, line, segment))
            .filter(|landing| landing.gap <= reach)
            .collect();
        landings.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        landings.into_iter().unique_by(|landing| landing.line).take(MAX_LINKS).collect()
    }

    fn landing(&self, end: Point, line: usize, segment: usize) -> Landing {
        let [a, b] = [segment, segment + 1].map(|at| self.lines[line][at]);
        let [from, to, target] = [a, b, end].map(|point| point.position(self.is_on_globe));
        let (share, _) = nearest_on_segment(from, to, target);
        let between = a.towards(b, share, self.is_on_globe);
        let known = [a, b, end].into_iter().find(|&point| self.distance(point, between) < SAME);
        let point = known.unwrap_or(between);
        Landing { line, segment, share, point, gap: self.distance(point, end) }
    }
}

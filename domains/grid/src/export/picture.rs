//! A search as SVG: the map, the cells expanded from pale to strong, and the route.

use std::fmt::{self, Display, Formatter};

use oneloop_files::escape;
use oneloop_solve::{Choice, Record, words};

use crate::answer::Answer;
use crate::expansions::Expansions;
use crate::map::{Map, WALL};
use crate::point::Point;
use crate::route::Route;

/// The longer side of a tile, in pixels.
const TILE: f64 = 420.0;
const GAP: f64 = 16.0;
const CAPTION: f64 = 42.0;
const COLUMNS: usize = 3;
const SHADES: usize = 16;

/// One map with a tile for each search on it. It displays as an SVG document.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    map: &'a Map,
    ends: [Point; 2],
    tiles: Vec<Tile>,
}

#[derive(Clone, Debug)]
struct Tile {
    title: String,
    subtitle: String,
    expansions: Expansions,
    route: Route,
}

/// The outline of cells given row by row, with neighbours in a row joined.
struct Outline<I>(I);

impl<I: Iterator<Item = Point> + Clone> Display for Outline<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut cells = self.0.clone().peekable();
        while let Some(Point { x, y }) = cells.next() {
            let mut length = 1;
            while cells.next_if_eq(&Point::new(x + length, y)).is_some() {
                length += 1;
            }
            write!(f, "M{x} {y}h{length}v1h-{length}z")?;
        }
        Ok(())
    }
}

fn caption(record: &Record) -> String {
    let expanded = words::count(record.statistics.expanded);
    let Some((cost, steps)) = record.cost.zip(record.steps) else {
        return format!("{expanded} expanded, no path found");
    };
    let cost = cost.to_f64();
    let cost = words::decimal(if cost < 1.0 { cost } else { (cost * 100.0).round() / 100.0 });
    let proof = if record.optimal { ", optimal" } else { "" };
    format!("{expanded} expanded, {}, cost {cost}{proof}", words::counted(steps, "step"))
}

impl<'a> Picture<'a> {
    /// A picture with no tiles yet.
    pub fn new(map: &'a Map, from: Point, to: Point) -> Self {
        Self { map, ends: [from, to], tiles: Vec::new() }
    }

    /// Adds a tile under a caption of two lines.
    pub fn add(&mut self, title: &str, subtitle: &str, expansions: Expansions, route: Route) {
        self.tiles.push(Tile {
            title: escape::xml(title),
            subtitle: escape::xml(subtitle),
            expansions,
            route,
        });
    }

    /// Adds the tile of an answer to a request for the strategy `asked`. It shows the cells expanded
    /// if the request [kept](crate::Request::keeps_expansions) them.
    pub fn add_answer(&mut self, asked: Choice, answer: &Answer) {
        let (record, details) = (&answer.record, &answer.details);
        let title = match asked {
            Choice::Auto => format!("auto ({})", record.strategy),
            _ => record.strategy.to_string(),
        };
        let expansions = details.expansions.clone().unwrap_or_default();
        self.add(&title, &caption(record), expansions, details.route.clone());
    }

    /// Walls, and mud in a brown that deepens with its cost. Every tile uses this one drawing.
    fn write_terrain(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let open = self.map.costs().iter().copied().filter(|&cost| cost != WALL);
        let (least, most) = (open.clone().min().unwrap_or(1), open.max().unwrap_or(1));
        let depth =
            |cell| (self.map.cost(cell).saturating_sub(least) * 4).div_ceil((most - least).max(1));
        writeln!(f, r#"<defs><g id="terrain">"#)?;
        for level in (1..=4).filter(|_| most > least) {
            let mud = Outline(self.map.points().filter(|&cell| depth(cell) == level));
            writeln!(
                f,
                r##"<path fill="#8c5a14" opacity="{:.2}" d="{mud}"/>"##,
                0.13 * f64::from(level)
            )?;
        }
        let walls = Outline(self.map.points().filter(|&cell| !self.map.is_open(cell)));
        writeln!(f, r##"<path fill="#2b3240" d="{walls}"/></g></defs>"##)
    }

    /// Draws in cells, of which one is `scale` pixels.
    fn write_search(&self, f: &mut Formatter<'_>, tile: &Tile, scale: f64) -> fmt::Result {
        let (width, height, Expansions(turns)) =
            (self.map.width(), self.map.height(), &tile.expansions);
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#f4f2ec"/>"##)?;
        // On a large map a lone cell is smaller than a pixel, and needs a rim to be seen.
        let rim = (1.6 / scale - 1.0).max(0.0);
        let mut by_shade = vec![Vec::new(); SHADES];
        for (&(y, x), turn) in turns {
            by_shade[turn * SHADES / turns.len()].push(Point::new(x, y));
        }
        for (shade, cells) in by_shade.iter().enumerate() {
            let cells = Outline(cells.iter().copied());
            let mix = |pale: usize, strong: usize| pale - (pale - strong) * shade / (SHADES - 1);
            let colour = format!("rgb({},{},{})", mix(198, 33), mix(222, 113), mix(243, 200));
            writeln!(
                f,
                r#"<path fill="{colour}" stroke="{colour}" stroke-width="{rim:.2}" d="{cells}"/>"#
            )?;
        }
        write!(f, r##"<use href="#terrain"/><g transform="translate(.5 .5)"><polyline points=""##)?;
        tile.route.turning_points().try_for_each(|turn| write!(f, "{turn} "))?;
        let (line, dot) = ((2.2 / scale).max(0.2), (5.0 / scale).max(0.36));
        writeln!(
            f,
            r##"" fill="none" stroke="#f59f00" stroke-width="{line:.2}" stroke-linejoin="round"/>"##
        )?;
        let rim = format!(r##"stroke="#fff" stroke-width="{:.2}""##, dot / 4.0);
        let [Point { x, y }, goal] = self.ends;
        writeln!(f, r##"<circle cx="{x}" cy="{y}" r="{dot:.2}" fill="#009e73" {rim}/>"##)?;
        let (x, y, side) = (f64::from(goal.x) - dot, f64::from(goal.y) - dot, 2.0 * dot);
        writeln!(
            f,
            r##"<rect x="{x:.2}" y="{y:.2}" width="{side:.2}" height="{side:.2}" fill="#d6336c" {rim}/></g>"##
        )
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (f64::from(self.map.width()), f64::from(self.map.height()));
        let side = if self.tiles.len() == 1 { 2.0 * TILE } else { TILE };
        let scale = side / width.max(height);
        let (pitch_x, pitch_y) = ((width * scale).max(TILE) + GAP, height * scale + CAPTION + GAP);
        let total_x = (GAP + pitch_x * self.tiles.len().min(COLUMNS) as f64).ceil();
        let total_y = (GAP + pitch_y * self.tiles.len().div_ceil(COLUMNS) as f64).ceil();
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{total_x}" height="{total_y}" "#
        )?;
        writeln!(f, r#"viewBox="0 0 {total_x} {total_y}" font-family="sans-serif">"#)?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        self.write_terrain(f)?;
        for (index, tile) in self.tiles.iter().enumerate() {
            let (x, y) = (
                GAP + pitch_x * (index % COLUMNS) as f64,
                GAP + pitch_y * (index / COLUMNS) as f64,
            );
            writeln!(f, r#"<g transform="translate({x:.0} {y:.0})">"#)?;
            writeln!(f, r#"<text y="14" font-size="16" font-weight="bold">{}</text>"#, tile.title)?;
            writeln!(f, r##"<text y="33" font-size="13" fill="#555">{}</text>"##, tile.subtitle)?;
            writeln!(f, r#"<g transform="translate(0 {CAPTION}) scale({scale})">"#)?;
            self.write_search(f, tile, scale)?;
            writeln!(f, "</g></g>")?;
        }
        writeln!(f, "</svg>")
    }
}

use std::io::{self, Write};

use itertools::Itertools;
use oneloop_files::escape;
use oneloop_solve::words;

use super::{Drawn, text};
use crate::geometry::{bounds, bounds_on_globe, longitude_near};
use crate::{Graph, Point};

/// The longer side of the picture and the least of the shorter, in pixels.
const SIDES: [f64; 2] = [900.0, 420.0];
const MARGIN: f64 = 70.0;
/// Renderers refuse a very long attribute, so the roads come in several paths.
const ROADS_A_PATH: usize = 5000;
const STYLE: &str = "path{fill:none;stroke-linecap:round;stroke-linejoin:round}\
.roads{stroke:#b9bec4;stroke-width:1}.route{stroke:#1565c0;stroke-width:4}\
circle{stroke:#fff;stroke-width:2}.from{fill:#2e7d32}.to{fill:#c62828}\
text{font:15px sans-serif;fill:#1b1f23;stroke:#fff;stroke-width:4;stroke-linejoin:round;paint-order:stroke}";

type Pixel = (i32, i32);

/// A flat view with north at the top, true to scale at its middle.
struct View {
    middle: Point,
    scale: [f64; 2],
    size: [f64; 2],
}

impl View {
    fn around([low, high]: [Point; 2], is_on_globe: bool) -> Self {
        let middle = Point { x: low.x.midpoint(high.x), y: low.y.midpoint(high.y) };
        let squeeze = if is_on_globe { middle.y.to_radians().cos() } else { 1.0 };
        let spans = [(high.x - low.x) * squeeze, high.y - low.y];
        let scale = (SIDES[0] - 2.0 * MARGIN) / spans[0].max(spans[1]).max(1e-9);
        let size = spans.map(|span| (span * scale + 2.0 * MARGIN).max(SIDES[1]).round());
        Self { middle, scale: [scale * squeeze, scale], size }
    }

    fn pixel(&self, point: Point) -> Pixel {
        let x = (point.x - self.middle.x) * self.scale[0] + self.size[0] / 2.0;
        let y = (self.middle.y - point.y) * self.scale[1] + self.size[1] / 2.0;
        (x.round() as i32, y.round() as i32)
    }

    fn pixels(&self, line: &[Point]) -> Vec<Pixel> {
        line.iter().map(|&point| self.pixel(point)).dedup().collect()
    }

    fn shows(&self, (x, y): Pixel) -> bool {
        (0..self.size[0] as i32).contains(&x) && (0..self.size[1] as i32).contains(&y)
    }
}

/// The line with no jump at the antimeridian: its longitudes run on past 180, from one by `near`.
fn unwrapped(graph: &Graph, line: &[Point], mut near: f64) -> Vec<Point> {
    let mut line = line.to_vec();
    for point in line.iter_mut().filter(|_| graph.topology.is_on_globe) {
        point.x = longitude_near(point.x, near);
        near = point.x;
    }
    line
}

fn path_data(line: &[Pixel]) -> String {
    format!("M{}", line.iter().map(|(x, y)| format!("{x} {y}")).format(" "))
}

/// The roads in view, each once however many directions it has.
fn roads(graph: &Graph, view: &View) -> impl Iterator<Item = String> {
    let pixels = |road| view.pixels(&unwrapped(graph, &graph.topology.line(road), view.middle.x));
    let lines = (0..graph.topology.road_count() as u32).map(pixels);
    let seen = lines.filter(|line| line.len() > 1 && line.iter().any(|&pixel| view.shows(pixel)));
    let one_way_round = |line: Vec<Pixel>| line.iter().rev().copied().collect_vec().min(line);
    seen.map(one_way_round).unique().map(|line| path_data(&line))
}

fn caption(graph: &Graph, routes: &[Drawn<'_>]) -> String {
    let [Drawn { route, .. }] = routes else { return words::counted(routes.len(), "route") };
    let cost = || format!("{} {}", graph.weight(), words::decimal(route.cost()));
    Some(text::measures(route)).filter(|text| !text.is_empty()).unwrap_or_else(cost)
}

pub(super) fn routes(graph: &Graph, routes: &[Drawn<'_>], out: &mut dyn Write) -> io::Result<()> {
    let ends = routes.iter().flat_map(|drawn| [drawn.line[0], drawn.line[drawn.line.len() - 1]]);
    let near =
        bounds_on_globe(ends).map_or(0.0, |[west, east]| if west.x > east.x { 180.0 } else { 0.0 });
    let lines = routes.iter().map(|drawn| unwrapped(graph, &drawn.line, near)).collect_vec();
    let Some(corners) = bounds(lines.iter().flatten().copied()) else {
        return Ok(());
    };
    let view = View::around(corners, graph.topology.is_on_globe);
    let ([width, height], caption) = (view.size, escape::xml(&caption(graph, routes)));
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{caption}</title><style>{STYLE}</style><rect width="100%" height="100%" fill="#fff"/>"##
    )?;
    for some in &roads(graph, &view).chunks(ROADS_A_PATH) {
        writeln!(out, r#"<path class="roads" d="{}"/>"#, some.format(""))?;
    }
    for line in &lines {
        writeln!(out, r#"<path class="route" d="{}"/>"#, path_data(&view.pixels(line)))?;
    }
    for (Drawn { places, .. }, line) in routes.iter().zip(&lines) {
        let ends = [("from", line.first(), places.first()), ("to", line.last(), places.last())];
        for (class, point, name) in ends {
            let Some(((x, y), name)) = point.map(|&point| view.pixel(point)).zip(name) else {
                continue;
            };
            writeln!(out, r#"<circle class="{class}" cx="{x}" cy="{y}" r="7"/>"#)?;
            if routes.len() == 1 {
                // Away from the middle, where the route is.
                let y = if f64::from(y) > height / 2.0 { y + 26 } else { y - 14 };
                let name = escape::xml(name);
                writeln!(out, r#"<text x="{x}" y="{y}" text-anchor="middle">{name}</text>"#)?;
            }
        }
    }
    writeln!(out, r#"<text x="14" y="26">{caption}</text>"#)?;
    if graph.about.profile.is_some() {
        let (x, y, credit) = (width - 10.0, height - 10.0, "© OpenStreetMap contributors");
        writeln!(out, r#"<text x="{x}" y="{y}" text-anchor="end">{credit}</text>"#)?;
    }
    writeln!(out, "</svg>")
}

//! Isochrones as a picture.

use std::io::{self, Write};

use itertools::Itertools;
use oneloop_route_graph::geometry::{Point, bounds, longitude_near};
use oneloop_solve::words;

use super::svg::{begin, end, label, path_data, roads};
use super::view::View;
use crate::search::reach::{Band, Reach};

/// The nearest band is green, and the farthest red.
const NEAREST_HUE: usize = 130;

impl Reach<'_> {
    /// Draws its [bands](Self::bands) under the roads, with a key. With no polygons it writes nothing.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_svg(&self, bands: &[Band], out: &mut dyn Write) -> io::Result<()> {
        let (graph, is_on_globe) = (self.graph, self.graph.topology.is_on_globe);
        let points = bands.iter().flat_map(|band| band.polygons.iter().flatten().flatten());
        let Some(corners) = bounds(points.copied()) else { return Ok(()) };
        let view = View::around(corners, is_on_globe);
        let caption = format!("{} within", graph.weight());
        let nearest_first = bands.iter().sorted_by(|a, b| a.within.total_cmp(&b.within));
        let colour = |rank: usize| {
            format!("hsl({},65%,75%)", NEAREST_HUE - NEAREST_HUE * rank / (bands.len() - 1).max(1))
        };
        let coloured = nearest_first.enumerate().map(|(rank, band)| (colour(rank), band));
        let coloured = coloured.collect_vec();

        begin(&view, &caption, out)?;
        for (colour, band) in coloured.iter().rev() {
            let rings = band.polygons.iter().flatten();
            let data = rings.map(|ring| path_data(&view.pixels(ring)) + "Z").format("");
            writeln!(out, r#"<path style="fill:{colour};fill-rule:evenodd" d="{data}"/>"#)?;
        }
        roads(graph, &view, out)?;
        if let Some(start) = self.start {
            let x = if is_on_globe { longitude_near(start.x, view.middle.x) } else { start.x };
            let (x, y) = view.pixel(Point { x, ..start });
            writeln!(out, r#"<circle class="from" cx="{x}" cy="{y}" r="7"/>"#)?;
        }
        for (y, (colour, band)) in (36..).step_by(22).zip(&coloured) {
            writeln!(out, r#"<rect x="14" y="{y}" width="18" height="18" fill="{colour}"/>"#)?;
            label(out, (38, y + 14), "start", &words::decimal(band.within))?;
        }
        end(graph, &view, &caption, out)
    }
}

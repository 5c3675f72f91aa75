use std::io::{self, Write};

use oneloop_route_graph::error::Error;

use super::{Drawn, geojson, gpx, svg};
use crate::answer::Details;
use crate::graph::Graph;
use crate::route::Route;

/// A kind of file that routes are drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawingFormat {
    /// A line for each route, cut where it crosses the antimeridian.
    GeoJson,
    /// A track for each route.
    Gpx,
    /// A picture of the routes and the roads around them.
    Svg,
}

impl DrawingFormat {
    /// Whether routes on `graph` can be drawn so. It gives a warning if only in part.
    ///
    /// # Errors
    /// When the graph lacks the coordinates.
    pub fn check(self, graph: &Graph) -> Result<Option<&'static str>, Error> {
        let (has_points, is_on_globe) =
            (!graph.topology.points.is_empty(), graph.topology.is_on_globe);
        let cause = match self {
            Self::Gpx if !is_on_globe => {
                "GPX needs latitudes and longitudes, and the graph has none"
            }
            Self::Svg if !has_points => "a picture needs coordinates, and the graph has none",
            Self::GeoJson if !has_points => "GeoJSON needs coordinates, and the graph has none",
            Self::GeoJson if !is_on_globe => {
                return Ok(Some(
                    "the graph's coordinates are not degrees; the GeoJSON has them as they are",
                ));
            }
            _ => return Ok(None),
        };
        Err(Error::no_coordinates(cause, has_points))
    }
}

/// Routes on one graph, to be written as GeoJSON, GPX or SVG.
#[derive(Clone, Debug)]
pub struct Drawing<'g> {
    graph: &'g Graph,
    routes: Vec<Drawn<'g>>,
}

impl<'g> Drawing<'g> {
    /// A drawing with no routes yet.
    pub fn new(graph: &'g Graph) -> Self {
        Self { graph, routes: Vec::new() }
    }

    /// Adds a route, with what its stops are called.
    ///
    /// # Errors
    /// When the route passes a node without coordinates.
    pub fn add(&mut self, route: Route<'g>, places: &[String]) -> Result<(), Error> {
        let line = route.line().ok_or_else(|| {
            Error::place(format!(
                "the route {} passes a node without coordinates",
                places.join(" to ")
            ))
        })?;
        self.routes.push(Drawn { route, places: places.to_vec(), line, is_alternative: false });
        Ok(())
    }

    /// Adds the route of an answer, if it has one, and its alternatives.
    ///
    /// # Errors
    /// As [`add`](Self::add).
    pub fn add_answer(&mut self, details: &Details<'g>, places: &[String]) -> Result<(), Error> {
        for (number, route) in details.route.iter().chain(&details.alternatives).enumerate() {
            self.add(route.clone(), places)?;
            self.routes.last_mut().into_iter().for_each(|added| added.is_alternative = number > 0);
        }
        Ok(())
    }

    /// Whether it has no routes.
    pub fn is_empty(&self) -> bool {
        self.routes.is_empty()
    }

    /// Writes it.
    ///
    /// # Errors
    /// When `out` fails, or [`DrawingFormat::check`] does.
    pub fn write(&self, format: DrawingFormat, out: &mut dyn Write) -> io::Result<()> {
        format.check(self.graph).map_err(io::Error::other)?;
        match format {
            DrawingFormat::GeoJson => geojson::routes(self.graph, &self.routes, out),
            DrawingFormat::Gpx => gpx::routes(&self.routes, out),
            DrawingFormat::Svg => svg::routes(self.graph, &self.routes, out),
        }
    }
}

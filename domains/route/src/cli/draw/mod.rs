//! Routes as files for maps, GPS devices and the eye.

pub(super) mod geojson;
mod gpx;
mod svg;

use std::io::{self, Write};
use std::path::PathBuf;

use oneloop_files::write_atomically;
use oneloop_harness::{Result, bail, warn};

use crate::{Graph, Point, Route};

#[derive(Debug, clap::Args)]
pub(super) struct Drawings {
    /// Write the route as GeoJSON into this file
    #[arg(long, value_name = "FILE")]
    geojson: Option<PathBuf>,
    /// Write the route as a GPX track into this file
    #[arg(long, value_name = "FILE")]
    gpx: Option<PathBuf>,
    /// Draw the route and the roads around it into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// A route, and what the user called its places.
pub(super) struct Trail<'a> {
    pub(super) route: Route<'a>,
    pub(super) places: &'a [String],
}

/// A trail whose every point is known. Its line is not empty.
struct Drawn<'a> {
    route: &'a Route<'a>,
    places: &'a [String],
    line: Vec<Point>,
}

type Writer = fn(&Graph, &[Drawn<'_>], &mut dyn Write) -> io::Result<()>;

fn check_points(graph: &Graph, flag: &str) -> Result<()> {
    if graph.points.is_empty() {
        bail!("{flag} needs coordinates, and the graph has none; see --nodes");
    }
    Ok(())
}

pub(super) fn check_geojson(graph: &Graph) -> Result<()> {
    check_points(graph, "--geojson")?;
    if !graph.about.is_on_globe {
        warn("the graph's coordinates are not degrees; the GeoJSON has them as they are");
    }
    Ok(())
}

impl Drawings {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.geojson, &self.gpx, &self.svg].into_iter().filter_map(Option::as_ref)
    }

    /// Refuses before the search what could not be drawn after it.
    pub(super) fn check(&self, graph: &Graph) -> Result<()> {
        if self.gpx.is_some() && !graph.about.is_on_globe {
            bail!("--gpx needs latitudes and longitudes, and the graph has none; see --nodes");
        }
        self.svg.iter().try_for_each(|_| check_points(graph, "--svg"))?;
        self.geojson.iter().try_for_each(|_| check_geojson(graph))
    }

    pub(super) fn write(&self, graph: &Graph, trails: &[Trail<'_>]) -> Result<()> {
        if self.paths().next().is_none() {
            return Ok(());
        }
        let mut drawn = Vec::new();
        for Trail { route, places } in trails {
            let Some(line) = route.line() else {
                bail!("the route {} passes a node without coordinates", places.join(" to "));
            };
            drawn.push(Drawn { route, places, line });
        }
        let writers: [(_, Writer); _] =
            [(&self.geojson, geojson::routes), (&self.gpx, gpx::routes), (&self.svg, svg::routes)];
        for (path, write) in writers {
            match path {
                Some(path) if drawn.is_empty() => {
                    warn(format_args!("there is no route to write into {}", path.display()));
                }
                Some(path) => write_atomically(path, |out| write(graph, &drawn, out))?,
                None => {}
            }
        }
        Ok(())
    }
}

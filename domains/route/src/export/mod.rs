//! Answers as JSON, CSV and words, and as files for maps, GPS devices and the eye.

mod atlas;
mod backdrop;
mod bands;
mod csv_rows;
mod drawing;
mod geojson;
mod gpx;
mod json;
mod layer;
mod layers;
mod sheet;
mod svg;
mod table;
mod text;
mod view;

pub use atlas::AtlasRoad;
pub use drawing::{Drawing, DrawingFormat};
pub use layer::{Layer, LayerFormat};
pub use sheet::Schedule;
#[cfg(feature = "cli")]
pub(crate) use text::far_from_roads;

use oneloop_route_graph::geometry::Point;

use crate::route::Route;

/// A route whose every point is known, and what the user called its places. Its line is not empty.
#[derive(Clone, Debug)]
struct Drawn<'g> {
    route: Route<'g>,
    places: Vec<String>,
    line: Vec<Point>,
    /// Where its stops lie, if it calls at any on the way.
    stops: Vec<Point>,
    is_alternative: bool,
}

impl Drawn<'_> {
    /// Each stop's number, name and point. A round trip's last is its first, and is left out.
    fn numbered_stops(&self) -> impl Iterator<Item = (usize, &str, Point)> {
        let is_round = self.stops.len() > 1 && self.stops.first() == self.stops.last();
        let stops =
            self.places.iter().zip(&self.stops).take(self.stops.len() - usize::from(is_round));
        (1..).zip(stops).map(|(number, (name, &point))| (number, name.as_str(), point))
    }
}

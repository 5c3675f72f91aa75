//! Answers as JSON, CSV and words, and as files for maps, GPS devices and the eye.

mod atlas;
mod backdrop;
mod bands;
mod drawing;
mod geojson;
mod gpx;
mod json;
mod svg;
mod table;
mod text;
mod view;

pub use atlas::AtlasRoad;
pub use drawing::{Drawing, DrawingFormat};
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
    is_alternative: bool,
}

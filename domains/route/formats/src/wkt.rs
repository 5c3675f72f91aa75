//! Points and lines as well-known text.

use itertools::Itertools;
use oneloop_route_graph::geometry::Point;

use super::levels::Vertex;

/// The first two numbers of `text`.
pub(super) fn point_in(text: &str, separator: char) -> Option<Point> {
    let parts = text.trim().trim_matches(['!', '(', ')', '[', ']', ' ']).split(separator);
    let (x, y) = parts.filter(|part| !part.is_empty()).next_tuple()?;
    let [x, y] = [x, y].map(|text| oneloop_files::number(text.trim()));
    Some(Point { x: x? + 0.0, y: y? + 0.0 }).filter(|point| point.is_known())
}

/// The points of `LINESTRING (x y, x y)`.
pub(super) fn line_in(text: &str) -> Option<Vec<Point>> {
    text.split_once('(')?.1.split(',').map(|pair| point_in(pair, ' ')).collect()
}

/// What a cell of well-known text holds.
pub(super) enum Shape {
    Lines(Vec<Vec<Vertex>>),
    Point(Point),
    /// An area, or nothing.
    Other,
}

/// The coordinate system that PostGIS puts in front, as in `SRID=4326;POINT (8 47)`, and the rest.
pub(super) fn split_srid(text: &str) -> (Option<&str>, &str) {
    text.split_once(';').map_or((None, text), |(srid, rest)| (Some(srid), rest))
}

/// The kind in capitals, less any `Z` or `M`.
fn kind(text: &str) -> String {
    let word = split_srid(text).1.trim_start().chars().take_while(char::is_ascii_alphabetic);
    word.collect::<String>().to_uppercase().trim_end_matches(['Z', 'M']).to_owned()
}

pub(super) fn is_line(text: &str) -> bool {
    text.contains('(') && kind(text).ends_with("LINESTRING")
}

/// `None` if the text is faulty, or is of a kind that may hide roads, such as a curve.
pub(super) fn shape(text: &str) -> Option<Shape> {
    if text.trim().is_empty() || text.trim_end().to_uppercase().ends_with(" EMPTY") {
        return Some(Shape::Other);
    }
    let inside = text.split_once('(')?.1.trim_end().strip_suffix(')')?;
    let numbers_fit = |list: &&str| {
        let counts = list.split(',').map(|point| point.split_whitespace().count());
        !list.contains(['(', ')']) && counts.dedup().exactly_one().is_ok_and(|count| count <= 4)
    };
    // A third number is a height, unless the kind says that it is a measure.
    let dimensions = text.split_once('(')?.0.trim_end().to_uppercase();
    let has_heights = !dimensions.ends_with('M') || dimensions.ends_with("ZM");
    let vertex = |text: &str| {
        let height = text.split_whitespace().nth(2).filter(|_| has_heights);
        Some(Vertex::new(point_in(text, ' ')?, height.and_then(oneloop_files::number)))
    };
    let line = |list: &str| {
        Some(list).filter(numbers_fit)?.split(',').map(vertex).collect::<Option<Vec<_>>>()
    };
    match kind(text).as_str() {
        "POINT" => point_in(inside, ' ').map(Shape::Point),
        "LINESTRING" => Some(Shape::Lines(vec![line(inside)?])),
        "MULTILINESTRING" => {
            let parts = inside.trim().strip_suffix(')')?.split(')');
            let lines = parts.map(|part| line(part.split_once('(')?.1));
            lines.collect::<Option<_>>().map(Shape::Lines)
        }
        "POLYGON" | "MULTIPOLYGON" | "MULTIPOINT" => Some(Shape::Other),
        _ => None,
    }
}

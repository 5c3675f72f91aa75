//! From what people call a place to where it is on the graph.

use itertools::Itertools;
use oneloop_files::number;

use crate::places::Match;
use crate::stop::{At, Snap};
use crate::topology::Stretch;
use crate::{Error, Graph, Point, Stop, geometry};

/// A message lists no more places of one name.
const MOST_EXAMPLES: usize = 5;

/// Two numbers, perhaps with spaces or brackets.
fn parse_pair(text: &str) -> Option<(f64, f64)> {
    let (first, second) = text.trim_matches(['(', ')']).split_once(',')?;
    number(first.trim()).zip(number(second.trim()))
}

impl Graph {
    /// Finds a place by a node's id, by a name in any letter case, or as `lat,lon`. On a projected
    /// line layer a point is `x,y`.
    ///
    /// On OpenStreetMap data a name may be that of a town, a node, a street or an address, in that
    /// order. A street or an address may have a comma and its town after it.
    ///
    /// # Errors
    /// When there is no such place, with the near name; when several have the name; or as
    /// [`snap`](Self::snap) fails.
    pub fn locate(&self, place: &str) -> Result<Stop, Error> {
        let (topology, directory) = (&*self.topology, self.places.directory(&self.topology));
        let by_id = |id| directory.by_id(topology, id);
        if let Some(node) = by_id(place).or_else(|| by_id(place.trim())) {
            return Ok(Stop::exactly(At::Node(node)));
        }
        let place = place.trim();
        if place.is_empty() {
            return Err(Error::Place("a place is empty".to_owned()));
        }
        let on_road = |(road, bend)| Some((road, topology.bend_shares(road).nth(bend)?));
        let roads = directory.bends(topology, place).into_iter().filter_map(on_road).collect_vec();
        if !roads.is_empty() {
            return Ok(Stop::exactly(At::Roads(roads)));
        }
        let pair = parse_pair(place);
        let listed = if pair.is_some() { None } else { self.places.gazetteer.find(place) };
        match (&directory.by_name(topology, place)[..], listed, pair) {
            (nodes, Some(listed), _) if listed.is_settlement() || nodes.len() != 1 => {
                self.locate_listed(place, &listed)
            }
            (&[node], ..) => Ok(Stop::exactly(At::Node(node))),
            ([], _, Some((x, y))) if topology.is_projected() => self.snap(Point { x, y }),
            ([], _, Some((latitude, longitude))) => self.snap(Point::lat_lon(latitude, longitude)),
            ([], ..) => {
                let hint = self.places.did_you_mean(topology, place);
                Err(Error::Place(format!("there is no place `{place}`{hint}")))
            }
            (nodes, ..) => Err(Error::Place(format!(
                "{} places are called `{place}`; give an id, such as {}",
                nodes.len(),
                nodes.iter().take(MOST_EXAMPLES).map(|&node| topology.ids.text(node)).join(" or ")
            ))),
        }
    }

    fn locate_listed(&self, place: &str, listed: &Match) -> Result<Stop, Error> {
        let points = &listed.points;
        if let [point] = points[..] {
            return self.snap(point).map_err(|error| Error::Place(format!("`{place}` at {error}")));
        }
        let example = |&point: &Point| {
            let town = self.places.gazetteer.town_near(point).filter(|_| !listed.is_settlement());
            let longer = town.map(|town| format!("{place}, {town}"));
            let tells = |name: &String| {
                let found = self.places.gazetteer.find(name).map(|found| found.points[0]);
                let from_found =
                    |other: &&Point| found.map(|at| geometry::metres([at, **other]) as u64);
                found.is_some() && points.iter().min_by_key(from_found) == Some(&point)
            };
            let coordinates = || format!("{:.5},{:.5}", point.y, point.x);
            format!("`{}`", longer.filter(tells).unwrap_or_else(coordinates))
        };
        let examples = points.iter().take(MOST_EXAMPLES).map(example).join(" or ");
        let count = points.len();
        Err(Error::Place(format!(
            "{count} places are called `{place}`; say which, such as {examples}"
        )))
    }

    /// The stop at the node with this index in the [`Network`](crate::Network).
    pub fn stop_at(&self, node: usize) -> Option<Stop> {
        (node < self.node_count())
            .then(|| Stop::exactly(At::Node(self.topology.original(node as u32))))
    }

    /// Where a stop of this graph lies, if the graph has its coordinates.
    pub fn point_of(&self, stop: &Stop) -> Option<Point> {
        self.check_stop(stop).ok()?;
        match &stop.at {
            &At::Node(node) => self.topology.point(node),
            At::Roads(roads) => {
                let &(road, share) = roads.first()?;
                Stretch::part(road, share, share).line(&self.topology).first().copied()
            }
        }
    }

    /// The stop nearest to a point on the globe, or on the plane of a projected line layer. On
    /// OpenStreetMap data and line layers that is the nearest place on a road, and otherwise the
    /// nearest node. The first call builds a tree of boxes, unless an index brought one.
    ///
    /// # Errors
    /// When the graph has no such coordinates, or the point is far from every road.
    pub fn snap(&self, point: Point) -> Result<Stop, Error> {
        self.check_coordinates()?;
        let far = self.places.snapper(&self.topology).far;
        self.snap_within(point, far).ok_or_else(|| self.too_far(point, far))
    }

    fn snap_within(&self, point: Point, reach: f64) -> Option<Stop> {
        self.snap_where(point, Snap::default(), reach, &|_| true).map(|(_, stop)| stop)
    }

    fn too_far(&self, point: Point, far: f64) -> Error {
        let Point { x, y } = point;
        let distance = self.snap_within(point, f64::INFINITY).map(|stop| stop.snapped_m);
        let is_swapped = self.snap_within(Point { x: y, y: x }, far).is_some();
        if self.topology.is_projected() {
            let distance =
                distance.map_or_else(|| "far".to_owned(), |far| format!("{far:.0} units"));
            let hint = if is_swapped {
                format!("x and y look swapped: try {y},{x}")
            } else {
                "the layer is projected, so give x,y in its own coordinates".to_owned()
            };
            return Error::Place(format!("{x},{y} is {distance} from the nearest road; {hint}"));
        }
        let fault = distance.map_or_else(
            || "is not a latitude and a longitude near the graph".to_owned(),
            |far| format!("is {:.0} km from the nearest road", far / 1e3),
        );
        let hint =
            is_swapped.then(|| format!("; latitude and longitude look swapped: try {x},{y}"));
        Error::Place(format!("{y},{x} {fault}{}", hint.unwrap_or_default()))
    }
}

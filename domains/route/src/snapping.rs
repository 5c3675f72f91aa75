//! Where a point lies. That is decided here alone, on the graph as it was read, whatever the costs.

use oneloop_files::{Remedy, Setting};
use oneloop_route_formats::System;
use oneloop_route_graph::error::Error;
use oneloop_route_graph::geometry::{self, Point};
use oneloop_route_graph::places::Near;
use oneloop_route_graph::stop::{At, Snap, Stop};
use oneloop_route_graph::streets::{RoadClass, Snapping};
use oneloop_route_graph::topology::Stretch;

use crate::graph::Graph;

/// A point skips a scrap of road for one that is up to this many metres farther.
const NEARLY_AS_CLOSE: f64 = 50.0;

/// `80 m`, `1.2 km`.
pub(crate) fn distance(metres: f64) -> String {
    if metres < 999.5 { format!("{metres:.0} m") } else { format!("{:.1} km", metres / 1e3) }
}

impl Graph {
    /// Lets a point be moved up to this many metres to reach a road, rather than 1,000.
    pub fn set_snap_within(&mut self, metres: f64) {
        self.snap_within = metres;
    }

    /// How many metres a point may be moved to reach a road.
    pub fn snap_within(&self) -> f64 {
        self.snap_within
    }

    /// The stop nearest to a point in the [system of places](Self::crs_of_places). On
    /// OpenStreetMap data and line layers that is the nearest place on a road, and otherwise the
    /// nearest node. The first call builds a tree of boxes, unless an index brought one.
    ///
    /// # Errors
    /// When the graph has no such coordinates, or the point is [far](Self::set_snap_within) from every road.
    pub fn snap(&self, point: Point) -> Result<Stop, Error> {
        self.snap_from(point, self.coordinates.of_places())
    }

    /// As [`snap`](Self::snap), for a longitude and a latitude.
    ///
    /// # Errors
    /// As that, and when it is not known where the graph lies on the Earth.
    pub fn snap_degrees(&self, point: Point) -> Result<Stop, Error> {
        self.snap_from(point, Some(&System::degrees()))
    }

    /// As [`snap`](Self::snap), for a point of any system, or with `None` of the graph's own.
    pub(crate) fn snap_from(&self, point: Point, system: Option<&System>) -> Result<Stop, Error> {
        self.check_coordinates()?;
        let given = || {
            if system.is_some_and(System::is_in_degrees) {
                format!("{},{}", point.y, point.x)
            } else {
                format!("{},{}", point.x, point.y)
            }
        };
        let own = self.coordinates.take_in(point, system).map_err(|error| {
            let remedy = Some(Remedy::new(error.settings().to_vec()))
                .filter(|remedy| !remedy.settings().is_empty());
            Error::Place(format!("{}: {}", given(), error.cause()), remedy)
        })?;
        self.snap_to_nearest(own, Snap::default(), 1)?.pop().ok_or_else(|| {
            match (self.too_far(own), system) {
                (Error::Place(_, remedy), Some(system)) if own != point => {
                    Error::Place(format!("{} in {system} is far from every road", given()), remedy)
                }
                (error, _) => error,
            }
        })
    }

    /// The stops on up to `count` roads near a point of the graph's [own system](Self::crs) that meet the conditions. The first is where
    /// [`snap`](Self::snap) puts it, and the others follow by distance. There are none if all are too far.
    ///
    /// # Errors
    /// When the graph has no coordinates, or a bearing is given where points snap to nodes.
    pub fn snap_to_nearest(
        &self,
        point: Point,
        snap: Snap,
        count: usize,
    ) -> Result<Vec<Stop>, Error> {
        self.check_coordinates()?;
        let (topology, is_by_node) = (&*self.topology, self.topology.snapping == Snapping::Node);
        if is_by_node && snap.bearing.is_some() {
            let cause =
                "a bearing needs roads with lines, as in OpenStreetMap data or a line layer";
            return Err(Error::Coordinates(cause, None));
        }
        let (mut stops, mut taken) = (Vec::<Stop>::new(), Vec::new());
        while stops.len() < count {
            let is_free = |item| !taken.contains(&item);
            let Some(mut found) = self.snap_where(point, snap, &is_free) else { break };
            if !snap.stays && !self.snaps_to_any_road && self.is_scrap(found.0) {
                let limit = snap.within_m.unwrap_or(self.snap_within);
                let within_m = Some(limit.min(found.1.snapped_m + NEARLY_AS_CLOSE));
                let is_joined = |road| is_free(road) && !self.is_scrap(road);
                found =
                    self.snap_where(point, Snap { within_m, ..snap }, &is_joined).unwrap_or(found);
            }
            let (item, stop) = found;
            stops.push(stop);
            taken.push(item);
            if !is_by_node && stops.len() < count {
                taken.extend(topology.roads_between(topology.head(item), topology.tail(item)));
            }
        }
        Ok(stops)
    }

    /// The name of the street that a stop lies on, or else of its node; empty if there is none.
    pub fn name_of(&self, stop: &Stop) -> &str {
        let topology = &*self.topology;
        match &stop.at {
            At::Roads(roads) => topology.street(roads[0].0),
            &At::Node(node) => {
                let mut streets = topology.roads_from(node).map(|road| topology.street(road));
                streets.find(|name| !name.is_empty()).unwrap_or(topology.names.text(node))
            }
        }
    }

    pub(crate) fn check_coordinates(&self) -> Result<(), Error> {
        if self.topology.is_on_globe || self.topology.is_projected() {
            return Ok(());
        }
        let cause = "a place given as lat,lon needs a graph with latitudes and longitudes";
        Err(Error::no_coordinates(cause, !self.topology.points.is_empty()))
    }

    pub(crate) fn is_scrap(&self, item: u32) -> bool {
        self.topology.snapping == Snapping::ConnectedRoad && {
            let scraps = self.topology.scraps();
            scraps.get(scraps.partition_point(|&road| road < item)) == Some(&item)
        }
    }

    /// The nearest road or node that is `usable` and no ferry, and the stop on it.
    pub(crate) fn snap_where(
        &self,
        point: Point,
        snap: Snap,
        usable: &dyn Fn(u32) -> bool,
    ) -> Option<(u32, Stop)> {
        let (topology, snapper) = (&*self.topology, self.places.snapper(&self.topology));
        let faces = |&(road, share): &(u32, f32)| {
            snap.bearing.is_none_or(|[bearing, range]| {
                geometry::turn_angle(self.bearing_at(road, share) - bearing).abs() <= range
            })
        };
        let is_a_start = |road| {
            let kind = topology.kind(road);
            kind.class() != RoadClass::Ferry && !self.about.excluded.covers(kind)
        };
        let fits = |near: &Near| {
            usable(near.item)
                && (self.snaps_to_any_road || is_a_start(near.item))
                && faces(&(near.item, near.share))
        };
        let scale = self.metres_per_unit().unwrap_or(1.0);
        let near = snapper.nearest(
            topology,
            point,
            snap.within_m.unwrap_or(self.snap_within) / scale,
            &fits,
        )?;
        let mut stop = snapper.stop_at(topology, near, point);
        stop.snapped_m *= scale;
        match &mut stop.at {
            At::Roads(roads) => roads.retain(faces),
            &mut At::Node(node) if snap.bearing.is_some() => {
                let mut roads = snapper.roads_at(topology, node);
                if roads.extract_if(.., |road| !faces(road)).count() > 0 {
                    roads.extend(roads.is_empty().then_some((near.item, near.share)));
                    stop.at = At::Roads(roads);
                }
            }
            At::Node(_) => {}
        }
        Some((near.item, stop))
    }

    fn bearing_at(&self, road: u32, share: f32) -> f64 {
        let line = Stretch::whole(road).line(&self.topology);
        let shares = geometry::shares(&line, self.topology.is_on_globe);
        let next = shares.partition_point(|&other| other <= share).clamp(1, line.len().max(2) - 1);
        let segment = line.get(next - 1..=next);
        segment.map_or(0.0, |ends| {
            geometry::heading(ends[0], ends.iter().copied(), self.topology.is_on_globe)
        })
    }

    fn too_far(&self, point: Point) -> Error {
        let (Point { x, y }, anywhere) =
            (point, Snap { within_m: Some(f64::INFINITY), ..Snap::default() });
        let distance = self.snap_where(point, anywhere, &|_| true).map(|(_, stop)| stop.snapped_m);
        let is_swapped =
            self.snap_where(Point { x: y, y: x }, Snap::default(), &|_| true).is_some();
        let how_far = distance.map(|far| match self.metres_per_unit() {
            Some(_) => format!("is {} from the nearest road", self::distance(far)),
            None => format!("is {far:.0} units from the nearest road"),
        });
        let cause = if self.topology.is_projected() {
            let hint = if is_swapped {
                format!("x and y look swapped: try {y},{x}")
            } else {
                "the layer is projected, so give x,y in its own coordinates".to_owned()
            };
            format!("{x},{y} {}; {hint}", how_far.as_deref().unwrap_or("is far from every road"))
        } else {
            let hint =
                is_swapped.then(|| format!("; latitude and longitude look swapped: try {x},{y}"));
            let fault =
                how_far.as_deref().unwrap_or("is not a latitude and a longitude near the graph");
            format!("{y},{x} {fault}{}", hint.unwrap_or_default())
        };
        let enough = |far: f64| Setting::to("snap_within", far.ceil()).meaning("to move it there");
        let could_be_degrees = self.topology.is_projected()
            && self.coordinates.is_on_earth()
            && Point::lat_lon(x, y).is_on_globe();
        let setting = could_be_degrees.then(|| {
            Setting::to("crs", "EPSG:4326").meaning("if it is a latitude and a longitude")
        });
        Error::Place(cause, setting.or(distance.map(enough)).map(|setting| Remedy::new([setting])))
    }
}

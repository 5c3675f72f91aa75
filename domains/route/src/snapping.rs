//! Snapping a point under conditions, and moving it when its road is cut off.

use crate::places::Near;
use crate::stop::{At, Snap};
use crate::streets::Snapping;
use crate::topology::Stretch;
use crate::{Error, Graph, Point, Stop, geometry};

/// A point that is cut off moves to a connected road up to this many metres farther away.
const DETOUR: f64 = 1000.0;

/// What a route needs of a stop.
#[derive(Clone, Copy)]
pub(crate) struct Role {
    pub(crate) is_left: bool,
    pub(crate) is_reached: bool,
}

impl Role {
    pub(crate) const START: Self = Self { is_left: true, is_reached: false };
    pub(crate) const GOAL: Self = Self { is_left: false, is_reached: true };
    pub(crate) const VIA: Self = Self { is_left: true, is_reached: true };
}

impl Graph {
    /// The stops on the `count` roads nearest to a point that meet the conditions, the nearest first,
    /// however far away. Where points [snap](Self::snap) to nodes, they are nodes.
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
            return Err(Error::Coordinates(
                "a bearing needs roads with lines, as in OpenStreetMap data or a line layer",
            ));
        }
        let (mut stops, mut taken) = (Vec::new(), Vec::new());
        while stops.len() < count {
            let Some((item, stop)) =
                self.snap_where(point, snap, f64::INFINITY, &|item| !taken.contains(&item))
            else {
                break;
            };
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
        Err(Error::Coordinates(
            "a place given as lat,lon needs a graph with latitudes and longitudes (see --nodes)",
        ))
    }

    /// The nearest road or node that is `usable`, and the stop on it.
    pub(crate) fn snap_where(
        &self,
        point: Point,
        snap: Snap,
        reach: f64,
        usable: &dyn Fn(u32) -> bool,
    ) -> Option<(u32, Stop)> {
        let (topology, snapper) = (&*self.topology, self.places.snapper(&self.topology));
        let faces = |&(road, share): &(u32, f32)| {
            snap.bearing.is_none_or(|[bearing, range]| {
                geometry::turn_angle(self.bearing_at(road, share) - bearing).abs() <= range
            })
        };
        let fits = |near: &Near| usable(near.item) && faces(&(near.item, near.share));
        let near = snapper.nearest(
            topology,
            point,
            snap.within_m.map_or(reach, |within| within.min(reach)),
            &fits,
        )?;
        let mut stop = Stop { snap, ..snapper.stop_at(topology, near, point) };
        match &mut stop.at {
            At::Roads(roads) => roads.retain(faces),
            at if snap.bearing.is_some() => *at = At::Roads(vec![(near.item, near.share)]),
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

    /// Where a stop moves to when no route was found: the nearest connected road, if the stop was a
    /// point on OpenStreetMap data and lies on a road that is cut off.
    pub(crate) fn better_connected(&self, stop: &Stop, role: Role) -> Option<Stop> {
        let may_move = self.topology.snapping == Snapping::ConnectedRoad && !stop.snap.stays;
        let asked = stop.asked.filter(|_| may_move && !self.is_connected(&stop.at, role))?;
        let usable = |road| self.is_connected(&At::Roads(vec![(road, 0.5)]), role);
        let (_, moved) = self.snap_where(asked, stop.snap, stop.snapped_m + DETOUR, &usable)?;
        (moved != *stop).then_some(moved)
    }

    fn is_connected(&self, stop: &At, role: Role) -> bool {
        let (roads, main) = (self.roads(), self.roads().main_piece());
        if !role.is_reached {
            return roads.sources(stop).iter().any(|(pose, _)| main.leads_to[pose.vertex as usize]);
        }
        roads.targets(stop).iter().any(|&pose| {
            let is_reached = roads
                .arrivals(&[pose])
                .iter()
                .any(|gate| main.is_reached_from[gate.vertex as usize]);
            is_reached && (!role.is_left || main.leads_to[roads.resumed(pose).vertex as usize])
        })
    }
}

//! A network frozen into its three layers.

mod coordinates;
#[cfg(feature = "disk")]
pub(crate) mod index;
mod summary;

use std::sync::Arc;

pub(crate) use coordinates::Coordinates;
pub use summary::Summary;

use oneloop_route_formats::System;
use oneloop_route_graph::about::About;
use oneloop_route_graph::error::Error;
use oneloop_route_graph::freeze::Layers;
use oneloop_route_graph::metric::{Costed, Metric};
use oneloop_route_graph::places::Places;
use oneloop_route_graph::stop::{At, Stop};
use oneloop_route_graph::topology::Topology;
use oneloop_route_hierarchy::{Contracted, Customised, Hierarchy, HubLabels, Order, SharedShape};

/// The most metres that a point is moved, unless the user allows more.
const SNAP_WITHIN: f64 = 1000.0;

/// A [`Network`](crate::Network) frozen for queries. Threads share one, and each has a
/// [`Router`](crate::Router). Nodes keep the numbers that they had in the network.
///
/// A clone copies only the costs, so that one can be [changed](Self::apply) while the other answers.
/// A [`Stop`] of either serves on both.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) about: About,
    pub(crate) topology: Arc<Topology>,
    pub(crate) places: Arc<Places>,
    pub(crate) metric: Metric,
    pub(crate) contracted: Option<Arc<Contracted>>,
    pub(crate) order: Option<Order>,
    pub(crate) shape: SharedShape,
    pub(crate) customised: Option<Customised>,
    /// The most metres that a point may be moved.
    pub(crate) snap_within: f64,
    /// Whether a point may lie on a road where no route would begin: a ferry, a scrap or an excluded road.
    pub(crate) snaps_to_any_road: bool,
    pub(crate) coordinates: Coordinates,
}

impl Graph {
    pub(crate) fn new(Layers { about, topology, metric, places }: Layers) -> Self {
        let topology = Topology { has_plane: about.has_plane, ..topology };
        let (topology, places) = (Arc::new(topology), Arc::new(places));
        Self {
            coordinates: Coordinates::new(&about, topology.is_on_globe),
            about,
            topology,
            places,
            metric,
            contracted: None,
            order: None,
            shape: SharedShape::default(),
            customised: None,
            snap_within: SNAP_WITHIN,
            snaps_to_any_road: false,
        }
    }

    /// The number of nodes. It includes the copies that stand for TNTP's zones, and for turn restrictions in
    /// an index of version 1.
    pub fn node_count(&self) -> usize {
        self.topology.node_count()
    }

    /// The number of roads. One that goes both ways counts twice.
    pub fn road_count(&self) -> usize {
        self.topology.road_count()
    }

    /// The id of each node by its index, without the copies that [`node_count`](Self::node_count) includes.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.topology.place_count()).map(|node| self.topology.ids.text(node))
    }

    /// The id of the node with this index.
    pub fn id(&self, node: usize) -> Option<&str> {
        (node < self.node_count()).then(|| self.topology.ids.text(node as u32))
    }

    /// Whether there is a hierarchy for the present costs, from [`prepare`](Self::prepare) or from an
    /// index.
    pub fn is_prepared(&self) -> bool {
        self.hierarchy().is_some()
    }

    /// The name of what costs measure.
    pub fn weight(&self) -> &str {
        &self.about.weight
    }

    /// The name of what a [budget](crate::Request::budget) is counted in.
    pub fn second_weight(&self) -> Option<&str> {
        self.about.second_weight.as_ref().map(|weight| &*weight.name)
    }

    /// The coordinate system of its points: a code such as `EPSG:4326`, or else its definition.
    pub fn crs(&self) -> Option<String> {
        self.coordinates.own().map(ToString::to_string)
    }

    /// Whether its points are longitudes and latitudes as GPS and web maps have them.
    pub fn is_in_wgs_84(&self) -> bool {
        self.coordinates.own().is_some_and(System::is_wgs_84)
    }

    /// That of the points that it is asked about, which is its own unless the [reader](crate::Reader::with_crs) said
    /// otherwise.
    pub fn crs_of_places(&self) -> Option<String> {
        self.coordinates.of_places().map(ToString::to_string)
    }

    /// The name of the profile that OpenStreetMap data was read with.
    pub fn profile(&self) -> Option<&str> {
        self.about.profile.as_deref()
    }

    /// The index of the node that a [`Request`](crate::Request)'s observer sees under this id; `None` for
    /// a start or a goal that is no single node.
    pub fn visited_node(&self, id: usize) -> Option<usize> {
        (id < self.topology.vertex_count()).then(|| self.topology.node_of(id as u32) as usize)
    }

    /// How many metres one unit of distance between points is, if that is known.
    pub(crate) fn metres_per_unit(&self) -> Option<f64> {
        if self.topology.is_on_globe { Some(1.0) } else { self.about.metres_per_unit }
    }

    #[inline]
    pub(crate) fn roads(&self) -> Costed<'_> {
        Costed { topology: &self.topology, metric: &self.metric }
    }

    /// The faster of those that it has.
    pub(crate) fn hierarchy(&self) -> Option<Hierarchy<'_>> {
        let contracted = self.contracted.as_deref().map(Hierarchy::Contracted);
        contracted.or(self.customised.as_ref().map(Hierarchy::Customised))
    }

    /// Whether it has [hub labels](Self::prepare_labels) for the present costs.
    pub fn has_labels(&self) -> bool {
        self.labels().is_some()
    }

    pub(crate) fn labels(&self) -> Option<&HubLabels> {
        Some(&self.contracted.as_deref()?.labels).filter(|labels| !labels.is_empty())
    }

    pub(crate) fn shortcut_count(&self) -> Option<usize> {
        self.hierarchy().map(|hierarchy| match hierarchy {
            Hierarchy::Contracted(hierarchy) => hierarchy.shortcuts.len(),
            Hierarchy::Customised(hierarchy) => hierarchy.edge_count(),
        })
    }

    pub(crate) fn check_stop(&self, stop: &Stop) -> Result<(), Error> {
        let fits = match &stop.at {
            At::Node(node) => *node < self.topology.place_count(),
            At::Roads(roads) => {
                roads.iter().all(|&(road, _)| (road as usize) < self.topology.road_count())
            }
        };
        if fits { Ok(()) } else { Err(Error::ForeignStop) }
    }
}

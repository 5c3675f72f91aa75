//! Why there is no route.

use std::fmt;

use oneloop_files::{Remedy, Setting};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::stop::{At, Stop};

use crate::graph::Graph;

/// Why one stop cannot be reached from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRoute {
    /// No road joins them, in whichever direction.
    SeparateComponents,
    /// Roads join them, but not in directions that may be taken.
    OneWay,
    /// Roads join them, but one-way streets, barriers, private roads or forbidden turns are in the way.
    Restricted,
    /// Roads join them, but some are [closed](crate::Change::Closed), and the others do not serve.
    Closed,
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SeparateComponents => "they lie in separate components, which no road joins",
            Self::OneWay => "roads join them, but one-way streets point the wrong way",
            Self::Restricted => {
                "roads join them, but one-way streets, barriers, private roads or turn restrictions are in the way"
            }
            Self::Closed => "roads join them, but closures or one-way streets are in the way",
        })
    }
}

impl Graph {
    /// The reason, for two stops between which no route was found.
    ///
    /// # Errors
    /// When a stop is from another graph.
    pub fn why_no_route(&self, from: &Stop, to: &Stop) -> Result<NoRoute, Error> {
        self.check_stop(from).and(self.check_stop(to))?;
        let topology = &self.topology;
        Ok(if self.component_of(from) != self.component_of(to) {
            NoRoute::SeparateComponents
        } else if self.roads().has_closures() {
            NoRoute::Closed
        } else if !topology.nodes_are_vertices() {
            NoRoute::Restricted
        } else {
            NoRoute::OneWay
        })
    }

    fn component_of(&self, stop: &Stop) -> u32 {
        let node = match &stop.at {
            At::Node(node) => *node,
            At::Roads(roads) => self.topology.head(roads[0].0),
        };
        self.topology.components()[node as usize]
    }
}

/// A sentence or two on why there is no route between two stops, which are called `names`, and the
/// setting of the reader that would give one.
pub(crate) fn explain(
    graph: &Graph,
    [from, to]: [&Stop; 2],
    names: [&str; 2],
) -> Result<(String, Option<Remedy>), Error> {
    let why = graph.why_no_route(from, to)?;
    let components = [from, to].map(|stop| graph.component_of(stop));
    let scale = graph.metres_per_unit();
    let gap =
        graph.places.gap_between(&graph.topology, components).map(|gap| gap * scale.unwrap_or(1.0));
    let (hint, setting) = match gap {
        Some(gap) => {
            let (unit, enough) =
                (scale.map_or("units", |_| "m"), (gap * 10.0 + 1.01).floor() / 10.0);
            (
                format!(" Their lines nearly meet, with a gap of {gap:.2} {unit}."),
                Some(Setting::to("join_within", enough)),
            )
        }
        None if why == NoRoute::OneWay && graph.about.profile.is_none() => (
            " If every edge went both ways, there would be one.".to_owned(),
            Some(Setting::on("undirected")),
        ),
        None => (String::new(), None),
    };
    let note = format!("There is no route from {} to {}: {why}.{hint}", names[0], names[1]);
    Ok((note, setting.map(|setting| Remedy::new([setting]))))
}

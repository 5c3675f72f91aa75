//! What all requests share.

use std::cell::RefCell;
use std::time::Duration;

use oneloop::Limits;
use oneloop_route::{Graph, Workspace};
use serde_json::json;

use crate::access::Access;
use crate::costs::{Costs, Snapshot};
use crate::query::{Kind, Query};
use crate::refusal::{Refusal, Reply};
use crate::{maps, osrm, profiles};

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

/// The most that one request may ask.
pub(crate) struct Caps {
    pub(crate) coordinates: usize,
    pub(crate) cells: usize,
    pub(crate) time: Duration,
}

pub(crate) struct Service {
    pub(crate) costs: Costs,
    pub(crate) caps: Caps,
    pub(crate) access: Access,
    /// West, south, east and north.
    pub(crate) bounds: [f64; 4],
}

impl Service {
    pub(crate) fn health(&self, Snapshot { graph, version }: &Snapshot) -> Vec<u8> {
        let health = json!({
            "code": "Ok",
            "profile": graph.profile(),
            "weight": graph.weight(),
            "bounds": self.bounds,
            "costs_version": version,
        });
        health.to_string().into_bytes()
    }

    pub(crate) fn answer(&self, graph: &Graph, mut query: Query, limits: &Limits<'_>) -> Reply {
        profiles::check(&query.profile, graph.profile())?;
        if query.points.len() > self.caps.coordinates {
            return Err(Refusal::new(
                "TooBig",
                format!(
                    "a request may have {} coordinates (--max-coordinates)",
                    self.caps.coordinates
                ),
            ));
        }
        let query = &mut query;
        WORKSPACE.with_borrow_mut(|workspace| match query.kind {
            Kind::Route => osrm::route(graph, query, workspace, limits),
            Kind::Trip => osrm::trip(graph, query, workspace, self.caps.cells, limits),
            Kind::Table => osrm::table(graph, query, self.caps.cells, limits),
            Kind::Nearest => osrm::nearest(graph, query),
            Kind::Isochrone => maps::isochrone(graph, query, limits),
            Kind::Roads => maps::roads(graph, query),
        })
    }
}

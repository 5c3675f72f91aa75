//! The closest targets of each source.

use itertools::Itertools;
use oneloop::{Limit, Limits};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::stop::Stop;

use super::{Matrix, Measure};
use crate::graph::Graph;
use crate::lists::ListedPlace;
use crate::own_columns::Columns;
use crate::search::access::{Access, Closest};

/// Sources are taken in turn, so that no more cells than this are held at once.
const MOST_CELLS: usize = 4_000_000;

/// A climb in a hierarchy takes about as long as a search of this many vertices.
const VERTICES_FOR_A_CLIMB: usize = 200;

/// A source and the targets that cost least to reach from it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Nearest {
    /// What its list calls it.
    pub source: String,
    /// Its own columns there.
    #[serde(skip_serializing_if = "Columns::is_empty")]
    pub columns: Columns,
    /// How far it was moved to reach a road; infinity for a bad row.
    pub snapped_m: f64,
    /// What is wrong with its row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The cheapest first, and of equals the first in their list. Those with no route are left out.
    pub nearest: Vec<Neighbour>,
}

/// A target of a [`Nearest`], and the cheapest route to it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Neighbour {
    /// What its list calls it.
    pub target: String,
    /// Its own columns there.
    #[serde(skip_serializing_if = "Columns::is_empty")]
    pub columns: Columns,
    /// How far it was moved to reach a road.
    pub snapped_m: f64,
    /// What the route costs.
    pub cost: f64,
    /// Its time in seconds, where the graph has times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration_s: Option<f64>,
    /// Its length in metres, where the graph has lengths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<f64>,
}

impl Nearest {
    fn new(source: &ListedPlace, nearest: Vec<Neighbour>) -> Self {
        Self {
            source: source.label.clone(),
            columns: source.columns.clone(),
            snapped_m: source.stop.as_ref().map_or(f64::INFINITY, Stop::snapped_m),
            error: source.stop.as_ref().err().map(ToString::to_string),
            nearest,
        }
    }
}

impl Graph {
    /// As [`prepare_for_rows`](Self::prepare_for_rows), for [`nearest`](Self::nearest). The one closest target needs no hierarchy.
    ///
    /// # Errors
    /// As [`prepare_for`](Self::prepare_for).
    pub fn prepare_for_nearest(
        &mut self,
        sources: &[ListedPlace],
        count: usize,
        limits: &Limits<'_>,
    ) -> Result<Option<Limit>, Error> {
        if count == 1 { Ok(None) } else { self.prepare_for_rows(sources, limits) }
    }

    /// For each source, the `count` targets that cost least to reach.
    ///
    /// # Errors
    /// When the signal of `limits` is raised, or a target is bad: without it, other rows would be wrong.
    pub fn nearest(
        &self,
        sources: &[ListedPlace],
        targets: &[ListedPlace],
        count: usize,
        limits: &Limits<'_>,
    ) -> Result<Vec<Nearest>, Error> {
        if count == 1
            && (!self.is_prepared()
                || sources.len() * VERTICES_FOR_A_CLIMB > self.topology.vertex_count())
        {
            return self.closest(sources, targets, limits);
        }
        ListedPlace::all_stops(targets)?;
        let measures = [Measure::Duration, Measure::Distance]
            .into_iter()
            .filter(|&measure| self.has(measure))
            .collect_vec();
        let mut all = Vec::with_capacity(sources.len());
        for sources in sources.chunks(MOST_CELLS.div_ceil(targets.len().max(1))) {
            let matrix = Matrix::measuring(self, sources, targets, &measures, limits)?;
            for (row, (source, costs)) in sources.iter().zip(&matrix.costs).enumerate() {
                let reached = costs.iter().positions(|cost| cost.is_finite());
                let closest = reached.k_smallest_by(count.min(targets.len()), |&a, &b| {
                    costs[a].total_cmp(&costs[b]).then(a.cmp(&b))
                });
                let neighbour = |column: usize| {
                    let measure = |measure| matrix.of(measure).map_or(0.0, |all| all[row][column]);
                    self.neighbour(
                        &targets[column],
                        costs[column],
                        [Measure::Duration, Measure::Distance].map(measure),
                    )
                };
                all.push(Nearest::new(source, closest.map(neighbour).collect()));
            }
        }
        Ok(all)
    }

    fn closest(
        &self,
        sources: &[ListedPlace],
        targets: &[ListedPlace],
        limits: &Limits<'_>,
    ) -> Result<Vec<Nearest>, Error> {
        let nearest = |(source, closest): (&ListedPlace, Option<Closest>)| {
            let found = closest.map(|Closest { cost, target, measures }| {
                self.neighbour(&targets[target], cost, measures)
            });
            Nearest::new(source, found.into_iter().collect())
        };
        Ok(sources
            .iter()
            .zip(Access::default().measure(self, sources, targets, limits)?.closest)
            .map(nearest)
            .collect())
    }

    fn neighbour(&self, target: &ListedPlace, cost: f64, [seconds, metres]: [f64; 2]) -> Neighbour {
        Neighbour {
            target: target.label.clone(),
            columns: target.columns.clone(),
            snapped_m: target.stop.as_ref().map_or(f64::INFINITY, Stop::snapped_m),
            cost,
            duration_s: self.has(Measure::Duration).then_some(seconds),
            distance_m: self.has(Measure::Distance).then_some(metres),
        }
    }
}

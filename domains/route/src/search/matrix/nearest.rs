//! The closest targets of each source.

use itertools::Itertools;
use oneloop::Limits;
use oneloop_route_graph::error::Error;

use super::{Matrix, Measure};
use crate::graph::Graph;
use crate::lists::ListedPlace;
use crate::own_columns::Columns;

/// Sources are taken in turn, so that no more cells than this are held at once.
const MOST_CELLS: usize = 4_000_000;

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

impl Graph {
    /// For each source, the `count` targets that cost least to reach.
    ///
    /// # Errors
    /// When the signal of `limits` is raised.
    pub fn nearest(
        &self,
        sources: &[ListedPlace],
        targets: &[ListedPlace],
        count: usize,
        limits: &Limits<'_>,
    ) -> Result<Vec<Nearest>, Error> {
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
                let neighbour = |column: usize| Neighbour {
                    target: targets[column].label.clone(),
                    columns: targets[column].columns.clone(),
                    snapped_m: matrix.snapped_m[sources.len() + column],
                    cost: costs[column],
                    duration_s: matrix.of(Measure::Duration).map(|all| all[row][column]),
                    distance_m: matrix.of(Measure::Distance).map(|all| all[row][column]),
                };
                all.push(Nearest {
                    source: source.label.clone(),
                    columns: source.columns.clone(),
                    snapped_m: matrix.snapped_m[row],
                    error: source.stop.as_ref().err().map(ToString::to_string),
                    nearest: closest.map(neighbour).collect(),
                });
            }
        }
        Ok(all)
    }
}

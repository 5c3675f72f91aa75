//! Giving a graph new costs, and bringing its hierarchy up to them.

use std::collections::BTreeMap;

use oneloop_route_graph::about::{PREFERENCE, SecondSource, SecondWeight};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::metric::{Costed, Part, sum_along};
use oneloop_route_graph::network::MAX_COST;
use oneloop_route_graph::topology::Stretch;

use super::Changes;
use super::list::{Change, Edit};
use crate::graph::Graph;

/// OpenStreetMap data has no columns, but each route has a time and a length.
pub(crate) fn second_weight_of_streets(name: &str) -> Result<SecondWeight, Error> {
    let name = name.to_lowercase();
    let source = match name.as_str() {
        "time" => SecondSource::Time(1.0),
        "distance" => SecondSource::Metres,
        _ => {
            return Err(Error::Network(format!(
                "on OpenStreetMap data the second weight is time or distance, and not `{name}`"
            )));
        }
    };
    Ok(SecondWeight { name, source })
}

impl Graph {
    /// Makes the changes, on top of any earlier ones, and counts in a warning the rows of a speed
    /// file that are for roads which the graph lacks. No place moves.
    ///
    /// A graph that was [prepared for changes](Self::prepare_for_changes), as an index is, stays
    /// prepared. Any other loses its hierarchy, and answers from both ends.
    ///
    /// # Errors
    /// When a node, a road or a way is unknown, a number is out of range, an area lies outside the
    /// map, or a speed is given for a graph whose costs it cannot be turned into. The graph is then as it was.
    pub fn apply(&mut self, changes: &Changes) -> Result<Vec<String>, Error> {
        // A graph that is opened with no changes is spared the look at every road.
        if changes.entries.is_empty() && changes.obstacles.is_empty() {
            return Ok(Vec::new());
        }
        // So is one with only places to avoid, which need no speed.
        let seconds_a_unit = if changes.entries.is_empty() { None } else { self.seconds_a_unit() };
        let (mut edits, warnings) = self.edits_of(changes, seconds_a_unit.is_some())?;
        edits.extend(
            self.stretches_at(changes)?.into_iter().map(|stretch| (stretch, Change::Closed)),
        );

        let mut by_road = BTreeMap::<u32, Vec<Edit>>::new();
        for edit in edits
            .into_iter()
            .filter(|edit| !self.about.excluded.covers(self.topology.kind(edit.0.road)))
        {
            by_road.entry(edit.0.road).or_default().push(edit);
        }
        let unchanged = self.metric.parts.iter().filter(|part| !by_road.contains_key(&part.road));
        let (mut all_parts, mut repriced) = (unchanged.copied().collect::<Vec<_>>(), Vec::new());
        for (&road, edits) in &by_road {
            let (parts, whole) =
                (self.after_edits(road, edits, seconds_a_unit), Stretch::whole(road));
            let cost = sum_along(&parts, whole, |part| part.cost);
            let cost = if cost.is_finite() { cost.min(MAX_COST) } else { cost };
            self.metric.set_cost(&self.topology, road, cost, &mut repriced);
            if !self.metric.durations.is_empty() {
                self.metric.durations.to_mut()[road as usize] =
                    sum_along(&parts, whole, |part| part.seconds);
            }
            all_parts.extend(parts.iter().filter(|_| parts.len() > 1));
        }
        if !by_road.is_empty() {
            all_parts.sort_by_key(|part| part.road);
            (self.metric.parts, self.contracted) = (all_parts.into(), None);
            let arcs = Costed { topology: &self.topology, metric: &self.metric }.arcs();
            match &mut self.customised {
                Some(customised) => customised.update(arcs, &repriced),
                None => self.customise(),
            }
        }
        Ok(warnings)
    }

    /// Gives each road the cost that `reprice` makes of its two nodes' indexes and its cost; infinity closes it.
    /// Times and lengths stay as they are. The graph stays prepared as under [`apply`](Self::apply).
    ///
    /// # Errors
    /// When a cost is negative, NaN or above [`MAX_COST`]. The graph is then as it was.
    pub fn set_costs(
        &mut self,
        mut reprice: impl FnMut([usize; 2], f64) -> f64,
    ) -> Result<(), Error> {
        let topology = &*self.topology;
        let mut costs = Vec::with_capacity(topology.road_count());
        (0..).zip(topology.road_ends()).for_each(|(road, ends)| {
            costs.push(reprice(
                ends.map(|node| topology.original(node) as usize),
                self.metric.road_cost(road),
            ));
        });
        if let Some(cost) =
            costs.iter().find(|&&cost| !(0.0..=MAX_COST).contains(&cost) && cost != f64::INFINITY)
        {
            return Err(Error::Network(Change::Cost(*cost).fault().unwrap_or_default()));
        }
        // The parts of a road keep their proportions, unless it is opened or closed.
        let repriced =
            |part: &Part| match (self.metric.road_cost(part.road), costs[part.road as usize]) {
                (old, new) if old.is_infinite() && new.is_infinite() => *part,
                (old, new) if old.is_normal() && new.is_finite() => {
                    Part { cost: part.cost / old * new, ..*part }
                }
                (_, cost) => Part { cost, ..*part },
            };
        self.metric.parts = self.metric.parts.iter().map(repriced).collect();
        self.take_costs(costs);
        Ok(())
    }

    pub(super) fn take_costs(&mut self, costs: Vec<f64>) {
        self.metric.set_all_costs(&self.topology, costs);
        self.contracted = None;
        self.customise();
    }

    /// Makes `time`, `distance` or a profile's `preference` the cost of OpenStreetMap data. Closures and speeds stay. The graph
    /// stays prepared as under [`apply`](Self::apply).
    ///
    /// # Errors
    /// When the graph has no such weight at hand.
    pub fn set_weight(&mut self, weight: &str) -> Result<(), Error> {
        if weight.eq_ignore_ascii_case(self.weight()) {
            return Ok(());
        }
        let (weight, metric) = (weight.to_lowercase(), &self.metric);
        let factors = &self.topology.preferences;
        let preferred: Vec<f64> = metric
            .durations
            .iter()
            .zip(factors.iter())
            .map(|(seconds, &factor)| seconds * f64::from(factor))
            .collect();
        let measures = match weight.as_str() {
            PREFERENCE => &preferred[..],
            "time" if self.about.profile.is_some() => &*metric.durations,
            "distance" if self.about.profile.is_some() => &*metric.distances,
            _ => &[],
        };
        // The user's costs of turns are in the unit of the present weight.
        if measures.is_empty()
            || !metric.turn_costs.is_empty()
            || !measures.iter().all(|cost| (0.0..=MAX_COST).contains(cost))
        {
            let kept = self.weight();
            return Err(Error::Network(format!(
                "the graph has the weight `{kept}`, and cannot change to `{weight}`"
            )));
        }
        let cost = |(road, &cost)| if metric.is_open(road) { cost } else { f64::INFINITY };
        let costs = (0..).zip(measures).map(cost).collect();
        let repriced = |part: &Part| match weight.as_str() {
            _ if part.cost.is_infinite() => *part,
            PREFERENCE => {
                Part { cost: part.seconds * f64::from(factors[part.road as usize]), ..*part }
            }
            "time" => Part { cost: part.seconds, ..*part },
            _ => Part { cost: measures[part.road as usize], ..*part },
        };
        self.metric.parts = metric.parts.iter().map(repriced).collect();
        self.about.weight = weight;
        self.metric.counts_turns = self.about.counts_turns();
        self.take_costs(costs);
        Ok(())
    }
}

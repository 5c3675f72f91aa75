//! Giving a graph new costs, and bringing its hierarchy up to them.

use std::collections::BTreeMap;

use oneloop_solve::words;

use super::Changes;
use super::list::{Change, Edit};
use crate::metric::Costed;
use crate::topology::Stretch;
use crate::{Error, Graph, MAX_COST};

impl Graph {
    /// Makes the changes, on top of any earlier ones, and gives warnings about what changed nothing.
    ///
    /// A graph that was [prepared for changes](Self::prepare_for_changes), as an index is, stays
    /// prepared. Any other loses its hierarchy, and answers from both ends.
    ///
    /// # Errors
    /// When a node, a road or a way is unknown, a number is out of range, or a speed is given for a
    /// graph without lengths and times. The graph is then as it was.
    pub fn apply(&mut self, changes: &Changes) -> Result<Vec<String>, Error> {
        let (mut edits, mut warnings) = self.edits_of(changes)?;
        warnings.extend(changes.warnings.iter().map(ToString::to_string));
        // A graph that is opened with no changes is spared the look at every road.
        let seconds_a_unit = if edits.is_empty() { None } else { self.seconds_a_unit() };
        let has_speeds = edits.iter().any(|edit| matches!(edit.1.normal(), Change::Speed(_)));
        if has_speeds && seconds_a_unit.is_none() {
            warnings.push(format!(
                "a speed changes times but not costs, since the weight `{}` is no time in a known unit; give a cost, or choose with --weight",
                self.weight()
            ));
        }
        let avoided = changes
            .areas
            .iter()
            .map(|area| self.roads_touching(area))
            .collect::<Result<Vec<_>, _>>()?;
        if let idle @ 1.. = avoided.iter().filter(|roads| roads.is_empty()).count() {
            let count = words::counted(idle, "area");
            warnings.push(format!(
                "no road touches {count} to avoid; positions are [longitude, latitude]"
            ));
        }
        edits.extend(
            avoided.concat().into_iter().map(|road| (Stretch::whole(road), Change::Closed)),
        );

        let mut by_road = BTreeMap::<u32, Vec<Edit>>::new();
        for edit in edits {
            by_road.entry(edit.0.road).or_default().push(edit);
        }
        let mut repriced = Vec::new();
        for (&road, edits) in &by_road {
            let (cost, seconds) = self.after_edits(road, edits, seconds_a_unit);
            self.metric.set_cost(&self.topology, road, cost, &mut repriced);
            if let Some(seconds) = seconds {
                self.metric.durations.to_mut()[road as usize] = seconds;
            }
        }
        if !by_road.is_empty() {
            self.contracted = None;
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
        self.take_costs(costs);
        Ok(())
    }

    fn take_costs(&mut self, costs: Vec<f64>) {
        self.metric.set_all_costs(&self.topology, costs);
        self.contracted = None;
        self.customise();
    }

    /// Makes `time` or `distance` the cost of OpenStreetMap data. Closures and speeds stay. The graph
    /// stays prepared as under [`apply`](Self::apply).
    ///
    /// # Errors
    /// When the graph has no such weight at hand.
    pub fn set_weight(&mut self, weight: &str) -> Result<(), Error> {
        if weight.eq_ignore_ascii_case(self.weight()) {
            return Ok(());
        }
        let (weight, metric) = (weight.to_lowercase(), &self.metric);
        let measures = match weight.as_str() {
            "time" if self.about.profile.is_some() => &metric.durations[..],
            "distance" if self.about.profile.is_some() => &metric.distances[..],
            _ => &[],
        };
        if measures.is_empty() || !measures.iter().all(|cost| (0.0..=MAX_COST).contains(cost)) {
            let kept = self.weight();
            return Err(Error::Network(format!(
                "the graph has the weight `{kept}`, and cannot change to `{weight}`"
            )));
        }
        let cost = |(road, &cost)| if metric.is_open(road) { cost } else { f64::INFINITY };
        let costs = (0..).zip(measures).map(cost).collect();
        self.about.weight = weight;
        self.metric.counts_turns = self.about.is_by_travel_time();
        self.take_costs(costs);
        Ok(())
    }
}

//! Leaving out tolls, motorways and ferries.

use oneloop_route_graph::error::Error;
use oneloop_route_graph::streets::Exclusion;

use crate::graph::Graph;

impl Graph {
    /// The kinds of road that it has, and has not yet excluded.
    pub fn excludable(&self) -> Exclusion {
        let kinds = self.topology.kinds.iter().filter(|&&kind| !self.about.excluded.covers(kind));
        kinds.fold(Exclusion::default(), |all, &kind| all.or(Exclusion::of(kind)))
    }

    /// Closes every road of these kinds for good, and lets no point snap to one. The graph stays prepared as under
    /// [`apply`](Self::apply).
    ///
    /// # Errors
    /// When the graph does not know the kinds of its roads.
    pub fn exclude(&mut self, exclusion: Exclusion) -> Result<(), Error> {
        if exclusion == Exclusion::default() {
            return Ok(());
        }
        self.check_exclusion(exclusion)?;
        let (kinds, excluded) = (&self.topology.kinds, self.about.excluded);
        let closes_any = kinds.iter().any(|&kind| exclusion.covers(kind) && !excluded.covers(kind));
        self.about.excluded = excluded.or(exclusion);
        if closes_any {
            let is_out = |road: u32| exclusion.covers(kinds[road as usize]);
            let costs = (0..kinds.len() as u32)
                .map(|road| if is_out(road) { f64::INFINITY } else { self.metric.road_cost(road) })
                .collect();
            self.metric.parts =
                self.metric.parts.iter().copied().filter(|part| !is_out(part.road)).collect();
            self.take_costs(costs);
        }
        Ok(())
    }

    /// Whether [`exclude`](Self::exclude) would take it.
    ///
    /// # Errors
    /// As that.
    pub fn check_exclusion(&self, exclusion: Exclusion) -> Result<(), Error> {
        let cause = match self.profile() {
            _ if exclusion == Exclusion::default() => return Ok(()),
            None => {
                "`exclude` goes with OpenStreetMap data; on a graph file, give `only` a condition"
            }
            _ if self.topology.kinds.is_empty() || exclusion.toll && !self.about.knows_tolls => {
                "this index does not say which roads those are; prepare it again from its OpenStreetMap file"
            }
            _ => return Ok(()),
        };
        Err(Error::Network(cause.to_owned()))
    }
}

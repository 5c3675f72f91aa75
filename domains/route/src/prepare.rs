//! Building hierarchies, and whether one will pay. Work is counted in nodes generated, not timed.

use std::sync::Arc;

use oneloop::{Limit, Limits, Signal};
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::Costed;
use oneloop_route_graph::stop::Stop;
use oneloop_route_graph::streets::Snapping;
use oneloop_route_hierarchy::{Contracted, Customised, HubLabels, Order, SharedShape};
use oneloop_solve::{Choice, Driver, Options};

use crate::graph::Graph;
use crate::lists::ListedPlace;
use crate::search::journey::AtStops;
use crate::search::trip::Trip;
use crate::search::workspace::{CH, Workspace};
use crate::solve::Request;

/// This many queries of a batch are tried without a hierarchy, to see how hard the batch is.
const SAMPLED_QUERIES: usize = 8;
/// Preparing roads takes about as long as this many searches that each generate every arc.
const SWEEPS_TO_PREPARE: u64 = 150;
/// The shape of a graph is judged by this many searches, of at most this many expansions.
const PROBES: usize = 7;
const PROBE_EXPANSIONS: u64 = 4096;

impl Graph {
    /// Builds a contraction hierarchy, on the threads of the current rayon pool. The result does
    /// not depend on their number. Progress goes to `signal`, and raising that stops the work.
    ///
    /// # Errors
    /// When the signal is raised. The graph is then as it was.
    pub fn prepare(&mut self, signal: &Signal) -> Result<(), Error> {
        self.prepare_within(signal, u64::MAX)
    }

    /// Stops, as at a limit on expansions, once witness searches have generated `budget` nodes.
    fn prepare_within(&mut self, signal: &Signal, budget: u64) -> Result<(), Error> {
        if self.contracted.is_none() {
            self.contracted = Some(Arc::new(Contracted::new(self.roads().arcs(), signal, budget)?));
        }
        Ok(())
    }

    /// Finds the order of a customisable hierarchy, so that the graph is prepared again within
    /// milliseconds of a [change](Self::apply). It gives whether there is one: a graph that is not
    /// like roads has none.
    ///
    /// # Errors
    /// When the signal is raised. The graph is then as it was.
    pub fn prepare_for_changes(&mut self, signal: &Signal) -> Result<bool, Error> {
        self.find_order(signal)?;
        if !self.is_prepared() {
            self.customise();
        }
        Ok(self.order.is_some())
    }

    fn find_order(&mut self, signal: &Signal) -> Result<(), Error> {
        if self.order.is_none() {
            (self.order, self.shape) =
                (Order::new(&self.topology, signal)?, SharedShape::default());
        }
        Ok(())
    }

    /// Builds all that an index holds: see [`prepare`](Self::prepare) and
    /// [`prepare_for_changes`](Self::prepare_for_changes).
    ///
    /// # Errors
    /// When the signal is raised.
    pub fn prepare_index(&mut self, signal: &Signal) -> Result<(), Error> {
        // The order comes first, while its memory is free.
        self.find_order(signal)?;
        self.prepare(signal)
    }

    /// Adds hub labels to the contraction hierarchy, which is [built](Self::prepare) first if need be. They answer
    /// [`costs`](Self::costs) with no search, and take about a kilobyte for each node. A change drops them.
    ///
    /// # Errors
    /// When the signal is raised, the labels do not fit in memory, or the graph is too dense for them.
    pub fn prepare_labels(&mut self, signal: &Signal) -> Result<(), Error> {
        self.prepare(signal)?;
        if let Some(hierarchy) = self.contracted.as_mut().filter(|own| own.labels.is_empty()) {
            let labels = HubLabels::new(hierarchy, signal)?;
            Arc::make_mut(hierarchy).labels = labels;
        }
        Ok(())
    }

    /// Brings the customisable hierarchy up to all the present costs, if there is an order.
    pub(crate) fn customise(&mut self) {
        let arcs = Costed { topology: &self.topology, metric: &self.metric }.arcs();
        match &mut self.customised {
            Some(customised) => customised.customise(arcs),
            None => {
                self.customised =
                    self.order.as_ref().and_then(|order| Customised::new(order, &self.shape, arcs));
            }
        }
        // An order that needs too many shortcuts would only be tried again.
        self.order.take_if(|_| self.customised.is_none());
    }

    /// Builds what requests with these `options` share. That includes a hierarchy if they ask for
    /// one, or if under `auto` it will pay for itself on `batch`. If a limit stops that, it is
    /// returned, and requests are answered from both ends.
    ///
    /// # Errors
    /// When a stop is from another graph, or the graph needs too many shortcuts.
    pub fn prepare_for(
        &mut self,
        batch: &[&Request],
        options: &Options,
        limits: &Limits<'_>,
    ) -> Result<Option<Limit>, Error> {
        let prepared = match options.choice {
            CH if !self.is_prepared() => limits.with_signal(|signal| self.prepare(signal)),
            Choice::Auto if !self.is_prepared() => {
                let legs: Vec<_> =
                    batch.iter().flat_map(|request| request.stops.array_windows()).collect();
                self.prepare_for_legs(&legs, limits)
            }
            _ => Ok(()),
        };
        self.build_tables(options.choice);
        limit_of(prepared)
    }

    /// As [`prepare_for`](Self::prepare_for) under `auto`, for the pairs of [`costs`](Self::costs).
    ///
    /// # Errors
    /// As [`prepare_for`](Self::prepare_for).
    pub fn prepare_for_pairs(
        &mut self,
        pairs: &[[Stop; 2]],
        limits: &Limits<'_>,
    ) -> Result<Option<Limit>, Error> {
        if self.is_prepared() {
            return Ok(None);
        }
        limit_of(self.prepare_for_legs(&pairs.iter().collect::<Vec<_>>(), limits))
    }

    /// As [`prepare_for`](Self::prepare_for) under `auto`, for the [rows](crate::list_places) that the routes
    /// of a [`Matrix`](crate::Matrix) begin at.
    ///
    /// # Errors
    /// As [`prepare_for`](Self::prepare_for).
    pub fn prepare_for_rows(
        &mut self,
        sources: &[ListedPlace],
        limits: &Limits<'_>,
    ) -> Result<Option<Limit>, Error> {
        let starts: Vec<&Stop> = sources.iter().flat_map(|place| &place.stop).collect();
        limit_of(self.prepare_for_sweeps(&starts, limits))
    }

    /// Prepares if that should be faster than a search of the whole graph from each of `starts`.
    pub(crate) fn prepare_for_sweeps(
        &mut self,
        starts: &[&Stop],
        limits: &Limits<'_>,
    ) -> Result<(), Error> {
        self.prepare_instead_of(starts.len() as u64 * self.metric.arcs.len() as u64, starts, limits)
    }

    /// Whether [`locate`](Self::locate) and [`snap`](Self::snap) have their tables, which their first call builds.
    pub fn has_tables_of_places(&self) -> bool {
        self.places.directory.get().is_some()
            && (self.places.snapper.get().is_some() || self.check_coordinates().is_err())
    }

    /// Builds those tables.
    pub fn build_tables_of_places(&self) {
        let topology = &*self.topology;
        self.places.directory(topology);
        _ = self.check_coordinates().map(|()| self.places.snapper(topology));
        _ = (topology.snapping == Snapping::ConnectedRoad).then(|| topology.scraps());
    }

    /// Builds the tables that are otherwise left to the first route that needs them, so that none has to wait.
    ///
    /// # Errors
    /// When the graph has no coordinates to [snap](Self::snap) points to.
    pub fn warm_up(&self) -> Result<(), Error> {
        self.check_coordinates()?;
        let (roads, topology) = (self.roads(), &*self.topology);
        topology.tabulate();
        self.build_tables_of_places();
        _ = (topology.components(), roads.has_closures());
        _ = topology.turns.is_none().then(|| roads.incoming());
        Ok(())
    }

    /// Builds what the first query under `choice` would otherwise build in its own time.
    pub(crate) fn build_tables(&self, choice: Choice) {
        match choice {
            Choice::Auto | CH if self.is_prepared() => {}
            Choice::Auto | Choice::Own(_) => _ = self.roads().incoming(),
            _ if choice.is_blind() => {}
            _ => _ = self.roads().estimates(),
        }
    }

    fn prepare_for_legs(&mut self, legs: &[&[Stop; 2]], limits: &Limits<'_>) -> Result<(), Error> {
        if (legs.len() as u64) < SWEEPS_TO_PREPARE {
            return Ok(());
        }
        let (stride, mut workspace, mut generated) =
            (legs.len() / SAMPLED_QUERIES, Workspace::default(), 0);
        for [from, to] in legs.iter().step_by(stride).take(SAMPLED_QUERIES) {
            let journey = workspace.journey(
                self,
                [from, to],
                AtStops::Parks,
                &mut Driver::unobserved(limits),
            )?;
            error::check_finished(journey.status)?;
            generated += journey.statistics.generated;
        }
        let starts: Vec<_> = legs.iter().map(|[from, _]| from).collect();
        self.prepare_instead_of(generated * stride as u64, &starts, limits)
    }

    /// Prepares if that should be faster than searches from `starts` that generate `work` nodes.
    /// Should it turn out to take more than they would, it is given up.
    fn prepare_instead_of(
        &mut self,
        work: u64,
        starts: &[&Stop],
        limits: &Limits<'_>,
    ) -> Result<(), Error> {
        let is_enough = work > SWEEPS_TO_PREPARE * self.metric.arcs.len() as u64;
        if self.is_prepared() || !is_enough || !self.is_like_roads(starts)? {
            return Ok(());
        }
        match limits.with_signal(|signal| self.prepare_within(signal, work)) {
            Err(Error::Stopped(Limit::Expansions)) => Ok(()),
            other => other,
        }
    }

    /// Whether the graph has the small separators that a hierarchy lives on. On roads a search's
    /// frontier is the rim of a disc, and grows as the root of what it has expanded. On random and
    /// scale-free graphs it grows in proportion.
    fn is_like_roads(&self, starts: &[&Stop]) -> Result<bool, Error> {
        let expansions = PROBE_EXPANSIONS.min(self.topology.vertex_count() as u64 / 8 + 1);
        let widest_rim = (8 * expansions.isqrt()).max(expansions / 3);
        let (limits, mut workspace) = (Limits::none().expansions(expansions), Workspace::default());
        let (mut narrow, mut wide) = (0, 0);
        for start in starts.iter().step_by(starts.len().div_ceil(PROBES).max(1)) {
            self.check_stop(start)?;
            let (reached, expanded) =
                workspace.flood(&Trip::from(self, start), None, &limits, |search, _| {
                    Ok((search.reached().count() as u64, search.statistics().expanded))
                })?;
            match reached.saturating_sub(expanded) {
                // The start lies in a small component, which says nothing of the rest.
                0 => {}
                frontier if frontier > widest_rim => wide += 1,
                _ => narrow += 1,
            }
        }
        Ok(narrow >= wide)
    }
}

fn limit_of(prepared: Result<(), Error>) -> Result<Option<Limit>, Error> {
    match prepared {
        Err(Error::Stopped(limit)) => Ok(Some(limit)),
        other => other.map(|()| None),
    }
}

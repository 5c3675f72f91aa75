//! Whether a contraction hierarchy will pay. Work is counted in nodes generated, not timed.

use oneloop::{Limit, Limits, Signal};
use oneloop_solve::{Choice, Driver, Options};

use crate::{CH, Error, Graph, Request, Stop, Trip, Workspace, error, matrix};

/// This many queries of a batch are tried without a hierarchy, to see how hard the batch is.
const SAMPLED_QUERIES: usize = 8;
/// Preparing roads takes about as long as this many searches that each generate every arc.
const SWEEPS_TO_PREPARE: u64 = 150;
/// The shape of a graph is judged by this many searches, of at most this many expansions.
const PROBES: usize = 7;
const PROBE_EXPANSIONS: u64 = 4096;

impl Graph {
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
            CH => self.prepare(limits.attached_signal().unwrap_or(&Signal::new())),
            Choice::Auto if !self.is_prepared() => self.prepare_for_batch(batch, limits),
            _ => Ok(()),
        };
        self.build_tables(options.choice);
        limit_of(prepared)
    }

    /// As [`prepare_for`](Self::prepare_for) under `auto`, for a [`Matrix`](crate::Matrix).
    ///
    /// # Errors
    /// As [`prepare_for`](Self::prepare_for), and when the matrix would be too large.
    pub fn prepare_for_matrix(
        &mut self,
        sources: &[(String, Stop)],
        targets: &[(String, Stop)],
        limits: &Limits<'_>,
    ) -> Result<Option<Limit>, Error> {
        matrix::check_size(sources.len(), targets.len())?;
        let starts: Vec<_> = sources.iter().map(|(_, stop)| stop).collect();
        let work = sources.len() as u64 * self.arcs.len() as u64;
        limit_of(self.prepare_instead_of(work, &starts, limits))
    }

    /// Builds what the first query under `choice` would otherwise build in its own time.
    pub(crate) fn build_tables(&self, choice: Choice) {
        match choice {
            Choice::Auto | CH if self.is_prepared() => {}
            Choice::Auto | Choice::Own(_) => _ = self.incoming(),
            _ if choice.is_blind() => {}
            _ => _ = self.estimates(),
        }
    }

    fn prepare_for_batch(&mut self, batch: &[&Request], limits: &Limits<'_>) -> Result<(), Error> {
        let legs: Vec<_> = batch.iter().flat_map(|request| request.stops.array_windows()).collect();
        if (legs.len() as u64) < SWEEPS_TO_PREPARE {
            return Ok(());
        }
        let (stride, mut workspace, mut generated) =
            (legs.len() / SAMPLED_QUERIES, Workspace::default(), 0);
        for [from, to] in legs.iter().step_by(stride).take(SAMPLED_QUERIES) {
            let found = workspace.search(self, [from, to], &mut Driver::unwatched(limits))?;
            error::check_finished(found.status())?;
            generated += found.statistics().generated;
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
        let is_enough = work > SWEEPS_TO_PREPARE * self.arcs.len() as u64;
        if self.is_prepared() || !is_enough || !self.is_like_roads(starts)? {
            return Ok(());
        }
        match self.prepare_within(limits.attached_signal().unwrap_or(&Signal::new()), work) {
            Err(Error::Stopped(Limit::Expansions)) => Ok(()),
            other => other,
        }
    }

    /// Whether the graph has the small separators that a hierarchy lives on. On roads a search's
    /// frontier is the rim of a disc, and grows as the root of what it has expanded. On random and
    /// scale-free graphs it grows in proportion.
    fn is_like_roads(&self, starts: &[&Stop]) -> Result<bool, Error> {
        let expansions = PROBE_EXPANSIONS.min(self.node_count() as u64 / 8 + 1);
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

//! One sweep under way: from a layer to the next.

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Deref;

use super::layers::{Layers, pieces};
use crate::gather::each_step;
use crate::jobs::{Job, run_all};
use crate::{Cost, Error, Limits, Problem, Statistics};

/// Limits are looked at, and what was found is merged, after this many jobs for each thread.
const JOBS_A_ROUND: usize = 4;

/// What all the sweeps of one question share. A limit ends it as [`Error::Stopped`].
pub(super) struct Work<'a, R> {
    pub(super) problem: &'a R,
    pub(super) threads: usize,
    pub(super) limits: &'a Limits<'a>,
    pub(super) statistics: Statistics,
}

type Test<'a, P> = &'a (dyn Fn(&P, &<P as Problem>::State) -> bool + Sync);

impl<P: Problem<State: Send + Sync>, R: Deref<Target = P> + Clone + Send> Work<'_, R> {
    /// The layer that holds `start` alone.
    pub(super) fn begin<L: Layers<P>>(&mut self, start: &P::State) -> Result<L, Error> {
        self.limits.stride(0, L::least_memory(self.problem)).map_err(Error::Stopped)?;
        let (mut layers, mut found) = (L::new(self.problem)?, [L::Found::default()]);
        layers.offer(self.problem, start, &mut found[0]);
        layers.merge(&mut found, 1)?;
        self.statistics.generated += layers.close();
        Ok(layers)
    }

    /// Expands the last layer, and counts the states of the next.
    pub(super) fn advance<L: Layers<P>>(&mut self, layers: &mut L) -> Result<u64, Error> {
        let pieces = pieces(0..layers.units(0), L::UNITS_A_JOB);
        let mut found = Vec::new();
        for round in pieces.chunks(self.threads * JOBS_A_ROUND) {
            self.limits.report(self.statistics.expanded);
            self.limits
                .stride(self.statistics.expanded, layers.memory())
                .map_err(Error::Stopped)?;
            found.resize_with(round.len(), L::Found::default);
            let mut results = vec![Err(Error::ProblemFailed); round.len()];
            let mut jobs = Vec::<Job<'_>>::new();
            for ((units, found), result) in round.iter().zip(&mut found).zip(&mut results) {
                let (problem, layers) = (self.problem.clone(), &*layers);
                jobs.push(Box::new(move || {
                    let (problem, mut counts) = (&*problem, Statistics::default());
                    layers.each(problem, 0, units.clone(), |state| {
                        counts.expanded += 1;
                        each_step(problem, state, P::Cost::ZERO, |_, next, _| {
                            counts.generated += 1;
                            layers.offer(problem, next, found);
                        });
                    });
                    if !problem.has_failed() {
                        *result = Ok(counts);
                    }
                }));
            }
            run_all(self.threads, jobs);
            for counts in results {
                self.statistics += counts?;
            }
            layers.merge(&mut found, self.threads)?;
        }
        Ok(layers.close())
    }

    /// The first state of a layer that passes `test`, however many threads look.
    pub(super) fn find<L: Layers<P>>(
        &self,
        layers: &L,
        age: usize,
        test: Test<'_, P>,
    ) -> Result<Option<P::State>, Error> {
        for round in
            pieces(0..layers.units(age), L::UNITS_A_JOB).chunks(self.threads * JOBS_A_ROUND)
        {
            self.limits.raised().map_or(Ok(()), |limit| Err(Error::Stopped(limit)))?;
            let (mut results, mut jobs) = (vec![Ok(None); round.len()], Vec::<Job<'_>>::new());
            for (units, result) in round.iter().zip(&mut results) {
                let problem = self.problem.clone();
                jobs.push(Box::new(move || {
                    let mut first = None;
                    layers.each(&problem, age, units.clone(), |state| {
                        if first.is_none() && test(&problem, state) {
                            first = Some(state.clone());
                        }
                    });
                    *result =
                        if problem.has_failed() { Err(Error::ProblemFailed) } else { Ok(first) };
                }));
            }
            run_all(self.threads, jobs);
            if let Some(first) = results.into_iter().find_map(Result::transpose) {
                return first.map(Some);
            }
        }
        Ok(None)
    }

    /// The states from the start to `goal`, where all `depth` layers before its own were kept.
    pub(super) fn way_back<L: Layers<P>>(
        &self,
        layers: &L,
        goal: P::State,
        depth: usize,
    ) -> Result<Vec<P::State>, Error> {
        let mut states = vec![goal];
        for age in 1..=depth {
            let leads_there = |problem: &P, state: &P::State| {
                let mut leads = false;
                each_step(problem, state, P::Cost::ZERO, |_, next, _| {
                    leads |= *next == states[age - 1];
                });
                leads
            };
            states.push(self.find(layers, age, &leads_there)?.ok_or(Error::ProblemFailed)?);
        }
        states.reverse();
        Ok(states)
    }

    /// Adds to `states` those after `from` on a way to `to`, which is `depth` steps away. A sweep
    /// from each end finds a state in the middle, and each half is then found in the same way.
    pub(super) fn way_by_halves<L: Layers<P>>(
        &mut self,
        [from, to]: [&P::State; 2],
        depth: usize,
        states: &mut Vec<P::State>,
    ) -> Result<(), Error> {
        if depth < 2 {
            states.extend((depth == 1).then(|| to.clone()));
            return Ok(());
        }
        let (first, second) = (depth - depth / 2, depth / 2);
        let middle = {
            let (ahead, behind) =
                (self.layer_at::<L>(from, first)?, self.layer_at::<L>(to, second)?);
            let is_shared = |problem: &P, state: &P::State| ahead.is_in_last(problem, state);
            self.find(&behind, 0, &is_shared)?.ok_or(Error::NotReversible)?
        };
        self.way_by_halves::<L>([from, &middle], first, states)?;
        self.way_by_halves::<L>([&middle, to], second, states)
    }

    fn layer_at<L: Layers<P>>(&mut self, start: &P::State, depth: usize) -> Result<L, Error> {
        let mut layers: L = self.begin(start)?;
        for _ in 0..depth {
            layers.keep_last(2);
            self.advance(&mut layers)?;
        }
        layers.keep_last(1);
        Ok(layers)
    }
}

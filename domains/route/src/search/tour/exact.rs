//! The cheapest cycle as a problem for the loop: Held and Karp's states, searched by A\*.

use oneloop::{AStar, Limits, Problem, Search, Statistics};
use oneloop_route_graph::error::{self, Error};

struct Cycle<'c> {
    costs: &'c [Vec<f64>],
    /// By stop, the least cost of coming to it.
    cheapest_entries: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    at: u32,
    /// A bit for each stop that is yet to be called at. The start is called at last.
    remaining: u32,
}

impl Cycle<'_> {
    fn remaining(&self, progress: Progress) -> impl Iterator<Item = u32> {
        (0..self.costs.len() as u32).filter(move |stop| progress.remaining >> stop & 1 == 1)
    }
}

impl Problem for Cycle<'_> {
    type State = Progress;
    type Action = u32;
    type Cost = f64;

    fn is_goal(&self, progress: &Progress) -> bool {
        progress.remaining == 0
    }

    fn next_actions(&self, progress: &Progress) -> impl Iterator<Item = u32> {
        let is_next = |stop: &u32| {
            (*stop > 0 || progress.remaining == 1) && self.step_cost(progress, stop).is_finite()
        };
        self.remaining(*progress).filter(is_next)
    }

    fn apply_action(&self, progress: &Progress, &stop: &u32) -> Progress {
        Progress { at: stop, remaining: progress.remaining & !(1 << stop) }
    }

    fn step_cost(&self, progress: &Progress, &stop: &u32) -> f64 {
        self.costs[progress.at as usize][stop as usize]
    }

    fn heuristic(&self, progress: &Progress) -> f64 {
        self.remaining(*progress).map(|stop| self.cheapest_entries[stop as usize]).sum()
    }
}

/// The stops in order from stop zero, or `None` if there is no cycle. Each stop can be come to.
pub(super) fn cheapest_cycle(
    costs: &[Vec<f64>],
    limits: &Limits<'_>,
) -> Result<(Option<Vec<usize>>, Statistics), Error> {
    let stops = 0..costs.len();
    let cheapest_entry = |to| {
        stops
            .clone()
            .filter(|&from| from != to)
            .map(|from| costs[from][to])
            .fold(f64::INFINITY, f64::min)
    };
    let problem = Cycle { costs, cheapest_entries: stops.clone().map(cheapest_entry).collect() };
    let mut search = Search::new::<Cycle<'_>>(AStar);
    search.start(&problem, [Progress { at: 0, remaining: (1 << costs.len()) - 1 }])?;
    let outcome = search.run(&problem, limits)?;
    error::check_finished(outcome.status())?;
    let cycle = outcome
        .solution()
        .map(|path| path.states[..costs.len()].iter().map(|state| state.at as usize).collect());
    Ok((cycle, outcome.statistics()))
}

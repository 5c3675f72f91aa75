//! Finds the mistakes in a [`Problem`] that would make a search answer wrongly in silence.
//!
//! ```
//! use oneloop::Problem;
//! use oneloop::check::{Checker, Fault};
//!
//! struct CountToTen;
//!
//! impl Problem for CountToTen {
//!     type State = u32;
//!     type Action = u32;
//!     type Cost = u32;
//!
//!     fn is_goal(&self, n: &u32) -> bool { *n >= 10 }
//!     fn next_actions(&self, _: &u32) -> impl Iterator<Item = u32> { 1..=2 }
//!     fn apply_action(&self, n: &u32, add: &u32) -> u32 { n + add }
//!     // Wrong: it forgets that one step can add two.
//!     fn heuristic(&self, n: &u32) -> u32 { 10_u32.saturating_sub(*n) }
//! }
//!
//! let report = Checker::new(&CountToTen, 0).run();
//! assert!(!report.is_sound() && report.has(Fault::Overshoot), "{report}");
//! ```
//!
//! The checker explores a bounded part of the space with the plain five methods, around the start
//! and along a way to a goal if it finds one soon. It holds all else against that. So every finding
//! is real, but a clean report speaks only for the part explored.

mod erased;
mod estimates;
mod futures;
mod opt_ins;
mod report;
mod routes;
mod shelf;
mod space;
mod techniques;

pub use report::{Fault, Finding, Report};

use alloc::vec::Vec;
use core::fmt::Debug;

use erased::{Erased, Estimates, Shelved};
use shelf::Shelf;
use space::Space;

use crate::heuristic::FromProblem;
use crate::{
    Dominance, Heuristic, InPlace, Indexed, Limits, Lookup, Problem, Ranked, Reversible, Selective,
    Symmetric,
};

const DEFAULT_STATES: usize = 5000;

/// A check of one problem from one start. Name the opt-ins that the problem has, then
/// [`run`](Self::run) it. Equality and the methods of [`Problem`] are always checked.
#[must_use]
pub struct Checker<'a, P: Problem> {
    problem: &'a P,
    start: P::State,
    states: usize,
    limits: Limits<'a>,
    is_ranked: bool,
    opt_ins: Vec<fn(&Space<'_, P>, &mut Report)>,
}

impl<'a, P: Problem<State: Debug, Action: Debug>> Checker<'a, P> {
    /// A check of about 5,000 states.
    pub fn new(problem: &'a P, start: P::State) -> Self {
        let (states, limits) = (DEFAULT_STATES, Limits::none());
        Self { problem, start, states, limits, is_ranked: false, opt_ins: Vec::new() }
    }

    /// Explores about this many states.
    pub fn states(self, states: usize) -> Self {
        Self { states, ..self }
    }

    /// Cuts the check short when the signal in `limits` is raised, and holds its searches to them.
    pub fn limits(self, limits: Limits<'a>) -> Self {
        Self { limits, ..self }
    }

    /// Checks [`Indexed`] too.
    pub fn indexed(self) -> Self
    where
        P: Indexed,
    {
        self.also(opt_ins::indexed)
    }

    /// Checks [`InPlace`] too.
    pub fn in_place(self) -> Self
    where
        P: InPlace,
    {
        self.also(opt_ins::in_place)
    }

    /// Checks [`Reversible`] too.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        self.also(opt_ins::reversible)
    }

    /// Checks [`Ranked`] too, and so allows negative steps.
    pub fn ranked(self) -> Self
    where
        P: Ranked,
    {
        Self { is_ranked: true, ..self }.also(opt_ins::ranked)
    }

    /// Checks [`Symmetric`] too.
    pub fn symmetric(self) -> Self
    where
        P: Symmetric,
    {
        self.also(techniques::symmetric)
    }

    /// Checks [`Dominance`] too.
    pub fn dominance(self) -> Self
    where
        P: Dominance,
    {
        self.also(techniques::dominance)
    }

    /// Checks [`Lookup`] too.
    pub fn lookup(self) -> Self
    where
        P: Lookup,
    {
        self.also(techniques::lookup)
    }

    /// Checks [`Selective`] too.
    pub fn selective(self) -> Self
    where
        P: Selective,
    {
        self.also(techniques::selection)
    }

    fn also(mut self, check: fn(&Space<'_, P>, &mut Report)) -> Self {
        self.opt_ins.push(check);
        self
    }

    /// Runs the check on [`Problem::heuristic`].
    pub fn run(self) -> Report {
        self.run_with(FromProblem)
    }

    /// Runs the check on the estimates of `heuristic`.
    pub fn run_with(self, mut heuristic: impl Heuristic<P>) -> Report {
        let Self { problem, start, states, limits, is_ranked, opt_ins } = self;
        let shelved = Shelved { problem, states: Shelf::new(), actions: Shelf::new() };
        let (erased, start) = (Erased(&shelved), shelved.states.put_key(start));
        let plain =
            Checker { problem: &erased, start, states, limits, is_ranked, opt_ins: Vec::new() };
        let mut report = Report::default();
        let space = plain
            .check_methods(&mut Estimates(&shelved, &mut heuristic), &mut report)
            .typed(&shelved, limits);
        for check in opt_ins {
            check(&space, &mut report);
        }
        report
    }

    /// Checks all but the opt-ins, and gives the space for those.
    #[inline(never)]
    fn check_methods(
        self,
        mut heuristic: &mut dyn Heuristic<P>,
        report: &mut Report,
    ) -> Space<'a, P> {
        let way = routes::way_to_a_goal(&self, &mut heuristic);
        let space = Space::explore(&self, &way, report);
        futures::check(&space, report);
        techniques::undoable(&space, report);
        estimates::check(&space, &mut heuristic, report);
        estimates::check_updates(&space, report);
        opt_ins::successors(&space, report);
        space
    }
}

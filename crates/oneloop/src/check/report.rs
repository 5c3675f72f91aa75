use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Debug, Display};

/// A longer description of a state is cut.
const LONGEST_STATE: usize = 300;

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Fault {
    /// The estimate is more than a known way to a goal costs.
    Overshoot,
    /// The estimate falls by more than a step costs. This alone makes no answer wrong: A\* expands
    /// some states again.
    Inconsistent,
    /// The estimate of a goal is not zero.
    EstimateAtGoal,
    /// An estimate is negative or NaN.
    InvalidEstimate,
    /// A step cost is negative or NaN.
    NegativeStep,
    /// `steps_cost_the_same` is not true.
    UnequalSteps,
    /// Equal states hash differently.
    Hash,
    /// Two calls give different successors.
    Varying,
    /// `successors` disagrees with the five methods.
    Successors,
    /// `heuristic_after` disagrees with `heuristic`.
    HeuristicUpdate,
    /// `Indexed` does not number the states one to one.
    Indexed,
    /// `InPlace` disagrees with the five methods.
    InPlace,
    /// `Reversible` disagrees with the five methods.
    Reversible,
    /// An action does not raise the rank.
    Ranked,
    /// Equal states have different futures, as when `Eq` leaves out a resource.
    Futures,
    /// `steps_can_be_undone` is not true.
    Undoable,
    /// A state and its canonical form differ in their steps or in being a goal.
    Symmetry,
    /// A state cannot do all that one which it dominates can.
    Dominance,
    /// The estimate in two halves overshoots, or a short cut to the successors within a bound is wrong.
    Lookup,
}

/// The first case found of a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub fault: Fault,
    /// The state where it shows, as `Debug` prints it.
    pub state: String,
    /// What is wrong there.
    pub message: String,
}

/// What a [`Checker`](super::Checker) found, and how much it covered. It displays as a few lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Report {
    /// One for each kind of fault.
    pub findings: Vec<Finding>,
    /// The states whose steps were listed.
    pub states: usize,
    /// Those steps.
    pub steps: usize,
    /// The states with a known way to a goal. Only they can show an overshoot or a lost optimum.
    pub states_with_a_way: usize,
    /// The searches with an opt-in whose answer was held against such a way.
    pub searches: usize,
    /// Whether those states are all that the start can reach.
    pub is_whole_space: bool,
}

impl Report {
    /// Whether nothing was found that could make an answer wrong: at most [`Fault::Inconsistent`].
    pub fn is_sound(&self) -> bool {
        self.findings.iter().all(|finding| finding.fault == Fault::Inconsistent)
    }

    /// Whether this fault was found.
    pub fn has(&self, fault: Fault) -> bool {
        self.findings.iter().any(|finding| finding.fault == fault)
    }

    pub(super) fn add(&mut self, fault: Fault, state: &dyn Debug, message: fmt::Arguments<'_>) {
        if !self.has(fault) {
            let mut state = format!("{state:?}");
            if let Some((end, _)) = state.char_indices().nth(LONGEST_STATE) {
                state.replace_range(end.., "…");
            }
            self.findings.push(Finding { fault, state, message: format!("{message}") });
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { findings, states, steps, states_with_a_way, searches, is_whole_space } = self;
        let extent = if *is_whole_space { "the whole space" } else { "a part of the space" };
        write!(f, "checked {extent} (states: {states}, steps: {steps}, ")?;
        write!(f, "states with a known way to a goal: {states_with_a_way}, searches: {searches})")?;
        if findings.is_empty() {
            return write!(f, " and found nothing");
        }
        write!(f, " and found:")?;
        findings.iter().try_for_each(|found| write!(f, "\n  in {}: {}", found.state, found.message))
    }
}

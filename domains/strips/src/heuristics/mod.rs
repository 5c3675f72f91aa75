//! Estimates of what a plan still costs.

mod agenda;
mod exploration;
mod landmarks;
mod lm_cut;
mod relaxed;
mod scale;

use std::rc::Rc;

use oneloop::heuristic::{FromProblem, Notes, Pair};
use oneloop::{Heuristic, Limit, Limits, Node, Problem};

use self::exploration::Exploration;
use self::landmarks::Landmarks;
use self::lm_cut::LmCut;
use self::relaxed::Relaxed;
use self::scale::operator_costs;
use crate::{Move, Planner};

/// A way to estimate what a plan still costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum HeuristicKind {
    /// The cheapest action's cost, until the goal holds. Admissible
    Blind,
    /// The number of goal facts that do not hold
    #[cfg_attr(feature = "cli", value(alias = "goalcount"))]
    GoalCount,
    /// The costliest goal fact's cost if nothing were deleted. Admissible
    #[cfg_attr(feature = "cli", value(name = "h-max", aliases = ["hmax", "max"]))]
    Max,
    /// The sum of the goal facts' costs if nothing were deleted
    #[cfg_attr(feature = "cli", value(name = "h-add", aliases = ["hadd", "add"]))]
    Add,
    /// The cost of a plan that deletes nothing, whose first actions it prefers
    #[cfg_attr(feature = "cli", value(aliases = ["hff", "h-ff"]))]
    Ff,
    /// What every plan must still pass through
    Landmarks,
    /// Sets of actions of which every plan needs one. Admissible
    #[cfg_attr(feature = "cli", value(alias = "lmcut"))]
    LmCut,
}

impl HeuristicKind {
    /// Whether it never overshoots, so that A\* proves the least cost with it.
    pub fn is_admissible(self) -> bool {
        matches!(self, Self::Blind | Self::Max | Self::LmCut)
    }
}

/// What an estimate adds up. Greedy search gets on faster when it counts steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Cost,
    Steps,
}

/// Any of the heuristics. One expansion may ask for thousands of slow estimates, so once a limit is
/// raised it answers zero.
pub(crate) struct Guide<'l> {
    inner: Box<dyn Heuristic<Planner> + 'l>,
    /// The blind estimate takes less time than the call to `inner`.
    pub(crate) is_blind: bool,
    /// The low bits of a cost, which `inner` does not count.
    shift: u32,
    limits: Limits<'l>,
    /// What is remembered of a parent may be out of date after an estimate is left out.
    has_skipped: bool,
}

impl<'l> Guide<'l> {
    fn around(inner: impl Heuristic<Planner> + 'l, limits: &Limits<'l>) -> Self {
        Self {
            inner: Box::new(inner),
            is_blind: false,
            shift: 0,
            limits: *limits,
            has_skipped: false,
        }
    }

    pub(crate) fn new(
        planner: &Planner,
        kind: HeuristicKind,
        measure: Measure,
        limits: &Limits<'l>,
    ) -> Result<Self, Limit> {
        let relaxed = || Relaxed::new(&planner.ground, limits).map(Rc::new);
        let (costs, shift) = operator_costs(planner, measure);
        let guide = match kind {
            HeuristicKind::Blind => Self::blind(limits),
            HeuristicKind::GoalCount => return Ok(Self::around(GoalCount::new(planner), limits)),
            HeuristicKind::Max | HeuristicKind::Add | HeuristicKind::Ff => {
                Self::around(Exploration::new(kind, relaxed()?, costs), limits)
            }
            HeuristicKind::Landmarks => {
                Self::around(Landmarks::new(planner, relaxed()?, &costs, limits)?, limits)
            }
            HeuristicKind::LmCut => Self::around(LmCut::new(relaxed()?, costs, *limits), limits),
        };
        Ok(Self { shift, ..guide })
    }

    pub(crate) fn blind(limits: &Limits<'l>) -> Self {
        Self { is_blind: true, ..Self::around(FromProblem, limits) }
    }

    /// FF in steps. With a seed it breaks its ties at random.
    pub(crate) fn ff(
        planner: &Planner,
        seed: Option<u64>,
        limits: &Limits<'l>,
    ) -> Result<Self, Limit> {
        let relaxed = Rc::new(Relaxed::new(&planner.ground, limits)?);
        let (costs, _) = operator_costs(planner, Measure::Steps);
        Ok(Self::around(Exploration::new(HeuristicKind::Ff, relaxed, costs).shaken(seed), limits))
    }

    /// [`ff`](Self::ff) and landmarks, to take turns between.
    pub(crate) fn pair(
        planner: &Planner,
        seed: Option<u64>,
        limits: &Limits<'l>,
    ) -> Result<Self, Limit> {
        let relaxed = Rc::new(Relaxed::new(&planner.ground, limits)?);
        let (costs, _) = operator_costs(planner, Measure::Steps);
        let landmarks = Landmarks::new(planner, Rc::clone(&relaxed), &costs, limits)?;
        let ff = Exploration::new(HeuristicKind::Ff, relaxed, costs).shaken(seed);
        Ok(Self::around(Pair::new(ff, landmarks), limits))
    }
}

impl Heuristic<Planner> for Guide<'_> {
    #[inline]
    fn estimate(&mut self, planner: &Planner, node: &Node<'_, Planner>) -> Option<u64> {
        if self.is_blind {
            return Some(planner.heuristic(node.state));
        }
        if self.limits.raised().is_some() {
            self.has_skipped = true;
            return Some(0);
        }
        if std::mem::take(&mut self.has_skipped) {
            self.inner.reset();
        }
        self.inner.estimate(planner, node).map(|estimate| estimate << self.shift)
    }

    fn is_admissible(&self, planner: &Planner) -> bool {
        self.inner.is_admissible(planner)
    }

    #[inline]
    fn enter(&mut self, planner: &Planner, node: &Node<'_, Planner>) -> bool {
        self.is_blind || self.inner.enter(planner, node)
    }

    #[inline]
    fn prefers(&self, action: &Move) -> bool {
        !self.is_blind && self.inner.prefers(action)
    }

    #[inline]
    fn second_estimate(&self) -> Option<u64> {
        if self.is_blind { None } else { self.inner.second_estimate() }
    }

    fn notes_for(&self, action: &Move) -> Option<Notes> {
        self.inner.notes_for(action)
    }

    fn take_notes(&mut self, notes: Option<Notes>) {
        self.inner.take_notes(notes);
    }

    fn reset(&mut self) {
        self.inner.reset();
    }

    fn memory(&self) -> usize {
        self.inner.memory()
    }
}

/// By literal, whether the goal asks for it.
struct GoalCount(Vec<bool>);

impl GoalCount {
    fn new(planner: &Planner) -> Self {
        let mut is_wanted = vec![false; 2 * planner.ground.facts.len()];
        for literal in &planner.ground.goal {
            is_wanted[literal.index()] = true;
        }
        Self(is_wanted)
    }
}

impl Heuristic<Planner> for GoalCount {
    fn estimate(&mut self, planner: &Planner, node: &Node<'_, Planner>) -> Option<u64> {
        let mut open = planner.ground.goal.len() as u32;
        planner
            .space
            .each_literal(node.state, |literal| open -= u32::from(self.0[literal.index()]));
        Some(open.into())
    }

    fn is_admissible(&self, _: &Planner) -> bool {
        false
    }
}

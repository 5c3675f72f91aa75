//! A problem made of closures.

mod both_ends;
mod listing;
mod questions;
mod tuned;

pub use listing::Failure;
pub use questions::Ranking;
pub use tuned::{Numbers, Swept, Tuned};

use core::cell::RefCell;
use core::hash::Hash;
use core::num::NonZeroU32;

use listing::{Fallible, Listing, Named, Unweighted, Weighted};

use crate::{Cost, Limits, Node, Problem, Successors};

/// Describes a search by its start, and a closure that gives a state's successors with their costs.
///
/// ```
/// let search = oneloop::explore(1, |&n| [(n + 1, 1), (n * 2, 1)]).to(|&n| n == 100);
/// assert_eq!(search.cheapest()?.cost(), Some(8));
/// # Ok::<(), oneloop::Error>(())
/// ```
pub fn explore<'l, S, C, I, F>(
    start: S,
    successors: F,
) -> Explore<'l, S, Weighted<F>, impl FnMut(&S) -> bool + Clone, impl FnMut(&S) -> C + Clone>
where
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: FnMut(&S) -> I,
{
    Explore::new(start, Weighted(successors), |_: &S| false, |_: &S| C::ZERO)
}

/// As [`explore`], where the closure gives states alone and every step costs `1_u32`.
pub fn explore_unweighted<'l, S, I, F>(
    start: S,
    successors: F,
) -> Explore<'l, S, Unweighted<F>, impl FnMut(&S) -> bool + Clone, impl FnMut(&S) -> u32 + Clone>
where
    I: IntoIterator<Item = S>,
    F: FnMut(&S) -> I,
{
    Explore::new(start, Unweighted(successors), |_: &S| false, |_: &S| 0)
}

/// As [`explore`], where the closure gives `(action, state, cost)`, and a path has those actions.
/// Only [`tree`](Explore::tree) and [`all_cheapest`](Explore::all_cheapest) still give an [`Nth`].
pub fn explore_named<'l, S, A, C, I, F>(
    start: S,
    successors: F,
) -> Explore<'l, S, Named<F>, impl FnMut(&S) -> bool + Clone, impl FnMut(&S) -> C + Clone>
where
    C: Cost,
    I: IntoIterator<Item = (A, S, C)>,
    F: FnMut(&S) -> I,
{
    Explore::new(start, Named(successors), |_: &S| false, |_: &S| C::ZERO)
}

/// As [`explore`], where the closure may fail. Its first error ends the search, and comes out as
/// [`Failure::Successors`].
#[expect(clippy::type_complexity, reason = "an alias cannot hold `impl`")]
pub fn try_explore<'l, S, C, I, E, F>(
    start: S,
    successors: F,
) -> Explore<'l, S, Fallible<F, E>, impl FnMut(&S) -> bool + Clone, impl FnMut(&S) -> C + Clone>
where
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: FnMut(&S) -> Result<I, E>,
{
    Explore::new(start, Fallible { successors, failure: None }, |_: &S| false, |_: &S| C::ZERO)
}

/// A search described by closures. Add a goal and perhaps an estimate, and then ask a question:
/// [`cheapest`](Self::cheapest), [`all_cheapest`](Self::all_cheapest), [`tree`](Self::tree)...
///
/// It is also a [`Problem`], for [`Search`](crate::Search), [`Ida`](crate::Ida) and the rest,
/// though not one that threads can share.
#[derive(Clone, Debug)]
#[must_use]
pub struct Explore<'l, S, L, G, H> {
    start: S,
    successors: RefCell<L>,
    is_goal: RefCell<G>,
    estimate: RefCell<H>,
    settings: Settings<'l, S>,
}

#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
struct Settings<'l, S> {
    has_goal: bool,
    is_undoable: bool,
    has_estimate: bool,
    is_admissible: bool,
    heap_bytes: Option<fn(&S) -> usize>,
    limits: Limits<'l>,
}

/// The action of an [`Explore`]: which of the listed successors is taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Nth(NonZeroU32);

impl Nth {
    /// Its place in the list, from zero.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// Counting from one leaves a record no byte to spend on "no action".
    #[inline(always)]
    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }
}

impl core::fmt::Debug for Nth {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "successor {}", self.index())
    }
}

impl<'l, S, L: Listing<S>, G, H> Explore<'l, S, L, G, H> {
    fn new(start: S, successors: L, is_goal: G, estimate: H) -> Self {
        let settings = Settings {
            has_goal: false,
            is_undoable: false,
            has_estimate: false,
            is_admissible: true,
            heap_bytes: None,
            limits: Limits::none(),
        };
        let (is_goal, estimate) = (RefCell::new(is_goal), RefCell::new(estimate));
        Self { start, successors: RefCell::new(successors), is_goal, estimate, settings }
    }

    /// Says which states are goals. Without it, asking for a path is [an error](crate::Error::NoGoal).
    pub fn to<G2: FnMut(&S) -> bool>(self, is_goal: G2) -> Explore<'l, S, L, G2, H> {
        let Self { start, successors, estimate, mut settings, .. } = self;
        settings.has_goal = true;
        Explore { start, successors, is_goal: RefCell::new(is_goal), estimate, settings }
    }

    /// Guides the search by an estimate of the cost to the nearest goal. It must never overshoot,
    /// unless you say that it [may](Self::may_overshoot).
    pub fn estimate<H2: FnMut(&S) -> L::Cost>(self, estimate: H2) -> Explore<'l, S, L, G, H2> {
        let Self { start, successors, is_goal, mut settings, .. } = self;
        settings.has_estimate = true;
        Explore { start, successors, is_goal, estimate: RefCell::new(estimate), settings }
    }

    /// Says that the estimate may overshoot, so that A\* claims no optimum.
    pub fn may_overshoot(mut self) -> Self {
        self.settings.is_admissible = false;
        self
    }

    /// Says that every step [can be undone](Problem::steps_can_be_undone) by one step.
    pub fn undoable(mut self) -> Self {
        self.settings.is_undoable = true;
        self
    }

    /// Stops at `limits`.
    pub fn within(mut self, limits: Limits<'l>) -> Self {
        self.settings.limits = limits;
        self
    }

    /// Tells the memory limit what a state owns on the heap, as `String::capacity` does.
    pub fn counting_heap(mut self, bytes: fn(&S) -> usize) -> Self {
        self.settings.heap_bytes = Some(bytes);
        self
    }

    #[inline(always)]
    fn steps(&self, state: &S) -> Option<L::Steps> {
        self.successors.borrow_mut().list(state)
    }
}

/// Searches call `successors`, which builds each successor once. The three methods before it are
/// for the checker, and list them all again for each step.
impl<S, L, G, H> Problem for Explore<'_, S, L, G, H>
where
    S: Clone + Eq + Hash,
    L: Listing<S>,
    G: FnMut(&S) -> bool,
    H: FnMut(&S) -> L::Cost,
{
    type State = S;
    type Action = Nth;
    type Cost = L::Cost;

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal.borrow_mut())(state)
    }

    fn next_actions(&self, state: &S) -> impl Iterator<Item = Nth> {
        (0..self.steps(state).map_or(0, Iterator::count)).map(Nth::at)
    }

    fn apply_action(&self, state: &S, action: &Nth) -> S {
        let step = self.steps(state).and_then(|mut steps| steps.nth(action.index()));
        step.map_or_else(|| state.clone(), |(next, _)| next)
    }

    fn step_cost(&self, state: &S, action: &Nth) -> L::Cost {
        let step = self.steps(state).and_then(|mut steps| steps.nth(action.index()));
        step.map_or(L::Cost::ZERO, |(_, cost)| cost)
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let Some(steps) = self.steps(node.state) else { return };
        for (index, (next, cost)) in steps.enumerate() {
            out.emit_owned(Nth::at(index), next, cost);
        }
    }

    #[inline(always)]
    fn heuristic(&self, state: &S) -> L::Cost {
        (self.estimate.borrow_mut())(state)
    }

    fn heuristic_is_admissible(&self) -> bool {
        self.settings.is_admissible
    }

    fn steps_cost_the_same(&self) -> bool {
        L::STEPS_COST_THE_SAME
    }

    fn has_goal(&self) -> bool {
        self.settings.has_goal
    }

    fn steps_can_be_undone(&self) -> bool {
        self.settings.is_undoable
    }

    #[inline(always)]
    fn heap_bytes(&self, state: &S) -> usize {
        self.settings.heap_bytes.map_or(0, |bytes| bytes(state))
    }

    #[inline(always)]
    fn has_failed(&self) -> bool {
        self.successors.borrow().has_failed()
    }
}

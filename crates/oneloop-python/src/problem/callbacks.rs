//! A Python object as a [`Problem`].

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};

use oneloop::{Limit, Problem, Signal};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::clock::Clock;

type Object<'py> = Bound<'py, PyAny>;

/// Other threads get a turn once in this many expansions, even if no callback is written in Python.
const EXPANSIONS_A_TURN: u32 = 1 << 14;

/// The first exception of a callback, which ends the search.
#[derive(Default)]
pub(super) struct Failure {
    error: OnceCell<PyErr>,
    pub(super) signal: Signal,
}

impl Failure {
    /// After an exception, no more of the user's code runs.
    #[inline]
    fn attempt<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.error.get().is_some() {
            return None;
        }
        call().map_err(|error| self.keep(error)).ok()
    }

    #[cold]
    fn keep(&self, error: PyErr) {
        self.error.get_or_init(|| error);
        self.signal.raise(Limit::Cancelled);
    }

    pub(super) fn check(&self, py: Python<'_>) -> PyResult<()> {
        self.error.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}

#[derive(Clone)]
pub(super) struct State<'a, 'py> {
    pub(super) object: Object<'py>,
    hash: isize,
    failure: &'a Failure,
}

impl PartialEq for State<'_, '_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let are_equal = || self.failure.attempt(|| self.object.eq(&other.object)).unwrap_or(false);
        self.hash == other.hash && (self.object.is(&other.object) || are_equal())
    }
}

impl Eq for State<'_, '_> {}

impl Hash for State<'_, '_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl fmt::Debug for State<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.object)
    }
}

/// What the problem lists for a state.
enum Listing<'py> {
    Actions {
        apply: Object<'py>,
        cost: Option<Object<'py>>,
    },
    /// Pairs of a state and a cost.
    Successors,
    /// States, at a cost of one.
    Neighbours,
}

pub(super) struct Callbacks<'a, 'py> {
    is_goal: Object<'py>,
    list: Object<'py>,
    listing: Listing<'py>,
    heuristic: Option<Object<'py>>,
    is_admissible: bool,
    /// What the start takes, as a guess for every state.
    state_bytes: usize,
    failure: &'a Failure,
    clock: RefCell<Clock<'a, 'py>>,
    expansions: Cell<u32>,
}

impl<'a, 'py> Callbacks<'a, 'py> {
    pub(super) fn new(
        problem: &Object<'py>,
        start: &Object<'py>,
        failure: &'a Failure,
        clock: Clock<'a, 'py>,
    ) -> PyResult<Self> {
        let optional = |name| PyResult::Ok(problem.getattr_opt(name)?.filter(|it| !it.is_none()));
        let required = |name| {
            optional(name)?.ok_or_else(|| {
                PyTypeError::new_err(format!(
                    "the problem has no `{name}`; it needs is_goal, and either next_actions with \
                     apply_action, or successors, or neighbours"
                ))
            })
        };
        let lists = (optional("next_actions")?, optional("successors")?, optional("neighbours")?);
        let (list, listing) = match lists {
            (None, Some(list), _) => (list, Listing::Successors),
            (None, None, Some(list)) => (list, Listing::Neighbours),
            _ => (
                required("next_actions")?,
                Listing::Actions { apply: required("apply_action")?, cost: optional("step_cost")? },
            ),
        };
        if !matches!(listing, Listing::Actions { .. }) && optional("step_cost")?.is_some() {
            let cause = "`step_cost` goes with next_actions; successors gives (state, cost) pairs";
            return Err(PyTypeError::new_err(cause));
        }
        let is_admissible = match optional("heuristic_is_admissible")? {
            Some(method) if method.is_callable() => method.call0()?.is_truthy()?,
            Some(value) => value.is_truthy()?,
            None => true,
        };
        Ok(Self {
            is_goal: required("is_goal")?,
            list,
            listing,
            heuristic: optional("heuristic")?,
            is_admissible,
            state_bytes: start
                .py()
                .import("sys")?
                .call_method1("getsizeof", (start,))?
                .extract()?,
            failure,
            clock: RefCell::new(clock),
            expansions: Cell::new(0),
        })
    }

    #[inline]
    pub(super) fn state(&self, object: Object<'py>) -> PyResult<State<'a, 'py>> {
        Ok(State { hash: object.hash()?, object, failure: self.failure })
    }

    /// Whether actions are the user's own, and not just the states that they lead to.
    pub(super) fn has_actions(&self) -> bool {
        matches!(self.listing, Listing::Actions { .. })
    }

    pub(super) fn tick(&self) -> PyResult<()> {
        if self.expansions.replace(self.expansions.get() + 1) == EXPANSIONS_A_TURN {
            self.expansions.set(0);
            self.list.py().detach(|| ());
        }
        self.clock.borrow_mut().tick(&self.failure.signal)
    }
}

fn part_of<'py>(successor: &Object<'py>, index: usize) -> PyResult<Object<'py>> {
    match successor.cast::<PyTuple>() {
        Ok(pair) if pair.len() == 2 => pair.get_item(index),
        _ => Err(PyTypeError::new_err(format!(
            "`successors` gave {successor:?}, which is no (state, cost) tuple; for states alone, use `neighbours`"
        ))),
    }
}

#[inline]
fn number(callback: &str, value: &Object<'_>) -> PyResult<f64> {
    // An int would otherwise be made into a float object first.
    if let Ok(whole) = value.cast_exact::<pyo3::types::PyInt>()
        && let Ok(whole) = whole.extract::<i64>()
    {
        return Ok(whole as f64);
    }
    value.extract().map_err(|_| {
        PyTypeError::new_err(format!("`{callback}` gave {value:?}, which is not a number"))
    })
}

impl<'a, 'py> Problem for Callbacks<'a, 'py> {
    type State = State<'a, 'py>;
    type Action = Object<'py>;
    type Cost = f64;

    fn is_goal(&self, state: &Self::State) -> bool {
        self.failure.attempt(|| self.is_goal.call1((&state.object,))?.is_truthy()).unwrap_or(false)
    }

    fn next_actions(&self, state: &Self::State) -> impl Iterator<Item = Object<'py>> {
        let list = || {
            self.tick()?;
            let listed = self.list.call1((&state.object,))?;
            match (&self.listing, listed.cast::<PyDict>()) {
                // Its keys alone could pass for pairs of a state and a cost.
                (Listing::Successors, Ok(costs)) => costs.items().try_iter(),
                _ => listed.try_iter(),
            }
        };
        let mut actions = self.failure.attempt(list);
        std::iter::from_fn(move || {
            let actions = actions.as_mut()?;
            self.failure.attempt(|| actions.next().transpose())?
        })
    }

    fn apply_action(&self, state: &Self::State, action: &Object<'py>) -> Self::State {
        let next = || match &self.listing {
            Listing::Actions { apply, .. } => apply.call1((&state.object, action)),
            Listing::Successors => part_of(action, 0),
            Listing::Neighbours => Ok(action.clone()),
        };
        self.failure.attempt(|| self.state(next()?)).unwrap_or_else(|| state.clone())
    }

    fn step_cost(&self, state: &Self::State, action: &Object<'py>) -> f64 {
        let cost = || match &self.listing {
            Listing::Actions { cost: Some(cost), .. } => {
                number("step_cost", &cost.call1((&state.object, action))?)
            }
            Listing::Successors => number("successors", &part_of(action, 1)?),
            _ => Ok(1.0),
        };
        self.failure.attempt(cost).unwrap_or(1.0)
    }

    fn heuristic(&self, state: &Self::State) -> f64 {
        let Some(heuristic) = &self.heuristic else { return 0.0 };
        let estimate = || number("heuristic", &heuristic.call1((&state.object,))?);
        self.failure.attempt(estimate).unwrap_or(0.0)
    }

    fn heuristic_is_admissible(&self) -> bool {
        self.is_admissible
    }

    fn steps_cost_the_same(&self) -> bool {
        matches!(self.listing, Listing::Actions { cost: None, .. } | Listing::Neighbours)
    }

    fn heap_bytes(&self, _: &Self::State) -> usize {
        self.state_bytes
    }

    fn has_failed(&self) -> bool {
        self.failure.error.get().is_some()
    }
}

//! Watching a search whose problem is not known until it runs.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;

use oneloop::check::Report;
use oneloop::strategy::Candidate;
use oneloop::{Cost, Node, Observer, Problem, StateId};

/// The observer that an entrance takes. A domain picks its problem at run time, so unlike an
/// [`Observer`] this hears of nodes in terms that suit them all. `()` hears nothing.
pub trait Watcher {
    /// Whether it wants to hear of nodes, or still does. While it does not, the search is faster.
    fn listens(&self) -> bool {
        true
    }

    /// The checker has ended.
    fn checked(&mut self, _report: &Report) {}

    /// All that came before was preparation: a clock that times the search starts again.
    fn begin(&mut self) {}

    /// A state is reached for the first time. IDA\* reports every visit.
    fn generate(&mut self, _visit: &Visit<'_>) {}

    /// A new route to a known state replaces the old one.
    fn improve(&mut self, _visit: &Visit<'_>) {}

    /// The state that was generated or improved last goes into the frontier.
    fn enqueue(&mut self, _priority: f64) {}

    /// A state's successors are about to be listed.
    fn expand(&mut self, _visit: &Visit<'_>) {}
}

impl Watcher for () {
    fn listens(&self) -> bool {
        false
    }
}

/// A [`Node`] of any problem.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Visit<'a> {
    /// Tells a query's searches apart, the two sides of a bidirectional one among them.
    pub search: usize,
    /// The state's number in that search. In a dense store it is the state's own index.
    pub id: StateId,
    /// The number of the state before; `None` at a start.
    pub parent: Option<StateId>,
    /// The cost of the route so far, in the user's unit.
    pub cost: f64,
    /// The state's name.
    pub state: &'a dyn Display,
    /// The name of the action that led here; empty at a start.
    pub action: &'a dyn Display,
}

/// A query's watcher, which its searches share.
pub(crate) type Shared<'a> = Rc<RefCell<&'a mut dyn Watcher>>;

/// The observer that passes one search's events on to the query's [`Watcher`].
/// [`Driver::observer`](crate::Driver::observer) makes it.
pub struct Relay<'a, 'n, S, A> {
    /// `None` once nobody listens.
    pub(crate) watcher: Option<Shared<'a>>,
    pub(crate) search: usize,
    pub(crate) cost_unit: f64,
    pub(crate) state_name: Name<'n, S>,
    pub(crate) action_name: Name<'n, A>,
}

pub(crate) enum Name<'n, T> {
    Debug(fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result),
    Own(&'n dyn Fn(&T) -> String),
}

impl<T> Name<'_, T> {
    fn of(&self, value: Option<&T>) -> impl Display {
        fmt::from_fn(move |f| match (self, value) {
            (_, None) => Ok(()),
            (Self::Debug(write), Some(value)) => write(value, f),
            (Self::Own(name), Some(value)) => f.write_str(&name(value)),
        })
    }
}

type Event = fn(&mut dyn Watcher, &Visit<'_>);

impl<S, A> Relay<'_, '_, S, A> {
    #[inline(always)]
    fn pass_on<P: Problem<State = S, Action = A>>(&mut self, node: &Node<'_, P>, event: Event) {
        if self.watcher.is_some() {
            let step = node.parent.map(|parent| (parent.id, parent.action));
            self.tell(node.id, node.state, node.cost.to_f64(), step, event);
        }
    }

    #[cold]
    #[inline(never)]
    fn tell(
        &mut self,
        id: StateId,
        state: &S,
        cost: f64,
        step: Option<(StateId, &A)>,
        event: Event,
    ) {
        let Some(watcher) = &self.watcher else { return };
        let (parent, action) = step.unzip();
        let visit = Visit {
            search: self.search,
            id,
            parent,
            cost: cost / self.cost_unit,
            state: &self.state_name.of(Some(state)),
            action: &self.action_name.of(action),
        };
        event(*watcher.borrow_mut(), &visit);
        self.watcher.take_if(|watcher| !watcher.borrow().listens());
    }
}

impl<P: Problem> Observer<P> for Relay<'_, '_, P::State, P::Action> {
    #[inline(always)]
    fn generate(&mut self, node: &Node<'_, P>) {
        self.pass_on(node, |watcher, visit| watcher.generate(visit));
    }

    #[inline(always)]
    fn improve(&mut self, node: &Node<'_, P>) {
        self.pass_on(node, |watcher, visit| watcher.improve(visit));
    }

    #[inline(always)]
    fn enqueue(&mut self, _: StateId, _: &Candidate<P::Cost>, priority: f64) {
        if let Some(watcher) = &self.watcher {
            enqueue(watcher, priority);
        }
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<'_, P>) {
        self.pass_on(node, |watcher, visit| watcher.expand(visit));
    }
}

#[cold]
fn enqueue(watcher: &Shared<'_>, priority: f64) {
    watcher.borrow_mut().enqueue(priority);
}

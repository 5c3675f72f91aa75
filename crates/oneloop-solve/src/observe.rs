//! Observing a search whose problem is not known until it runs.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;

use oneloop::check::Report;
use oneloop::strategy::Candidate;
use oneloop::{Cost, Node, Observer, Problem, StateId};

/// An [`Observer`] that suits any problem, since a domain picks its problem at run time. `()` hears
/// nothing. Observing never changes a search.
pub trait DynObserver {
    /// Whether it wants to hear of nodes, or still does. While it does not, the search is faster.
    fn listens(&self) -> bool {
        true
    }

    /// The checker has ended.
    fn checked(&mut self, _report: &Report) {}

    /// All that came before was preparation: a clock that times the search starts again.
    fn begin(&mut self) {}

    /// A state is reached for the first time. IDA\* reports every visit.
    fn generate(&mut self, _visit: &DynNode<'_>) {}

    /// A new route to a known state replaces the old one.
    fn improve(&mut self, _visit: &DynNode<'_>) {}

    /// The state that was generated or improved last goes into the frontier.
    fn enqueue(&mut self, _priority: f64) {}

    /// A state's successors are about to be listed.
    fn expand(&mut self, _visit: &DynNode<'_>) {}
}

impl DynObserver for () {
    fn listens(&self) -> bool {
        false
    }
}

/// A [`Node`] of any problem.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct DynNode<'a> {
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

/// A query's listener, which its searches share.
pub(crate) type Shared<'a> = Rc<RefCell<&'a mut dyn DynObserver>>;

/// The observer that passes one search's events on to the query's [`DynObserver`].
/// [`Driver::observer`](crate::Driver::observer) makes it.
pub struct Forwarder<'a, 'n, S, A> {
    /// `None` once nobody listens.
    pub(crate) listener: Option<Shared<'a>>,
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

type Event = fn(&mut dyn DynObserver, &DynNode<'_>);

impl<S, A> Forwarder<'_, '_, S, A> {
    #[inline(always)]
    fn pass_on<P: Problem<State = S, Action = A>>(&mut self, node: &Node<'_, P>, event: Event) {
        if self.listener.is_some() {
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
        let Some(listener) = &self.listener else { return };
        let (parent, action) = step.unzip();
        let node = DynNode {
            search: self.search,
            id,
            parent,
            cost: cost / self.cost_unit,
            state: &self.state_name.of(Some(state)),
            action: &self.action_name.of(action),
        };
        event(*listener.borrow_mut(), &node);
        self.listener.take_if(|listener| !listener.borrow().listens());
    }
}

impl<P: Problem> Observer<P> for Forwarder<'_, '_, P::State, P::Action> {
    #[inline(always)]
    fn generate(&mut self, node: &Node<'_, P>) {
        self.pass_on(node, |listener, node| listener.generate(node));
    }

    #[inline(always)]
    fn improve(&mut self, node: &Node<'_, P>) {
        self.pass_on(node, |listener, node| listener.improve(node));
    }

    #[inline(always)]
    fn enqueue(&mut self, _: StateId, _: &Candidate<P::Cost>, priority: f64) {
        if let Some(listener) = &self.listener {
            enqueue(listener, priority);
        }
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<'_, P>) {
        self.pass_on(node, |listener, node| listener.expand(node));
    }
}

#[cold]
fn enqueue(listener: &Shared<'_>, priority: f64) {
    listener.borrow_mut().enqueue(priority);
}

use core::cell::RefCell;

use crate::candidate::Candidate;
use crate::{Node, Problem, StateId, Status};

/// Hears what a search does. The default, `()`, compiles to nothing.
#[diagnostic::on_unimplemented(
    note = "add `impl oneloop::Observer<{P}> for {Self}`; every method is optional"
)]
pub trait Observer<P: Problem> {
    /// `false` spares a search the work of preparing what it would tell.
    #[doc(hidden)]
    const LISTENS: bool = true;

    /// A state is reached for the first time. IDA\* reports every visit.
    #[inline(always)]
    fn generate(&mut self, _node: &Node<'_, P>) {}

    /// A new route to a known state replaces the old one.
    #[inline(always)]
    fn improve(&mut self, _node: &Node<'_, P>) {}

    /// Another route to a known state costs just as much, and is not kept.
    #[inline(always)]
    fn tie(&mut self, _node: &Node<'_, P>) {}

    /// A state goes into the frontier.
    #[inline(always)]
    fn enqueue(&mut self, _id: StateId, _candidate: &Candidate<P::Cost>, _priority: f64) {}

    /// A state's successors are about to be listed.
    #[inline(always)]
    fn expand(&mut self, _node: &Node<'_, P>) {}

    /// The search has found a goal or run out of states. A limit only pauses it.
    #[inline(always)]
    fn finish(&mut self, _status: Status) {}
}

impl<P: Problem> Observer<P> for () {
    const LISTENS: bool = false;
}

/// The methods of a wrapper that passes each event on: to every `$observer` that `$pattern` finds.
macro_rules! pass_on {
    ($this:ident => $($pattern:pat = $holder:expr => $observer:expr),+) => {
        #[inline(always)]
        fn generate(&mut $this, node: &Node<'_, P>) {
            $(if let $pattern = $holder { $observer.generate(node); })+
        }
        #[inline(always)]
        fn improve(&mut $this, node: &Node<'_, P>) {
            $(if let $pattern = $holder { $observer.improve(node); })+
        }
        #[inline(always)]
        fn tie(&mut $this, node: &Node<'_, P>) {
            $(if let $pattern = $holder { $observer.tie(node); })+
        }
        #[inline(always)]
        fn enqueue(&mut $this, id: StateId, candidate: &Candidate<P::Cost>, priority: f64) {
            $(if let $pattern = $holder { $observer.enqueue(id, candidate, priority); })+
        }
        #[inline(always)]
        fn expand(&mut $this, node: &Node<'_, P>) {
            $(if let $pattern = $holder { $observer.expand(node); })+
        }
        #[inline(always)]
        fn finish(&mut $this, status: Status) {
            $(if let $pattern = $holder { $observer.finish(status); })+
        }
    };
}

impl<P: Problem, O: Observer<P>> Observer<P> for &mut O {
    const LISTENS: bool = O::LISTENS;
    pass_on!(self => Some(inner) = Some(&mut **self) => inner);
}

/// An observer that may be absent.
impl<P: Problem, O: Observer<P>> Observer<P> for Option<O> {
    const LISTENS: bool = O::LISTENS;
    pass_on!(self => Some(inner) = self => inner);
}

/// One observer of several searches, such as the two sides of a bidirectional one.
impl<P: Problem, O: Observer<P>> Observer<P> for &RefCell<O> {
    const LISTENS: bool = O::LISTENS;
    pass_on!(self => Ok(mut inner) = self.try_borrow_mut() => inner);
}

/// Two observers of one search.
impl<P: Problem, A: Observer<P>, B: Observer<P>> Observer<P> for (A, B) {
    const LISTENS: bool = A::LISTENS || B::LISTENS;
    pass_on!(self => Some(first) = Some(&mut self.0) => first, Some(second) = Some(&mut self.1) => second);
}

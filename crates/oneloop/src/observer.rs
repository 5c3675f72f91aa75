use crate::strategy::Candidate;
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

impl<P: Problem, O: Observer<P> + ?Sized> Observer<P> for &mut O {
    const LISTENS: bool = O::LISTENS;

    #[inline(always)]
    fn generate(&mut self, node: &Node<'_, P>) {
        (**self).generate(node);
    }

    #[inline(always)]
    fn improve(&mut self, node: &Node<'_, P>) {
        (**self).improve(node);
    }

    #[inline(always)]
    fn enqueue(&mut self, id: StateId, candidate: &Candidate<P::Cost>, priority: f64) {
        (**self).enqueue(id, candidate, priority);
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<'_, P>) {
        (**self).expand(node);
    }

    #[inline(always)]
    fn finish(&mut self, status: Status) {
        (**self).finish(status);
    }
}

/// Two observers of one search.
impl<P: Problem, A: Observer<P>, B: Observer<P>> Observer<P> for (A, B) {
    const LISTENS: bool = A::LISTENS || B::LISTENS;

    #[inline(always)]
    fn generate(&mut self, node: &Node<'_, P>) {
        self.0.generate(node);
        self.1.generate(node);
    }

    #[inline(always)]
    fn improve(&mut self, node: &Node<'_, P>) {
        self.0.improve(node);
        self.1.improve(node);
    }

    #[inline(always)]
    fn enqueue(&mut self, id: StateId, candidate: &Candidate<P::Cost>, priority: f64) {
        self.0.enqueue(id, candidate, priority);
        self.1.enqueue(id, candidate, priority);
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<'_, P>) {
        self.0.expand(node);
        self.1.expand(node);
    }

    #[inline(always)]
    fn finish(&mut self, status: Status) {
        self.0.finish(status);
        self.1.finish(status);
    }
}

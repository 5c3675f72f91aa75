//! The common strategies as one, so that the loop is compiled once for them all.

use oneloop::frontier::{Buckets, Frontier, Layers, Queue, Stack};
use oneloop::strategy::{Candidate, Guarantee, Revisit, priorities};
use oneloop::{AStar, BreadthFirst, Cost, DepthFirst, Dijkstra, Problem, StateId, Strategy};

/// A strategy that is known only at run time.
#[derive(Clone, Copy)]
pub(crate) enum Chosen<'a, C> {
    BreadthFirst,
    DepthFirst,
    Dijkstra,
    Greedy,
    AStar,
    Beam(usize),
    ByPriority(&'a dyn Fn(&Candidate<C>) -> f64),
}

/// The frontier of each. One that orders by cost keeps the cost's own type, since a float would
/// round it and spoil the proof.
pub(crate) enum ChosenFrontier<C: Cost> {
    Oldest(Queue),
    Newest(Stack),
    Least(Buckets<C, C>, fn(&Candidate<C>) -> C),
    Beam(Layers<C>),
    ByPriority(Buckets<f64, C>),
}

impl<P: Problem> Strategy<P> for Chosen<'_, P::Cost> {
    type Priority = f64;
    type Frontier = ChosenFrontier<P::Cost>;
    const USES_STEPS: bool = true;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> f64 {
        match self {
            Self::BreadthFirst => priorities::breadth_first(node).into(),
            Self::DepthFirst => priorities::depth_first(node) as f64,
            Self::Dijkstra => priorities::dijkstra(node).to_f64(),
            Self::Greedy => priorities::greedy(node).to_f64(),
            Self::AStar | Self::Beam(_) => priorities::a_star(node).to_f64(),
            Self::ByPriority(priority) => priority(node),
        }
    }

    fn frontier(&self) -> Self::Frontier {
        match *self {
            Self::BreadthFirst => ChosenFrontier::Oldest(Queue::default()),
            Self::DepthFirst => ChosenFrontier::Newest(Stack::default()),
            Self::Dijkstra => ChosenFrontier::Least(Buckets::default(), priorities::dijkstra),
            Self::Greedy => ChosenFrontier::Least(Buckets::default(), priorities::greedy),
            Self::AStar => ChosenFrontier::Least(Buckets::default(), priorities::a_star),
            Self::Beam(width) => ChosenFrontier::Beam(Layers::new(width)),
            Self::ByPriority(_) => ChosenFrontier::ByPriority(Buckets::default()),
        }
    }

    #[inline]
    fn uses_estimate(&self) -> bool {
        !matches!(self, Self::BreadthFirst | Self::DepthFirst | Self::Dijkstra)
    }

    #[inline]
    fn revisit(&self) -> Revisit {
        match self {
            Self::BreadthFirst => <BreadthFirst as Strategy<P>>::REVISIT,
            Self::DepthFirst => <DepthFirst as Strategy<P>>::REVISIT,
            Self::AStar => <AStar as Strategy<P>>::REVISIT,
            _ => Revisit::KeepCheaper,
        }
    }

    fn guarantee(&self) -> Guarantee {
        match self {
            Self::BreadthFirst => <BreadthFirst as Strategy<P>>::GUARANTEE,
            Self::Dijkstra => <Dijkstra as Strategy<P>>::GUARANTEE,
            Self::AStar => <AStar as Strategy<P>>::GUARANTEE,
            _ => Guarantee::AnyPath,
        }
    }
}

/// Calls one method of whichever frontier it is.
macro_rules! on_each {
    ($frontier:expr, $method:ident) => {
        match $frontier {
            Self::Oldest(queue) => Frontier::<f64, C>::$method(queue),
            Self::Newest(stack) => Frontier::<f64, C>::$method(stack),
            Self::Least(buckets, _) => buckets.$method(),
            Self::Beam(layers) => Frontier::<C, C>::$method(layers),
            Self::ByPriority(buckets) => buckets.$method(),
        }
    };
}

impl<C: Cost> Frontier<f64, C> for ChosenFrontier<C> {
    /// A beam is not, but its strategy guarantees nothing.
    const ORDERED: bool = true;

    #[inline(never)]
    fn insert(&mut self, id: StateId, priority: f64, node: &Candidate<C>) {
        match self {
            Self::Oldest(queue) => queue.insert(id, priority, node),
            Self::Newest(stack) => stack.insert(id, priority, node),
            Self::Least(buckets, exact) => buckets.insert(id, exact(node), node),
            Self::Beam(layers) => layers.insert(id, priorities::a_star(node), node),
            Self::ByPriority(buckets) => buckets.insert(id, priority, node),
        }
    }

    #[inline(never)]
    fn remove_choice(&mut self) -> Option<StateId> {
        on_each!(self, remove_choice)
    }

    fn clear(&mut self) {
        on_each!(self, clear);
    }

    fn memory(&self) -> usize {
        on_each!(self, memory)
    }

    fn has_dropped(&self) -> bool {
        on_each!(self, has_dropped)
    }
}

//! Strategies that trade the guarantee for speed, or leave the priority to the caller.

use super::{Candidate, Revisit, Strategy, priorities};
use crate::frontier::{Alternating, Buckets, Heap, Layers};
use crate::{Cost, Problem};

/// A\* with the estimate multiplied by a factor. With a consistent heuristic and a factor of at
/// least one, the path costs at most that factor times the least.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar(pub f64);

impl<P: Problem> Strategy<P> for WeightedAStar {
    type Priority = f64;
    type Frontier = Heap<f64, P::Cost>;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> f64 {
        node.cost.to_f64() + self.0 * node.estimate.to_f64()
    }

    fn frontier(&self) -> Self::Frontier {
        Heap::default()
    }
}

/// Goes layer by layer, and keeps only this many entries of each: those with the least cost plus
/// estimate. It may miss every goal.
#[derive(Clone, Copy, Debug)]
pub struct Beam(pub usize);

impl<P: Problem> Strategy<P> for Beam {
    type Priority = P::Cost;
    type Frontier = Layers<P::Cost>;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> P::Cost {
        priorities::a_star(node)
    }

    fn frontier(&self) -> Self::Frontier {
        Layers::new(self.0)
    }
}

/// Greedy search that takes turns between two estimates and favours preferred actions. It is meant
/// for a [`Deferred`](crate::heuristic::Deferred) heuristic, alone or around a
/// [`Pair`](crate::heuristic::Pair).
#[derive(Clone, Copy, Debug, Default)]
pub struct GreedyAlternating;

impl<P: Problem> Strategy<P> for GreedyAlternating {
    type Priority = P::Cost;
    type Frontier = Alternating<P::Cost>;
    // Another parent brings another estimate, and may prefer the state.
    const REVISIT: Revisit = Revisit::Requeue;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> P::Cost {
        priorities::greedy(node)
    }

    fn frontier(&self) -> Self::Frontier {
        Alternating::default()
    }
}

/// Best-first width search: the most novel state first, then the lowest estimate, then the fewest
/// steps. It is meant for a [`Novelty`](crate::heuristic::Novelty) heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct BestFirstWidth;

impl<P: Problem> Strategy<P> for BestFirstWidth {
    type Priority = (u8, P::Cost, u32);
    type Frontier = Heap<Self::Priority, P::Cost>;
    const USES_STEPS: bool = true;
    // A second look at a state would find nothing new in it.
    const REVISIT: Revisit = Revisit::Relink;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> Self::Priority {
        let novelty = node.second_estimate.unwrap_or_default();
        (
            u8::from(novelty > P::Cost::ZERO) + u8::from(novelty > P::Cost::ONE),
            node.estimate,
            node.steps,
        )
    }

    fn frontier(&self) -> Self::Frontier {
        Heap::default()
    }
}

/// The strategy that [`by_priority`] makes.
#[derive(Clone, Copy, Debug)]
pub struct ByPriority<F>(F);

/// A priority of your own, such as `by_priority(|node| node.cost + 2 * node.estimate)`. The least
/// comes out first. No state is expanded twice, and nothing is proved about the path's cost.
pub fn by_priority<C: Cost, K: Cost, F: Fn(&Candidate<C>) -> K>(priority: F) -> ByPriority<F> {
    ByPriority(priority)
}

impl<P: Problem, K: Cost, F: Fn(&Candidate<P::Cost>) -> K> Strategy<P> for ByPriority<F> {
    type Priority = K;
    type Frontier = Buckets<K, P::Cost>;
    const USES_STEPS: bool = true;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> K {
        (self.0)(node)
    }

    fn frontier(&self) -> Self::Frontier {
        Buckets::default()
    }
}

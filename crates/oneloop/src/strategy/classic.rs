//! The five classic strategies: each priority with its frontier, its rule and its promise.

use super::{Candidate, Guarantee, Revisit, Strategy, priorities};
use crate::Problem;
use crate::frontier::{Buckets, Queue, Stack};

/// Takes the oldest entry. Finds the fewest steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct BreadthFirst;

impl<P: Problem> Strategy<P> for BreadthFirst {
    type Priority = u32;
    type Frontier = Queue;
    const USES_ESTIMATE: bool = false;
    const USES_STEPS: bool = true;
    const REVISIT: Revisit = Revisit::KeepShortest;
    const GUARANTEE: Guarantee = Guarantee::FewestSteps;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> u32 {
        priorities::breadth_first(node)
    }

    fn frontier(&self) -> Self::Frontier {
        Queue::default()
    }
}

/// Takes the newest entry. Finds some path.
#[derive(Clone, Copy, Debug, Default)]
pub struct DepthFirst;

impl<P: Problem> Strategy<P> for DepthFirst {
    type Priority = i64;
    type Frontier = Stack;
    const USES_ESTIMATE: bool = false;
    const REVISIT: Revisit = Revisit::KeepNewer;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> i64 {
        priorities::depth_first(node)
    }

    fn frontier(&self) -> Self::Frontier {
        Stack::default()
    }
}

/// Takes the entry that is cheapest so far. Finds the least cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

impl<P: Problem> Strategy<P> for Dijkstra {
    type Priority = P::Cost;
    type Frontier = Buckets<P::Cost, P::Cost>;
    const USES_ESTIMATE: bool = false;
    const GUARANTEE: Guarantee = Guarantee::LeastCost;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> P::Cost {
        priorities::dijkstra(node)
    }

    fn frontier(&self) -> Self::Frontier {
        Buckets::default()
    }
}

/// Takes the entry with the lowest estimate. Finds some path, often soon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl<P: Problem> Strategy<P> for Greedy {
    type Priority = P::Cost;
    type Frontier = Buckets<P::Cost, P::Cost>;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> P::Cost {
        priorities::greedy(node)
    }

    fn frontier(&self) -> Self::Frontier {
        Buckets::default()
    }
}

/// Takes the least cost plus estimate. Finds the least cost if the estimate never overshoots.
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar;

impl<P: Problem> Strategy<P> for AStar {
    type Priority = P::Cost;
    type Frontier = Buckets<P::Cost, P::Cost>;
    const REVISIT: Revisit = Revisit::Reopen;
    const GUARANTEE: Guarantee = Guarantee::LeastCostIfAdmissible;

    #[inline]
    fn priority(&self, _: &P, _: &P::State, node: &Candidate<P::Cost>) -> P::Cost {
        priorities::a_star(node)
    }

    fn frontier(&self) -> Self::Frontier {
        Buckets::default()
    }
}

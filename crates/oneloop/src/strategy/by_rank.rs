use super::{Candidate, Guarantee, Revisit, Strategy};
use crate::frontier::Radix;
use crate::{Error, Ranked};

/// Takes the lowest rank, so every route into a state is known before it is expanded. This is
/// dynamic programming on a DAG, and Viterbi decoding. Costs may be negative, and the cheapest
/// goal wins, not the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct ByRank;

impl<P: Ranked> Strategy<P> for ByRank {
    type Priority = u64;
    type Frontier = Radix<u64>;
    const USES_ESTIMATE: bool = false;
    const BEST_GOAL_WINS: bool = true;
    const REVISIT: Revisit = Revisit::Relink;
    const GUARANTEE: Guarantee = Guarantee::LeastCost;

    #[inline]
    fn priority(&self, problem: &P, state: &P::State, _: &Candidate<P::Cost>) -> u64 {
        problem.rank(state)
    }

    fn frontier(&self) -> Self::Frontier {
        Radix::default()
    }

    #[inline(always)]
    fn check_step(problem: &P, from: &P::State, to: &P::State, _: P::Cost) -> Result<(), Error> {
        if problem.rank(to) > problem.rank(from) { Ok(()) } else { Err(Error::RankNotRaised) }
    }
}

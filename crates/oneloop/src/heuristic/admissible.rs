use super::Heuristic;
use crate::cost::greater;
use crate::{Cost, Node, Problem};

/// A closure as a heuristic. It promises never to overshoot, and gives `None` only at a dead end.
#[derive(Clone, Copy, Debug)]
pub struct Admissible<F>(pub F);

impl<F> Admissible<F> {
    /// The greater of two estimates, which is always admissible. A dead end of either counts.
    pub fn max<S, C: Cost>(
        self,
        other: Admissible<impl Fn(&S) -> Option<C> + Clone>,
    ) -> Admissible<impl Fn(&S) -> Option<C> + Clone>
    where
        F: Fn(&S) -> Option<C> + Clone,
    {
        Admissible(move |state: &S| Some(greater((self.0)(state)?, (other.0)(state)?)))
    }

    /// The sum of two estimates. It is admissible only where costs are split: what a step costs in
    /// the two smaller problems together is no more than it really costs.
    pub fn plus<S, C: Cost>(
        self,
        other: Admissible<impl Fn(&S) -> Option<C> + Clone>,
    ) -> Admissible<impl Fn(&S) -> Option<C> + Clone>
    where
        F: Fn(&S) -> Option<C> + Clone,
    {
        Admissible(move |state: &S| Some((self.0)(state)?.saturating_add((other.0)(state)?)))
    }
}

impl<P: Problem, F: Fn(&P::State) -> Option<P::Cost>> Heuristic<P> for Admissible<F> {
    #[inline(always)]
    fn estimate(&mut self, _: &P, node: &Node<'_, P>) -> Option<P::Cost> {
        (self.0)(node.state)
    }

    fn is_admissible(&self, _: &P) -> bool {
        true
    }
}

//! Every best trade between two costs.

use alloc::vec::Vec;
use core::cell::Cell;
use core::hash::{Hash, Hasher};

use crate::cost::{check_step, extend};
use crate::gather::each_step;
use crate::{
    AStar, Cost, Dominance, Error, Limits, Node, Path, Problem, Ranking, Search, Status,
    Successors, Undominated,
};

/// The Pareto front of a problem whose cost is a pair: one path for each pair of totals that no
/// path beats in both, by rising first cost. After a limit, it holds the beginning of the front.
///
/// Of the problem's estimate, only the first part is used, and only if it is admissible.
///
/// # Errors
/// When either cost overflows, is NaN or is negative: see [`Error`].
#[expect(clippy::type_complexity, reason = "an alias would hide what comes out")]
pub fn pareto_front<A: Cost, B: Cost, P: Problem<Cost = (A, B)>>(
    problem: &P,
    start: P::State,
    limits: &Limits<'_>,
) -> Result<Ranking<P::State, P::Action, P::Cost>, Error> {
    let labelled = Labelled { problem, ceiling: Cell::new(None), failure: Cell::new(None) };
    let mut search = Search::of(&labelled, AStar).with_heuristic(Undominated::default());
    search.start(&labelled, [Label { state: start, second: B::ZERO }])?;
    let mut front = Ranking { paths: Vec::new(), stopped_by: None };
    loop {
        let outcome = search.run(&labelled, &limits.after(search.statistics().expanded));
        let outcome = outcome.map_err(|error| labelled.failure.get().unwrap_or(error))?;
        if let Status::Stopped(limit) = outcome.status() {
            front.stopped_by = Some(limit);
        }
        let Some(Path { states, actions, cost }) = outcome.into_solution() else {
            return Ok(front);
        };
        labelled.ceiling.set(Some(cost.1));
        let states = states.into_iter().map(|label| label.state).collect();
        front.paths.push(Path { states, actions, cost });
        search.resume();
    }
}

/// A state, with the second cost of a route to it.
#[derive(Clone, PartialEq)]
struct Label<S, B> {
    state: S,
    second: B,
}

/// A NaN is an error before it gets into a label.
impl<S: Eq, B: Cost> Eq for Label<S, B> {}

impl<S: Hash, B: Cost> Hash for Label<S, B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, self.second.ordinal()).hash(hasher);
    }
}

struct Labelled<'a, P, B> {
    problem: &'a P,
    /// The second cost of the last goal. Goals come by rising first cost, so the next must be below it.
    ceiling: Cell<Option<B>>,
    failure: Cell<Option<Error>>,
}

impl<P, B: Cost> Labelled<'_, P, B> {
    fn is_wanted(&self, second: B) -> bool {
        self.ceiling.get().is_none_or(|ceiling| second < ceiling)
    }
}

impl<A: Cost, B: Cost, P: Problem<Cost = (A, B)>> Problem for Labelled<'_, P, B> {
    type State = Label<P::State, B>;
    type Action = P::Action;
    type Cost = (A, B);

    fn is_goal(&self, label: &Self::State) -> bool {
        self.is_wanted(label.second) && self.problem.is_goal(&label.state)
    }

    fn next_actions(&self, label: &Self::State) -> impl Iterator<Item = P::Action> {
        self.problem.next_actions(&label.state)
    }

    fn apply_action(&self, label: &Self::State, action: &P::Action) -> Self::State {
        let second = label.second.saturating_add(self.step_cost(label, action).1);
        Label { state: self.problem.apply_action(&label.state, action), second }
    }

    fn step_cost(&self, label: &Self::State, action: &P::Action) -> (A, B) {
        self.problem.step_cost(&label.state, action)
    }

    fn heuristic(&self, label: &Self::State) -> (A, B) {
        let is_safe = self.problem.heuristic_is_admissible();
        (if is_safe { self.problem.heuristic(&label.state).0 } else { A::ZERO }, B::ZERO)
    }

    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        each_step(
            self.problem,
            &node.state.state,
            node.cost,
            |action, next, step| match check_step(step.1).and(extend(node.state.second, step.1)) {
                Ok(second) if self.is_wanted(second) => {
                    out.emit_owned(action, Label { state: next.clone(), second }, step);
                }
                Ok(_) => {}
                Err(error) => self.failure.set(Some(error)),
            },
        );
    }

    fn heap_bytes(&self, label: &Self::State) -> usize {
        self.problem.heap_bytes(&label.state)
    }

    fn has_failed(&self) -> bool {
        self.failure.get().is_some() || self.problem.has_failed()
    }
}

impl<A: Cost, B: Cost, P: Problem<Cost = (A, B)>> Dominance for Labelled<'_, P, B> {
    type Key = P::State;

    fn key(&self, label: &Self::State) -> P::State {
        label.state.clone()
    }

    fn dominates(&self, label: &Self::State, other: &Self::State) -> bool {
        label.second <= other.second
    }
}

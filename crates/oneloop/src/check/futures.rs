//! Holds equal states to having the same future.

use alloc::{collections::BTreeSet, format, vec, vec::Vec};
use core::fmt::Debug;

use super::space::{Space, differ};
use super::{Fault, Report};
use crate::Problem;
use crate::store::hash_of;

/// Two equal states that print differently are followed side by side for this many steps.
const STEPS_SIDE_BY_SIDE: usize = 1000;

pub(super) fn check<P: Problem<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    report: &mut Report,
) {
    if report.has(Fault::Varying) {
        return;
    }
    let (mut followed, mut budget) = (BTreeSet::new(), 2 * space.twins.len() + STEPS_SIDE_BY_SIDE);
    // One step ahead first, for all: a difference that `Debug` hides can show only there.
    for depth in [1, STEPS_SIDE_BY_SIDE] {
        for (index, twin) in space.twins.iter().take_while(|_| !space.is_stopped()) {
            let state = &space.places[*index].state;
            let mut pairs = vec![(state.clone(), twin.clone())];
            for _ in 0..depth.min(budget) {
                let Some((a, b)) = pairs.pop() else { break };
                if depth > 1 {
                    let printed = (format!("{a:?}"), format!("{b:?}"));
                    if printed.0 == printed.1 || !followed.insert(hash_of(&printed)) {
                        continue;
                    }
                }
                budget -= 1;
                let Some(next) = next_pairs(space, &a, &b) else {
                    let message = format_args!(
                        "it equals {twin:?}, but their futures differ: {a:?} and {b:?} are not \
                         goals alike, or have different steps. Does `Eq` leave something out?"
                    );
                    return report.add(Fault::Futures, state, message);
                };
                pairs.extend(next);
            }
        }
    }
}

/// The successors of two equal states, paired; `None` if they do not pair up.
fn next_pairs<P: Problem<State: Debug, Action: Debug>>(
    space: &Space<'_, P>,
    a: &P::State,
    b: &P::State,
) -> Option<Vec<(P::State, P::State)>> {
    let steps = |state| space.plain_steps(state).map(|(_, next, cost)| (next, cost)).collect();
    let (ours, theirs): (Vec<_>, Vec<_>) = (steps(a), steps(b));
    let agree = |a: &(P::State, P::Cost), b: &(P::State, P::Cost)| a.0 == b.0 && !differ(a.1, b.1);
    let is_in_step =
        ours.len() == theirs.len() && ours.iter().zip(&theirs).all(|(a, b)| agree(a, b));
    if space.problem.is_goal(a) != space.problem.is_goal(b) {
        None
    } else if is_in_step {
        Some(ours.into_iter().zip(theirs).map(|(ours, theirs)| (ours.0, theirs.0)).collect())
    } else if theirs.iter().all(|step| ours.iter().any(|own| agree(own, step))) {
        let partner = |own| theirs.iter().find(|step| agree(own, step));
        ours.iter().map(|own| Some((own.0.clone(), partner(own)?.0.clone()))).collect()
    } else {
        None
    }
}

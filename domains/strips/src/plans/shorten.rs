//! Dropping the actions that a plan does not need.

use oneloop::{Limits, Path};

use crate::space::Space;
use crate::{Move, State};

/// The work grows with the square of the plan's length, so it stops after this many tries.
const MOST_TRIES: usize = 20_000_000;

/// Leaves out each action in turn, with all that then no longer apply, and keeps what still reaches
/// the goal. The path's cost is left as it was.
pub(super) fn shorten(space: &Space, path: &mut Path<State, Move, u64>, limits: &Limits) {
    let Path { states, actions, .. } = path;
    let (mut next, mut tries) = (0, 0);
    while next < actions.len() && tries < MOST_TRIES && limits.raised().is_none() {
        tries += actions.len() - next;
        let mut state = states[next].clone();
        let rest = actions[next + 1..].iter().copied();
        let rest: Vec<_> = rest.filter(|&action| space.try_move(&mut state, action)).collect();
        if !space.is_goal(&state) {
            next += 1;
            continue;
        }
        state = states[next].clone();
        states.truncate(next + 1);
        for &action in &rest {
            space.try_move(&mut state, action);
            states.push(state.clone());
        }
        actions.splice(next.., rest);
    }
}

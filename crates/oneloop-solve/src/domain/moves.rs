//! A solution that a user has typed.

use oneloop::{Cost, Path, PathOf};

use super::Domain;

/// With one space for each run of separators, and one after the last word.
fn plain(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || ",;".contains(c));
    words.filter(|word| !word.is_empty()).flat_map(|word| [word, " "]).collect()
}

/// At each state, takes the action with the longest name that the rest of `text` begins with. Letter case
/// counts only where it tells two actions apart.
pub(super) fn by_name<D: Domain>(
    problem: &D,
    start: &D::State,
    text: &str,
) -> Result<Vec<D::Action>, String> {
    let (text, mut state, mut actions) = (plain(text), start.clone(), Vec::new());
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let fit = |action: D::Action| {
            let name = plain(&problem.name(&action));
            // Single letters need nothing between them.
            let name = if name.chars().count() == 2 { name.trim_end() } else { &name };
            let typed = rest.get(..name.len()).filter(|typed| typed.eq_ignore_ascii_case(name))?;
            (!name.is_empty()).then_some(((name.len(), typed == name), action))
        };
        let Some(((length, _), action)) =
            problem.next_actions(&state).filter_map(fit).max_by_key(|fit| fit.0)
        else {
            let legal: Vec<_> =
                problem.next_actions(&state).take(8).map(|it| problem.name(&it)).collect();
            let typed: String = rest.trim_end().chars().take(20).collect();
            return Err(format!(
                "move {}, at `{typed}`, is not among those that can be made there, such as: {}",
                actions.len() + 1,
                legal.join(", ")
            ));
        };
        state = problem.apply_action(&state, &action);
        actions.push(action);
        rest = rest[length..].trim_start();
    }
    Ok(actions)
}

/// Makes the moves, each of which must be one that the problem offers there.
pub(super) fn replay<D: Domain>(
    problem: &D,
    start: &D::State,
    actions: Vec<D::Action>,
) -> Result<PathOf<D>, String> {
    let (mut states, mut state, mut cost) = (vec![start.clone()], start.clone(), D::Cost::ZERO);
    for (number, action) in (1..).zip(&actions) {
        let name = problem.name(action);
        if !problem.next_actions(&state).any(|legal| problem.name(&legal) == name) {
            return Err(format!("move {number}, {name}, cannot be made"));
        }
        cost = cost.saturating_add(problem.step_cost(&state, action));
        state = problem.apply_action(&state, action);
        states.push(state.clone());
    }
    Ok(Path { states, actions, cost })
}

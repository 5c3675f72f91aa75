//! Conditional tags, such as `hgv:conditional=no @ (weight>7.5)`. A route knows its vehicle but no time
//! of day, so those count that hold for that vehicle at all times.

use oneloop_route_graph::vehicle::{Vehicle, measure};

use crate::element::Tags;

/// The words of an opening time that leave no time out.
const ALWAYS: [&str; 8] =
    ["24/7", "mo-su", "jan-dec", "00:00-24:00", "0:00-24:00", "00:00-23:59", "00:00-00:00", "0-24"];

/// The tags, with the value of each conditional one that holds in place of the plain one; `None` if none does.
pub(super) fn resolved(tags: Tags<'_>, vehicle: Vehicle) -> Option<Vec<(&str, &str)>> {
    let conditional = tags.0.iter().filter_map(|(key, rules)| {
        Some((key.strip_suffix(":conditional")?, value_for(rules, vehicle)?))
    });
    let holding = Some(conditional.collect::<Vec<_>>()).filter(|holding| !holding.is_empty())?;
    let others = tags.0.iter().filter(|tag| holding.iter().all(|(key, _)| *key != tag.0));
    Some(others.chain(&holding).copied().collect())
}

/// Of several rules that hold, the last counts.
fn value_for(rules: &str, vehicle: Vehicle) -> Option<&str> {
    let mut depth = 0_i32;
    let parts = rules.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ';' && depth == 0
    });
    let holding = parts.filter_map(|rule| rule.split_once('@')).filter(|(_, condition)| {
        let condition = condition.to_lowercase().replace(['(', ')'], " ");
        condition.split(" and ").all(|term| holds(term.trim(), vehicle))
    });
    holding.last().map(|(value, _)| value.trim())
}

fn holds(term: &str, vehicle: Vehicle) -> bool {
    let Some(at) = term.find(['<', '>', '=']) else {
        return !term.is_empty() && term.split_whitespace().all(|word| ALWAYS.contains(&word));
    };
    let name = term[..at].trim().trim_start_matches("max").trim_end_matches("rating");
    let (sign, limit) = term[at..].split_at(if term[at + 1..].starts_with('=') { 2 } else { 1 });
    let own = vehicle.measures().find(|&(own, _)| own == name);
    own.zip(measure(name, limit)).is_some_and(|((_, size), limit)| match size - limit {
        ..-1e-6 => sign.contains('<'),
        1e-6.. => sign.contains('>'),
        _ => sign.contains('='),
    })
}

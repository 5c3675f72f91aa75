//! The functions that the page shows, cut from the source that was compiled.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use oneloop::source::{PRIORITIES, PROBLEM, STEP};
use oneloop_grid::source::{EIGHT_WAYS, FOUR_WAYS, WALK};

/// What the page calls it, its file's text, and its name there.
const SHOWN: [(&str, &str, &str); 15] = [
    ("step", STEP, "step"),
    ("relax", STEP, "relax"),
    ("successors", PROBLEM, "successors"),
    ("bfs", PRIORITIES, "breadth_first"),
    ("dfs", PRIORITIES, "depth_first"),
    ("dijkstra", PRIORITIES, "dijkstra"),
    ("greedy", PRIORITIES, "greedy"),
    ("astar", PRIORITIES, "a_star"),
    ("next_actions_4", FOUR_WAYS, "next_actions"),
    ("heuristic_4", FOUR_WAYS, "heuristic"),
    ("next_actions_8", EIGHT_WAYS, "next_actions"),
    ("heuristic_8", EIGHT_WAYS, "heuristic"),
    ("is_goal", WALK, "is_goal"),
    ("apply_action", WALK, "apply_action"),
    ("step_cost", WALK, "step_cost"),
];

pub(super) fn all() -> Result<BTreeMap<&'static str, String>> {
    let excerpt = |&(key, file, name): &(&'static str, &str, &str)| {
        Ok((key, function(file, name).ok_or_else(|| anyhow!("`{name}` is not in the source"))?))
    };
    SHOWN.iter().map(excerpt).collect()
}

/// A function as rustfmt lays it out, with its first paragraph of docs and without attributes.
fn function(file: &str, name: &str) -> Option<String> {
    let lines: Vec<_> = file.lines().filter(|line| !line.trim_start().starts_with("#[")).collect();
    let declares = |line: &&str| ['(', '<'].iter().any(|c| line.contains(&format!("fn {name}{c}")));
    let first = lines.iter().position(declares)?;
    let indent = &lines[first][..lines[first].len() - lines[first].trim_start().len()];
    let length = lines[first..].iter().position(|line| line.strip_prefix(indent) == Some("}"))?;
    let docs = lines[..first].iter().rev().take_while(|line| line.trim_start().starts_with("///"));
    let summary = lines[first - docs.count()..first].iter().take_while(|line| line.trim() != "///");
    let shown = summary.chain(&lines[first..=first + length]);
    Some(shown.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_excerpt_is_a_whole_function() {
        let all = super::all().unwrap();
        for (key, _, name) in super::SHOWN {
            let text = &all[key];
            assert!(text.contains(&format!("fn {name}")), "{text}");
            assert_eq!(text.matches('{').count(), text.matches('}').count(), "{text}");
        }
        assert_eq!(all["step"].matches("remove_choice()").count(), 1);
    }
}

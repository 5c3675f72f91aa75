//! What a search did, as a DOT graph or as a page that steps through it.

use std::fmt::{self, Write};

use oneloop_files::escape;
use serde::Serialize;

/// The most characters of a state or an action in a DOT graph.
const LONGEST_LABEL: usize = 160;

/// The states that a search met, and what it did with them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Replay {
    /// Each state's drawing. Events know a state by its place here.
    pub states: Vec<String>,
    /// In their order.
    pub events: Vec<Event>,
    /// Whether the search went on after these.
    pub is_cut_off: bool,
}

/// One thing that a search did.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Event {
    /// A route to a state is found, or replaces the one before.
    Reach {
        /// Where it ends.
        state: usize,
        /// The state before; `None` at a start.
        parent: Option<usize>,
        /// The name of its last action.
        action: String,
        /// What it costs, as it is printed.
        cost: String,
    },
    /// The state that was reached last goes into the frontier.
    Enqueue {
        /// The least comes out first.
        priority: f64,
    },
    /// A state's successors are about to be listed.
    Expand {
        /// That state.
        state: usize,
    },
}

/// Text for a quoted DOT label, in lines that are flush left.
fn label(text: &str) -> String {
    let short: String = text.chars().take(LONGEST_LABEL).collect();
    let quoted = |line| escape::terminal(line).replace('\\', r"\\").replace('"', "\\\"");
    short.lines().map(quoted).collect::<Vec<_>>().join(r"\l")
}

impl Replay {
    /// A graph for Graphviz. What was never expanded, and a route that was replaced, are dashed.
    pub fn dot(&self) -> String {
        fmt::from_fn(|out| self.write_dot(out)).to_string()
    }

    fn write_dot(&self, out: &mut impl Write) -> fmt::Result {
        // For each state, its last route's place and cost, and when it was expanded.
        let (mut last, mut turns) =
            (vec![(0, ""); self.states.len()], vec![None; self.states.len()]);
        let mut turn = 0;
        for (at, event) in self.events.iter().enumerate() {
            match event {
                Event::Reach { state, cost, .. } if *state < last.len() => {
                    last[*state] = (at, cost);
                }
                Event::Expand { state } if *state < turns.len() => {
                    turn += 1;
                    turns[*state] = Some(turn);
                }
                _ => {}
            }
        }
        let style = |is_solid| if is_solid { "" } else { " style=dashed" };
        writeln!(out, "digraph {{\n    rankdir=LR")?;
        for (state, drawing) in self.states.iter().enumerate() {
            let turn = turns[state].map(|turn| format!(", expanded as no. {turn}"));
            let (style, cost) = (style(turn.is_some()), last[state].1);
            let text = format!(r"{}\lcost {cost}{}\l", label(drawing), turn.unwrap_or_default());
            writeln!(out, "    {state} [ label = \"{text}\" shape=box{style} ]")?;
        }
        for (at, event) in self.events.iter().enumerate() {
            if let Event::Reach { state, parent: Some(parent), action, .. } = event {
                let style = style(last.get(*state).is_some_and(|last| last.0 == at));
                writeln!(out, "    {parent} -> {state} [ label = \"{}\"{style} ]", label(action))?;
            }
        }
        writeln!(out, "}}")
    }

    /// One HTML file that needs no other. `summary` says how the search ended.
    pub fn page(&self, summary: &str) -> String {
        // No drawing can then end the element that holds it.
        let data = serde_json::to_string(self).unwrap_or_default().replace('<', r"\u003c");
        format!(
            include_str!("../page/replay.html"),
            style = include_str!("../page/replay.css"),
            summary = escape::xml(summary),
            data = data,
            script = include_str!("../page/replay.js"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_stays_text() {
        let drawing = "\"</script>\\\n<b>".to_owned();
        let reach =
            Event::Reach { state: 0, parent: None, action: String::new(), cost: "0".into() };
        let replay = Replay { states: vec![drawing], events: vec![reach], is_cut_off: false };
        assert!(replay.dot().contains(r#"label = "\"</script>\\\l<b>\lcost 0\l""#));
        let page = replay.page("<b>");
        assert_eq!((page.matches("</script>").count(), page.contains("<b>")), (2, false));
    }
}

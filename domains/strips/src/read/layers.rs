//! The order in which derived predicates are decided.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::task::Task;

/// Gives each derived predicate its layer, or the number of a rule that negates what depends on it.
pub(super) fn assign(task: &mut Task) -> Result<(), usize> {
    let mut uses = Vec::new();
    for (number, rule) in task.rules.iter().enumerate() {
        let head = rule.head.symbol;
        rule.body.each_atom(&mut |atom, holds| uses.push((head, atom.symbol, holds, number)));
    }
    let edges = uses.iter().map(|&(head, used, ..)| (head as u32, used as u32));
    for (layer, cycle) in kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)).iter().enumerate() {
        for predicate in cycle.iter().copied().map(NodeIndex::index) {
            let derived = &mut task.predicates[predicate].layer;
            *derived = derived.map(|_| layer + 1);
        }
    }
    let layer = |predicate: usize| task.predicates[predicate].layer;
    let paradox = uses.iter().find(|&&(head, used, holds, _)| !holds && layer(head) == layer(used));
    paradox.map_or(Ok(()), |&(.., rule)| Err(rule))
}

//! Searches a petgraph graph as it is, with two ideas of what an edge costs.
//!
//! `cargo run -p oneloop-examples --example petgraph_graph`

use oneloop::{Dijkstra, search};
use oneloop_route::GraphProblem;
use petgraph::graph::UnGraph;

struct Road {
    km: u32,
    minutes: u32,
}

fn main() -> Result<(), oneloop::Error> {
    let mut map = UnGraph::new_undirected();
    let [alder, birch, cove, dale] =
        ["Alder", "Birch", "Cove", "Dale"].map(|name| map.add_node(name));
    map.add_edge(alder, birch, Road { km: 6, minutes: 9 });
    map.add_edge(birch, dale, Road { km: 7, minutes: 12 });
    map.add_edge(alder, cove, Road { km: 8, minutes: 6 });
    map.add_edge(cove, dale, Road { km: 9, minutes: 7 });

    for unit in ["km", "minutes"] {
        let cost = |road: &Road| if unit == "km" { road.km } else { road.minutes };
        let problem = GraphProblem::new(&map, dale, |edge| cost(edge.weight()));
        if let Some(path) = search(&problem, alder, Dijkstra)?.solution() {
            let towns: Vec<_> = path.states.iter().map(|&town| map[town]).collect();
            println!("{}: {} {unit}", towns.join(" → "), path.cost);
        }
    }
    Ok(())
}

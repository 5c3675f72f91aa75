//! A project takes as long as its longest chain of tasks.

use oneloop_trellis::{Aim, Dag};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Each task leads from one milestone to another, and takes some days.
    let project = Dag::from_edges([
        ("begun", "designed", 3.0),
        ("begun", "parts here", 8.0),
        ("designed", "built", 6.0),
        ("parts here", "built", 4.0),
        ("designed", "manual written", 5.0),
        ("built", "shipped", 2.0),
        ("manual written", "shipped", 1.0),
    ])?;
    let critical = project.walk(None, None, Aim::Longest)?.solve()?.ok_or("no tasks")?;
    println!("{} days: {}", critical.cost, critical.nodes.join(", "));
    assert_eq!(critical.nodes, ["begun", "parts here", "built", "shipped"]);
    Ok(())
}

//! A priority of one's own: the more the estimate counts, the sooner the search ends, and the
//! costlier its answer may be.

use oneloop::{by_priority, search};
use oneloop_grid::{Grid, Layout, Rules, Walk, generate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = generate(Layout::Scatter(0.25), 120, 80, 3)?;
    let (start, goal) = level.start.zip(level.goal).ok_or("the map has no ends")?;
    let grid = Grid::new(level.map, Rules::FOUR_WAYS);

    for weight in [0, 1, 2, 5] {
        let strategy = by_priority(|node| node.cost + weight * node.estimate);
        let outcome = search(&Walk::new(&grid, goal), start, strategy)?;
        let (cost, expanded) = (outcome.cost().ok_or("no route")?, outcome.statistics().expanded);
        println!("cost + {weight} * estimate: cost {cost}, {expanded} expanded");
    }
    Ok(())
}

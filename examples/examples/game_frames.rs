//! A search spread over a game's frames: each gets a budget, and the next goes on from there.

use oneloop::{AStar, Limit, Limits, Search, Status};
use oneloop_grid::{Grid, Layout, Rules, Walk, generate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = generate(Layout::Maze, 81, 81, 1)?;
    let (start, goal) = level.start.zip(level.goal).ok_or("the maze has no ends")?;
    let grid = Grid::new(level.map, Rules::FOUR_WAYS);
    let walk = Walk::new(&grid, goal);

    let mut search = Search::new::<Walk>(AStar);
    search.start(&walk, [start])?;
    for frame in 1.. {
        let outcome = search.run(&walk, &Limits::none().expansions(250))?;
        if outcome.status() != Status::Stopped(Limit::Expansions) {
            println!("frame {frame}: the route costs {}", outcome.cost().ok_or("no route")?);
            break;
        }
        // The unit can set off along the most promising path so far.
        if let Some(closest) = outcome.partial().and_then(|path| path.states.last()) {
            println!("frame {frame}: heading for {closest}");
        }
    }
    Ok(())
}

//! One small maze under each strategy. 0 is a wall, 2 the start and 3 the goal, and stepping onto
//! a cell costs its number.

use oneloop::{
    AStar, BreadthFirst, DepthFirst, Dijkstra, Error, Greedy, Problem, Strategy, search,
};

const CELLS: [[u32; 7]; 5] = [
    [1, 1, 1, 1, 1, 1, 1],
    [1, 0, 0, 0, 0, 0, 1],
    [2, 1, 9, 9, 1, 1, 3],
    [1, 0, 1, 0, 1, 0, 0],
    [1, 1, 1, 0, 1, 1, 1],
];
const START: Cell = (0, 2);
const GOAL: Cell = (6, 2);

type Cell = (usize, usize);

struct Maze;

fn number((x, y): Cell) -> u32 {
    CELLS.get(y).and_then(|row| row.get(x)).copied().unwrap_or(0)
}

impl Problem for Maze {
    type State = Cell;
    type Action = (isize, isize);
    type Cost = u32;

    fn is_goal(&self, cell: &Cell) -> bool {
        number(*cell) == 3
    }

    fn next_actions(&self, cell: &Cell) -> impl Iterator<Item = Self::Action> {
        [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|step| self.step_cost(cell, step) > 0)
    }

    fn apply_action(&self, &(x, y): &Cell, &(dx, dy): &Self::Action) -> Cell {
        (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))
    }

    fn step_cost(&self, cell: &Cell, step: &Self::Action) -> u32 {
        number(self.apply_action(cell, step))
    }

    fn heuristic(&self, &(x, y): &Cell) -> u32 {
        (x.abs_diff(GOAL.0) + y.abs_diff(GOAL.1)) as u32
    }
}

fn show(name: &str, strategy: impl Strategy<Maze>) -> Result<(), Error> {
    let outcome = search(&Maze, START, strategy)?;
    if let Some(path) = outcome.solution() {
        let (steps, expanded) = (path.actions.len(), outcome.statistics().expanded);
        println!("{name:13} {steps:2} steps, cost {:2}, {expanded:2} expanded", path.cost);
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    show("breadth-first", BreadthFirst)?;
    show("depth-first", DepthFirst)?;
    show("Dijkstra", Dijkstra)?;
    show("greedy", Greedy)?;
    show("A*", AStar)
}

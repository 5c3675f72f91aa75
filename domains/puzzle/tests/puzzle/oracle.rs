//! Plain breadth-first search over vectors.

use std::collections::{HashMap, VecDeque};

use oneloop::Signal;
use oneloop_puzzle::{Board, Direction, Heuristic, Move, Size, Solver};

pub fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

pub fn solver(goal: &Board, heuristic: Heuristic) -> Solver {
    Solver::new(goal, heuristic, None, 1, &Signal::new()).unwrap()
}

/// The fewest moves from every board that can reach `goal`.
pub fn distances(goal: &Board) -> HashMap<Vec<u16>, u32> {
    let width = goal.size().width();
    let mut distances = HashMap::from([(goal.tiles().to_vec(), 0)]);
    let mut queue = VecDeque::from([goal.tiles().to_vec()]);
    while let Some(tiles) = queue.pop_front() {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let distance = distances[&tiles] + 1;
        for cell in 0..tiles.len() {
            if (cell % width).abs_diff(blank % width) + (cell / width).abs_diff(blank / width) == 1
            {
                let mut next = tiles.clone();
                next.swap(cell, blank);
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    distance
                });
            }
        }
    }
    distances
}

/// Slides each named tile the named way, which must be into the blank.
#[track_caller]
pub fn assert_leads(board: &Board, moves: &[Move], goal: &Board) {
    let (mut tiles, width) = (board.tiles().to_vec(), board.size().width());
    let mut blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    for step in moves {
        let from = match step.direction {
            Direction::Up => blank + width,
            Direction::Down => blank - width,
            Direction::Left => blank + 1,
            Direction::Right => blank - 1,
        };
        assert!(from / width == blank / width || from % width == blank % width, "{board}");
        assert_eq!(tiles[from], step.tile, "{board}");
        tiles.swap(from, blank);
        blank = from;
    }
    assert_eq!(tiles, goal.tiles(), "{board}");
}

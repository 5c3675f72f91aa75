use std::collections::HashMap;

use itertools::Itertools;
use oneloop::{AStar, Limits, Problem, Status, search};
use oneloop_puzzle::{Board, Effort, Goal, Heuristic, random_boards};

use crate::oracle::{assert_leads, distances, size, solver};

const HEURISTICS: [Heuristic; 4] =
    [Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Pdb, Heuristic::PdbLarge];

/// Named goals and shuffled ones, whose blank may be anywhere.
fn goals() -> Vec<Board> {
    let of_size = |(width, height)| {
        let named = Goal::ALL.iter().map(move |goal| goal.board(size(width, height)));
        named.chain(random_boards(&Goal::Snail.board(size(width, height)), 7).take(2))
    };
    let narrow = [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (5, 1), (1, 4)].into_iter();
    let square = [Goal::Snail, Goal::BlankLast].map(|goal| goal.board(size(3, 3)));
    narrow.flat_map(of_size).chain(square).chain(["3 0 8/5 1 2/7 6 4".parse().unwrap()]).collect()
}

#[test]
fn no_estimate_overshoots_and_every_solution_is_shortest() {
    for goal in goals() {
        let distances = distances(&goal);
        for heuristic in HEURISTICS {
            let solver = solver(&goal, heuristic);
            let problem = solver.problem();
            for (tiles, &distance) in &distances {
                let board = Board::new(goal.size(), tiles.clone()).unwrap();
                assert!(problem.heuristic(&board) <= distance, "{heuristic:?} {board} to {goal}");
            }
            for board in random_boards(&goal, 1).take(25) {
                let solution = solver.solve(&board, Effort::Quick, 1, &Limits::none()).unwrap();
                let (moves, fewest) = (solution.moves().unwrap(), distances[board.tiles()]);
                assert_leads(&board, moves, &goal);
                assert_eq!((moves.len() as u32, solution.lower_bound()), (fewest, fewest));
                assert!(solution.is_optimal());
                assert_eq!(search(&problem, board, AStar).unwrap().cost(), Some(fewest));
            }
        }
    }
}

#[test]
fn parity_tells_exactly_the_boards_that_reach_the_goal() {
    for goal in goals().into_iter().filter(|goal| goal.size().cells() <= 6) {
        let (distances, solver) = (distances(&goal), solver(&goal, Heuristic::Manhattan));
        for tiles in goal.tiles().iter().copied().permutations(goal.size().cells()) {
            let is_solvable = distances.contains_key(&tiles);
            let board = Board::new(goal.size(), tiles).unwrap();
            assert_eq!(board.can_reach(&goal), is_solvable, "{board} to {goal}");
            let solution = solver.solve(&board, Effort::Quick, 1, &Limits::none()).unwrap();
            assert_eq!(solution.status() == Status::Unsolvable, !is_solvable);
        }
    }
}

#[test]
fn random_boards_are_solvable_evenly_spread_and_fixed_by_their_seed() {
    let goal = Goal::BlankLast.board(size(3, 2));
    let mut counts: HashMap<_, u32> = distances(&goal).into_keys().map(|key| (key, 0)).collect();
    for board in random_boards(&goal, 3).take(360 * 100) {
        *counts.get_mut(board.tiles()).expect("a solvable board") += 1;
    }
    let chi_square: f64 = counts.values().map(|&n| (f64::from(n) - 100.0).powi(2) / 100.0).sum();
    // 359 degrees of freedom: a mean of 359, and a deviation of 27.
    assert!(chi_square < 470.0, "{chi_square}");
    let first = |seed| random_boards(&goal, seed).take(5).collect_vec();
    assert!(first(1) == first(1) && first(1) != first(2));
}

#[test]
fn misplaced_tiles_find_the_fewest_moves() {
    let goal = Goal::Snail.board(size(3, 2));
    let solver = solver(&goal, Heuristic::Misplaced);
    for (tiles, distance) in distances(&goal) {
        let away =
            tiles.iter().zip(goal.tiles()).filter(|&(tile, home)| *tile != 0 && tile != home);
        let (away, board) = (away.count() as u32, Board::new(goal.size(), tiles).unwrap());
        assert_eq!(solver.problem().heuristic(&board), away);
        let solution = solver.solve(&board, Effort::Quick, 1, &Limits::none()).unwrap();
        assert_eq!(solution.moves().unwrap().len() as u32, distance);
    }
}

#[test]
fn boards_of_a_difficulty_have_it() {
    let (goal, limits) = (Goal::BlankLast.board(size(3, 2)), Limits::none());
    let (distances, solver) = (distances(&goal), solver(&goal, Heuristic::LinearConflict));
    for moves in 0..=21 {
        for board in solver.boards_needing(moves, 1, 1, &limits).take(3) {
            assert_eq!(distances[board.unwrap().tiles()], moves);
        }
    }
    assert!(solver.boards_needing(22, 1, 1, &limits).next().unwrap().is_err());
}

//! Open goals, repeated tiles and all shortest solutions, against breadth-first search over letters.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use oneloop::{Limits, Status};
use oneloop_puzzle::{Goal, Metric, Preparation, Puzzle, Request, notation, random_boards};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::size;

/// The fewest moves, and in how many ways.
fn shortest(board: &[char], goal: &[char], width: usize, metric: Metric) -> Option<(u32, u128)> {
    let (mut layer, mut seen) = (HashMap::from([(board.to_vec(), 1)]), HashSet::new());
    for depth in 0..1000 {
        let meets = |board: &[char]| board.iter().zip(goal).all(|(a, &b)| b == '*' || *a == b);
        let ways = layer.iter().filter(|(board, _)| meets(board)).map(|(_, ways)| ways).sum();
        if ways > 0 {
            return Some((depth, ways));
        }
        seen.extend(layer.keys().cloned());
        for (board, ways) in std::mem::take(&mut layer) {
            for stride in [-1, 1, -(width as isize), width as isize].into_iter().unique() {
                let (mut next, mut at) = (board.clone(), board.iter().position(|&c| c == '_')?);
                while let Some(to) = at.checked_add_signed(stride).filter(|&to| to < board.len())
                    && (to / width == at / width || to % width == at % width)
                    && (metric == Metric::MultiTile || next == board)
                {
                    next.swap(at, to);
                    at = to;
                    if !seen.contains(&next) {
                        *layer.entry(next.clone()).or_default() += ways;
                    }
                }
            }
        }
    }
    None
}

fn answer(puzzle: &Puzzle, metric: Metric, all: bool) -> oneloop_puzzle::Answer {
    let (mut request, mut wanted) = (Request::of(puzzle), Preparation::default());
    (request.metric, request.all, wanted.metric) = (metric, all, metric);
    let solver = wanted.solver(puzzle.goal(), [puzzle.board()], &Limits::none()).unwrap();
    request.solve(&solver, &Limits::none(), &mut ()).unwrap()
}

#[test]
fn any_goal_is_proved_and_its_shortest_solutions_are_counted() {
    let (rng, mut unsolvable) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..600 {
        let (width, height) = *[(2, 2), (3, 2), (2, 3), (5, 1)].choose(rng).unwrap();
        let (kinds, open) = (rng.random_range(2..20), *[0.0, 0.2, 0.6].choose(rng).unwrap());
        let letters = (1..width * height).map(|_| char::from(b'G' + rng.random_range(0..kinds)));
        let mut board = letters.chain(['_']).collect_vec();
        let mut goal =
            board.iter().map(|&c| if rng.random_bool(open) { '*' } else { c }).collect_vec();
        board.shuffle(rng);
        goal.shuffle(rng);
        let [text, wanted] = [&board, &goal].map(|cells| cells.iter().join(" "));
        let puzzle = Puzzle::parse(&text, &wanted, Some(size(width, height))).unwrap();
        for metric in [Metric::Tiles, Metric::MultiTile] {
            let (answer, case) = (answer(&puzzle, metric, true), format!("{text} to {wanted}"));
            let Some((moves, ways)) = shortest(&board, &goal, width, metric) else {
                assert_eq!(answer.record.status, Status::Unsolvable, "{case}");
                unsolvable += 1;
                continue;
            };
            let all = answer.details.all.unwrap();
            assert!(answer.record.optimal && all.count == ways, "{case}");
            for found in all.listed.iter().chain(&answer.details.moves) {
                let verdict = puzzle.verify(&notation(found), metric).unwrap();
                assert_eq!((verdict.valid, verdict.cost), (true, Some(moves)), "{case}");
            }
        }
    }
    assert!((50..600).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn a_large_board_gets_its_first_row() {
    let board = random_boards(&Goal::BlankLast.board(size(9, 9)), 1).next().unwrap();
    let puzzle =
        Puzzle::with_goal(board, &format!("1 2 3 4 5 6 7 8 9 {}", "* ".repeat(72))).unwrap();
    let moves = answer(&puzzle, Metric::Tiles, false).details.moves.unwrap();
    assert!(puzzle.verify(&notation(&moves), Metric::Tiles).unwrap().valid && moves.len() < 400);
}

#[test]
fn a_fault_in_a_goal_or_in_moves_is_named() {
    for (puzzle, cause) in [
        (Puzzle::parse("1 2/3 _", "1 1/* *", None), "2 of tile 1, but the board has 1"),
        (Puzzle::parse("G H/I J", "G H/* *", None), "exactly one blank"),
        (Puzzle::parse("1 1/3 _", "1 2/3 _", None), "twice"),
        (Puzzle::parse("1 2/3 _", "snial", None), "snail"),
        (Puzzle::scrambled("RQ", "blank-last", None), "`Q` is not a move"),
        (Puzzle::scrambled("R4", "blank-last", None), "at slide 4 no tile can go right"),
        (Puzzle::scrambled("R", "1 */* _", None), "cannot have *"),
    ] {
        let error = puzzle.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

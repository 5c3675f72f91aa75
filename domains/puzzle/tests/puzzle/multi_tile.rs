//! The multi-tile metric, against a breadth-first search over whole pushes.

use std::collections::{HashMap, VecDeque};

use oneloop::Limits;
use oneloop_puzzle::{
    Answer, Board, Direction, Goal, Heuristic, Metric, Preparation, Request, pushes, random_boards,
};
use oneloop_solve::{Amount, Choice};

use crate::oracle::{assert_leads, size, solver};

fn fewest_pushes(goal: &Board) -> HashMap<Board, u32> {
    let (mut pushes, mut queue) =
        (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal.clone()]));
    while let Some(board) = queue.pop_front() {
        for way in [Direction::Up, Direction::Down, Direction::Left, Direction::Right] {
            let (mut next, count) = (board.clone(), pushes[&board] + 1);
            while next.slide(way).is_some() {
                pushes.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next.clone());
                    count
                });
            }
        }
    }
    pushes
}

fn solve(board: &Board, goal: &Board, choice: Choice, limits: &Limits<'_>) -> (Answer, u32) {
    let mut request = Request::new(board.clone());
    (request.metric, request.options) = (Metric::MultiTile, choice.into());
    let answer = request.solve(&solver(goal, Heuristic::Manhattan), limits, &mut ()).unwrap();
    let moves = answer.details.moves.as_ref().unwrap();
    assert_leads(board, moves, goal);
    let count = pushes(moves, Metric::MultiTile).len() as u32;
    (answer, count)
}

#[test]
fn small_boards_take_the_fewest_pushes() {
    for goal in [(3, 3), (4, 2), (2, 3), (5, 1)]
        .map(|(width, height)| Goal::Snail.board(size(width, height)))
    {
        let fewest = fewest_pushes(&goal);
        for board in random_boards(&goal, 4).take(25) {
            for choice in [Choice::Auto, Choice::AStar] {
                let (answer, count) = solve(&board, &goal, choice, &Limits::none());
                assert_eq!(
                    (count, answer.record.cost),
                    (fewest[&board], Some(Amount::of(count))),
                    "{board}"
                );
                assert!(answer.record.optimal);
            }
            let (stopped, count) =
                solve(&board, &goal, Choice::Auto, &Limits::none().expansions(0));
            assert!(
                stopped.details.lower_bound.unwrap() <= fewest[&board] && fewest[&board] <= count
            );
        }
    }
}

#[test]
fn a_larger_board_gets_a_short_answer_and_a_bound() {
    let goal = Goal::BlankLast.board(size(4, 4));
    let board = random_boards(&goal, 1).next().unwrap();
    let (answer, count) = solve(&board, &goal, Choice::Auto, &Limits::none());
    assert_eq!(answer.record.cost, Some(Amount::of(count)));
    // No 15-puzzle needs more than 43.
    assert!((answer.details.lower_bound.unwrap()..=43).contains(&count), "{count}");
    assert_eq!(answer.record.optimal, answer.details.lower_bound == Some(count));
}

#[test]
fn a_large_board_takes_no_more_pushes_than_its_single_tile_answer() {
    let goal = Goal::BlankLast.board(size(10, 10));
    let board = random_boards(&goal, 1).next().unwrap();
    let single = oneloop_puzzle::solve(&board, &goal).unwrap();
    let (_, count) = solve(&board, &goal, Choice::Auto, &Limits::none());
    assert!(count <= Metric::MultiTile.count(single.moves().unwrap()));
}

#[test]
#[ignore = "it builds a table of 126 MB: run it with --release --ignored"]
fn the_table_of_pushes_loses_no_optimum() {
    let (goal, limits) = (Goal::Snail.board(size(4, 4)), Limits::none());
    let mut wanted = Preparation::default();
    wanted.metric = Metric::MultiTile;
    let with_table = wanted.solver(&goal, [&goal], &limits).unwrap();
    let by_table = |board: &Board| {
        let mut request = Request::new(board.clone());
        request.metric = Metric::MultiTile;
        let answer = request.solve(&with_table, &limits, &mut ()).unwrap();
        assert!(answer.record.optimal);
        answer.details.moves.unwrap()
    };
    for mut board in random_boards(&goal, 1).take(3) {
        let pushes = pushes(&by_table(&board), Metric::MultiTile);
        for (push, left) in pushes.iter().zip((0..pushes.len() as u32).rev()) {
            push.tiles.iter().for_each(|_| _ = board.slide(push.direction));
            if left < 18 {
                assert_eq!(solve(&board, &goal, Choice::Ida, &limits).1, left, "{board}");
                assert_eq!(Metric::MultiTile.count(&by_table(&board)), left, "{board}");
            }
        }
        assert_eq!(board, goal);
    }
}

//! Boards beyond the oracle's reach.

use oneloop::check::Checker;
use oneloop::{Limit, Limits, Status};
use oneloop_puzzle::{Board, Direction, Effort, Goal, Heuristic, Request, random_boards};
use oneloop_solve::Choice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{assert_leads, size, solver};

fn scrambled(goal: &Board, slides: usize, rng: &mut ChaCha8Rng) -> Board {
    let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    let mut board = goal.clone();
    for _ in 0..slides {
        board.slide(*ways.choose(rng).unwrap());
    }
    board
}

#[test]
fn any_rectangle_and_goal_gets_a_legal_answer_no_shorter_than_its_bound() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let sizes = (0..40).map(|_| (rng.random_range(2..12), rng.random_range(2..12)));
    for (seed, (width, height)) in (0..).zip(sizes.chain([(2, 40), (40, 2), (30, 30)])) {
        if width * height <= 16 {
            continue;
        }
        let goal = random_boards(&Goal::Snail.board(size(width, height)), seed).next().unwrap();
        let board = random_boards(&goal, seed + 100).next().unwrap();
        let solver = solver(&goal, Heuristic::LinearConflict);
        let limits =
            Limits::none().expansions(if width * height < 200 { 400_000 } else { u64::MAX });
        let solution = solver.solve(&board, Effort::Quick, 1, &limits).unwrap();
        let moves = solution.moves().unwrap();
        assert_leads(&board, moves, &goal);
        assert!(solution.lower_bound() as usize <= moves.len());
        assert_eq!(solution.is_optimal(), solution.lower_bound() as usize == moves.len());
    }
}

/// Manhattan distance prunes nothing but the move that undoes the last, so it checks the automaton.
#[test]
fn pruning_and_tables_lose_no_optimum() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for (width, height) in [(4, 3), (2, 6), (5, 2), (4, 4), (5, 5), (7, 4)] {
        let goal = Goal::BlankLast.board(size(width, height));
        let strong = Heuristic::suited_to(goal.size(), false);
        let solvers = [Heuristic::Manhattan, Heuristic::LinearConflict, strong];
        let solvers = solvers.map(|heuristic| solver(&goal, heuristic));
        for _ in 0..15 {
            let board = scrambled(&goal, 90, rng);
            let [plain, others @ ..] = solvers.each_ref().map(|solver| {
                let solution = solver.solve(&board, Effort::Optimal, 1, &Limits::none()).unwrap();
                assert_leads(&board, solution.moves().unwrap(), &goal);
                solution.moves().unwrap().len()
            });
            assert_eq!(others, [plain; 2], "{board}");
        }
    }
}

#[test]
fn two_threads_find_the_moves_that_one_does() {
    let goal = Goal::BlankFirst.board(size(4, 3));
    let solver = solver(&goal, Heuristic::Manhattan);
    let mut shared = 0;
    for board in random_boards(&goal, 5).take(12) {
        let [one, two] = [1, 2].map(|threads| {
            solver.solve(&board, Effort::Optimal, threads, &Limits::none()).unwrap()
        });
        assert_eq!(one.moves(), two.moves());
        shared += usize::from(one.statistics() != two.statistics());
    }
    assert!(shared > 0, "no board was hard enough for a second thread");
}

#[test]
fn a_stopped_search_claims_only_its_bound() {
    let goal = Goal::BlankLast.board(size(5, 5));
    let board = random_boards(&goal, 1).next().unwrap();
    let solver = solver(&goal, Heuristic::LinearConflict);
    let stopped = solver.solve(&board, Effort::Optimal, 1, &Limits::none().expansions(50_000));
    let stopped = stopped.unwrap();
    assert_eq!((stopped.status(), stopped.moves()), (Status::Stopped(Limit::Expansions), None));
    assert_leads(&board, stopped.best_moves().unwrap(), &goal);

    let length = |expansions| {
        let limits = Limits::none().expansions(expansions);
        let solution = solver.solve(&board, Effort::UntilStopped, 1, &limits).unwrap();
        assert!(!solution.is_optimal());
        solution.moves().unwrap().len() as u32
    };
    let (soon, later) = (length(100_000), length(3_000_000));
    assert!(stopped.lower_bound() <= later && later < soon);
}

#[test]
fn the_checker_finds_no_fault() {
    let goal = Goal::Snail.board(size(4, 3));
    for heuristic in [Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Pdb] {
        let (solver, board) = (solver(&goal, heuristic), random_boards(&goal, 1).next().unwrap());
        let report = Checker::new(&solver.problem(), board).states(2000).run();
        assert!(report.is_sound() && report.searches > 0, "{heuristic:?}: {report}");
    }
}

#[test]
fn a_long_thin_board_takes_little_search() {
    for (width, height) in [(2, 40), (40, 3)] {
        let goal = Goal::BlankLast.board(oneloop_puzzle::Size::new(width, height).unwrap());
        let board = random_boards(&goal, 1).next().unwrap();
        let solution = oneloop_puzzle::solve(&board, &goal).unwrap();
        assert!(solution.moves().is_some() && solution.statistics().expanded < 5_000_000);
    }
}

#[test]
fn a_stopped_proof_is_no_worse_than_the_default_and_any_board_gets_moves() {
    for (width, height) in [(6, 3), (51, 50)] {
        let goal = Goal::BlankLast.board(size(width, height));
        let (solver, board) =
            (solver(&goal, Heuristic::LinearConflict), random_boards(&goal, 1).next().unwrap());
        let length = |effort, limits: Limits<'_>| {
            solver.solve(&board, effort, 1, &limits).unwrap().best_moves().unwrap().len()
        };
        let usual = length(Effort::Quick, Limits::none());
        assert!(length(Effort::Optimal, Limits::none().expansions(10)) <= usual);
    }
}

#[test]
fn a_beam_that_meets_the_bound_spares_the_last_pass_and_loses_no_optimum() {
    let board: Board = "9 8 15 6 17 16/5 4 7 13 10 0/2 3 1 12 11 14".parse().unwrap();
    let goal = Goal::BlankLast.board(board.size());
    let solver = solver(&goal, Heuristic::LinearConflict);
    let [spared, whole] = [Choice::Auto, Choice::Ida].map(|choice| {
        let mut request = Request::new(board.clone());
        (request.effort, request.options) = (Effort::Optimal, choice.into());
        request.solve(&solver, &Limits::none(), &mut ()).unwrap()
    });
    assert_leads(&board, spared.details.moves.as_ref().unwrap(), &goal);
    assert!(spared.record.optimal && spared.record.cost == whole.record.cost);
    assert!(spared.record.statistics.expanded < whole.record.statistics.expanded);
}

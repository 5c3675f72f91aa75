use std::collections::{HashMap, VecDeque};

use oneloop::{Limits, Status};
use oneloop_blocks::{Answer, Metric, Puzzle, Request, Rules};
use oneloop_solve::Choice;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Rows of letters. It merges nothing.
type Letters = Vec<Vec<char>>;

fn text(letters: &Letters) -> String {
    letters.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

fn cells(letters: &Letters, name: char) -> Vec<(usize, usize)> {
    let all = (0..letters.len()).flat_map(|y| (0..letters[0].len()).map(move |x| (x, y)));
    all.filter(|&(x, y)| letters[y][x] == name).collect()
}

fn slid(
    letters: &Letters,
    name: char,
    (right, down): (isize, isize),
    rules: Rules,
) -> Option<Letters> {
    let (own, mut next) = (cells(letters, name), letters.clone());
    if rules == Rules::RushHour && (own[0].1 == own[1].1) != (down == 0) {
        return None;
    }
    for &(x, y) in &own {
        next[y][x] = '.';
    }
    for (x, y) in own {
        let cell =
            next.get_mut(y.checked_add_signed(down)?)?.get_mut(x.checked_add_signed(right)?)?;
        (std::mem::replace(cell, name) == '.').then_some(())?;
    }
    Some(next)
}

const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn is_at(letters: &Letters, goal: &Letters) -> bool {
    letters.concat().iter().zip(goal.concat()).all(|(&own, wanted)| wanted == '.' || own == wanted)
}

fn least(start: &Letters, goal: &Letters, rules: Rules, metric: Metric) -> Option<usize> {
    let (mut depths, mut queue) =
        (HashMap::from([(start.clone(), 0)]), VecDeque::from([start.clone()]));
    while let Some(letters) = queue.pop_front() {
        let depth = depths[&letters];
        if is_at(&letters, goal) {
            return Some(depth);
        }
        for name in ('A'..='Z').filter(|name| letters.concat().contains(name)) {
            let (mut places, mut next) = (vec![letters.clone()], 0);
            while next < places.len() && (next == 0 || metric == Metric::Moves) {
                let further: Vec<_> =
                    WAYS.iter().filter_map(|&way| slid(&places[next], name, way, rules)).collect();
                for place in further {
                    if !places.contains(&place) {
                        places.push(place);
                    }
                }
                next += 1;
            }
            for place in places {
                depths.entry(place.clone()).or_insert_with(|| {
                    queue.push_back(place);
                    depth + 1
                });
            }
        }
    }
    None
}

/// Drops pieces and walls at random, and moves one or two pieces anywhere for the goal.
fn random(seed: u64, rules: Rules) -> (Letters, Letters) {
    const SHAPES: [&[(usize, usize)]; 7] = [
        &[(0, 0), (1, 0)],
        &[(0, 0), (0, 1)],
        &[(0, 0), (1, 0), (2, 0)],
        &[(0, 0)],
        &[(0, 0), (1, 0), (0, 1)],
        &[(1, 0), (0, 1), (1, 1)],
        &[(0, 0), (1, 0), (0, 1), (1, 1)],
    ];
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (width, height) = (rng.random_range(3..=4), rng.random_range(2..=4));
    let mut board = vec![vec!['.'; width]; height];
    let mut goal = board.clone();
    let has_cars = rules == Rules::RushHour;
    let drop = |onto: &mut Letters, shape: &[(usize, usize)], name, rng: &mut ChaCha8Rng| {
        (0..20).any(|_| {
            let (left, top) = (rng.random_range(0..width), rng.random_range(0..height));
            let is_free = |&(x, y): &(usize, usize)| {
                onto.get(top + y).and_then(|row| row.get(left + x)) == Some(&'.')
            };
            let fits = shape.iter().all(is_free);
            shape.iter().filter(|_| fits).for_each(|&(x, y)| onto[top + y][left + x] = name);
            fits
        })
    };
    if rng.random_bool(0.3) {
        drop(&mut board, SHAPES[3], '#', rng);
        goal.clone_from(&board);
    }
    for name in ['A', 'B', 'C', 'D'] {
        let shape = SHAPES[rng.random_range(0..if has_cars { 3 } else { 7 })];
        if drop(&mut board, shape, name, rng) && (name == 'A' || rng.random_bool(0.2)) {
            drop(&mut goal, shape, name, rng);
        }
    }
    (board, goal)
}

fn solve(puzzle: &Puzzle, metric: Metric, choice: Choice, check: bool) -> Answer {
    let mut request = Request::default();
    (request.metric, request.options) = (metric, choice.into());
    request.options.check = check;
    request.solve(puzzle, &Limits::none(), &mut ()).unwrap()
}

/// The same puzzle at the far end of a walled board of 11 by 11, which needs the wide state.
fn padded(letters: &Letters) -> String {
    let row = |row: &Vec<char>| [vec!['#'; 11 - row.len()], row.clone()].concat();
    text(&[vec![vec!['#'; 11]; 11 - letters.len()], letters.iter().map(row).collect()].concat())
}

#[test]
fn every_answer_is_legal_and_as_short_as_the_oracles() {
    let (mut long, mut unsolvable) = (0, 0);
    for seed in 0..800 {
        let rules = if seed % 3 == 0 { Rules::RushHour } else { Rules::Free };
        let (board, goal) = random(seed, rules);
        if !goal.concat().iter().any(char::is_ascii_uppercase) {
            continue;
        }
        let puzzle = Puzzle::parse(&text(&board), Some(&text(&goal)), rules).unwrap();
        let wide = Puzzle::parse(&padded(&board), Some(&padded(&goal)), rules).unwrap();
        for metric in [Metric::Moves, Metric::Steps] {
            let fewest = least(&board, &goal, rules, metric);
            for (puzzle, choice) in
                [(&puzzle, Choice::Auto), (&puzzle, Choice::AStar), (&wide, Choice::Auto)]
            {
                let Answer { record, details, .. } = solve(puzzle, metric, choice, seed < 30);
                assert_eq!(
                    (record.steps, record.optimal),
                    (fewest, fewest.is_some()),
                    "seed {seed}"
                );
                assert_eq!(record.status == Status::Unsolvable, fewest.is_none());
                assert_eq!(details.actions.as_ref().map(Vec::len), fewest);
                let mut letters = board.clone();
                for step in details.actions.iter().flatten() {
                    assert!(metric == Metric::Moves || step.slides.len() == 1);
                    for way in &step.slides {
                        letters = slid(&letters, step.piece, way.offset(), rules).unwrap();
                    }
                }
                assert_eq!(is_at(&letters, &goal), fewest.is_some(), "seed {seed}");
            }
            long += u32::from(fewest > Some(4));
            unsolvable += u32::from(fewest.is_none());
        }
    }
    assert!(long > 30 && unsolvable > 30, "too easy: {long}, {unsolvable}");
}

#[test]
fn a_goal_in_the_middle_is_reached_as_soon_with_mirror_images_skipped() {
    let (mut long, mut unsolvable) = (0, 0);
    for seed in 0..1500 {
        let (board, mut goal) = random(seed, Rules::Free);
        goal.iter_mut()
            .flatten()
            .filter(|cell| !"A#".contains(**cell))
            .for_each(|cell| *cell = '.');
        let is_in_the_middle = |row: &Vec<char>| {
            row.iter().zip(row.iter().rev()).all(|(&left, &right)| (left == 'A') == (right == 'A'))
        };
        if cells(&goal, 'A').is_empty() || !goal.iter().all(is_in_the_middle) {
            continue;
        }
        let puzzle = Puzzle::parse(&text(&board), Some(&text(&goal)), Rules::Free).unwrap();
        for metric in [Metric::Moves, Metric::Steps] {
            let fewest = least(&board, &goal, Rules::Free, metric);
            assert_eq!(
                solve(&puzzle, metric, Choice::Auto, false).record.steps,
                fewest,
                "seed {seed}"
            );
            long += u32::from(fewest > Some(3));
            unsolvable += u32::from(fewest.is_none());
        }
    }
    assert!(long > 20 && unsolvable > 10, "too easy: {long}, {unsolvable}");
}

#[test]
fn the_classics_take_their_published_lengths() {
    let klotski = |metric| solve(&Puzzle::klotski(), metric, Choice::Auto, false).record;
    assert_eq!((klotski(Metric::Moves).steps, klotski(Metric::Steps).steps), (Some(81), Some(116)));
    // With pieces of one shape merged, 25,955 positions can be reached, and half are mirror images.
    assert!(klotski(Metric::Moves).statistics.expanded < 25_955 * 2 / 3);
    let cars =
        Puzzle::parse("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", None, Rules::RushHour).unwrap();
    let answer = serde_json::to_value(solve(&cars, Metric::Moves, Choice::Auto, false)).unwrap();
    assert_eq!((&answer["cost"], &answer["actions"][59]["piece"]), (&60.into(), &"A".into()));
}

#[test]
fn a_board_of_one_row_or_column_may_fill_the_state() {
    for (cells, between) in [(64, ""), (128, ""), (512, ""), (64, "/"), (128, "/"), (512, "/")] {
        let line = |at| {
            (0..cells)
                .map(|cell| if cell == at { "A" } else { "." })
                .collect::<Vec<_>>()
                .join(between)
        };
        let puzzle = Puzzle::parse(&line(0), Some(&line(cells - 1)), Rules::Free).unwrap();
        for choice in [Choice::Auto, Choice::AStar] {
            assert_eq!(solve(&puzzle, Metric::Steps, choice, false).record.steps, Some(cells - 1));
            assert_eq!(
                solve(&puzzle, Metric::Moves, choice, false).details.actions.unwrap()[0]
                    .slides
                    .len(),
                cells - 1
            );
        }
    }
}

#[test]
fn the_classics_take_their_published_moves() {
    for (name, moves) in [("Century", 99), ("quzzle", 84), ("Dad's Puzzler", 59), ("climb-12", 59)]
    {
        let puzzle = Puzzle::parse(name, None, Rules::Free).unwrap();
        let record = solve(&puzzle, Metric::Moves, Choice::Auto, false).record;
        assert_eq!((record.steps, record.optimal), (Some(moves), true), "{name}");
        let greedy = solve(&puzzle, Metric::Moves, Choice::Greedy, false).record;
        assert!(!greedy.optimal && greedy.steps.unwrap() < 3 * moves, "{name}: {:?}", greedy.steps);
    }
}

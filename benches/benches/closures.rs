//! Everyday programs beside `pathfinding`. Both sides get the same closures.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;

use oneloop::{explore, explore_unweighted};
use oneloop_benches::{Bench, speedup};
use pathfinding::prelude::{astar, astar_bag, bfs, dijkstra, yen};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn compare<T: PartialEq + Debug>(
    bench: &mut Bench,
    (work, peer): (&str, &str),
    mut ours: impl FnMut() -> T,
    mut theirs: impl FnMut() -> T,
) {
    let Some([(our_time, ours), (peer_time, theirs)]) =
        bench.in_turns(work, [&mut ours, &mut theirs])
    else {
        return;
    };
    assert_eq!(ours, theirs, "{work}");
    let (ratio, details) = (
        speedup(Some(our_time), Some(peer_time)),
        format!("{our_time:.1?} against {peer_time:.1?}"),
    );
    bench.row(work, &format!("`pathfinding` `{peer}`"), ratio, details);
}

type Square = (i32, i32);

fn knight(bench: &mut Bench) {
    const JUMPS: [Square; 8] =
        [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)];
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let goals: Vec<Square> =
        (0..100_000).map(|_| (rng.random_range(-5..=5), rng.random_range(-5..=5))).collect();
    let jumps = |&(x, y): &Square| JUMPS.map(|(dx, dy)| ((x + dx, y + dy), 1));
    let rest = |a: &Square, b: &Square| (a.0.abs_diff(b.0) + a.1.abs_diff(b.1)) / 3;
    let ours = |goal| {
        let search = explore((0, 0), jumps).to(|at| at == goal).estimate(|at| rest(at, goal));
        search.cheapest().unwrap().cost()
    };
    let theirs = |goal| Some(astar(&(0, 0), jumps, |at| rest(at, goal), |at| at == goal)?.1);
    compare(
        bench,
        ("a tiny A\\*: 100,000 knight's journeys", "astar"),
        || goals.iter().map(ours).collect::<Vec<_>>(),
        || goals.iter().map(theirs).collect(),
    );
}

const SIDE: i32 = 141;
const CORNER: Square = (SIDE - 2, SIDE - 2);

/// A square and the way one faces.
type Pose = (Square, Square);

/// Pillars with walls between some of them. A step costs 1 and a turn 1,000.
struct Maze(Vec<bool>);

impl Maze {
    fn new(seed: u64) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let is_open = |cell: i32| {
            let (x, y) = (cell % SIDE, cell / SIDE);
            let is_inside = x.min(y) > 0 && x.max(y) < SIDE - 1;
            is_inside && (x % 2 + y % 2 == 2 || (x % 2 + y % 2 == 1 && rng.random_bool(0.65)))
        };
        Self((0..SIDE * SIDE).map(is_open).collect())
    }

    fn moves(&self, &((x, y), (dx, dy)): &Pose) -> impl Iterator<Item = (Pose, u32)> + use<> {
        let ahead = self.0[((y + dy) * SIDE + x + dx) as usize]
            .then_some((((x + dx, y + dy), (dx, dy)), 1));
        [(((x, y), (-dy, dx)), 1000), (((x, y), (dy, -dx)), 1000)].into_iter().chain(ahead)
    }
}

fn mazes(bench: &mut Bench) {
    const START: Pose = ((1, 1), (1, 0));
    let mazes: Vec<_> = (0..20).map(Maze::new).collect();
    let is_end = |pose: &Pose| pose.0 == CORNER;
    let ours =
        |maze: &Maze| explore(START, |at| maze.moves(at)).to(is_end).cheapest().unwrap().cost();
    let theirs = |maze: &Maze| Some(dijkstra(&START, |at| maze.moves(at), is_end)?.1);
    compare(
        bench,
        ("20 mazes with turning costs", "dijkstra"),
        || mazes.iter().map(ours).collect::<Vec<_>>(),
        || mazes.iter().map(theirs).collect(),
    );

    let rest = |&((x, y), _): &Pose| x.abs_diff(CORNER.0) + y.abs_diff(CORNER.1);
    let ours = |maze: &Maze| {
        let search = explore(START, |at| maze.moves(at)).to(is_end).estimate(rest);
        search.all_cheapest().unwrap().iter().map(|path| path.states.len()).sum::<usize>()
    };
    let theirs = |maze: &Maze| {
        let paths = astar_bag(&START, |at| maze.moves(at), rest, is_end);
        paths.into_iter().flat_map(|(paths, _)| paths).map(|path| path.len()).sum::<usize>()
    };
    compare(
        bench,
        ("all their cheapest paths, listed", "astar_bag"),
        || mazes.iter().map(ours).collect::<Vec<_>>(),
        || mazes.iter().map(theirs).collect(),
    );
}

fn word_ladders(bench: &mut Bench) {
    const LETTERS: usize = 5;
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut word =
        || (0..LETTERS).map(|_| char::from(rng.random_range(b'a'..=b'i'))).collect::<String>();
    let mut seen = HashSet::new();
    let words: Vec<_> = std::iter::repeat_with(&mut word)
        .filter(|word| seen.insert(word.clone()))
        .take(8000)
        .collect();
    let differ = |a: &str, b: &str| a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count();
    let near =
        |word: &String| words.iter().filter(|other| differ(word, other) == 1).cloned().collect();
    let neighbours: HashMap<&String, Vec<String>> =
        words.iter().map(|word| (word, near(word))).collect();
    let rungs = |word: &String| neighbours[word].iter().cloned();
    let ours = |ends: &[String]| {
        let search = explore_unweighted(ends[0].clone(), rungs).to(|word| *word == ends[1]);
        search.cheapest().unwrap().into_solution().map(|path| path.states.len())
    };
    let theirs = |ends: &[String]| Some(bfs(&ends[0], rungs, |word| *word == ends[1])?.len());
    compare(
        bench,
        ("50 word ladders of `String`s", "bfs"),
        || words.chunks(2).take(50).map(ours).collect::<Vec<_>>(),
        || words.chunks(2).take(50).map(theirs).collect(),
    );
}

fn k_cheapest(bench: &mut Bench) {
    const TOWN: i32 = 50;
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    // Wide apart, since among tied paths the peer misses some.
    let tolls: &Vec<u32> = &(0..TOWN * TOWN).map(|_| rng.random_range(1..1_000_000)).collect();
    let streets = |&(x, y): &Square| {
        let around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
        let inside = around.filter(|&(x, y)| x.min(y) >= 0 && x.max(y) < TOWN);
        inside.map(|(x, y)| ((x, y), tolls[(y * TOWN + x) as usize]))
    };
    let mut corner = || (rng.random_range(0..TOWN), rng.random_range(0..TOWN));
    let trips: Vec<(Square, Square)> = (0..5).map(|_| (corner(), corner())).collect();
    let ours = |&(from, to): &(Square, Square)| {
        let found = explore(from, streets).to(|&at| at == to).k_cheapest(20).unwrap();
        found.paths.into_iter().map(|path| path.cost)
    };
    let theirs = |&(from, to): &(Square, Square)| {
        yen(&from, streets, |&at| at == to, 20).into_iter().map(|(_, cost)| cost)
    };
    compare(
        bench,
        ("the 20 cheapest paths of 5 trips across a town", "yen"),
        || trips.iter().flat_map(ours).collect::<Vec<_>>(),
        || trips.iter().flat_map(theirs).collect(),
    );
}

fn main() {
    let mut bench = Bench::new("closures");
    knight(&mut bench);
    mazes(&mut bench);
    word_ladders(&mut bench);
    k_cheapest(&mut bench);
    bench.finish();
}

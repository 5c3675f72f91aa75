//! What a game asks: mud, patches of terrain, and doors that move.

use std::time::{Duration, Instant};

use itertools::{Itertools, iproduct};
use oneloop::Signal;
use oneloop_benches::{Bench, geometric_mean, speedup};
use oneloop_grid::{Grid, Layout, Map, Method, Pathfinder, Point, Route, Rules, Unit, WALL};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::queries::{Queries, are_equal, ask, load, random_queries, time_fresh};
use crate::terrain::painted;

const MUD: u32 = 5;
const TERRAIN_QUERIES: usize = 300;

type Maps<'a> = [(&'a str, (Grid, Queries))];

pub fn report(bench: &mut Bench, maps: &Maps<'_>) {
    puddles(bench, maps, "one cell", 1, 0);
    puddles(bench, maps, "ten puddles of 5 by 5", 10, 2);
    for patch in [32, 64, 128] {
        patches(bench, maps, patch);
    }
    doors(bench);
}

/// Adds a row from each map's pair of times: ours, and the one beside it.
fn row(bench: &mut Bench, work: &str, peer: &str, pairs: &[Option<[Duration; 2]>]) {
    let ratio = |pair: &Option<[Duration; 2]>| pair.and_then(|[a, b]| speedup(Some(a), Some(b)));
    let each =
        |side: usize| pairs.iter().flatten().map(|pair| format!("{:.1?}", pair[side])).join(", ");
    let details = format!("{} against {}", each(0), each(1));
    bench.row(work, peer, geometric_mean(pairs.iter().map(ratio)), details);
}

/// The open cells within `reach` of `middle`.
fn square(map: &Map, middle: Point, reach: u32) -> Vec<Point> {
    let around = |at: u32| at.saturating_sub(reach)..=at + reach;
    let cells = iproduct!(around(middle.x), around(middle.y)).map(|(x, y)| Point::new(x, y));
    cells.filter(|&cell| map.is_open(cell)).collect()
}

fn puddles(bench: &mut Bench, maps: &Maps<'_>, what: &str, count: usize, reach: u32) {
    let time = |(name, (grid, queries)): &(&str, (Grid, Queries))| {
        let mut muddy = grid.clone();
        for (middle, _) in random_queries(grid, count) {
            for cell in square(grid.map(), middle, reach) {
                muddy.set(cell, MUD).unwrap();
            }
        }
        let [mut on_mud, mut on_plain] = [&muddy, grid].map(|grid| ask(grid, Method::Auto));
        let id = format!("{name}/mud {count}");
        time_fresh(bench, &id, queries, [&mut on_mud, &mut on_plain], |a, b| a > b - 1e-3)
    };
    let times: Vec<_> = maps.iter().map(time).collect();
    row(bench, &format!("Grid `auto` with mud: {what}"), "without mud", &times);
}

fn patches(bench: &mut Bench, maps: &Maps<'_>, patch: u32) {
    let time = |(name, (grid, queries)): &(&str, (Grid, Queries))| {
        let mut grid = Grid::new(painted(grid.map(), patch), Rules::EIGHT_WAYS);
        grid.build_tables(&Signal::new()).unwrap();
        let [mut jps, mut jps_plus, mut astar] =
            [Method::Jps, Method::JpsPlus, Method::AStar].map(|method| ask(&grid, method));
        let (id, queries) = (format!("{name}/patches {patch}"), &queries[..TERRAIN_QUERIES]);
        time_fresh(bench, &id, queries, [&mut jps, &mut jps_plus, &mut astar], are_equal)
    };
    let times: Vec<_> = maps.iter().map(time).collect();
    for (side, method) in ["jps", "jps-plus"].into_iter().enumerate() {
        let pairs: Vec<_> =
            times.iter().map(|times| times.map(|all| [all[side], all[2]])).collect();
        row(bench, &format!("Grid `{method}`, patches {patch} wide"), "our A\\*", &pairs);
    }
}

/// The edits for one route: a doorway on it, or else a square across it, shuts and opens again; and
/// the nearest thin wall, or else the nearest wall, opens.
fn door_edits(map: &Map, route: &[Point], rng: &mut ChaCha8Rng) -> [Vec<(Point, u32)>; 3] {
    let is_in_a_line = |&Point { x, y }: &Point| {
        let is_wall = |x, y| !map.is_open(Point::new(x, y));
        (is_wall(x.wrapping_sub(1), y) && is_wall(x + 1, y))
            != (is_wall(x, y.wrapping_sub(1)) && is_wall(x, y + 1))
    };
    let onward = &route[rng.random_range(5..route.len() - 5)..route.len() - 5];
    let door = onward
        .iter()
        .copied()
        .find(is_in_a_line)
        .map_or_else(|| square(map, onward[0], 2), |cell| vec![cell]);
    let far = |wall: &Point| wall.x.abs_diff(door[0].x).max(wall.y.abs_diff(door[0].y));
    let walls = map.points().filter(|&cell| !map.is_open(cell));
    let wall = walls.min_by_key(|wall| (far(wall) > 8 || !is_in_a_line(wall), far(wall)));
    [
        door.iter().map(|&cell| (cell, WALL)).collect(),
        door.iter().map(|&cell| (cell, map.cost(cell))).collect(),
        wall.iter().map(|&cell| (cell, map.cost(door[0]))).collect(),
    ]
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let answer = work();
    *total += began.elapsed();
    answer
}

/// For each kind of edit, and then for the first plan: our time and that of a fresh search.
fn mend(bench: &mut Bench, name: &str, fallback: Layout) -> Option<[[Duration; 2]; 4]> {
    let (grid, queries) = load(name, fallback, 512);
    let mut grid = Grid::new(painted(grid.map(), 64), Rules::EIGHT_WAYS);
    let is_long = |(from, to): &&(Point, Point)| from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 40;
    let (mut queries, rng) =
        (queries.iter().filter(is_long).cycle(), &mut ChaCha8Rng::seed_from_u64(1));
    let (mut walker, mut fresh) = (Pathfinder::default(), Pathfinder::default());
    let (mut totals, mut count) = ([[Duration::ZERO; 2]; 4], 0);
    bench.time(&format!("{name}/mend"), || {
        let &(from, to) = queries.next().unwrap();
        let mut journey =
            timed(&mut totals[3][0], || walker.plan(&grid, &Unit::default(), from, to).unwrap());
        timed(&mut totals[3][1], || fresh.find(&grid, from, to).unwrap());
        let edits = door_edits(grid.map(), walker.route().cells(), rng);
        for (edit, [mending, searching]) in edits.iter().zip(&mut totals) {
            for &(cell, cost) in edit {
                grid.set(cell, cost).unwrap();
            }
            let least = timed(searching, || fresh.find(&grid, from, to).unwrap().map(Route::cost));
            let cost =
                timed(mending, || walker.mend(&grid, &mut journey, from).unwrap().map(Route::cost));
            assert!(
                are_equal(cost.unwrap_or(-1.0), least.unwrap_or(-1.0)),
                "{name}: mending is wrong"
            );
        }
        edits[2].iter().for_each(|&(cell, _)| grid.set(cell, WALL).unwrap());
        count += 1;
    })?;
    Some(totals.map(|pair| pair.map(|total| total / count)))
}

fn doors(bench: &mut Bench) {
    let maps = [
        ("16room_000", Layout::Rooms),
        ("Aftershock", Layout::Scatter(0.1)),
        ("Berlin_0_512", Layout::Rooms),
    ];
    let times = maps.map(|(name, fallback)| mend(bench, name, fallback));
    let of = |kind: usize| times.map(|times| times.map(|times| times[kind]));
    for (kind, edit) in
        ["a door on the route shuts", "it opens again", "a wall beside it opens"].iter().enumerate()
    {
        row(bench, &format!("`mend`: {edit}"), "a fresh `jps`", &of(kind));
    }
    row(bench, "`plan`, which `mend` needs once", "a fresh `jps`", &of(3));
}

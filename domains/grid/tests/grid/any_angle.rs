//! Lines at any angle, against plain geometry and a visibility graph.

use oneloop::{Limits, Status};
use oneloop_grid::{Corners, Grid, Map, Method, Moves, Pathfinder, Point, Route, Rules, WALL};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{costs_from, each_grid, is_close, random_open_cell};

/// Clips the line to every cell near it. Where it only touches walls, it does so at corners.
fn line_cost(map: &Map, rules: Rules, from: Point, to: Point) -> Option<f64> {
    let span = |a: u32, b: u32| a.min(b)..=a.max(b);
    let inside = |start: u32, end: u32, at: u32| {
        let (offset, whole) = (f64::from(at) - f64::from(start), f64::from(end) - f64::from(start));
        let [a, b] = [-0.5, 0.5].map(|edge| (offset + edge) / whole);
        (a.min(b).max(0.0), a.max(b).min(1.0))
    };
    let (mut sum, mut touches) = (0.0, Vec::new());
    for cell in span(from.x, to.x).flat_map(|x| span(from.y, to.y).map(move |y| Point::new(x, y))) {
        let (across, down) = (inside(from.x, to.x, cell.x), inside(from.y, to.y, cell.y));
        let (enters, leaves) = (across.0.max(down.0), across.1.min(down.1));
        match leaves - enters {
            share if share > 1e-9 => {
                sum += share * f64::from(Some(map.cost(cell)).filter(|&cost| cost != WALL)?);
            }
            share if share > -1e-9 && !map.is_open(cell) => touches.push(enters),
            _ => {}
        }
    }
    touches.sort_by(f64::total_cmp);
    let is_allowed = match (rules.moves, rules.corners) {
        (Moves::Eight, Corners::Always) => true,
        (Moves::Eight, Corners::One) => touches.windows(2).all(|two| two[1] - two[0] > 1e-9),
        _ => touches.is_empty(),
    };
    is_allowed.then(|| sum * f64::from(from.x.abs_diff(to.x)).hypot(from.y.abs_diff(to.y).into()))
}

/// The route's cost, once every line is found clear.
pub fn walk_lines(map: &Map, rules: Rules, route: &Route) -> f64 {
    let bends: Vec<_> = route.turning_points().collect();
    let line = |ends: &[Point]| line_cost(map, rules, ends[0], ends[1]).expect("a clear line");
    let cost = bends.windows(2).map(line).sum();
    assert!(is_close(cost, route.cost()), "walked {cost}, reported {}", route.cost());
    let is_a_step = |w: &[Point]| w[0].x.abs_diff(w[1].x).max(w[0].y.abs_diff(w[1].y)) == 1;
    assert!(route.cells().windows(2).all(is_a_step));
    cost
}

/// Dijkstra on the lines between all cells.
fn least_cost(map: &Map, rules: Rules, from: Point, to: Point) -> f64 {
    let open = map.points().filter(|&cell| map.is_open(cell));
    let mut waiting: Vec<_> =
        open.map(|cell| (if cell == from { 0.0 } else { f64::INFINITY }, cell)).collect();
    loop {
        waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (cost, cell) = waiting.pop().unwrap();
        if cell == to {
            return cost;
        }
        for (known, next) in &mut waiting {
            *known = known.min(cost + line_cost(map, rules, cell, *next).unwrap_or(f64::INFINITY));
        }
    }
}

fn solve(finder: &mut Pathfinder, grid: &Grid, from: Point, to: Point) -> Option<f64> {
    finder.start(grid, from, &[to], Method::AnyAngle).unwrap();
    let is_solved = finder.advance(grid, &Limits::none()) == Ok(Status::Solved);
    is_solved.then(|| walk_lines(grid.map(), grid.rules(), finder.route()))
}

#[test]
fn lines_are_clear_and_on_even_ground_no_longer_than_steps() {
    let mut finder = Pathfinder::default();
    for most_cost in [1, 6] {
        each_grid(80, most_cost, |rng, grid| {
            let [from, to] = [(); 2].map(|()| random_open_cell(rng, grid.map()));
            let by_steps = costs_from(grid.map(), grid.rules(), from).get(&to).copied();
            let by_lines = solve(&mut finder, &grid, from, to);
            assert_eq!(by_lines.is_some(), by_steps.is_some());
            assert!(most_cost > 1 || by_lines <= by_steps.map(|cost| cost * (1.0 + 1e-6)));
        });
    }
}

#[test]
fn lines_come_close_to_the_visibility_graph_and_claim_no_more_than_holds() {
    let (mut finder, mut sums, mut proved) = (Pathfinder::default(), [0.0; 2], 0);
    for seed in 0..60 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mud = if seed % 2 == 0 { 1 } else { 3 };
        let terrain = |cell: Point| if (cell.x + 2 * cell.y) % 16 < 6 { mud } else { 1 };
        let map =
            Map::from_fn(14, 14, |cell| if rng.random_bool(0.12) { WALL } else { terrain(cell) });
        let grid = Grid::new(map.unwrap(), crate::oracle::ALL_RULES[seed as usize / 2 % 4]);
        let [from, to] = [(); 2].map(|()| random_open_cell(rng, grid.map()));
        let Some(cost) = solve(&mut finder, &grid, from, to) else { continue };
        let least = least_cost(grid.map(), grid.rules(), from, to);
        assert!(is_close(cost, least) || (cost > least && !finder.is_optimal()));
        (sums, proved) =
            ([sums[0] + cost, sums[1] + least], proved + u32::from(finder.is_optimal()));
    }
    assert!(sums[0] < 1.005 * sums[1] && proved > 5, "{sums:?}, {proved} proved");
}

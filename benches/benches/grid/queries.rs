//! Maps with their queries, and timing on queries that no side has just seen.

use std::time::{Duration, Instant};

use oneloop::{Limits, Status};
use oneloop_benches::{Bench, data};
use oneloop_files::Source;
use oneloop_grid::{
    Grid, Layout, MapReader, Method, Pathfinder, Point, Rules, generate, read_scenario,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Criterion asks for at least as many samples, so every query is timed.
const TURNS: usize = 10;
const GENERATED_QUERIES: usize = 1000;

pub type Queries = Vec<(Point, Point)>;
/// One way to get a query's cost.
pub type Side<'a> = &'a mut dyn FnMut(Point, Point) -> f64;

pub fn random_queries(grid: &Grid, count: usize) -> Queries {
    let (rng, map) = (&mut ChaCha8Rng::seed_from_u64(1), grid.map());
    let mut cell =
        || Point::new(rng.random_range(0..map.width()), rng.random_range(0..map.height()));
    let pairs = std::iter::repeat_with(|| (cell(), cell()));
    pairs.filter(|&(from, to)| grid.may_reach(from, to)).take(count).collect()
}

/// A map with its whole scenario, shuffled; or else a generated one of this side.
pub fn load(name: &str, fallback: Layout, side: u32) -> (Grid, Queries) {
    let scenario = data(&format!("grid/{name}.map.scen"));
    let Some((map, scenario)) = data(&format!("grid/{name}.map")).zip(scenario) else {
        let grid = Grid::new(generate(fallback, side, side, 1).unwrap().map, Rules::EIGHT_WAYS);
        let queries = random_queries(&grid, GENERATED_QUERIES);
        return (grid, queries);
    };
    let map = MapReader::default().read(&map).unwrap().map;
    let rows = read_scenario(&Source::read(&scenario, u64::MAX).unwrap(), &map).unwrap();
    let mut queries: Queries = rows.iter().flatten().map(|query| (query.from, query.to)).collect();
    queries.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    (Grid::new(map, Rules::EIGHT_WAYS), queries)
}

/// The cost of a query, with its path built. The buffers are allocated beforehand.
pub fn ask(grid: &Grid, method: Method) -> impl FnMut(Point, Point) -> f64 {
    let mut finder = Pathfinder::default();
    let mut ask = move |from, to| {
        finder.start(grid, from, &[to], method).unwrap();
        assert_eq!(finder.advance(grid, &Limits::none()), Ok(Status::Solved));
        finder.route().cost()
    };
    let cell = grid.map().points().find(|&cell| grid.map().is_open(cell)).unwrap();
    ask(cell, cell);
    ask
}

/// Each side's mean time for a query. They take turns at a tenth of the queries, and `agree` checks
/// each cost against the first side's.
pub fn time_fresh<const N: usize>(
    bench: &mut Bench,
    id: &str,
    queries: &[(Point, Point)],
    mut sides: [Side<'_>; N],
    agree: fn(f64, f64) -> bool,
) -> Option<[Duration; N]> {
    let mut turns = queries.chunks(queries.len().div_ceil(TURNS)).cycle();
    let (mut totals, mut count) = ([Duration::ZERO; N], 0);
    bench.time_part(id, || {
        let turn = turns.next().unwrap();
        let timed = sides.each_mut().map(|side| {
            let began = Instant::now();
            let costs: Vec<f64> = turn.iter().map(|&(from, to)| side(from, to)).collect();
            (began.elapsed(), costs)
        });
        for (total, (time, costs)) in totals.iter_mut().zip(&timed) {
            assert!(timed[0].1.iter().zip(costs).all(|(&a, &b)| agree(a, b)), "{id} disagree");
            *total += *time;
        }
        count += turn.len() as u32;
        (timed.iter().map(|(time, _)| *time).sum(), ())
    })?;
    Some(totals.map(|total| total / count))
}

pub fn are_equal(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-3
}

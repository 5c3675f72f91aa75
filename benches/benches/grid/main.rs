//! Grid searches beside `pathfinding`'s A*.

use std::cell::LazyCell;
use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use oneloop::{Limits, Signal, Status};
use oneloop_benches::{Bench, binary, data, geometric_mean, megabytes, report_folder, speedup};
use oneloop_files::Source;
use oneloop_grid::{
    Grid, Layout, Map, MapFile, Method, Moves, Pathfinder, Point, Rules, generate, read_scenario,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MAPS: [(&str, Layout); 3] = [
    ("brc202d", Layout::Rooms),
    ("Aftershock", Layout::Scatter(0.1)),
    ("Berlin_0_512", Layout::Rooms),
];
/// Evenly spaced through each scenario, which is sorted by length.
const QUERIES: usize = 60;
const BATCH: usize = 50_000;
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;
const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

type Queries = Vec<(Point, Point)>;

fn random_queries(grid: &Grid, count: usize) -> Queries {
    let (rng, map) = (&mut ChaCha8Rng::seed_from_u64(1), grid.map());
    let mut cell =
        || Point::new(rng.random_range(0..map.width()), rng.random_range(0..map.height()));
    let pairs = std::iter::repeat_with(|| (cell(), cell()));
    pairs.filter(|&(from, to)| grid.may_reach(from, to)).take(count).collect()
}

fn load(name: &str, fallback: Layout) -> (Grid, Queries) {
    let files = data(&format!("grid/{name}.map")).zip(data(&format!("grid/{name}.map.scen")));
    let Some((map, scenario)) = files else {
        let grid = Grid::new(generate(fallback, 512, 512, 1).unwrap().map, Rules::EIGHT_WAYS);
        let queries = random_queries(&grid, QUERIES);
        return (grid, queries);
    };
    let map = MapFile::read(&map, 1).unwrap().map;
    let rows = read_scenario(&Source::read(&scenario, u64::MAX).unwrap(), &map).unwrap();
    let stride = rows.len() / QUERIES;
    let spread = rows.iter().flatten().skip(stride / 2).step_by(stride).take(QUERIES);
    (Grid::new(map, Rules::EIGHT_WAYS), spread.map(|query| (query.from, query.to)).collect())
}

/// What the peer is given: a cell is one integer, with its legal steps worked out beforehand.
struct Packed {
    width: u32,
    steps: Vec<u8>,
}

impl Packed {
    fn new(map: &Map) -> Self {
        let steps = map.points().map(|Point { x, y }| {
            let open = |dx, dy| {
                map.is_open(Point::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)))
            };
            let legal = STEPS.map(|(dx, dy)| open(dx, dy) && open(dx, 0) && open(0, dy));
            legal.iter().rev().fold(0, |bits, &is_legal| bits << 1 | u8::from(is_legal))
        });
        Self { width: map.width(), steps: steps.collect() }
    }

    fn peer_cost(&self, from: Point, to: Point) -> f64 {
        let pack = |cell: Point| cell.y << 16 | cell.x;
        let successors = |&cell: &u32| {
            let mut bits = self.steps[((cell >> 16) * self.width + (cell & 0xffff)) as usize];
            std::iter::from_fn(move || {
                let step = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                let next = cell.wrapping_add_signed(STEPS[step].1 * 65_536 + STEPS[step].0);
                Some((next, if step < 4 { STRAIGHT } else { DIAGONAL }))
            })
        };
        let octile = |&cell: &u32| {
            let (across, down) = ((cell & 0xffff).abs_diff(to.x), (cell >> 16).abs_diff(to.y));
            STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down)
        };
        let found =
            pathfinding::prelude::astar(&pack(from), successors, octile, |&cell| cell == pack(to));
        f64::from(found.unwrap().1) / f64::from(STRAIGHT)
    }
}

/// The time of a query by the peer, by each of our methods, and of building the tables.
struct Times {
    peer: Option<Duration>,
    ours: [Option<Duration>; 3],
    tables: Option<Duration>,
    table_bytes: usize,
}

fn measure(bench: &mut Bench, name: &str, mut grid: Grid, queries: &Queries) -> Times {
    let packed = Packed::new(grid.map());
    let mut by_peer = || queries.iter().map(|&(from, to)| packed.peer_cost(from, to)).collect();
    let tables =
        bench.time(&format!("{name}/tables"), || grid.build_tables(&Signal::new()).unwrap());
    grid.build_tables(&Signal::new()).unwrap();
    let [mut astar, mut jps, mut jps_plus] =
        [Method::AStar, Method::Jps, Method::JpsPlus].map(|method| ask(&grid, method, queries));
    let id = format!("{name}/queries");
    let timed = bench.in_turns(&id, [&mut astar, &mut jps, &mut jps_plus, &mut by_peer]);
    let [ours @ .., peer] = timed.map_or([None; 4], |sides| {
        for (_, costs) in &sides {
            let mut pairs = costs.iter().zip(&sides[3].1);
            assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-3), "{id} disagree");
        }
        sides.map(|(time, _)| Some(time / queries.len() as u32))
    });
    Times { peer, ours, tables: tables.map(|(time, _)| time), table_bytes: grid.table_bytes() }
}

/// The cost of each query, with its path built.
fn ask(grid: &Grid, method: Method, queries: &Queries) -> impl FnMut() -> Vec<f64> {
    let mut finder = Pathfinder::default();
    move || {
        let cost = |&(from, to): &(Point, Point)| {
            finder.start(grid, from, &[to], method).unwrap();
            assert_eq!(finder.advance(grid, &Limits::none()), Ok(Status::Solved));
            finder.route().cost()
        };
        queries.iter().map(cost).collect()
    }
}

/// A batch of fresh pairs through the command, beside the library on the same pairs. Both build
/// the tables, and the command also reads the map and writes every path to a file.
fn batch(bench: &mut Bench, name: &str, grid: &Grid) -> Option<[Duration; 2]> {
    let (folder, queries) =
        (report_folder().with_file_name("oneloop-grid-batch"), random_queries(grid, BATCH));
    let [map, scenario, answers] =
        ["map.txt", "pairs.txt", "answers.json"].map(|file| folder.join(file));
    let letters = MapFile::new(grid.map().clone(), None, None, Moves::Eight).to_letters(2).unwrap();
    let rows: Vec<_> = queries.iter().map(|(from, to)| format!("{from},{to}")).collect();
    fs::create_dir_all(&folder).and(fs::write(&map, letters)).unwrap();
    fs::write(&scenario, rows.join("\n")).unwrap();

    let binary = LazyCell::new(binary);
    let mut by_command = || {
        let mut command = Command::new(&*binary);
        command.args([
            "grid",
            "solve",
            "--moves=8",
            "--strategy=jps-plus",
            "--threads=1",
            "--json",
        ]);
        command.arg(&map).arg("--queries").arg(&scenario).stdout(File::create(&answers).unwrap());
        assert!(command.status().unwrap().success());
        Vec::new()
    };
    let mut by_library = || {
        let mut grid = grid.clone();
        grid.build_tables(&Signal::new()).unwrap();
        ask(&grid, Method::JpsPlus, &queries)()
    };
    let [(command, _), (library, costs)] =
        bench.in_turns(&format!("{name}/batch"), [&mut by_command, &mut by_library])?;
    let printed = fs::read_to_string(&answers).unwrap();
    let cost =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["cost"].as_f64().unwrap();
    assert_eq!(printed.lines().count(), BATCH);
    assert!(printed.lines().zip(costs).all(|(line, own)| (cost(line) - own).abs() < 1e-9));
    Some([command, library].map(|time| time / BATCH as u32))
}

fn report(bench: &mut Bench, place: &str, maps: &[Times], targets: [Option<f64>; 3]) {
    let list =
        |figure: &dyn Fn(&Times) -> String| maps.iter().map(figure).collect::<Vec<_>>().join(", ");
    for (method, name) in ["A*", "`jps`", "`jps-plus`"].into_iter().enumerate() {
        let ratio = geometric_mean(maps.iter().map(|map| speedup(map.ours[method], map.peer)));
        let times = list(&|map| format!("{:.1?}", map.ours[method].unwrap_or_default()));
        let more = match method {
            0 => format!(
                "; the peer {}",
                list(&|map| format!("{:.1?}", map.peer.unwrap_or_default()))
            ),
            1 => String::new(),
            _ => format!(
                "; tables of {} in the time of {} of the peer's queries",
                list(&|map| megabytes(map.table_bytes)),
                list(&|map| format!("{:.0}", speedup(map.peer, map.tables).unwrap_or_default())),
            ),
        };
        let work = format!("Grid {name}, {place}");
        bench.row(
            &work,
            "`pathfinding` A*",
            ratio,
            targets[method],
            format!("{times} a query{more}"),
        );
    }
}

fn main() {
    let mut bench = Bench::new("grid");
    let grids = MAPS.map(|(name, fallback)| (name, load(name, fallback)));
    let tile = grids[2].1.0.map().clone();
    let batches = grids.each_ref().map(|(name, (grid, _))| batch(&mut bench, name, grid));
    let times = grids.map(|(name, (grid, queries))| measure(&mut bench, name, grid, &queries));
    report(&mut bench, "three maps", &times, [Some(4.0), Some(130.0), Some(200.0)]);
    let ratio =
        geometric_mean(batches.map(|times| times.and_then(|[a, b]| speedup(Some(a), Some(b)))));
    let each = |side: usize| {
        batches.iter().flatten().map(|times| format!("{:.1?}", times[side])).join(", ")
    };
    let details = format!("{} a query; the library {}", each(0), each(1));
    bench.row(
        "`grid solve`, 50,000 fresh pairs with `jps-plus`, whole process",
        "the library",
        ratio,
        Some(0.5),
        details,
    );

    let (width, height) = (tile.width(), tile.height());
    let tiled = |cell: Point| tile.cost(Point::new(cell.x % width, cell.y % height));
    let large = Grid::new(Map::from_fn(1620, 1620, tiled).unwrap(), Rules::EIGHT_WAYS);
    let queries = random_queries(&large, 10);
    let times = measure(&mut bench, "tenfold", large, &queries);
    report(&mut bench, "a map ten times the size", &[times], [None; 3]);
    bench.finish();
}

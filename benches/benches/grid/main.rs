//! Grid searches beside `pathfinding`'s A*, and on terrain beside our own.

mod any_angle;
mod game;
mod peer;
mod queries;
mod terrain;

use std::cell::LazyCell;
use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use oneloop::Signal;
use oneloop_benches::{Bench, binary, geometric_mean, megabytes, report_folder, speedup};
use oneloop_grid::{Grid, Layout, Map, MapFile, Method, Moves, Point, Rules};

use crate::peer::Packed;
use crate::queries::{Queries, are_equal, ask, load, random_queries, time_fresh};

const MAPS: [(&str, Layout); 3] = [
    ("brc202d", Layout::Rooms),
    ("Aftershock", Layout::Scatter(0.1)),
    ("Berlin_0_512", Layout::Rooms),
];
const BATCH: usize = 50_000;

/// The time of a query by the peer, by each of our methods, and of building the tables.
struct Times {
    peer: Option<Duration>,
    ours: [Option<Duration>; 3],
    tables: Option<Duration>,
    table_bytes: usize,
}

fn measure(bench: &mut Bench, name: &str, mut grid: Grid, queries: &Queries) -> Times {
    let packed = Packed::new(grid.map());
    let tables =
        bench.time(&format!("{name}/tables"), || grid.build_tables(&Signal::new()).unwrap());
    grid.build_tables(&Signal::new()).unwrap();
    let [mut astar, mut jps, mut jps_plus] =
        [Method::AStar, Method::Jps, Method::JpsPlus].map(|method| ask(&grid, method));
    let (id, mut by_peer) = (format!("{name}/queries"), |from, to| packed.cost(from, to));
    let timed = time_fresh(
        bench,
        &id,
        queries,
        [&mut astar, &mut jps, &mut jps_plus, &mut by_peer],
        are_equal,
    );
    let [ours @ .., peer] = timed.map_or([None; 4], |times| times.map(Some));
    Times { peer, ours, tables: tables.map(|(time, _)| time), table_bytes: grid.table_bytes() }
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
        let mut ask = ask(&grid, Method::JpsPlus);
        queries.iter().map(|&(from, to)| ask(from, to)).collect()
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

fn report(bench: &mut Bench, place: &str, maps: &[Times]) {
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
        bench.row(&work, "`pathfinding` A*", ratio, format!("{times} a query{more}"));
    }
}

fn main() {
    let mut bench = Bench::new("grid");
    let grids = MAPS.map(|(name, fallback)| (name, load(name, fallback, 512)));
    let tile = grids[2].1.0.map().clone();
    let batches = grids.each_ref().map(|(name, (grid, _))| batch(&mut bench, name, grid));
    game::report(&mut bench, &grids);
    any_angle::report(&mut bench);
    let times = grids.map(|(name, (grid, queries))| measure(&mut bench, name, grid, &queries));
    report(&mut bench, "three maps", &times);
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
        details,
    );

    let (width, height) = (tile.width(), tile.height());
    let tiled = |cell: Point| tile.cost(Point::new(cell.x % width, cell.y % height));
    let large = Grid::new(Map::from_fn(1620, 1620, tiled).unwrap(), Rules::EIGHT_WAYS);
    let queries = random_queries(&large, 100);
    let times = measure(&mut bench, "tenfold", large, &queries);
    report(&mut bench, "a map ten times the size", &[times]);
    bench.finish();
}

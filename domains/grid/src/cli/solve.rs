//! The arguments of `grid solve`, and the work that its queries share.

use std::path::{Path, PathBuf};

use oneloop_files::{Source, write_atomically};
use oneloop_harness::{Choice, Exit, Result, Runner, SearchArgs, anyhow, parse, warn};

use super::answer::{Asked, Worker};
use crate::{
    Corners, DEFAULT_MUD_COST, Grid, MAX_CELL_COST, MapFile, Moves, Pathfinder, Picture, Point,
    Query, Rules, read_scenario,
};

pub(super) const EXAMPLES: &str = "\
The grid's own strategies: bidirectional, jps, jps-plus.

Examples:
  oneloop grid solve maze.txt
  oneloop grid solve level.png --from 3,4 --to 120,88 --svg path.svg
  oneloop grid solve arena.map --queries arena.map.scen --json";

const MAX_SCENARIO_BYTES: u64 = 256 << 20;
/// `auto` tries this many queries without tables to see how hard the batch is.
const SAMPLED_QUERIES: usize = 16;
/// Building the tables takes, for each open cell, as long as jump point search takes to generate
/// this many nodes, allowing for the time that queries still take with them.
const NODES_A_CELL: u64 = 14;
/// The tables, and the records of the searches that fill them.
const BUILDING_BYTES_A_CELL: u64 = 64;

#[derive(Debug, clap::Args)]
pub struct Solve {
    /// Numbers, letters, a Moving AI .map or a PNG
    map: PathBuf,
    /// The start: column and row, from 0 at the top left [default: the map's mark]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    from: Option<Point>,
    /// The goal [default: the map's mark]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    to: Option<Point>,
    /// A Moving AI scenario, or rows of x y x y
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "svg"])]
    queries: Option<PathBuf>,
    /// Directions of a step [default: 8 for .map and PNG, else 4]
    #[arg(long, value_enum)]
    moves: Option<Moves>,
    /// When a diagonal step may pass a wall
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    corners: Corners,
    /// What a ~ costs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MUD_COST)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_CELL_COST)))]
    mud_cost: u32,
    /// If the goal cannot be reached, go to the reachable cell closest to it
    #[arg(long)]
    nearest: bool,
    /// Draw the map, the cells expanded and the path into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

fn point(text: &str) -> Result<Point, &'static str> {
    let numbers = parse::pair(text.trim_matches(['(', ')', '[', ']', ' ']), &[',', ';', ' ']);
    numbers.map(|(x, y)| Point::new(x, y)).ok_or("give a column and a row from 0, such as 3,14")
}

impl Solve {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::new(&self.search, &["bidirectional", "jps", "jps-plus"])?;
        runner.protect([&self.map], &self.svg)?;
        let Self { mud_cost, moves: asked, corners, .. } = *self;
        let path = self.map.clone();
        let read = move || {
            let MapFile { map, start, goal, moves } = MapFile::read(&path, mud_cost)?;
            Ok((Grid::new(map, Rules::new(asked.unwrap_or(moves), corners)), start, goal))
        };
        let for_batch = self.queries.is_some().then(|| runner.without_time_limit());
        let (grid, start, goal) = for_batch.as_ref().unwrap_or(&runner).read(read)?;
        if grid.rules().moves == Moves::Four && corners != Corners::Never {
            warn("--corners has no effect with four moves; add --moves 8");
        }
        if let Some(scenario) = &self.queries {
            return self.solve_scenario(&runner, grid, scenario);
        }
        let end = |given: Option<Point>, marked, flag: &str, marks: &str| {
            given.or(marked).ok_or_else(|| {
                anyhow!("{} has no single {marks}; give {flag} X,Y", self.map.display())
            })
        };
        let from = end(self.from, start, "--from", "start (S, or the one 2)")?;
        let to = end(self.to, goal, "--to", "goal (G, or the one 3)")?;
        let asked = Asked { from, to, nearest: self.nearest };
        asked.check(&grid)?;

        let grid = prepared(&runner, grid, &[])?;
        let mut picture = self.svg.as_ref().map(|_| Picture::new(grid.map(), from, to));
        let mut worker = Worker::default();
        let exit = runner.solve_one(|job| worker.answer(&grid, asked, picture.as_mut(), job))?;
        if let (Some(path), Some(picture)) = (&self.svg, picture) {
            write_atomically(path, |out| write!(out, "{picture}"))?;
        }
        Ok(exit)
    }

    fn solve_scenario(&self, runner: &Runner, grid: Grid, scenario: &Path) -> Result<Exit> {
        let source = Source::read(scenario, MAX_SCENARIO_BYTES)?;
        let check = |Query { from, to, line }| {
            let asked = Asked { from, to, nearest: self.nearest };
            asked
                .check(&grid)
                .map(|()| asked)
                .map_err(|error| source.error(error).at_line(line, ""))
        };
        let rows: Vec<_> = read_scenario(&source, grid.map())?
            .into_iter()
            .map(|row| row.and_then(check))
            .collect();
        let grid = prepared(runner, grid, &rows.iter().flatten().copied().collect::<Vec<_>>())?;
        runner.solve_batch(&rows, |worker: &mut Worker, &asked, job| {
            worker.answer(&grid, asked, None, job)
        })
    }
}

/// The grid, with tables if they are asked for or will pay for themselves on `batch`.
fn prepared(runner: &Runner, mut grid: Grid, batch: &[Asked]) -> Result<Grid> {
    let wants_tables = match runner.choices() {
        [Choice::Own("jps")] => grid.check_uniform().map(|()| false)?,
        [Choice::Own("jps-plus")] => true,
        [Choice::Auto] => grid.is_uniform() && tables_pay(&grid, batch, runner),
        _ => false,
    };
    let fits = grid.map().costs().len() as u64 * BUILDING_BYTES_A_CELL <= runner.memory_limit();
    let build = |signal: &_| grid.build_tables(signal);
    if wants_tables && (!fits || runner.prepare("building jump tables", build)??.is_some()) {
        warn("a limit stopped the building of the tables, so jump point search goes on without");
    }
    Ok(grid)
}

fn tables_pay(grid: &Grid, batch: &[Asked], runner: &Runner) -> bool {
    let stride = batch.len() / SAMPLED_QUERIES;
    if stride < SAMPLED_QUERIES || runner.time_limit().is_some() {
        return false;
    }
    let mut finder = Pathfinder::default();
    let nodes = |asked: &Asked| {
        finder.find(grid, asked.from, asked.to).is_ok().then(|| finder.statistics().generated)
    };
    let sampled: u64 = batch.iter().skip(stride / 2).step_by(stride).filter_map(nodes).sum();
    sampled * stride as u64 / runner.threads() as u64 > NODES_A_CELL * grid.open_cells() as u64
}

//! `grid solve`.

use std::path::{Path, PathBuf};

use oneloop::{Limits, Status};
use oneloop_files::{Setting, Source, write_atomically};
use oneloop_harness::{Exit, Job, Result, Runner, SearchArgs, anyhow, explain, parse, warn};

use super::drawing::draw;
use super::input::Input;
use crate::answer::Answer;
use crate::error::Error;
use crate::export::Picture;
use crate::grid::Grid;
use crate::limits::MAX_UNIT_SIZE;
use crate::map_file::MapFile;
use crate::point::Point;
use crate::read::{Query, read_scenario};
use crate::rules::Moves;
use crate::solve::{Request, STRATEGIES, Workspace};
use crate::unit::Unit;

pub(super) const EXAMPLES: &str = "\
The grid's own strategies: bidirectional, jps, jps-plus, jps-bb.

Examples:
  oneloop grid solve maze.txt
  oneloop grid solve maze.json --wall 1 --from 0,0 --to 9,9
  oneloop grid solve level.png --from 3,4 --to 120,88 --svg path.svg
  oneloop grid solve level.png --from 3,4 --to 120,88 --any-angle --unit-size 2
  oneloop grid solve arena.map --queries arena.map.scen --json";

const MAX_SCENARIO_BYTES: u64 = 256 << 20;
const INVERTED: &str = "0 is the wall unless you give --wall 1; --nearest goes as close as it can.";

#[derive(Debug, clap::Args)]

pub struct Solve {
    #[command(flatten)]
    input: Input,
    /// The start: column and row, from 0 at the top left [default: the map's mark]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    from: Option<Point>,
    /// The goal [default: the map's mark]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    to: Option<Point>,
    /// A Moving AI scenario, or rows of x y x y
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "svg"])]
    queries: Option<PathBuf>,
    /// If the goal cannot be reached, go to the reachable cell closest to it
    #[arg(long)]
    nearest: bool,
    /// Go in straight lines at any angle, from the middle of one cell to the middle of another
    #[arg(long, conflicts_with = "compare")]
    any_angle: bool,
    /// Move a square of this many cells a side; its place is its top left cell
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_UNIT_SIZE)))]
    unit_size: u32,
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
        let runner = Runner::with_strategies(&self.search, STRATEGIES)?;
        runner.protect([&self.input.map].into_iter().chain(&self.queries), &self.svg)?;
        let (input, usual) = (self.input.clone(), self.any_angle.then_some(Moves::Eight));
        let read = move || {
            let (file, rules) = input.read(usual)?;
            if file.prepared_rules().is_some_and(|own| own != rules) && usual.is_none() {
                warn(
                    "the map was prepared with other --moves or --corners, so its tables are not used",
                );
            }
            let MapFile { start, goal, may_be_inverted, .. } = file;
            Ok((file.into_grid(rules)?, start, goal, may_be_inverted))
        };
        let for_batch = self.queries.is_some().then(|| runner.without_time_limit());
        let (mut grid, start, goal, may_be_inverted) =
            for_batch.as_ref().unwrap_or(&runner).read(read)?;
        if let Some(scenario) = &self.queries {
            return self.solve_scenario(&runner, grid, scenario, may_be_inverted);
        }
        let end = |given: Option<Point>, marked, flag: &str, marks: &str| {
            given.or(marked).ok_or_else(|| {
                anyhow!("{} has no single {marks}; give {flag} X,Y", self.input.map.display())
            })
        };
        let from = end(self.from, start, "--from", "start (S, A, or the one 2)")?;
        let to = end(self.to, goal, "--to", "goal (G, E, B, or the one 3)")?;
        self.check(&grid, [from, to], may_be_inverted)?;

        self.prepare(&runner, &mut grid, &[])?;
        let mut picture = self.svg.as_ref().map(|_| Picture::new(grid.map(), from, to));
        let mut workspace = Workspace::default();
        let exit = runner.solve_one(|job| {
            let has_a_marked_end = self.from.is_none() || self.to.is_none();
            let doubt = (may_be_inverted && has_a_marked_end).then_some(INVERTED);
            let (answer, printed) = self.answer(&grid, [from, to], doubt, &mut workspace, job)?;
            if let Some(picture) = &mut picture {
                picture.add_answer(job.choice(), &answer);
            }
            Ok(printed)
        })?;
        if let (Some(path), Some(picture)) = (&self.svg, picture) {
            write_atomically(path, |out| write!(out, "{picture}"))?;
        }
        Ok(exit)
    }

    fn solve_scenario(
        &self,
        runner: &Runner,
        mut grid: Grid,
        scenario: &Path,
        may_be_inverted: bool,
    ) -> Result<Exit> {
        let source = Source::read_as(scenario, MAX_SCENARIO_BYTES, self.input.text.encoding)?;
        let check = |Query { from, to, line }| match self.check(&grid, [from, to], may_be_inverted)
        {
            Ok(()) => Ok([from, to]),
            Err(error) => {
                Err(source.error(explain(&error).replace("\n  ", "; ")).at_line(line, ""))
            }
        };
        let rows = read_scenario(&source, grid.map())?;
        let rows: Vec<_> = rows.into_iter().map(|row| row.and_then(check)).collect();
        let batch: Vec<_> = rows.iter().flatten().copied().collect();
        self.prepare(&runner.without_time_limit(), &mut grid, &batch)?;
        runner.solve_batch(&rows, |workspace, &ends, job| {
            Ok(self.answer(&grid, ends, None, workspace, job)?.1)
        })
    }

    fn check(&self, grid: &Grid, ends: [Point; 2], may_be_inverted: bool) -> Result<()> {
        self.request(ends).check(grid).map_err(|error| match error {
            Error::OnAWall(_) if may_be_inverted => {
                oneloop_files::Error::new("", format_args!("{error}, since it is 0"))
                    .cured_by([Setting::to("wall", 1).meaning("if in this map 1 is the wall")])
                    .into()
            }
            _ => error.into(),
        })
    }

    fn request(&self, [from, to]: [Point; 2]) -> Request {
        let keeps_expansions = self.svg.is_some();
        let (nearest, any_angle) = (self.nearest, self.any_angle);
        let unit = Unit::default().with_size(self.unit_size);
        Request { nearest, unit, any_angle, keeps_expansions, ..Request::new(from, to) }
    }

    fn prepare(&self, runner: &Runner, grid: &mut Grid, batch: &[[Point; 2]]) -> Result<()> {
        let like = Request { options: runner.options(), ..self.request([Point::default(); 2]) };
        let build = |limits: &Limits<'_>| like.prepare(grid, batch, limits);
        if runner.prepare_under("building jump tables", build)??.is_some() {
            warn("a limit stopped the building of the tables, so the search goes on without");
        }
        Ok(())
    }

    /// The library's answer, and what is printed of it. `doubt` is said if there is no route.
    fn answer(
        &self,
        grid: &Grid,
        [from, to]: [Point; 2],
        doubt: Option<&str>,
        workspace: &mut Workspace,
        job: &mut Job<'_>,
    ) -> Result<(Answer, oneloop_harness::Answer)> {
        let request = Request { options: job.options(), ..self.request([from, to]) };
        let answer = request.solve(grid, workspace, &job.limits(), job)?;
        let mut record = answer.record.clone();
        if let (Status::Unsolvable, Some(note)) = (record.status, &mut record.note) {
            *note = match doubt {
                Some(doubt) => format!("{note} {doubt}"),
                None => {
                    format!("{}; --nearest goes as close as it can.", note.trim_end_matches('.'))
                }
            };
        }
        let drawing = || draw(grid, answer.details.route.cells(), from, to);
        let printed = job
            .report_with(record, &answer.details)
            .text(drawing)
            .brief(|| format!("{from} to {to}"));
        Ok((answer, printed))
    }
}

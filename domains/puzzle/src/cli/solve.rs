//! `puzzle solve`.

use std::collections::HashMap;
use std::path::PathBuf;

use itertools::Itertools;
use oneloop::{Limit, Limits, Status};
use oneloop_files::Source;
use oneloop_harness::{
    Answer, Exit, FilmArgs, Job, Result, Runner, SearchArgs, TextArgs, bail, warn,
};
use oneloop_host::cache_folder;

use super::text;
use crate::board::Board;
use crate::heuristic::Heuristic;
use crate::metric::{Metric, pushes};
use crate::prepare::Preparation;
use crate::puzzle::Puzzle;
use crate::size::Size;
use crate::solve::Request;
use crate::solver::{Effort, Solver};

pub(super) const EXAMPLES: &str = "\
Examples:
  oneloop puzzle solve \"8 6 7/2 5 4/3 _ 1\" --show
  oneloop puzzle solve --scramble R2D3LU --all
  oneloop puzzle solve \"8 6 7/2 5 4/3 _ 1\" --goal \"1 2 3/* * */* * *\"
  oneloop puzzle solve --file boards.txt --goal blank-first --json
  oneloop puzzle solve \"$(oneloop puzzle random --size 6x6)\" --time-limit 5";

pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Debug, clap::Args)]
pub struct Solve {
    /// Rows split by /, tiles by spaces or commas, and 0, _ or x for the blank
    #[arg(required_unless_present_any = ["file", "scramble"], conflicts_with_all = ["file", "scramble"], value_name = "BOARD")]
    board: Vec<String>,
    /// One board drawn as rows, one board a line, or a table with a `tiles` column
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The board that these moves make of the goal, such as R2D3L; 4x4 by default
    #[arg(long, value_name = "MOVES", conflicts_with = "file")]
    scramble: Option<String>,
    /// Columns by rows, for a flat list that is not square
    #[arg(long, value_name = "WxH", value_parser = super::size)]
    size: Option<Size>,
    /// blank-last, blank-first, snail, or a board. Its tiles may be letters and may repeat, and * is
    /// any tile or the blank
    #[arg(long, default_value = "blank-last")]
    goal: String,
    /// The estimate [default: pdb on up to 16 cells, pdb-large where that pays, and with --optimal pdb on
    /// 24 and pdb-large on 5x5; else linear-conflict]
    #[arg(long, value_enum, ignore_case = true)]
    heuristic: Option<Heuristic>,
    /// What counts as one move
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: Metric,
    /// Find the fewest moves however long that takes, on a board of any size
    #[arg(long)]
    optimal: bool,
    /// Count the shortest solutions, and list up to 1,000
    #[arg(long)]
    all: bool,
    /// Print the board after every move
    #[arg(long, conflicts_with_all = ["json", "compare"])]
    show: bool,
    #[command(flatten)]
    film: FilmArgs,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::with_strategies(&self.search, &[])?;
        let has_time_limit = runner.time_limit().is_some();
        let effort =
            Effort::asked(self.optimal || self.all, has_time_limit, runner.options().choice)?;
        runner.protect(&self.file, &self.film.svg)?;
        let mut rows: Vec<Result<Puzzle>> = match (&self.file, &self.scramble) {
            (Some(path), _) => {
                let (path, encoding) = (path.clone(), self.text.encoding);
                let (goal, size) = (self.goal.clone(), self.size);
                let read = move || {
                    Ok(Puzzle::read(
                        &Source::read_as(&path, MAX_FILE_BYTES, encoding)?,
                        &goal,
                        size,
                    )?)
                };
                runner.without_time_limit().read(read)?.into_iter().map(|row| Ok(row?)).collect()
            }
            (_, Some(moves)) => vec![Ok(Puzzle::scrambled(moves, &self.goal, self.size)?)],
            _ => vec![Ok(self.typed_puzzle()?)],
        };
        self.film.check(rows.len())?;
        let solvers = self.solvers(&runner, effort, &rows)?;
        let answer = |puzzle: &Puzzle, job: &mut Job<'_>| -> Result<_> {
            let mut request = Request::of(puzzle);
            (request.effort, request.metric) = (effort, self.metric);
            (request.options, request.all) = (job.options(), self.all);
            let mut answer = request.solve(&solvers[&puzzle.goal], &job.limits(), job)?;
            if let (Status::Unsolvable, Some(cause), None) =
                (answer.record.status, &mut answer.record.note, &puzzle.labels)
            {
                *cause = text::why_unsolvable(&puzzle.board, cause);
            }
            Ok((self.described(job.report(&answer), puzzle, &answer), answer.details.moves))
        };
        let exit = if rows.len() > 1 {
            runner.solve_batch(&rows, |(): &mut (), puzzle, job| Ok(answer(puzzle, job)?.0))?
        } else {
            let (puzzle, mut moves) = (rows.remove(0)?, None);
            let exit = runner.solve_one(|job| {
                let (printed, found) = answer(&puzzle, job)?;
                moves = found;
                Ok(printed)
            })?;
            self.film
                .write(|layout| Some(puzzle.film(&pushes(&moves?, self.metric)).svg(layout)))?;
            exit
        };
        for error in solvers.values().filter_map(Solver::cache_error) {
            warn(format_args!("the tables are not cached: {error}"));
        }
        Ok(exit)
    }

    fn described(
        &self,
        printed: Answer,
        puzzle: &Puzzle,
        answer: &crate::answer::Answer,
    ) -> Answer {
        let Some(moves) = &answer.details.moves else {
            return printed.text(|| text::goal(puzzle));
        };
        let (pushes, all) = (|| pushes(moves, self.metric), answer.details.all.as_ref());
        let story = || (if self.show { text::boards } else { text::steps })(puzzle, &pushes());
        let letters = || all.map_or_else(|| text::letters(moves), text::all);
        let printed =
            printed.text(|| format!("{}\n{}\n{}", text::goal(puzzle), story(), letters()));
        printed.brief(|| match all {
            Some(all) => format!("\n{}\n", text::all(all)),
            None if self.show => format!("\n{}\n", story()),
            None => pushes().iter().map(|push| puzzle.spell(push)).join(", "),
        })
    }

    /// Text on the command line may be a whole file's, or be several words for want of quotes.
    fn typed_puzzle(&self) -> Result<Puzzle> {
        let text = self.board.join(" ");
        Puzzle::parse(&text, &self.goal, self.size).or_else(|error| {
            match Puzzle::read(&Source::new("", &text), &self.goal, self.size).as_deref() {
                Ok([Ok(puzzle)]) => Ok(puzzle.clone()),
                _ if std::path::Path::new(&text).is_file() => {
                    bail!("to read a file, write --file {text}")
                }
                _ => Err(error.into()),
            }
        })
    }

    /// A solver for each goal.
    fn solvers(
        &self,
        runner: &Runner,
        effort: Effort,
        rows: &[Result<Puzzle>],
    ) -> Result<HashMap<Board, Solver>> {
        let (cache, options) = (cache_folder(), runner.options());
        let preparation =
            Preparation { heuristic: self.heuristic, effort, metric: self.metric, cache, options };
        let mut solvers = HashMap::new();
        for goal in rows.iter().flatten().map(Puzzle::goal).unique() {
            let boards = rows.iter().flatten().filter(|row| row.goal() == goal).map(Puzzle::board);
            let prepare = |limits: &Limits<'_>| preparation.solver(goal, boards, limits);
            let solver = runner.prepare_under("preparing tables", prepare)??;
            warn_of_a_fallback(&solver);
            solvers.insert(goal.clone(), solver);
        }
        Ok(solvers)
    }
}

fn warn_of_a_fallback(solver: &Solver) {
    if let Some(limit) = solver.fallback() {
        let limit = if limit == Limit::Time { "time" } else { "memory" };
        warn(format_args!("the tables do not fit the {limit} limit, so linear conflict stands in"));
    }
}

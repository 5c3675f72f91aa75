//! `puzzle solve`.

use std::collections::HashMap;
use std::path::PathBuf;

use itertools::Itertools;
use oneloop::{Limit, Limits, Status};
use oneloop_files::Source;
use oneloop_harness::{
    Answer, Exit, FilmArgs, Job, Result, Runner, SearchArgs, TextArgs, anyhow, bail, warn,
};
use oneloop_host::cache_folder;

use super::target::Target;
use super::text;
use crate::board::Board;
use crate::export::film;
use crate::heuristic::Heuristic;
use crate::metric::{Metric, pushes};
use crate::prepare::Preparation;
use crate::read::read_boards;
use crate::size::Size;
use crate::solve::Request;
use crate::solver::{Effort, Solver};

pub(super) const EXAMPLES: &str = "\
Examples:
  oneloop puzzle solve \"8 6 7/2 5 4/3 _ 1\" --show
  oneloop puzzle solve --file boards.txt --goal blank-first --json
  oneloop puzzle solve \"$(oneloop puzzle random --size 6x6)\" --time-limit 5";

const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Debug, clap::Args)]
pub struct Solve {
    /// Rows split by /, tiles by spaces or commas, and 0, _ or x for the blank
    #[arg(required_unless_present = "file", conflicts_with = "file", value_name = "BOARD")]
    board: Vec<String>,
    /// One board drawn as rows, one board a line, or a table with a `tiles` column
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Columns by rows, for a flat list that is not square
    #[arg(long, value_name = "WxH", value_parser = super::size)]
    size: Option<Size>,
    /// blank-last, blank-first, snail, or a board
    #[arg(long, default_value = "blank-last", value_parser = Target::parse)]
    goal: Target,
    /// The estimate [default: pdb on up to 16 cells, pdb-large where that pays, pdb on 25 with
    /// --optimal; else linear-conflict]
    #[arg(long, value_enum, ignore_case = true)]
    heuristic: Option<Heuristic>,
    /// What counts as one move
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: Metric,
    /// Find the fewest moves however long that takes, on a board of any size
    #[arg(long)]
    optimal: bool,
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
        let effort = Effort::asked(self.optimal, has_time_limit, runner.options().choice)?;
        if self.heuristic.is_some() && self.metric == Metric::MultiTile {
            bail!("--metric multi-tile has an estimate of its own, so it takes no --heuristic");
        }
        runner.protect(&self.file, &self.film.svg)?;
        let size = self.size.or(self.goal.drawn_size());
        let mut rows: Vec<Result<Board>> = match &self.file {
            Some(path) => {
                let (path, encoding) = (path.clone(), self.text.encoding);
                let read = move || {
                    Ok(read_boards(&Source::read_as(&path, MAX_FILE_BYTES, encoding)?, size)?)
                };
                runner.without_time_limit().read(read)?.into_iter().map(|row| Ok(row?)).collect()
            }
            None => vec![Ok(self.typed_board(size)?)],
        };
        self.film.check(rows.len())?;
        let solvers = self.solvers(&runner, effort, &mut rows)?;
        let answer = |board: &Board, job: &mut Job<'_>| -> Result<_> {
            let (metric, options) = (self.metric, job.options());
            let request = Request { board: board.clone(), effort, metric, options };
            let mut answer = request.solve(&solvers[&board.size()], &job.limits(), job)?;
            if let (Status::Unsolvable, Some(cause)) =
                (answer.record.status, &mut answer.record.note)
            {
                *cause = text::why_unsolvable(board, cause);
            }
            Ok((self.described(job.report(&answer), board, &answer), answer.details.moves))
        };
        let exit = if rows.len() > 1 {
            runner.solve_batch(&rows, |(): &mut (), board, job| Ok(answer(board, job)?.0))?
        } else {
            let (board, mut moves) = (rows.remove(0)?, None);
            let exit = runner.solve_one(|job| {
                let (printed, found) = answer(&board, job)?;
                moves = found;
                Ok(printed)
            })?;
            let goal = solvers[&board.size()].goal();
            self.film.write(|layout| {
                Some(film(&board, goal, &pushes(&moves?, self.metric)).svg(layout))
            })?;
            exit
        };
        for error in solvers.values().filter_map(Solver::cache_error) {
            warn(format_args!("the tables are not cached: {error}"));
        }
        Ok(exit)
    }

    fn described(&self, printed: Answer, board: &Board, answer: &crate::answer::Answer) -> Answer {
        let pushes = |moves| pushes(moves, self.metric);
        let boards = |moves| text::boards(board, &pushes(moves));
        let to_the_goal = |story: String| format!("{}\n{story}", text::goal(&answer.details.goal));
        match &answer.details.moves {
            Some(moves) if self.show => printed
                .text(|| to_the_goal(boards(moves)))
                .brief(|| format!("\n{}\n", boards(moves))),
            Some(moves) => printed
                .text(|| to_the_goal(text::steps(&pushes(moves))))
                .brief(|| pushes(moves).iter().join(", ")),
            None if answer.record.status == Status::Unsolvable => {
                printed.text(|| text::goal(&answer.details.goal))
            }
            None => printed,
        }
    }

    /// Text on the command line may be a whole file's, or be several words for want of quotes.
    fn typed_board(&self, size: Option<Size>) -> Result<Board> {
        let text = self.board.join(" ");
        Board::parse(&text, size).or_else(|error| {
            match read_boards(&Source::new("", &text), size).as_deref() {
                Ok([Ok(board)]) => Ok(board.clone()),
                _ if std::path::Path::new(&text).is_file() => {
                    bail!("to read a file, write --file {text}")
                }
                _ => Err(error.into()),
            }
        })
    }

    /// A solver for each size. A board whose size the goal does not fit becomes a bad row.
    fn solvers(
        &self,
        runner: &Runner,
        effort: Effort,
        rows: &mut [Result<Board>],
    ) -> Result<HashMap<Size, Solver>> {
        let (cache, options) = (cache_folder(), runner.options());
        let preparation =
            Preparation { heuristic: self.heuristic, effort, metric: self.metric, cache, options };
        let mut solvers = HashMap::new();
        for size in rows.iter().flatten().map(Board::size).unique().collect_vec() {
            let is_of_the_size =
                |row: &Result<Board>| row.as_ref().is_ok_and(|board| board.size() == size);
            match self.goal.board(size) {
                Ok(goal) => {
                    let boards = rows.iter().filter(|row| is_of_the_size(row)).flatten();
                    let prepare = |limits: &Limits<'_>| preparation.solver(&goal, boards, limits);
                    let solver = runner.prepare_under("preparing tables", prepare)??;
                    warn_of_a_fallback(&solver);
                    solvers.insert(size, solver);
                }
                Err(error) => {
                    let misfits = rows.iter_mut().filter(|row| is_of_the_size(row));
                    misfits.for_each(|row| *row = Err(anyhow!("{error:#}")));
                }
            }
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

//! The arguments of `puzzle solve`, and the tables that its boards share.

use std::collections::HashMap;
use std::path::PathBuf;

use oneloop::{Limit, Signal};
use oneloop_files::{Source, cache_folder};
use oneloop_harness::{Choice, Exit, Result, Runner, SearchArgs, bail, warn};

use super::answer::Asked;
use super::target::Target;
use crate::{Board, Effort, Error, Heuristic, Size, Solver, read_boards};

pub(super) const EXAMPLES: &str = "\
Examples:
  oneloop puzzle solve \"8 6 7/2 5 4/3 _ 1\" --show
  oneloop puzzle solve --file boards.txt --goal blank-first --json
  oneloop puzzle solve \"$(oneloop puzzle random --size 6x6)\" --time-limit 5";

const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Debug, clap::Args)]
pub struct Solve {
    /// Rows split by /, tiles by spaces or commas, and 0 or _ for the blank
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
    /// The estimate [default: pdb on up to 16 cells, or 25 with --optimal; else linear-conflict]
    #[arg(long, value_enum, ignore_case = true)]
    heuristic: Option<Heuristic>,
    /// Find the fewest moves however long that takes, on a board of any size
    #[arg(long)]
    optimal: bool,
    /// Print the board after every move
    #[arg(long, conflicts_with_all = ["json", "compare"])]
    show: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub(super) fn run(&self) -> Result<Exit> {
        let runner = Runner::new(&self.search, &[])?;
        let proves = |choice: &Choice| {
            matches!(
                choice,
                Choice::Auto | Choice::Bfs | Choice::Dijkstra | Choice::AStar | Choice::Ida
            )
        };
        if let ([choice], true) = (runner.choices(), self.optimal)
            && !proves(choice)
        {
            bail!("--optimal cannot go with {}, which proves no optimum", choice.name());
        }
        runner.protect(&self.file, [])?;
        let size = self.size.or(self.goal.drawn_size());
        let mut rows: Vec<Result<Board>> = match &self.file {
            Some(path) => {
                let path = path.clone();
                let read = move || Ok(read_boards(&Source::read(&path, MAX_FILE_BYTES)?, size)?);
                runner.without_time_limit().read(read)?.into_iter().map(|row| Ok(row?)).collect()
            }
            None => vec![Ok(self.typed_board(size)?)],
        };
        let solvers = self.solvers(&runner, &mut rows)?;
        let effort = match (self.optimal, runner.time_limit()) {
            (true, _) => Effort::Optimal,
            (_, Some(_)) => Effort::UntilStopped,
            _ => Effort::Quick,
        };
        let asked =
            |board: &Board| Asked { solver: &solvers[&board.size()], effort, show: self.show };
        if rows.len() > 1 {
            return runner
                .solve_batch(&rows, |(): &mut (), board, job| asked(board).answer(board, job));
        }
        let board = rows.remove(0)?;
        runner.solve_one(|job| asked(&board).answer(&board, job))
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
        rows: &mut [Result<Board>],
    ) -> Result<HashMap<Size, Solver>> {
        let mut goals: HashMap<Size, (Board, bool)> = HashMap::new();
        for row in rows {
            let Ok(board) = row else { continue };
            match goals
                .remove(&board.size())
                .map_or_else(|| self.goal.board(board.size()).map(|goal| (goal, false)), Ok)
            {
                Ok((goal, is_needed)) => {
                    let is_needed = is_needed || board.can_reach(&goal);
                    goals.insert(board.size(), (goal, is_needed));
                }
                Err(error) => *row = Err(error),
            }
        }
        let is_blind = matches!(runner.choices(), [Choice::Bfs | Choice::Dfs | Choice::Dijkstra]);
        let solver = |(size, (goal, is_needed)): (Size, (Board, bool))| {
            let suited =
                Heuristic::suited_to(size, self.optimal || runner.choices() == [Choice::Ida]);
            let heuristic = if is_needed && !is_blind {
                self.heuristic.unwrap_or(suited)
            } else {
                Heuristic::Manhattan
            };
            Ok((size, prepare(runner, &goal, heuristic)?))
        };
        goals.into_iter().map(solver).collect()
    }
}

fn prepare(runner: &Runner, goal: &Board, heuristic: Heuristic) -> Result<Solver> {
    let (cache, threads) = (cache_folder(), runner.threads());
    let prepared = if Solver::table_bytes(goal.size(), heuristic) as u64 > runner.memory_limit() {
        Err(Error::Stopped(Limit::Memory))
    } else {
        runner.prepare("preparing tables", |signal| {
            Solver::new(goal, heuristic, cache.as_deref(), threads, signal)
        })?
    };
    let solver = match prepared {
        Err(Error::Stopped(limit)) => {
            let limit = if limit == Limit::Time { "time" } else { "memory" };
            warn(format_args!(
                "the tables do not fit the {limit} limit, so linear conflict stands in"
            ));
            Solver::new(goal, Heuristic::LinearConflict, None, threads, &Signal::new())
        }
        other => other,
    }?;
    if let Some(error) = solver.cache_error() {
        warn(format_args!("the tables are not cached: {error}"));
    }
    Ok(solver)
}

//! `oneloop blocks`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use oneloop_files::Source;
use oneloop_harness::{Exit, FilmArgs, Job, Result, Runner, SearchArgs, TextArgs, bail, explain};

use crate::{Metric, Move, Puzzle, PuzzleReader, Request, Rules, Side};

const EXAMPLES: &str = "\
Examples:
  oneloop blocks solve klotski --svg klotski.svg
  oneloop blocks solve AAB./C.B./C... --goal ..../..../..AA --show
  oneloop blocks solve IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM --rules rush-hour";

const MAX_FILE_BYTES: u64 = 256 << 20;

/// Solve sliding-block puzzles: Klotski, Rush Hour and their like
#[derive(Debug, clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Find the fewest moves that take a board, or a file of boards, to the goal
    #[command(after_help = EXAMPLES)]
    Solve(Box<Solve>),
}

/// The flags of `blocks solve`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Solve {
    /// Rows split by /: a letter is a piece, . is empty and # a wall. Or `klotski`
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    board: Option<String>,
    /// Boards drawn as rows, one board a line, a table with a `board` column, or a list of cars
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// A board that draws only the pieces that matter, where they have to go
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    goal: Option<String>,
    /// How pieces may slide
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rules: Rules,
    /// Rush Hour's car that must get out [default: X, or else an A in line with the exit]
    #[arg(long, value_name = "LETTER", conflicts_with = "goal")]
    car: Option<char>,
    /// The side by which it leaves [default: right]
    #[arg(long, value_enum, value_name = "SIDE", ignore_case = true, conflicts_with = "goal")]
    exit: Option<Side>,
    /// What counts as one move
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    metric: Metric,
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

impl Command {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// On bad usage or bad input.
    pub fn run(&self) -> Result<Exit> {
        let Self::Solve(solve) = self;
        solve.run()
    }
}

impl Solve {
    fn run(&self) -> Result<Exit> {
        let runner = Runner::new(&self.search, &[])?;
        runner.protect(&self.file, &self.film.svg)?;
        let mut rows = self.puzzles(&runner)?;
        self.film.check(rows.len())?;
        let answer = |puzzle: &Puzzle, job: &mut Job<'_>| -> Result<_> {
            let request = Request { metric: self.metric, options: job.options() };
            let answer = request.solve(puzzle, &job.limits(), job)?;
            let mut printed = job.report(&answer);
            if let Some(moves) = &answer.details.actions {
                printed = printed
                    .text(|| self.story(puzzle, moves))
                    .brief(|| self.summary(puzzle, moves));
            }
            Ok((printed, answer.details.actions))
        };
        if rows.len() > 1 {
            let rows =
                rows.into_iter().map(|row| row.map_err(|error| explain(&error))).collect_vec();
            return runner
                .solve_batch(&rows, |(): &mut (), puzzle, job| Ok(answer(puzzle, job)?.0));
        }
        let (puzzle, mut moves) = (rows.remove(0)?, None);
        let exit = runner.solve_one(|job| {
            let (printed, found) = answer(&puzzle, job)?;
            moves = found;
            Ok(printed)
        })?;
        self.film.write(|| Some(puzzle.film(&moves?)))?;
        Ok(exit)
    }

    fn puzzles(&self, runner: &Runner) -> Result<Vec<Result<Puzzle>>> {
        let Self { rules, car, exit, text: TextArgs { encoding, .. }, .. } = *self;
        let reader = PuzzleReader { goal: self.goal.clone(), rules, car, exit };
        let Some(path) = self.file.clone() else {
            let text = self.board.as_deref().unwrap_or_default();
            return match reader.parse(text) {
                Err(_) if Path::new(text).is_file() => bail!("to read a file, write --file {text}"),
                puzzle => Ok(vec![Ok(puzzle?)]),
            };
        };
        let read = move || {
            let source = Source::read_as(&path, MAX_FILE_BYTES, encoding)?;
            Ok(reader.read(&source)?)
        };
        Ok(runner.without_time_limit().read(read)?.into_iter().map(|row| Ok(row?)).collect())
    }

    fn story(&self, puzzle: &Puzzle, moves: &[Move]) -> String {
        if moves.is_empty() {
            return "The board is at the goal already.".to_owned();
        }
        let line = |(words, board)| if self.show { format!("{words}\n{board:#}\n") } else { words };
        format!(
            "{:#}\n\n{}",
            puzzle.board(),
            puzzle.instructions(moves).into_iter().map(line).join("\n")
        )
    }

    fn summary(&self, puzzle: &Puzzle, moves: &[Move]) -> String {
        if self.show {
            return format!("\n{}", self.story(puzzle, moves));
        }
        moves.iter().map(|step| format!("{} {}", step.piece, step.way())).join("; ")
    }
}

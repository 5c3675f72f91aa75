//! Sliding blocks as a [`Domain`], which is all that the command and Python need.

use itertools::Itertools;
use oneloop::store::Store;
use oneloop::{PathOf, Status};
use oneloop_draw::{Layout, TooLong};
use oneloop_files::Source;
use oneloop_solve::words::count;
use oneloop_solve::{Choice, Domain, Instance, Instances, OptIns, Parameter, Record, Settings};
use serde_json::{Value, json};

use crate::exit::Side;
use crate::moves::Metric;
use crate::puzzle::{Puzzle, Rules};
use crate::read::{PuzzleReader, located, read_moves};
use crate::search::{Compact, Huge, Shift, Sliding, Wide};
use crate::word::Word;

/// The [`Domain`] of sliding blocks.
pub type Blocks = Compact;

const RULES: [(&str, Rules); 2] = [("free", Rules::Free), ("rush-hour", Rules::RushHour)];
const METRICS: [(&str, Metric); 2] = [("moves", Metric::Moves), ("steps", Metric::Steps)];
const SIDES: [(&str, Side); 4] =
    [("left", Side::Left), ("right", Side::Right), ("top", Side::Top), ("bottom", Side::Bottom)];

fn instance(puzzle: Puzzle, metric: Metric, shows_boards: bool) -> Instance {
    if Compact::fits(&puzzle) {
        Instance::lazy(move || Compact::with_start(&puzzle, metric, shows_boards))
    } else if Wide::fits(&puzzle) {
        Instance::lazy(move || Wide::with_start(&puzzle, metric, shows_boards))
    } else {
        Instance::lazy(move || Huge::with_start(&puzzle, metric, shows_boards))
    }
}

impl<W: Word, const PLANES: usize> Domain for Sliding<W, PLANES> {
    const PARAMETERS: &[Parameter] = &[
        Parameter::new(
            "goal",
            "BOARD",
            "A board that draws only the pieces that matter, where they have to go",
        ),
        Parameter::new(
            "rules",
            "RULES",
            "free (the default): any piece, any way; rush-hour: each car along its length",
        ),
        Parameter::new(
            "car",
            "LETTER",
            "Rush Hour's car that must get out [default: X, or else an A in line with the exit]",
        ),
        Parameter::new(
            "exit",
            "SIDE",
            "The side by which it leaves: left, right (the default), top or bottom",
        ),
        Parameter::new(
            "metric",
            "METRIC",
            "moves (the default): one piece, any distance; steps: one piece, one cell",
        ),
        Parameter::switch("show", "Print the board after every move"),
    ];
    const HELP: &str = "\
A board has rows split by /: a letter is a piece, . is empty and # a wall.
Or it is klotski, century, quzzle, dads-puzzler, climb-12 or climb-15.

Examples:
  oneloop blocks solve klotski --svg klotski.svg
  oneloop blocks solve AAB./C.B./C... --goal ..../..../..AA --show
  oneloop blocks solve IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM --rules rush-hour";
    // No cheap estimate tells positions apart.
    const IS_BLIND: bool = true;

    fn read(source: &Source, settings: &Settings) -> Instances {
        let reader = PuzzleReader {
            goal: settings.text("goal").map(str::to_owned),
            rules: settings.one_of("rules", &RULES)?.unwrap_or_default(),
            car: settings.parsed("car", "one letter")?,
            exit: settings.one_of("exit", &SIDES)?,
            needs_no_goal: settings.needs_no_goal,
        };
        let metric = settings.one_of("metric", &METRICS)?.unwrap_or_default();
        let puzzles = match source.name() {
            "" => vec![reader.parse(source.text()).map_err(|error| located(source, &error))],
            _ => reader.read(source)?,
        };
        let instance = |puzzle| instance(puzzle, metric, settings.is_on("show"));
        Ok(puzzles.into_iter().map(|puzzle| puzzle.map(instance)).collect())
    }

    fn draw(&self, position: &Self::State) -> String {
        format!("{:#}", self.board(position))
    }

    fn name(&self, shift: &Shift) -> String {
        let width = self.puzzle.board.width;
        let [from, to] = [shift.from, shift.to]
            .map(usize::from)
            .map(|cell| (cell / width + 1, cell % width + 1));
        format!("row {} column {} to row {} column {}", from.0, from.1, to.0, to.1)
    }

    fn opt_ins() -> OptIns<Self, impl Store<Self> + Send> {
        OptIns::hashed()
            .symmetric_if(Self::has_mirror_images)
            .strategy(Choice::Auto, Self::auto)
            .strategy(Choice::Greedy, Self::nearest_first)
    }

    fn fields(&self, path: &PathOf<Self>) -> Value {
        json!({ "actions": self.moves(&path.actions) })
    }

    fn summary(&self, path: &PathOf<Self>) -> String {
        if self.shows_boards {
            return format!("\n{}", self.story(path));
        }
        self.moves(&path.actions)
            .iter()
            .map(|step| format!("{} {}", step.piece, step.way()))
            .join("; ")
    }

    fn story(&self, path: &PathOf<Self>) -> String {
        if path.actions.is_empty() {
            return "The board is at the goal already.".to_owned();
        }
        let line = |(words, board)| {
            if self.shows_boards { format!("{words}\n{board:#}\n") } else { words }
        };
        let lines = self.puzzle.instructions(&self.moves(&path.actions)).into_iter().map(line);
        format!("{:#}\n\n{}", self.puzzle.board, { lines }.join("\n"))
    }

    fn svg(&self, path: &PathOf<Self>, layout: Layout) -> Result<String, TooLong> {
        self.puzzle.film(&self.moves(&path.actions)).svg(layout)
    }

    fn note(&self, record: &Record) -> Option<String> {
        let looked_at = count(record.statistics.expanded);
        (record.status == Status::Unsolvable).then(|| {
            format!(
                "No position that can be reached is the goal; the search looked at {looked_at}."
            )
        })
    }

    fn read_moves(&self, _: &Self::State, text: &str) -> Result<Vec<Shift>, String> {
        self.shifts(&read_moves(text)?)
    }
}

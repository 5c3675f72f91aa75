//! Positions that can never be solved: boxes that are frozen, and pairs that block each other.

use itertools::Itertools;
use oneloop::{Error, HashedPatternDatabase, Limits, Problem, Reversible};

use crate::level::{Boxes, Cell, Level, Mark};
use crate::problem::{Position, Push, Sokoban};

/// On a larger floor the table of pairs takes too long to be worth it.
const MOST_CELLS_FOR_PAIRS: usize = 200;

/// Whether a box that is on no goal can never move again. A box can, if along one axis there is no wall beside it, nor
/// a box that cannot, nor a dead square on both sides.
pub(crate) fn has_a_frozen_box(sokoban: &Sokoban, boxes: &[Cell]) -> bool {
    let (level, mut frozen) = (&sokoban.level, Boxes::from_slice(boxes));
    let can_move = |cell: Cell, frozen: &[Cell]| {
        [0, 2].into_iter().any(|axis| {
            let (Some(a), Some(b)) = (level.beside(cell, axis), level.beside(cell, axis + 1))
            else {
                return false;
            };
            !(frozen.contains(&a)
                || frozen.contains(&b)
                || sokoban.distances.is_dead(a) && sokoban.distances.is_dead(b))
        })
    };
    while let Some(free) = frozen.iter().rposition(|&cell| can_move(cell, &frozen)) {
        frozen.swap_remove(free);
    }
    frozen.iter().any(|&cell| !level.is_goal(cell))
}

/// The projection to two boxes, which may end on any two goals.
struct TwoBoxes<'a>(&'a Sokoban);

/// The positions of these boxes: one for each part of the floor that they leave.
fn positions(level: &Level, boxes: [Cell; 2]) -> impl Iterator<Item = Position> {
    let beside = boxes.into_iter().flat_map(|cell| level.neighbours[usize::from(cell)]);
    let players = beside.filter(move |cell| !boxes.contains(cell));
    players.map(move |player| Position::new(level, Boxes::from_slice(&boxes), player)).unique()
}

impl Problem for TwoBoxes<'_> {
    type State = Position;
    type Action = Push;
    type Cost = u32;

    fn is_goal(&self, position: &Position) -> bool {
        position.boxes.iter().all(|&cell| self.0.level.is_goal(cell))
    }

    fn next_actions(&self, position: &Position) -> impl Iterator<Item = Push> {
        self.0.next_actions(position)
    }

    fn apply_action(&self, position: &Position, push: &Push) -> Position {
        self.0.apply_action(position, push)
    }
}

impl Reversible for TwoBoxes<'_> {
    fn goal_states(&self) -> impl Iterator<Item = Position> {
        let level = &self.0.level;
        level.goals.iter().copied().array_combinations().flat_map(|pair| positions(level, pair))
    }

    /// A push is undone by a pull, which needs two cells that the player can walk to.
    fn previous_actions(&self, position: &Position) -> impl Iterator<Item = Push> {
        let (level, (marks, _)) =
            (&self.0.level, self.0.level.flood(&position.boxes, position.player));
        let pushes = Push::all_of(&position.boxes)
            .map(|arrived| Push { from: arrived.behind(level), ..arrived });
        pushes.filter(move |push| {
            let behind = level.beside(push.from, usize::from(push.direction ^ 1));
            [Some(push.from), behind]
                .iter()
                .all(|cell| cell.is_some_and(|cell| marks[usize::from(cell)] == Mark::Reachable))
        })
    }

    fn previous_state(&self, position: &Position, push: &Push) -> Position {
        let level = &self.0.level;
        position.moved(level, [push.to(level), push.from], push.behind(level))
    }
}

/// By the player's cell and those of two boxes, whether the two can still both reach goals.
pub(crate) struct Pairs {
    cells: usize,
    is_alive: Vec<bool>,
}

impl Pairs {
    pub(crate) fn new(sokoban: &Sokoban, limits: &Limits<'_>) -> Result<Option<Self>, Error> {
        let (level, cells) = (&sokoban.level, sokoban.level.places.len());
        if cells > MOST_CELLS_FOR_PAIRS || level.boxes.len() < 3 {
            return Ok(None);
        }
        let table = HashedPatternDatabase::build(&TwoBoxes(sokoban), &limits.expansions(u64::MAX))?;
        let mut is_alive = vec![false; cells.pow(3)];
        for [a, b] in
            level.cells().filter(|&cell| !sokoban.distances.is_dead(cell)).array_combinations()
        {
            for position in
                positions(level, [a, b]).filter(|position| table.cost(position).is_some())
            {
                let marks = level.flood(&position.boxes, position.player).0;
                for player in marks.iter().positions(|&mark| mark == Mark::Reachable) {
                    is_alive[(player * cells + usize::from(a)) * cells + usize::from(b)] = true;
                }
            }
        }
        Ok(Some(Self { cells, is_alive }))
    }

    pub(crate) fn are_alive(&self, Position { boxes, player }: &Position) -> bool {
        boxes.iter().enumerate().all(|(at, &a)| {
            let row =
                &self.is_alive[(usize::from(*player) * self.cells + usize::from(a)) * self.cells..];
            boxes[at + 1..].iter().all(|&b| row[usize::from(b)])
        })
    }
}

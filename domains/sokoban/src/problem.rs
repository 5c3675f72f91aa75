//! Sokoban as a problem whose steps are pushes. The walks between them cost nothing, and so are no steps.

use oneloop::{Node, Problem, Successors};

use crate::corrals;
use crate::level::{Boxes, Cell, Level, Mark, Marks};
use crate::one_box::Distances;

/// A level, with all that is worked out for it once.
#[derive(Debug)]
pub struct Sokoban {
    pub(crate) level: Level,
    pub(crate) distances: Distances,
    /// For each way to turn or mirror the level onto itself, every cell's image.
    pub(crate) images: Vec<Vec<Cell>>,
    pub(crate) prunes: bool,
}

/// The boxes, and the first cell that the player can walk to. Where he stands among those does not matter.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub(crate) boxes: Boxes,
    pub(crate) player: Cell,
}

/// The box on a cell goes one cell further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Push {
    pub(crate) from: Cell,
    pub(crate) direction: u8,
}

impl Position {
    pub(crate) fn new(level: &Level, mut boxes: Boxes, player: Cell) -> Self {
        boxes.sort_unstable();
        Self { player: level.flood(&boxes, player).1, boxes }
    }

    /// With the box on one cell moved to another, and the player at a third.
    pub(crate) fn moved(&self, level: &Level, [from, to]: [Cell; 2], player: Cell) -> Self {
        let mut boxes = Boxes::from_slice(&self.boxes);
        boxes.iter_mut().filter(|cell| **cell == from).for_each(|cell| *cell = to);
        Self::new(level, boxes, player)
    }
}

impl Push {
    pub(crate) fn to(self, level: &Level) -> Cell {
        level.neighbours[usize::from(self.from)][usize::from(self.direction)]
    }

    pub(crate) fn behind(self, level: &Level) -> Cell {
        Self { direction: self.direction ^ 1, ..self }.to(level)
    }

    pub(crate) fn all_of(boxes: &[Cell]) -> impl Iterator<Item = Self> {
        boxes.iter().flat_map(|&from| (0..4).map(move |direction| Self { from, direction }))
    }

    fn is_legal(self, level: &Level, marks: &Marks) -> bool {
        marks[usize::from(self.behind(level))] == Mark::Reachable
            && marks[usize::from(self.to(level))] != Mark::Box
    }
}

impl Problem for Sokoban {
    type State = Position;
    type Action = Push;
    type Cost = u32;

    fn is_goal(&self, position: &Position) -> bool {
        position.boxes == self.level.goals
    }

    fn next_actions(&self, position: &Position) -> impl Iterator<Item = Push> {
        let (marks, _) = self.level.flood(&position.boxes, position.player);
        Push::all_of(&position.boxes).filter(move |push| push.is_legal(&self.level, &marks))
    }

    fn apply_action(&self, position: &Position, push: &Push) -> Position {
        position.moved(&self.level, [push.from, push.to(&self.level)], push.from)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    /// Leaves out pushes onto dead squares, and those that can wait until a corral is opened.
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let (level, position) = (&self.level, node.state);
        let (marks, _) = level.flood(&position.boxes, position.player);
        let urgent = self
            .prunes
            .then(|| corrals::urgent_pushes(level, &self.distances, &position.boxes, &marks))
            .flatten();
        for push in Push::all_of(&position.boxes).filter(|push| push.is_legal(level, &marks)) {
            let can_wait = urgent.as_ref().is_some_and(|urgent| !urgent.contains(&push));
            if !(can_wait || self.prunes && self.distances.is_dead(push.to(level))) {
                out.emit_owned(push, self.apply_action(position, &push), 1);
            }
        }
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        if position.boxes.spilled() { size_of_val(&position.boxes[..]) } else { 0 }
    }
}

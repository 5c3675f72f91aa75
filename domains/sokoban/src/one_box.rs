//! The projection to one box: how far it is from each goal, and the dead squares from which it reaches none.

use oneloop::{Indexed, Limits, PatternDatabase, Problem, Reversible};

use crate::level::{Cell, Level, Mark};

/// More than all boxes together can need, since a table counts up to 254 for each.
pub(crate) const UNREACHABLE: i32 = 1 << 20;

/// By a box's cell and the player's, on which side of the box he is: the first direction of those that he can walk to.
#[derive(Debug)]
struct Sides(Vec<Vec<u8>>);

impl Sides {
    fn new(level: &Level) -> Self {
        let round = |cell: Cell| {
            let mut sides = vec![u8::MAX; level.places.len()];
            for side in 0..4 {
                let Some(start) =
                    level.beside(cell, side).filter(|&start| sides[usize::from(start)] == u8::MAX)
                else {
                    continue;
                };
                let reached = sides
                    .iter_mut()
                    .zip(level.flood(&[cell], start).0)
                    .filter(|(_, mark)| *mark == Mark::Reachable);
                reached.for_each(|(known, _)| *known = side as u8);
            }
            sides
        };
        Self(level.cells().map(round).collect())
    }

    /// A state of [`OneBox`].
    fn state(&self, cell: Cell, player: Cell) -> usize {
        4 * usize::from(cell) + usize::from(self.0[usize::from(cell)][usize::from(player)] % 4)
    }
}

/// The level with one box and one goal. A state is four times the box's cell plus the player's side, and an action is
/// the states before and after it.
struct OneBox<'a> {
    level: &'a Level,
    sides: &'a Sides,
    goal: Cell,
}

impl OneBox<'_> {
    /// The states before and after a push of the box on `cell`.
    fn push(&self, cell: Cell, direction: usize) -> Option<[usize; 2]> {
        let (behind, ahead) =
            (self.level.beside(cell, direction ^ 1)?, self.level.beside(cell, direction)?);
        Some([self.sides.state(cell, behind), self.sides.state(ahead, cell)])
    }
}

impl Problem for OneBox<'_> {
    type State = usize;
    type Action = [usize; 2];
    type Cost = u8;

    fn is_goal(&self, state: &usize) -> bool {
        state / 4 == usize::from(self.goal)
    }

    fn next_actions(&self, &state: &usize) -> impl Iterator<Item = [usize; 2]> {
        let pushes = (0..4).filter_map(move |direction| self.push((state / 4) as Cell, direction));
        pushes.filter(move |&[before, _]| before == state)
    }

    fn apply_action(&self, _: &usize, &[_, after]: &[usize; 2]) -> usize {
        after
    }
}

impl Reversible for OneBox<'_> {
    fn goal_states(&self) -> impl Iterator<Item = usize> {
        (0..4).map(|side| 4 * usize::from(self.goal) + side)
    }

    fn previous_actions(&self, &state: &usize) -> impl Iterator<Item = [usize; 2]> {
        let into = move |direction: usize| {
            self.push(self.level.beside((state / 4) as Cell, direction ^ 1)?, direction)
        };
        (0..4).filter_map(into).filter(move |&[_, after]| after == state)
    }

    fn previous_state(&self, _: &usize, &[before, _]: &[usize; 2]) -> usize {
        before
    }
}

impl Indexed for OneBox<'_> {
    fn state_count(&self) -> usize {
        4 * self.level.places.len()
    }

    fn index_of(&self, state: &usize) -> usize {
        *state
    }

    fn state_at(&self, index: usize) -> usize {
        index
    }
}

/// The pushes that a box needs if it is alone.
#[derive(Debug)]
pub(crate) struct Distances {
    sides: Sides,
    /// By state of [`OneBox`], and then by goal.
    pushes: Vec<Vec<i32>>,
    is_dead: Vec<bool>,
}

impl Distances {
    pub(crate) fn new(level: &Level) -> Self {
        let (sides, mut pushes) = (Sides::new(level), vec![Vec::new(); 4 * level.places.len()]);
        for &goal in &level.goals {
            // With no limits this cannot fail, and zero would never overshoot.
            let table =
                PatternDatabase::build(OneBox { level, sides: &sides, goal }, &Limits::none()).ok();
            for (state, row) in pushes.iter_mut().enumerate() {
                row.push(
                    table
                        .as_ref()
                        .map_or(0, |table| table.cost(&state).map_or(UNREACHABLE, i32::from)),
                );
            }
        }
        let is_dead = pushes
            .chunks(4)
            .map(|sides| sides.iter().flatten().all(|&far| far == UNREACHABLE))
            .collect();
        Self { sides, pushes, is_dead }
    }

    /// To each goal.
    pub(crate) fn from(&self, cell: Cell, player: Cell) -> &[i32] {
        &self.pushes[self.sides.state(cell, player)]
    }

    pub(crate) fn is_dead(&self, cell: Cell) -> bool {
        self.is_dead[usize::from(cell)]
    }
}

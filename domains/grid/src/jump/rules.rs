//! Which way a path that takes its leading steps first can go on.

use crate::direction::{Directions, ForEachSet};
use crate::{Corners, Direction, Moves, Rules};

/// The pruning rules, worked out for every neighbourhood that a cell can have.
#[derive(Clone, Debug)]
pub(crate) struct JumpRules {
    leading: Directions,
    after: [ForEachSet<Directions>; 8],
    stops: ForEachSet<Directions>,
    goes_on: [ForEachSet<bool>; 8],
}

fn is_leading(rules: Rules, step: Direction) -> bool {
    match rules.moves {
        Moves::Four => step.offset().0 == 0,
        Moves::Eight => step.is_diagonal(),
    }
}

/// Where a path goes on in the open: ahead, and after a leading step also to its sides.
fn natural(rules: Rules, arrival: Direction) -> impl Iterator<Item = Direction> {
    arrival.sides().into_iter().filter(move |_| is_leading(rules, arrival)).chain([arrival])
}

/// The turns that could not have been taken earlier, because a wall was in the way.
fn forced(rules: Rules, arrival: Direction, open: Directions) -> Directions {
    let cuts_corners = rules.moves == Moves::Eight && rules.corners != Corners::Never;
    let is_wall = |step: Option<Direction>| step.is_some_and(|step| !open.has(step));
    let turns = |side: Direction| match (cuts_corners, is_leading(rules, arrival)) {
        // A wall beside the path has just ended.
        (false, false) if is_wall(arrival.opposite().then(side)) => {
            [Some(side), arrival.then(side)]
        }
        // A wall beside the path is about to end.
        (true, false) if is_wall(Some(side)) => [arrival.then(side), None],
        // The diagonal has just brushed past a wall.
        (true, true) if is_wall(Some(side.opposite())) => {
            let other_side = arrival.then(side.opposite());
            [other_side.and_then(|other| other.then(side.opposite())), None]
        }
        _ => [None, None],
    };
    let allowed = rules.steps(open);
    arrival
        .sides()
        .into_iter()
        .flat_map(turns)
        .flatten()
        .filter(|&step| allowed.has(step))
        .collect()
}

impl JumpRules {
    pub(crate) fn new(rules: Rules) -> Self {
        let forced =
            Direction::ALL.map(|arrival| ForEachSet::new(|open| forced(rules, arrival, open)));
        let forced = |arrival: Direction, open| forced[arrival as usize].get(open);
        let steps = ForEachSet::new(|open| rules.steps(open));
        let after = Direction::ALL.map(|arrival| {
            let natural: Directions = natural(rules, arrival).collect();
            ForEachSet::new(|open| {
                Directions(natural.0 & steps.get(open).0 | forced(arrival, open).0)
            })
        });
        let jump_points = ForEachSet::<Directions>::new(|open| {
            Direction::ALL.into_iter().filter(|&arrival| forced(arrival, open).0 != 0).collect()
        });
        let leading = Direction::ALL.into_iter().filter(|&step| is_leading(rules, step)).collect();
        let goes_on = Direction::ALL.map(|step| {
            ForEachSet::new(|open| steps.get(open).has(step) && !jump_points.get(open).has(step))
        });
        Self { leading, after, stops: jump_points, goes_on }
    }

    #[inline(always)]
    pub(super) fn leading(&self) -> Directions {
        self.leading
    }

    /// The directions worth going on in from a cell with these open neighbours.
    #[inline(always)]
    pub(super) fn after(&self, arrival: Direction, open: Directions) -> Directions {
        self.after[arrival as usize].get(open)
    }

    /// By a cell's open neighbours: whether a run in this direction passes straight through it.
    #[inline(always)]
    pub(super) fn goes_on(&self, direction: Direction) -> &ForEachSet<bool> {
        &self.goes_on[direction as usize]
    }

    /// The arriving directions for which a cell with these open neighbours is a jump point.
    #[inline(always)]
    pub(crate) fn stops(&self, open: Directions) -> Directions {
        self.stops.get(open)
    }
}

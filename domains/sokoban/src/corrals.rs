//! PI-corrals. Some boxes may fence off a part of the floor, so that each push that could move one of them first goes
//! inwards and can be made now. If work remains there, one of those pushes has to come, and may as well come first.

use smallvec::SmallVec;

use crate::level::{Cell, Level, Mark, Marks};
use crate::one_box::Distances;
use crate::problem::Push;

type Pushes = SmallVec<[Push; 8]>;

/// The pushes into the corrals that have the fewest. All of those count, so that a mirror image gets the same.
pub(crate) fn urgent_pushes(
    level: &Level,
    distances: &Distances,
    boxes: &[Cell],
    marks: &Marks,
) -> Option<Pushes> {
    let strays = boxes.iter().filter(|&&cell| !level.is_goal(cell));
    let empty_goals = level.goals.iter().filter(|&&cell| marks[usize::from(cell)] == Mark::CutOff);
    let (mut fewest, mut urgent) = (usize::MAX, None::<Pushes>);
    for pushes in
        strays.chain(empty_goals).filter_map(|&work| pushes_into(level, distances, marks, work))
    {
        if pushes.len() < fewest {
            (fewest, urgent) = (pushes.len(), Some(pushes));
        } else if pushes.len() == fewest {
            urgent.get_or_insert_default().extend(pushes);
        }
    }
    urgent
}

/// Grows a corral from `seed` by all that stands in its boxes' way. `None` if one of them can be pushed outside.
fn pushes_into(level: &Level, distances: &Distances, marks: &Marks, seed: Cell) -> Option<Pushes> {
    let mark = |cell: Cell| marks[usize::from(cell)];
    let (mut corral, mut pushes, mut done) =
        (SmallVec::<[Cell; 64]>::from_elem(seed, 1), Pushes::new(), 0);
    let mut is_inside = SmallVec::<[bool; 256]>::from_elem(false, marks.len());
    is_inside[usize::from(seed)] = true;
    while let Some(&cell) = corral.get(done) {
        done += 1;
        for direction in 0..4 {
            let Some(ahead) = level.beside(cell, direction) else { continue };
            let joins = match level.beside(cell, direction ^ 1) {
                _ if mark(cell) == Mark::CutOff => ahead,
                None => continue,
                Some(_) if distances.is_dead(ahead) => continue,
                Some(behind) if mark(behind) != Mark::Reachable => behind,
                Some(_) if mark(ahead) == Mark::Reachable => return None,
                Some(_) => {
                    pushes.extend(
                        (mark(ahead) == Mark::CutOff)
                            .then_some(Push { from: cell, direction: direction as u8 }),
                    );
                    ahead
                }
            };
            if !std::mem::replace(&mut is_inside[usize::from(joins)], true) {
                corral.push(joins);
            }
        }
    }
    Some(pushes)
}

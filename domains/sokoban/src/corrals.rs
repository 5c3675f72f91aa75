//! PI-corrals. Some boxes may fence off a part of the floor, so that each push that could move one of them first goes
//! inwards and can be made now. If work remains there, one of those pushes has to come, and may as well come first.

use smallvec::SmallVec;

use crate::level::{Cell, Level, Mark, Marks};
use crate::one_box::Distances;
use crate::problem::Push;

/// A set of parts, one bit each. A part is a box, or a room that the player cannot walk to.
type Parts = u64;
type Pushes = SmallVec<[Push; 8]>;

/// The bit of the floor that the player can walk to. A corral that needs it is open.
const OUTSIDE: Parts = 1 << (Parts::BITS - 1);

/// The pushes into the corrals that have the fewest. All of those count, so that a mirror image gets the same.
pub(crate) fn urgent_pushes(
    level: &Level,
    distances: &Distances,
    boxes: &[Cell],
    marks: &Marks,
) -> Option<Pushes> {
    let part_at = parts(level, boxes, marks)?;
    let part = |cell: Cell| usize::from(part_at[usize::from(cell)]);
    let bit = |cell: Cell| -> Parts { 1 << part(cell) };

    // What stands in each part's way.
    let (mut needs, mut inwards) = ([0; Parts::BITS as usize], SmallVec::<[Push; 32]>::new());
    for push in Push::all_of(boxes) {
        let (from, ahead, behind) = (push.from, push.to(level), push.behind(level));
        if marks[usize::from(ahead)] == Mark::CutOff {
            needs[part(ahead)] |= bit(from);
        }
        if ahead != from && behind != from && !distances.is_dead(ahead) {
            let is_ready = bit(behind) == OUTSIDE;
            needs[part(from)] |= bit(if is_ready { ahead } else { behind });
            inwards.extend((is_ready && marks[usize::from(ahead)] == Mark::CutOff).then_some(push));
        }
    }

    let strays = boxes.iter().filter(|&&cell| !level.is_goal(cell));
    let empty_goals = level.goals.iter().filter(|&&cell| marks[usize::from(cell)] == Mark::CutOff);
    let into =
        |corral: Parts| inwards.iter().copied().filter(move |push| corral & bit(push.from) != 0);
    let (mut fewest, mut urgent) = (usize::MAX, 0);
    for corral in strays.chain(empty_goals).filter_map(|&work| corral(bit(work), &needs)) {
        let pushes = into(corral).count();
        if pushes <= fewest {
            (fewest, urgent) = (pushes, corral | if pushes == fewest { urgent } else { 0 });
        }
    }
    (urgent != 0).then(|| into(urgent).collect())
}

/// The number of each cell's part. `None` if there are more parts than bits.
fn parts(level: &Level, boxes: &[Cell], marks: &Marks) -> Option<SmallVec<[u8; 256]>> {
    let outside = OUTSIDE.ilog2() as u8;
    let (mut part_at, mut numbers) = (SmallVec::from_elem(outside, marks.len()), 0..outside);
    for &cell in boxes {
        part_at[usize::from(cell)] = numbers.next()?;
    }
    let (mut seen, mut room) = (marks.clone(), level.room());
    for cell in level.cells() {
        if seen[usize::from(cell)] == Mark::CutOff {
            let number = numbers.next()?;
            for &cell in level.spread(&mut seen, cell, &mut room) {
                part_at[usize::from(cell)] = number;
            }
        }
    }
    Some(part_at)
}

/// Grows a corral from `seed` by all that stands in its way. `None` if one of its boxes can be pushed outside.
fn corral(seed: Parts, needs: &[Parts]) -> Option<Parts> {
    let (mut corral, mut done) = (seed, 0);
    while corral != done && corral & OUTSIDE == 0 {
        let part = (corral & !done).trailing_zeros();
        corral |= needs[part as usize];
        done |= 1 << part;
    }
    (corral & OUTSIDE == 0).then_some(corral)
}

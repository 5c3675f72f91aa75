//! The 2x2x2 cube: counts its states, and solves a hardest one with two pattern databases.

use std::array::from_fn;
use std::collections::HashMap;

use oneloop::{Error, explore_named, explore_unweighted};

const TURNS: [&str; 9] = ["U", "U2", "U'", "R", "R2", "R'", "F", "F2", "F'"];
/// One corner stays still. For a quarter turn of each face: where the others come from, and how they twist.
const FROM: [[usize; 7]; 3] = [[3, 0, 1, 2, 4, 5, 6], [4, 1, 2, 0, 6, 5, 3], [1, 5, 2, 3, 0, 4, 6]];
const TWIST: [[u8; 7]; 3] = [[0; 7], [2, 0, 0, 1, 1, 0, 2], [1, 2, 0, 0, 2, 1, 0]];

/// Numbers the arrangements from zero, which is `solved`, and lists where each turn takes each.
fn turn_table(
    solved: [u8; 7],
    quarter: fn([u8; 7], usize) -> [u8; 7],
) -> Result<Vec<[u16; 9]>, Error> {
    let turned = |corners: &[u8; 7]| -> [_; 9] {
        from_fn(|turn| (0..=turn % 3).fold(*corners, |corners, _| quarter(corners, turn / 3)))
    };
    let all = explore_unweighted(solved, turned).tree()?;
    let numbers: HashMap<_, _> = all.iter().map(|(corners, _)| *corners).zip(0..).collect();
    Ok(all.iter().map(|(corners, _)| turned(corners).map(|next| numbers[&next])).collect())
}

fn main() -> Result<(), Error> {
    let places = turn_table([0, 1, 2, 3, 4, 5, 6], |old, face| FROM[face].map(|from| old[from]))?;
    let twists =
        turn_table([0; 7], |old, face| from_fn(|to| (old[FROM[face][to]] + TWIST[face][to]) % 3))?;
    let turned = |&(place, twist): &(u16, u16)| -> [_; 9] {
        from_fn(|turn| (places[place as usize][turn], twists[twist as usize][turn]))
    };

    let index_of = |&(place, twist): &(u16, u16)| place as usize * 729 + twist as usize;
    let cube_at = |index| ((index / 729) as u16, (index % 729) as u16);
    let census =
        explore_unweighted((0, 0), turned).numbered(5040 * 729, index_of, cube_at).count()?;
    println!("{} states, {} deep: {:?}", census.total(), census.depth(), census.by_depth);
    assert_eq!((census.total(), census.depth()), (3_674_160, 11));

    // Two projections: a cube of which only the places matter, and one of which only the twists do.
    let [by_place, by_twist] = [&places, &twists].map(|table| {
        let smaller = explore_unweighted(0, |&pattern: &u16| table[pattern as usize]);
        smaller
            .numbered(table.len(), |&pattern| pattern.into(), |index| index as u16)
            .pattern_database()
    });
    let (by_place, by_twist) = (by_place?, by_twist?);
    let steps = |cube: &_| TURNS.into_iter().zip(turned(cube)).map(|(name, next)| (name, next, 1));
    let outcome = explore_named(census.deepest[0], steps)
        .to(|&cube| cube == (0, 0))
        .estimate(|(place, twist)| by_place.cost(place).max(by_twist.cost(twist)).unwrap_or(0))
        .cheapest()?;
    assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(11), true));
    println!("a hardest cube: {}", outcome.into_solution().unwrap_or_default().actions.join(" "));
    Ok(())
}

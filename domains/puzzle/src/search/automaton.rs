//! Spots sequences of moves that only repeat what an earlier sequence does (Taylor and Korf, 1993).
//!
//! Sequences are ordered by length, then by their directions. One is *redundant* if an earlier one
//! has the same effect and keeps the blank within the same rectangle, and so can stand in for it
//! anywhere. The earliest of the shortest solutions has no redundant part, so it is never lost.

use std::collections::hash_map::Entry;
use std::fmt;
use std::hash::BuildHasher;

use aho_corasick::automaton::Automaton as _;
use aho_corasick::{Anchored, dfa::DFA};
use foldhash::HashMap;

use crate::direction::Direction;
use crate::size::Size;
use crate::solution::Slides;

/// Sequences are tried on a board on which the blank can go this far from the middle.
const REACH: usize = 4;
const SIDE: usize = 2 * REACH + 1;

/// For each state, where each direction leads, and the bits of the directions that may be taken.
#[derive(Clone, Debug)]
pub(crate) struct Automaton(Vec<([u16; 4], u8)>);

/// How far the blank has gone against each direction.
type Extent = [u8; 4];

/// Up to 15 moves of two bits each, the last in the lowest, below a bit that marks their start.
type Moves = u32;
const NO_MOVES: Moves = 1;

fn directions(moves: Moves) -> impl Iterator<Item = u8> {
    (0..moves.ilog2() / 2).rev().map(move |later| (moves >> (2 * later) & 3) as u8)
}

/// The board that `moves` make of an ordered one, if the blank stays within a board of `size`.
fn effect(moves: Moves, size: Size) -> Option<([u8; SIDE * SIDE], Extent)> {
    let mut tiles: [u8; SIDE * SIDE] = std::array::from_fn(|cell| cell as u8);
    let (mut x, mut y, mut extent) = (0, 0, [0; 4]);
    let cell = |x: isize, y: isize| (SIDE * SIDE / 2).wrapping_add_signed(y * SIDE as isize + x);
    for direction in directions(moves) {
        let ((dx, dy), before) = (Direction::ALL[usize::from(direction)].offset(), cell(x, y));
        (x, y) = (x - dx, y - dy);
        let gone = &mut extent[usize::from(direction)];
        *gone = (-x * dx - y * dy).max((*gone).into()) as u8;
        let [up, left, right, down] = extent.map(usize::from);
        if left + right >= size.width().min(REACH + 1) || up + down >= size.height().min(REACH + 1)
        {
            return None;
        }
        tiles.swap(before, cell(x, y));
    }
    Some((tiles, extent))
}

/// The redundant sequences of up to `length` moves that have no redundant part.
fn redundant(size: Size, length: usize) -> Vec<Vec<u8>> {
    // By the hash of their effect, or the next free number: the boards themselves would not stay in the cache.
    let mut earlier: HashMap<u64, Moves> = HashMap::default();
    let mut is_redundant = |moves| {
        let (tiles, extent) = effect(moves, size)?;
        let stands_in = |(other, within): ([u8; _], Extent)| {
            other == tiles && within.iter().zip(extent).all(|(&a, b)| a <= b)
        };
        let mut key = earlier.hasher().hash_one(tiles);
        while let Entry::Occupied(other) = earlier.entry(key) {
            if effect(*other.get(), size).is_some_and(stands_in) {
                return Some(true);
            }
            key = key.wrapping_add(1);
        }
        earlier.insert(key, moves);
        Some(false)
    };
    is_redundant(NO_MOVES);
    let (mut kept, mut found) = (vec![NO_MOVES], Vec::new());
    for start in (0..length).map(|before| NO_MOVES << (2 * before)) {
        let shorter = std::mem::take(&mut kept);
        for moves in shorter.iter().flat_map(|moves| 4 * moves..4 * moves + 4) {
            let has_no_redundant_part = shorter.binary_search(&(moves % start + start)).is_ok();
            match has_no_redundant_part.then(|| is_redundant(moves)).flatten() {
                Some(true) => found.push(directions(moves).collect()),
                Some(false) => kept.push(moves),
                None => {}
            }
        }
    }
    found
}

impl Automaton {
    const START: u16 = 0;

    /// Rules out redundant sequences of up to `length` moves. Two rules out only undoing a move.
    pub(crate) fn new(size: Size, length: usize) -> Self {
        let matcher = DFA::new(redundant(size, length)).ok();
        matcher
            .and_then(|matcher| Self::flatten(&matcher))
            .unwrap_or_else(|| Self(vec![([0; 4], 0b1111)]))
    }

    /// Numbers the states that match nothing. `None` if they are too many.
    fn flatten(matcher: &DFA) -> Option<Self> {
        let mut states = vec![matcher.start_state(Anchored::No).ok()?];
        let mut numbers: HashMap<_, u16> = [(states[0], Self::START)].into_iter().collect();
        let mut rows = Vec::new();
        while let Some(&state) = states.get(rows.len()) {
            let (mut targets, mut allowed) = ([Self::START; 4], 0);
            for direction in Direction::ALL {
                let target = matcher.next_state(Anchored::No, state, direction as u8);
                if !matcher.is_match(target) {
                    let unused = u16::try_from(states.len()).ok()?;
                    targets[direction as usize] = *numbers.entry(target).or_insert(unused);
                    states.extend((targets[direction as usize] == unused).then_some(target));
                    allowed |= direction.bit();
                }
            }
            rows.push((targets, allowed));
        }
        Some(Self(rows))
    }

    /// The turns that may follow `last`, among the directions whose [bits](Direction::bit) are `open`.
    #[inline(always)]
    pub(crate) fn turns(
        &self,
        last: Option<&Turn>,
        open: u8,
    ) -> impl Iterator<Item = Turn> + use<'_> {
        let (targets, allowed) =
            &self.0[usize::from(last.map_or(Self::START, |last| last.history))];
        Direction::among(open & allowed)
            .map(|direction| Turn { history: targets[direction as usize], direction })
    }
}

/// A slide, and the automaton's state after it.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) history: u16,
    pub(crate) direction: Direction,
}

impl Slides for Turn {
    fn slides(self) -> impl Iterator<Item = Direction> {
        self.direction.slides()
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.direction, f)
    }
}

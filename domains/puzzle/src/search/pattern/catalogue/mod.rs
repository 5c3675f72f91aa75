//! A catalogue of additive pattern databases for the 24-puzzle, after Clausecker and Reinefeld (2019).
//!
//! The estimate is the greatest sum over fourteen partitions of the tiles. They are made of 24 groups,
//! of which a slide changes six, and the board's symmetries let eight tables serve them all.

mod excess;
pub(crate) mod problem;

use std::array::from_fn;
use std::path::Path;

use itertools::Itertools;
use oneloop::{Limit, Signal};

use excess::{Excess, Placement, Shape};

use super::partition::{groups_drawn, symmetries, views};
use super::ranking::members;
use crate::board::Board;
use crate::direction::Direction;
use crate::search::frame::Slide;
use crate::search::tiles::Tiles;
use crate::size::Size;

/// Of the 179 partitions into compact groups, those that together cut off the most nodes in searches of
/// random boards, within eight tables and six look-ups for a slide.
const PARTITIONS: [&str; 14] = [
    ".0001 00011 22111 22223 33333",
    ".0001 00011 22111 22333 22333",
    ".0011 00011 02211 22333 22333",
    ".0011 00021 03321 33221 33221",
    ".0011 00011 22011 22223 33333",
    ".0011 00011 22011 22333 22333",
    ".0011 00021 33021 33221 33221",
    ".0011 00111 00122 32222 33333",
    ".0011 00111 00122 33322 33322",
    ".0111 00111 00022 32222 33333",
    ".0111 00111 00022 33322 33322",
    ".0112 00112 00012 33312 33322",
    ".0111 00111 00233 02233 22233",
    ".0112 00112 00312 03312 33322",
];
const GROUPS: usize = 24;
const GROUPS_OF_A_TILE: usize = 6;

/// Four bits for each partition, and Manhattan distance in the top byte, so that one addition updates all.
type Sums = u64;
const MANHATTAN: u32 = 56;
/// The lowest bit of each partition.
const EACH: Sums = 0x0011_1111_1111_1111;

/// The greatest of four partitions' sums. They are small, so little of this is ever in the cache.
static GREATEST: [u8; 1 << 16] = {
    let (mut greatest, mut sums) = ([0; 1 << 16], 1);
    while sums < 1 << 16 {
        let (last, others) = (sums as u8 & 15, greatest[sums >> 4]);
        greatest[sums] = if last > others { last } else { others };
        sums += 1;
    }
    greatest
};

#[derive(Debug)]
pub(crate) struct Catalogue {
    excess: Excess,
    size: Size,
    /// Arrays of 32 need no bounds check.
    roles: Box<[Role; 32]>,
    /// By tile and cell, the tile's share of the placement of each of its groups.
    shares: Vec<[[Placement; GROUPS_OF_A_TILE]; 32]>,
    /// By tile, in each partition's four bits, the one of its group. The blank has them all.
    sides: [Sums; 32],
    /// Each group's placement with all its tiles on the first cell.
    first_placements: [Placement; GROUPS],
    /// Four for each cell; on the rim, one is there again.
    neighbours: [[u8; 4]; 32],
}

/// The groups that one tile is in.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Role {
    groups: [u8; GROUPS_OF_A_TILE],
    /// For each group, the partitions that have it.
    partitions: [Sums; GROUPS_OF_A_TILE],
    /// By direction, what a slide adds to each group's placement.
    steps: [[Placement; GROUPS_OF_A_TILE]; 4],
    distances: [u8; 32],
}

/// Each group's placement and excess, and their sums.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Memo {
    placements: [Placement; GROUPS],
    excesses: [u8; GROUPS],
    sums: Sums,
}

/// The entries of one tile's groups, which are still to be read.
pub(crate) struct Ticket<'a> {
    role: &'a Role,
    placements: [Placement; GROUPS_OF_A_TILE],
    others: Sums,
    /// The partitions in which one group walls the blank in. Its table does not hold there.
    walled_in: Sums,
}

impl Catalogue {
    pub(crate) const BYTES: usize = excess::BYTES;

    /// Whether there is one for this goal: 5x5, with the blank in a corner.
    pub(crate) fn exists_for(goal: &Board) -> bool {
        let (size, blank) = (goal.size(), goal.blank_cell());
        (size.width(), size.height()) == (5, 5) && views(size, blank)[0][blank] == 0
    }

    /// Reads the tables from `cache`, or builds them and leaves them there.
    pub(crate) fn new(
        goal: &Board,
        cache: Option<&Path>,
        threads: usize,
        signal: &Signal,
    ) -> Result<Self, Limit> {
        Self::of_partitions(&PARTITIONS, goal, cache, threads, signal)
    }

    fn of_partitions(
        drawn: &[&str],
        goal: &Board,
        cache: Option<&Path>,
        threads: usize,
        signal: &Signal,
    ) -> Result<Self, Limit> {
        let (size, cells) = (goal.size(), goal.size().cells());
        let partitions = drawn.iter().map(|text| groups_drawn(text)).collect_vec();
        let groups = partitions.iter().flatten().copied().unique().collect_vec();
        let turn = |group| {
            let shapes = symmetries(size).map(|turned| (Shape::new(size, group, &turned), turned));
            shapes.min().unwrap_or_default()
        };
        let turned = groups.iter().copied().map(turn).collect_vec();
        let tables = turned.iter().map(|(shape, _)| *shape).unique().collect_vec();
        let [upright, _] = views(size, goal.blank_cell());

        let (mut roles, mut sides) = (Box::<[Role; 32]>::default(), [Sums::MAX; 32]);
        let mut shares = vec![[[0; GROUPS_OF_A_TILE]; 32]; cells];
        for (tile, home) in goal.cells_by_tile().into_iter().enumerate().skip(1) {
            let (role, shares) = (&mut roles[tile], &mut shares[tile]);
            let has_tile = |group: &u32| group >> upright[home] & 1 != 0;
            let own = groups.iter().positions(has_tile).collect_vec();
            // A tile in fewer groups asks for some twice, and adds them once.
            for (nth, &group) in own.iter().cycle().take(GROUPS_OF_A_TILE).enumerate() {
                let (shape, turned) = &turned[group];
                role.groups[nth] = group as u8;
                let users = partitions.iter().positions(|all| all.contains(&groups[group]));
                role.partitions[nth] =
                    users.map(|partition| Sums::from(nth < own.len()) << (4 * partition)).sum();
                for cell in 0..cells {
                    shares[cell][nth] =
                        shape.share(size, turned[upright[home]], turned[upright[cell]]);
                }
            }
            role.steps = Direction::ALL.map(|way| {
                let (to, from) = (cells / 2, size.source(cells / 2, way).unwrap_or(0));
                from_fn(|nth| shares[to][nth].wrapping_sub(shares[from][nth]))
            });
            role.distances = from_fn(|cell| size.steps(cell % cells, home) as u8);
            let own = partitions.iter().filter_map(|all| all.iter().position(has_tile));
            sides[tile] = (0..).zip(own).map(|(nth, side)| 1 << (4 * nth + side)).sum();
        }
        let neighbours = from_fn(|cell| {
            let beside = members(size.neighbours(cell % cells)).cycle();
            beside.map(|cell| cell as u8).next_array().unwrap_or_default()
        });
        let table_of = |group| {
            tables
                .iter()
                .position(|shape| turned.get(group).is_some_and(|it: &(Shape, _)| it.0 == *shape))
        };
        let first_placements = from_fn(|group| table_of(group).map_or(0, excess::first_placement));
        let excess = Excess::new(size, &tables, cache, threads, signal)?;
        Ok(Self { excess, size, roles, shares, sides, first_placements, neighbours })
    }

    /// Why the cache could not be written, if so.
    pub(crate) fn cache_error(&self) -> Option<&oneloop_files::Error> {
        self.excess.cache_error.as_ref()
    }

    pub(crate) fn estimate(&self, tiles: &impl Tiles) -> u32 {
        self.read(&self.ask(&self.memo(tiles), tiles, tiles.blank()))
    }

    fn memo(&self, tiles: &impl Tiles) -> Memo {
        let mut memo = Memo { placements: self.first_placements, excesses: [0; _], sums: 0 };
        let mut partitions = [0; GROUPS];
        for cell in 0..self.size.cells() {
            let role = &self.roles[tiles.tile(cell)];
            memo.sums += Sums::from(role.distances[cell]) << MANHATTAN;
            for nth in (0..GROUPS_OF_A_TILE).filter(|&nth| role.partitions[nth] != 0) {
                memo.placements[usize::from(role.groups[nth])] +=
                    self.shares[tiles.tile(cell)][cell][nth];
                partitions[usize::from(role.groups[nth])] = role.partitions[nth];
            }
        }
        memo.excesses = memo.placements.map(|placement| self.excess.of(placement));
        memo.sums += memo
            .excesses
            .iter()
            .zip(partitions)
            .map(|(&excess, users)| Sums::from(excess) * users)
            .sum::<Sums>();
        memo
    }

    /// The partitions in which the tiles round `cell` are all of one group, among these `sides`.
    #[inline(always)]
    fn walling_in(&self, tiles: &impl Tiles, cell: usize, mut sides: Sums) -> Sums {
        for neighbour in self.neighbours[cell % 32] {
            sides &= self.sides[tiles.tile(neighbour.into()) % 32];
        }
        sides |= sides >> 2;
        ((sides | sides >> 1) & EACH) * 15
    }

    /// A ticket for what `memo` knows already.
    fn ask(&self, memo: &Memo, tiles: &impl Tiles, blank: usize) -> Ticket<'_> {
        let (role, walled_in) = (&self.roles[0], self.walling_in(tiles, blank, Sums::MAX));
        Ticket { role, placements: [0; _], others: memo.sums, walled_in }
    }

    /// Asks for the entries of the groups that `slide` changes.
    #[inline(always)]
    fn ask_after(&self, memo: &Memo, tiles: &impl Tiles, slide: Slide) -> Ticket<'_> {
        let (role, from, to) = (&self.roles[slide.tile % 32], slide.from % 32, slide.to % 32);
        let nearer = Sums::from(role.distances[from].wrapping_sub(role.distances[to]));
        let (mut others, mut placements) = (memo.sums.wrapping_sub(nearer << MANHATTAN), [0; _]);
        for (nth, placement) in placements.iter_mut().enumerate() {
            let group = usize::from(role.groups[nth]);
            *placement =
                memo.placements[group].wrapping_add(role.steps[slide.direction as usize][nth]);
            others -= Sums::from(memo.excesses[group]) * role.partitions[nth];
        }
        let walled_in = self.walling_in(tiles, from, self.sides[slide.tile % 32]);
        Ticket { role, placements, others, walled_in }
    }

    /// The sums of a ticket. `keep` hears each of its groups, with the placement and the excess.
    #[inline(always)]
    fn sums(&self, ticket: &Ticket<'_>, mut keep: impl FnMut(usize, Placement, u8)) -> Sums {
        let (role, mut sums) = (ticket.role, ticket.others);
        for (nth, &placement) in ticket.placements.iter().enumerate() {
            let excess = self.excess.of(placement);
            sums += Sums::from(excess) * role.partitions[nth];
            keep(role.groups[nth].into(), placement, excess);
        }
        sums
    }

    #[inline(always)]
    fn read(&self, ticket: &Ticket<'_>) -> u32 {
        let sums = self.sums(ticket, |_, _, _| ()) & !ticket.walled_in;
        let four = |from: u32| GREATEST[usize::from((sums << 8 >> from) as u16)];
        let most = four(0).max(four(16)).max(four(32).max(four(48)));
        (sums >> MANHATTAN) as u32 + 2 * u32::from(most)
    }

    #[inline(always)]
    fn update(&self, memo: &mut Memo, ticket: &Ticket<'_>) {
        memo.sums = self.sums(ticket, |group, placement, excess| {
            (memo.placements[group], memo.excesses[group]) = (placement, excess);
        });
    }
}

#[cfg(test)]
mod tests {
    use oneloop::check::Checker;

    use super::*;
    use crate::search::sliding::Estimate;
    use crate::search::tiles::Cells;
    use crate::{Goal, Solver};

    #[test]
    fn the_partitions_fit_the_arrays() {
        let groups = PARTITIONS.iter().flat_map(|text| groups_drawn(text)).unique().collect_vec();
        assert!(groups.len() == GROUPS && groups.iter().all(|group| group.count_ones() == 6));
        assert!((1..25).all(|cell| {
            groups.iter().filter(|&group| group >> cell & 1 != 0).count() == GROUPS_OF_A_TILE
        }));
    }

    #[test]
    fn on_no_small_board_does_it_overshoot_and_it_follows_each_slide() {
        let drawn = [".00 001 111", ".01 001 011", ".00 100 111", ".11 011 000", ".01 201 233"];
        for goal in [Goal::BlankFirst, Goal::BlankLast] {
            let goal = goal.board(Size::new(3, 3).unwrap());
            let catalogue = Catalogue::of_partitions(&drawn, &goal, None, 1, &Signal::new());
            let (catalogue, plain) =
                (catalogue.unwrap(), Solver::with(&goal, Estimate::Manhattan, 2));
            let problem = plain.deepening::<Cells, _>(&catalogue);
            let (mut layer, mut seen) = (vec![goal.clone()], std::collections::HashSet::new());
            let (mut moves, mut gain) = (0, 0);
            while !layer.is_empty() {
                layer.retain(|board| seen.insert(board.clone()));
                for board in &layer {
                    assert!(catalogue.estimate(board) <= moves, "{board}");
                    gain += catalogue.estimate(board)
                        - oneloop::Problem::heuristic(&plain.problem(), board);
                }
                let slid = |(board, way): (&Board, Direction)| {
                    let mut board = board.clone();
                    board.slide(way).map(|_| board)
                };
                layer = layer.iter().cartesian_product(Direction::ALL).filter_map(slid).collect();
                moves += 1;
            }
            assert!(seen.len() == 181_440 && gain > 3 * 181_440, "{gain}");
            let report = Checker::new(&problem, problem.position(&goal)).in_place().lookup().run();
            assert!(report.is_sound(), "{report}");
        }
    }
}

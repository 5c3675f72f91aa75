//! Klotski and Rush Hour beside `pathfinding`'s breadth-first search, on a packed state in which
//! pieces of one shape are merged.

use std::ops::Range;

use itertools::Itertools;
use oneloop::Limits;
use oneloop_benches::{Bench, speedup};
use oneloop_blocks::{Puzzle, Request, Rules};

/// Rows are this far apart, so a wall of unused cells ends each.
const ROW: usize = 8;

/// A byte for each piece's first cell. Those of one shape lie together, sorted.
type Packed = u128;

struct Piece {
    shape: u64,
    strides: Vec<isize>,
    alike: Range<usize>,
}

struct ByHand {
    pieces: Vec<Piece>,
    walls: u64,
    start: Packed,
    /// Where the first piece, `A`, must go.
    target: u8,
}

impl ByHand {
    fn new(puzzle: &Puzzle) -> Self {
        let bits = |board: &dyn ToString, is_wanted: &dyn Fn(char) -> bool| -> u64 {
            let text = board.to_string();
            let row = |(y, row): (usize, &str)| {
                row.chars().positions(is_wanted).map(|x| 1 << ((y + 1) * ROW + x)).sum::<u64>()
            };
            text.split('/').enumerate().map(row).sum()
        };
        let cells = ('A'..='Z').map(|name| (name != 'A', bits(puzzle.board(), &|c| c == name)));
        let placed = cells.filter(|(_, cells)| *cells != 0);
        let placed = placed.map(|(is_other, cells)| {
            ((is_other, cells >> cells.trailing_zeros()), cells.trailing_zeros() as u8)
        });
        let placed = placed.sorted().collect_vec();
        let piece = |&(kind, _): &((bool, u64), u8)| {
            let alike = placed.partition_point(|other| other.0 < kind)
                ..placed.partition_point(|other| other.0 <= kind);
            let strides = match (puzzle.rules(), kind.1 & 2 != 0) {
                (Rules::RushHour, true) => vec![1, -1],
                (Rules::RushHour, false) => vec![ROW as isize, -(ROW as isize)],
                _ => vec![1, -1, ROW as isize, -(ROW as isize)],
            };
            Piece { shape: kind.1, strides, alike }
        };
        Self {
            pieces: placed.iter().map(piece).collect(),
            walls: !bits(puzzle.board(), &|c| c != '#'),
            start: placed
                .iter()
                .rev()
                .fold(0, |packed, &(_, cell)| packed << 8 | Packed::from(cell)),
            target: bits(puzzle.goal(), &|c| c == 'A').trailing_zeros() as u8,
        }
    }

    fn successors(&self, packed: Packed) -> Vec<Packed> {
        let (cells, mut successors) = (packed.to_le_bytes(), Vec::with_capacity(16));
        let taken = self
            .pieces
            .iter()
            .zip(cells)
            .fold(self.walls, |taken, (piece, cell)| taken | piece.shape << cell);
        for (index, piece) in self.pieces.iter().enumerate() {
            let others = taken ^ piece.shape << cells[index];
            let (mut seen, mut open) = (1_u64 << cells[index], 1_u64 << cells[index]);
            while open != 0 {
                let from = open.trailing_zeros() as isize;
                open &= open - 1;
                for to in piece.strides.iter().map(|stride| from + stride) {
                    if piece.shape << to & others == 0 && seen >> to & 1 == 0 {
                        (seen, open) = (seen | 1 << to, open | 1 << to);
                        let mut next = cells;
                        next[index] = to as u8;
                        next[piece.alike.clone()].sort_unstable();
                        successors.push(Packed::from_le_bytes(next));
                    }
                }
            }
        }
        successors
    }
}

fn main() {
    let mut bench = Bench::new("blocks");
    let cars =
        Puzzle::parse("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", None, Rules::RushHour).unwrap();
    for (work, puzzle) in
        [("Klotski's 81 moves", Puzzle::klotski()), ("Rush Hour's 60 moves", cars)]
    {
        let own = ByHand::new(&puzzle);
        let mut ours =
            || Request::default().solve(&puzzle, &Limits::none(), &mut ()).unwrap().record.steps;
        let mut theirs = || {
            let is_goal = |&packed: &Packed| packed as u8 == own.target;
            Some(
                pathfinding::prelude::bfs(&own.start, |&packed| own.successors(packed), is_goal)?
                    .len()
                    - 1,
            )
        };
        if let Some([(our_time, ours), (peer_time, theirs)]) =
            bench.in_turns(work, [&mut ours, &mut theirs])
        {
            assert_eq!(ours, theirs);
            let (ratio, details) = (
                speedup(Some(our_time), Some(peer_time)),
                format!("{our_time:.2?} against {peer_time:.2?}"),
            );
            bench.row(work, "`pathfinding` `bfs`", ratio, details);
        }
    }
    bench.finish();
}

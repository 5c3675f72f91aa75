//! What the loop costs: with five methods beside `pathfinding`, and with its opt-ins beside a
//! search written by hand.

use oneloop::frontier::Ring;
use oneloop::store::Dense;
use oneloop::{AStar, Indexed, Limits, Node, Problem, Search, Successors};
use oneloop_benches::fifteen::{self, GOAL, Packed, manhattan, movable, pack, slide, successors};
use oneloop_benches::{Bench, data, megabytes, speedup};
use oneloop_grid::{Grid, Layout, MapReader, Point, Rules, generate};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

struct Fifteen;

impl Problem for Fifteen {
    type State = Packed;
    type Action = u8;
    type Cost = u32;

    fn is_goal(&self, board: &Packed) -> bool {
        *board == GOAL
    }

    fn next_actions(&self, board: &Packed) -> impl Iterator<Item = u8> {
        movable(*board)
    }

    fn apply_action(&self, board: &Packed, cell: &u8) -> Packed {
        slide(*board, *cell)
    }

    fn heuristic(&self, board: &Packed) -> u32 {
        manhattan(*board)
    }
}

fn five_methods(bench: &mut Bench) -> Option<()> {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut scrambled =
        || (0..150).fold(GOAL, |board, _| slide(board, movable(board).choose(rng).unwrap()));
    let boards: Vec<_> = match fifteen::published("puzzle/korf100.tsv") {
        Some(korf) => korf[..10].iter().map(|row| pack(&row.tiles)).collect(),
        None => (0..10).map(|_| scrambled()).collect(),
    };
    let ours = |&board: &Packed| oneloop::search(&Fifteen, board, AStar).unwrap().cost();
    let peer = |board: &Packed| {
        let found = pathfinding::prelude::astar(
            board,
            |&b| successors(b),
            |&b| manhattan(b),
            |&b| b == GOAL,
        );
        Some(found?.1)
    };
    // A process for each board, or the figure would depend on what the allocator has kept.
    let memory = |side: &str, solve: &dyn Fn(&Packed) -> Option<u32>| -> Option<usize> {
        let peak = |board| bench.peak_memory(&format!("{side} {board}"), || solve(board));
        // Collected first: a child gets `None` for the boards before its own, and must go on.
        boards.iter().map(peak).collect::<Vec<_>>().into_iter().sum()
    };
    let memory = [memory("ours", &ours), memory("peer", &peer)];
    let [(our_time, our_costs), (peer_time, peer_costs)] = bench.in_turns(
        "15-puzzle",
        [&mut || boards.iter().map(ours).collect::<Vec<_>>(), &mut || {
            boards.iter().map(peer).collect()
        }],
    )?;
    assert_eq!(our_costs, peer_costs);
    let (work, peer) = ("five methods: A\\* on Korf's 10 easiest", "`pathfinding` `astar`");
    let details = format!("{our_time:.2?} against {peer_time:.2?}");
    bench.row(work, peer, speedup(Some(our_time), Some(peer_time)), details);
    let (ours, theirs) = (memory[0]?, memory[1]?);
    let details = format!("{} against {}", megabytes(ours), megabytes(theirs));
    bench.row(
        "the same, peak memory, summed over the boards",
        peer,
        Some(theirs as f64 / ours as f64),
        details,
    );
    Some(())
}

/// A four-way map whose rows are a power of two apart, with each cell's legal steps as bits.
struct Maze {
    steps: Vec<u8>,
}

const ROW: u32 = 1024;
const OFFSETS: [u32; 4] = [ROW.wrapping_neg(), 1, ROW, u32::MAX];

#[inline(always)]
fn distance(from: u32, to: u32) -> u32 {
    (from % ROW).abs_diff(to % ROW) + (from / ROW).abs_diff(to / ROW)
}

struct Toward<'a>(&'a Maze, u32);

impl Problem for Toward<'_> {
    type State = u32;
    type Action = u8;
    type Cost = u32;

    fn is_goal(&self, cell: &u32) -> bool {
        *cell == self.1
    }

    fn next_actions(&self, cell: &u32) -> impl Iterator<Item = u8> {
        (0..4).filter(|step| self.0.steps[*cell as usize] >> step & 1 != 0)
    }

    fn apply_action(&self, cell: &u32, step: &u8) -> u32 {
        cell.wrapping_add(OFFSETS[usize::from(*step)])
    }

    fn heuristic(&self, cell: &u32) -> u32 {
        distance(*cell, self.1)
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let steps = self.0.steps[*node.state as usize];
        // Spelled out, as the compiler unrolls the loop of the search by hand.
        macro_rules! offer {
            ($($step:literal)*) => {$(
                if steps & 1 << $step != 0 {
                    out.emit($step, &self.apply_action(node.state, &$step), 1);
                }
            )*};
        }
        offer!(0 1 2 3);
    }
}

impl Indexed for Toward<'_> {
    fn state_count(&self) -> usize {
        self.0.steps.len()
    }

    fn index_of(&self, cell: &u32) -> usize {
        *cell as usize
    }

    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    cost: u32,
    parent: u32,
    stamp: u16,
    is_closed: bool,
}

/// A\* for this one problem: stamped records, and a stack for each value of cost plus estimate.
#[derive(Default)]
struct ByHand {
    visits: Vec<Visit>,
    buckets: Vec<Vec<u32>>,
    stamp: u16,
}

impl ByHand {
    /// The cells of a shortest path, and how many were expanded.
    fn search(&mut self, maze: &Maze, from: u32, to: u32) -> (Vec<u32>, u64) {
        let Self { visits, buckets, stamp } = self;
        *stamp = stamp.checked_add(1).unwrap_or_else(|| {
            visits.clear();
            1
        });
        visits.resize(maze.steps.len(), Visit::default());
        buckets.resize(1 << 14, Vec::new());
        let (stamp, mut lowest, mut expanded) = (*stamp, distance(from, to) as usize, 0);
        visits[from as usize] = Visit { cost: 0, parent: from, stamp, is_closed: false };
        buckets[lowest].push(from);
        loop {
            let Some(cell) = buckets[lowest].pop() else {
                lowest += 1;
                continue;
            };
            if std::mem::replace(&mut visits[cell as usize].is_closed, true) {
                continue;
            }
            if cell == to {
                break;
            }
            expanded += 1;
            let (cost, steps) = (visits[cell as usize].cost + 1, maze.steps[cell as usize]);
            for (step, offset) in OFFSETS.into_iter().enumerate() {
                if steps >> step & 1 != 0 {
                    let next = cell.wrapping_add(offset);
                    let visit = &mut visits[next as usize];
                    if visit.stamp != stamp || cost < visit.cost {
                        *visit = Visit { cost, parent: cell, stamp, is_closed: false };
                        buckets[(cost + distance(next, to)) as usize].push(next);
                    }
                }
            }
        }
        buckets[lowest..][..3].iter_mut().for_each(Vec::clear);
        let before = |&cell: &u32| (cell != from).then(|| visits[cell as usize].parent);
        let mut path: Vec<_> = std::iter::successors(Some(to), before).collect();
        path.reverse();
        (path, expanded)
    }
}

fn opt_ins(bench: &mut Bench) -> Option<()> {
    let map = match data("grid/brc202d.map") {
        Some(path) => MapReader::default().read(&path).unwrap().map,
        None => generate(Layout::Rooms, 512, 512, 1).unwrap().map,
    };
    let (cells, point) = (map.height() * ROW, |cell: u32| Point::new(cell % ROW, cell / ROW));
    let legal = |cell: u32| {
        let open = OFFSETS.map(|offset| map.is_open(point(cell.wrapping_add(offset))));
        open.iter().rev().fold(0, |bits, &is_open| bits << 1 | u8::from(is_open))
    };
    let maze = Maze { steps: (0..cells).map(legal).collect() };
    let (grid, rng) = (Grid::new(map, Rules::FOUR_WAYS), &mut ChaCha8Rng::seed_from_u64(1));
    let pairs = std::iter::repeat_with(|| (rng.random_range(0..cells), rng.random_range(0..cells)));
    let queries: Vec<_> =
        pairs.filter(|&(from, to)| grid.may_reach(point(from), point(to))).take(200).collect();

    let mut search = Search::from_parts(AStar, Dense::default(), Ring::default());
    let mut by_loop = || -> Vec<_> {
        let mut answer = |&(from, to): &(u32, u32)| {
            search.start(&Toward(&maze, to), [from]).unwrap();
            let outcome = search.run(&Toward(&maze, to), &Limits::none()).unwrap();
            (outcome.statistics().expanded, outcome.into_solution().unwrap().states)
        };
        queries.iter().map(&mut answer).map(|(expanded, path)| (path, expanded)).collect()
    };
    let mut own = ByHand::default();
    let mut by_hand = || queries.iter().map(|&(from, to)| own.search(&maze, from, to)).collect();
    let [(our_time, ours), (peer_time, theirs)] =
        bench.in_turns("four ways", [&mut by_loop, &mut by_hand])?;
    assert!(ours == theirs, "the paths or the counts of expansions differ");
    let details = format!("{our_time:.1?} against {peer_time:.1?}");
    let work = "the loop with its opt-ins: four-way A\\* on brc202d";
    bench.row(work, "the same by hand", speedup(Some(our_time), Some(peer_time)), details);
    Some(())
}

fn main() {
    let mut bench = Bench::new("core");
    five_methods(&mut bench);
    opt_ins(&mut bench);
    bench.finish();
}

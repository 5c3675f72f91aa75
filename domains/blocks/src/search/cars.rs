//! Rush Hour for breadth-first search, in one word: three bits for each car's place in its lane.

use oneloop::{Node, Problem, Successors};

use super::Shift;
use crate::board::{Board, Cells};
use crate::moves::Metric;
use crate::puzzle::{Puzzle, Rules};
use crate::word::{Word, bits};

const BITS: usize = 3;
const PLACES: usize = 1 << BITS;
const MOST_CARS: usize = u64::BITS as usize / BITS;

/// By a car's place in its lane, its cells, and the one cell behind and ahead of them. Where the lane
/// ends, that cell is one of its own.
#[derive(Clone, Copy, Default)]
struct Lane {
    cells: [u64; PLACES],
    beside: [[u64; 2]; PLACES],
    /// By place, the cells of that place and of all before it.
    so_far: [u64; PLACES],
}

pub(super) struct Cars {
    lanes: Vec<Lane>,
    walls: u64,
    /// The bits of the cars that the goal names, and what they must be.
    named: u64,
    goal: u64,
    pub(super) start: u64,
    slides_far: bool,
}

/// A car goes from one place in its lane to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    car: u8,
    from: u8,
    to: u8,
}

#[inline(always)]
fn place(places: u64, car: usize) -> usize {
    (places >> (BITS * car)) as usize % PLACES
}

impl Cars {
    /// `None` unless the rules are Rush Hour's, the board fits, and each car's goal is in its lane.
    pub(super) fn new(puzzle: &Puzzle, metric: Metric) -> Option<Self> {
        let Board { width, height, walls, pieces } = &puzzle.board;
        let fits = *width.max(height) <= PLACES && pieces.len() <= MOST_CARS;
        (puzzle.rules == Rules::RushHour && fits).then_some(())?;
        let (walls, slides_far) = (u64::of(*walls), metric == Metric::Moves);
        let mut cars = Self { lanes: Vec::new(), walls, named: 0, goal: 0, start: 0, slides_far };
        for (car, piece) in pieces.iter().enumerate() {
            let (cells, anchor) = (u64::of(piece.cells), piece.anchor());
            let (stride, now, length) = match puzzle.board.extent(piece.cells) {
                (_, 1) => (1, anchor % width, *width),
                _ => (*width, anchor / width, *height),
            };
            let (last, mut lane) = (length - cells.count_ones() as usize, Lane::default());
            let at = |place: usize| cells >> (now * stride) << (place * stride);
            for place in 0..=last {
                let beside = |next| if next == place { at(place) } else { at(next) & !at(place) };
                lane.cells[place] = at(place);
                lane.so_far[place] = (0..=place).map(at).fold(0, |all, cells| all | cells);
                lane.beside[place] = [place.saturating_sub(1), last.min(place + 1)].map(beside);
            }
            if let Some(target) = puzzle.goal.piece(piece.name) {
                let end = lane.cells.iter().position(|&cells| cells == u64::of(target.cells))?;
                cars.named |= (PLACES as u64 - 1) << (BITS * car);
                cars.goal |= (end as u64) << (BITS * car);
            }
            cars.start |= (now as u64) << (BITS * car);
            cars.lanes.push(lane);
        }
        Some(cars)
    }

    /// Each car's cells, in the order of the board's pieces.
    pub(super) fn cells(&self, places: u64) -> impl Iterator<Item = Cells> {
        (0..).zip(&self.lanes).map(move |(car, lane)| lane.cells[place(places, car)].widened())
    }

    pub(super) fn shift(&self, Drive { car, from, to }: Drive) -> Shift {
        let cells = self.lanes[usize::from(car)].cells;
        let [from, to] = [from, to].map(|place| cells[usize::from(place)].trailing_zeros() as u16);
        Shift { from, to }
    }

    /// Calls `visit` with each move, in the order of the cars. Breadth-first search reaches a position
    /// first by the shortest way that is earliest in that order. So after `last`, an earlier car need
    /// only move onto cells that `last` has left: any other move of its could have come before.
    #[inline(always)]
    fn each_move(&self, places: u64, last: Option<&Drive>, mut visit: impl FnMut(Drive)) {
        let (mover, left) = last.map_or((0, 0), |&Drive { car, from, to }| {
            let (lane, [low, high]) = (
                &self.lanes[usize::from(car)],
                [from.min(to), from.max(to)].map(|at| usize::from(at) % PLACES),
            );
            (usize::from(car), lane.so_far[high] & !lane.so_far[low] | lane.cells[low])
        });
        let resting = last.filter(|_| self.slides_far).map(|last| last.car);
        let lanes = || (0..).zip(&self.lanes).map(|(car, lane)| (lane, place(places, car)));
        let taken = lanes().fold(self.walls, |taken, (lane, at)| taken | lane.cells[at]);
        // Two bits for each car, so that those which are stuck cost no branch.
        let mut open = 0_u64;
        for (car, (lane, at)) in lanes().enumerate() {
            let [behind, ahead] = lane.beside[at].map(|cell| u64::from(cell & taken == 0));
            open |= (behind | ahead << 1) << (2 * car);
        }
        for bit in bits(open & !resting.map_or(0, |car| 3 << (2 * car))) {
            let (car, way) = (bit as usize / 2, bit as usize % 2);
            let (lane, from) = (&self.lanes[car], place(places, car));
            let (mut to, mut is_needed) = (from, car >= mover);
            loop {
                to = (to + 2 * way - 1) % PLACES;
                is_needed |= lane.cells[to] & left != 0;
                if is_needed {
                    visit(Drive { car: car as u8, from: from as u8, to: to as u8 });
                }
                if !self.slides_far || lane.beside[to][way] & (taken | lane.cells[to]) != 0 {
                    break;
                }
            }
        }
    }
}

impl Problem for Cars {
    type State = u64;
    type Action = Drive;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, places: &u64) -> bool {
        places & self.named == self.goal
    }

    fn next_actions(&self, places: &u64) -> impl Iterator<Item = Drive> {
        let mut drives = Vec::new();
        self.each_move(*places, None, |drive| drives.push(drive));
        drives.into_iter()
    }

    #[inline(always)]
    fn apply_action(&self, places: &u64, drive: &Drive) -> u64 {
        places ^ u64::from(drive.from ^ drive.to) << (BITS * usize::from(drive.car))
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        self.each_move(
            *node.state,
            node.last_action(),
            #[inline(always)]
            |drive| out.emit_owned(drive, self.apply_action(node.state, &drive), 1),
        );
    }
}

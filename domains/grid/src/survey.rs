//! Passes over every cell of a map. They have no branches, so that vector instructions apply.

use crate::direction::{Direction, Directions};
use crate::jump_data::rules::{JumpRules, Marks};
use crate::map::{Map, WALL};

/// What a [`Grid`](crate::Grid) knows of its cells from the start, and keeps right as they change.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    /// The open neighbours of each open cell.
    pub(crate) neighbours: Vec<Directions>,
    /// The least and the most that an open cell costs; 1 if there is none.
    pub(crate) cost_range: (u32, u32),
    pub(crate) open_cells: usize,
    /// How many cells lie beside another terrain.
    pub(crate) border_cells: usize,
    pub(crate) corners: CornerCounts,
}

#[cfg_attr(
    feature = "simd",
    multiversion::multiversion(targets(
        "x86_64+avx2+avx512f+avx512bw+avx512dq+avx512vl",
        "x86_64+avx2"
    ))
)]
pub(crate) fn of(map: &Map) -> Survey {
    let (mut below_least, mut most, mut open_cells) = (u32::MAX, WALL, 0_u32);
    for &cost in map.costs() {
        (below_least, most) = (below_least.min(cost.wrapping_sub(1)), most.max(cost));
        open_cells += u32::from(cost != WALL);
    }
    let cost_range = if most == WALL { (1, 1) } else { (below_least + 1, most) };
    let neighbours = neighbours(map);
    let others =
        if cost_range.0 == cost_range.1 { Vec::new() } else { other_terrains(map, &neighbours) };
    let border_cells = others.iter().map(|&others| u32::from(others != 0)).sum();
    let (corners, [open_cells, border_cells]) =
        (CornerCounts::of(&neighbours), [open_cells, border_cells].map(|count| count as usize));
    Survey { neighbours, cost_range, open_cells, border_cells, corners }
}

/// What a step adds to a cell's index.
#[inline(always)]
fn stride(map: &Map, step: Direction) -> isize {
    step.offset().0 as isize + step.offset().1 as isize * map.width() as isize
}

#[inline(always)]
fn neighbours(map: &Map) -> Vec<Directions> {
    let (cells, width) = (map.costs().len(), map.width() as usize);
    let margin = width + 1;
    let mut open = vec![0_u8; cells + 2 * margin];
    for (open, &cost) in open[margin..].iter_mut().zip(map.costs()) {
        *open = if cost == WALL { 0 } else { u8::MAX };
    }
    let mut sets = vec![Directions::default(); cells];
    let beside =
        Direction::ALL.map(|step| &open[margin.wrapping_add_signed(stride(map, step))..][..cells]);
    for (cell, (set, own)) in sets.iter_mut().zip(&open[margin..][..cells]).enumerate() {
        let bit = |step: Direction| beside[step as usize][cell] & 1 << step as u8;
        set.0 = own & Direction::ALL.into_iter().fold(0, |set, step| set | bit(step));
    }
    let [not_west, not_east] = [-1, 1].map(|side| {
        Direction::ALL.into_iter().filter(|step| step.offset().0 != side).collect::<Directions>()
    });
    for row in sets.chunks_exact_mut(width) {
        row[0].0 &= not_west.0;
        row[width - 1].0 &= not_east.0;
    }
    sets
}

/// Each cell's marks. Most maps have long runs of like cells, which need one look-up.
pub(crate) fn marks(
    map: &Map,
    neighbours: &[Directions],
    rules: &JumpRules,
    is_uniform: bool,
) -> Vec<Marks> {
    const RUN: usize = 16;
    let (mut marks, (runs, rest)) =
        (Vec::with_capacity(neighbours.len()), neighbours.as_chunks::<RUN>());
    for run in runs {
        if *run == [run[0]; RUN] {
            marks.extend([rules.marks(run[0]); RUN]);
        } else {
            marks.extend(std::array::from_fn::<_, RUN, _>(|at| rules.marks(run[at])));
        }
    }
    marks.extend(rest.iter().map(|&open| rules.marks(open)));
    if !is_uniform {
        for (own, others) in marks.iter_mut().zip(other_terrains(map, neighbours)) {
            *own = if others == 0 { *own } else { Marks::BORDER };
        }
    }
    marks
}

/// For each cell, the bits of its open neighbours that have another cost.
#[inline(always)]
fn other_terrains(map: &Map, neighbours: &[Directions]) -> Vec<u8> {
    let (costs, mut sets) = (map.costs(), vec![0; neighbours.len()]);
    for step in Direction::ALL {
        let [own, other] = [-stride(map, step), stride(map, step)]
            .map(|first| (first.max(0) as usize).min(costs.len()));
        let cells = sets[own..].iter_mut().zip(&neighbours[own..]);
        for ((set, open), (own, other)) in cells.zip(costs[own..].iter().zip(&costs[other..])) {
            *set |= if own == other { 0 } else { open.0 & 1 << step as u8 };
        }
    }
    sets
}

/// The corners of walls that cells touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CornerCounts {
    /// Those that a path can go round.
    pub(crate) outer: usize,
    /// The nooks between two walls. A wall counts as four.
    pub(crate) inner: usize,
}

impl CornerCounts {
    /// Of cells with these open neighbours.
    #[inline(always)]
    pub(crate) fn of(cells: &[Directions]) -> Self {
        let (mut outer, mut inner) = (0_u32, 0_u32);
        for &Directions(open) in cells {
            // Beside each diagonal's bit, those of the straight steps on its two sides.
            let (one, other, diagonal) = (open, (open & 15) >> 1 | open << 3, open >> 4);
            outer += (one & other & !diagonal & 15).count_ones();
            inner += (!(one | other) & 15).count_ones();
        }
        Self { outer: outer as usize, inner: inner as usize }
    }
}

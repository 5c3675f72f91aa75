//! Nested dissection: a separator goes last, after the parts that it leaves, each ordered likewise.

use foldhash::HashMap;
use oneloop::Signal;
use oneloop_route_graph::column::{Column, group, span};
use oneloop_route_graph::error::{Error, check_signal};
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::parallel;
use oneloop_route_graph::topology::Topology;

use super::cell::Cell;
use super::cut::Cutter;

/// Customising grows with the cube of a separator. A graph that needs a larger one is not like roads.
const LARGEST_SEPARATOR: usize = 2000;
/// A cell of no more vertices is ordered by their degrees.
const SMALLEST_CELL: usize = 3;
/// Thinning ends with a round that takes no more than one vertex in so many.
const LEAST_THINNING: usize = 50;
/// The parts of a smaller cell are not worth handing to other threads.
const LEAST_SHARED: usize = 2000;

/// The vertices of a topology from the lowest rank to the highest.
#[derive(Clone, Debug, Default)]
pub struct Order {
    pub vertices: Column<u32>,
}

impl Order {
    /// It gives `None` if the graph has no small separators.
    pub fn new(topology: &Topology, signal: &Signal) -> Result<Option<Self>, Error> {
        // Both directions of a road are cut together, so they are dissected as one unit.
        let (units, nodes) = units_of(topology);
        let (heads, first_arc) = (&**topology.arc_heads(), &**topology.first_arc());
        let edges = (0..).zip(&units).flat_map(|(vertex, &unit)| {
            let units = &units;
            heads[span(first_arc, vertex)].iter().map(move |&head| [unit, units[head as usize]])
        });
        let whole = Cell::whole(nodes.len(), edges);
        // Most vertices of a road graph go at once, and the flows that find separators run on the rest.
        let mut order = Vec::new();
        let (mut before, mut rest) = (whole.len(), whole.thinned(&mut order));
        while before - rest.len() > before / LEAST_THINNING {
            check_signal(signal)?;
            (before, rest) = (rest.len(), rest.thinned(&mut order));
        }
        let dissection = Dissection { points: flat_points(topology, &nodes), signal };
        let Some(later) = dissection.order_all(rest.split(&[]), &mut Cutter::new(signal))? else {
            return Ok(None);
        };
        order.extend(later);
        let order = in_postorder(&whole, &order);
        let (first, vertices) = group(nodes.len(), units.iter().copied());
        let vertices = order.iter().flat_map(|&unit| &vertices[span(&first, unit)]);
        Ok(Some(Self { vertices: vertices.copied().collect() }))
    }

    /// Whether it holds each of so many vertices once.
    pub(super) fn is_sound(&self, vertices: usize) -> bool {
        let mut is_seen = vec![false; vertices];
        let is_new = |&vertex: &u32| {
            is_seen.get_mut(vertex as usize).is_some_and(|seen| !std::mem::replace(seen, true))
        };
        self.vertices.len() == vertices && self.vertices.iter().all(is_new)
    }
}

/// An order with the same elimination tree, in which each subtree lies together. Threads can then share the subtrees out.
fn in_postorder(whole: &Cell, order: &[u32]) -> Vec<u32> {
    // A last rank stands above all roots.
    let (top, mut ranks) = (order.len(), vec![0; order.len()]);
    (0..).zip(order).for_each(|(rank, &vertex)| ranks[vertex as usize] = rank);
    let (mut parents, mut ancestors) = (vec![top as u32; top], vec![top as u32; top]);
    // Liu's algorithm: a rank adopts the root of each tree that holds a lower neighbour.
    for (rank, &vertex) in (0..).zip(order) {
        for mut below in whole.neighbours(vertex).iter().map(|&other| ranks[other as usize]) {
            while below < rank {
                let next = std::mem::replace(&mut ancestors[below as usize], rank);
                if next == top as u32 {
                    parents[below as usize] = rank;
                }
                below = next;
            }
        }
    }
    let mut sizes = vec![1_u32; top + 1];
    (0..top).for_each(|rank| sizes[parents[rank] as usize] += sizes[rank]);
    // Each subtree is filled from its end.
    let (mut ends, mut postorder) = (vec![top as u32; top + 1], vec![0; top]);
    for rank in (0..top).rev() {
        ends[rank] = ends[parents[rank] as usize] - 1;
        ends[parents[rank] as usize] -= sizes[rank];
        postorder[ends[rank] as usize] = order[rank];
    }
    postorder
}

/// The unit of each vertex, and the two nodes that each unit lies between.
fn units_of(topology: &Topology) -> (Vec<u32>, Vec<[u32; 2]>) {
    let vertices = 0..topology.vertex_count() as u32;
    let Some(turns) = &topology.turns else {
        return vertices.map(|node| (node, [node; 2])).unzip();
    };
    let ends: Vec<_> = topology.road_ends().map(|[a, b]| [a.min(b), a.max(b)]).collect();
    let (mut numbers, mut nodes) = (HashMap::default(), Vec::new());
    let unit = |vertex| {
        let ends = ends[turns.road_of(vertex) as usize];
        *numbers.entry(ends).or_insert_with(|| {
            nodes.push(ends);
            nodes.len() as u32 - 1
        })
    };
    (vertices.map(unit).collect(), nodes)
}

/// Each unit's middle on a plane; none unless all have one.
fn flat_points(topology: &Topology, nodes: &[[u32; 2]]) -> Vec<[f32; 2]> {
    let Some(origin) = topology.point(0) else { return Vec::new() };
    let squeeze = if topology.is_on_globe { origin.y.to_radians().cos().max(0.1) } else { 1.0 };
    let middle = |&[a, b]: &[u32; 2]| {
        let Point { x, y } =
            topology.point(a)?.towards(topology.point(b)?, 0.5, topology.is_on_globe);
        Some([((x - origin.x) * squeeze) as f32, (y - origin.y) as f32])
    };
    nodes.iter().map(middle).collect::<Option<_>>().unwrap_or_default()
}

struct Dissection<'s> {
    points: Vec<[f32; 2]>,
    signal: &'s Signal,
}

type Ordered = Result<Option<Vec<u32>>, Error>;

impl Dissection<'_> {
    fn order_all(&self, cells: Vec<Cell>, cutter: &mut Cutter<'_>) -> Ordered {
        let is_shared = cells.iter().filter(|cell| cell.len() >= LEAST_SHARED).count() > 1;
        let orders: Result<Option<Vec<_>>, _> = if is_shared {
            let order = |cell| self.order(cell, &mut Cutter::new(self.signal));
            parallel::map_owned(cells, order).into_iter().collect()
        } else {
            cells.into_iter().map(|cell| self.order(cell, cutter)).collect()
        };
        Ok(orders?.map(|orders| orders.concat()))
    }

    fn order(&self, cell: Cell, cutter: &mut Cutter<'_>) -> Ordered {
        let member = |&vertex: &u32| cell.members[vertex as usize];
        if cell.len() <= SMALLEST_CELL {
            let mut vertices: Vec<u32> = (0..cell.len() as u32).collect();
            vertices.sort_by_key(|&vertex| cell.neighbours(vertex).len());
            return Ok(Some(vertices.iter().map(member).collect()));
        }
        let points = if self.points.is_empty() {
            cutter.made_up_points(&cell)?
        } else {
            cell.members.iter().map(|&member| self.points[member as usize]).collect()
        };
        let mut separator = cutter.separator(&cell, &points, LARGEST_SEPARATOR)?;
        if separator.is_none() && !self.points.is_empty() {
            // Coordinates that say nothing of the graph are worse than none.
            let points = cutter.made_up_points(&cell)?;
            separator = cutter.separator(&cell, &points, LARGEST_SEPARATOR)?;
        }
        let Some(separator) = separator else { return Ok(None) };
        let last: Vec<u32> = separator.iter().map(member).collect();
        Ok(self.order_all(cell.split(&separator), cutter)?.map(|first| [first, last].concat()))
    }
}

#[cfg(test)]
mod tests {
    use super::{Cell, in_postorder};

    #[test]
    fn subtrees_come_to_lie_together() {
        let path = Cell::whole(7, (0..6).map(|vertex| [vertex, vertex + 1]));
        assert_eq!(in_postorder(&path, &[0, 2, 4, 6, 1, 5, 3]), [0, 2, 1, 4, 6, 5, 3]);
    }
}

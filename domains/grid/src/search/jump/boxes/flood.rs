//! One jump point's boxes, from a search of all the others.

use std::cell::Cell;
use std::cmp::Ordering;

use oneloop::frontier::Radix;
use oneloop::store::Dense;
use oneloop::{Dijkstra, Indexed, Limits, Node, Problem, Search, Successors};

use super::graph::JumpGraph;
use crate::direction::{Direction, Directions};
use crate::error::Error;
use crate::jump_data::boxes::{Fan, Rectangle};

pub(super) type FloodSearch = Search<Dijkstra, Dense<u32, u64>, Radix<u64>>;

/// The paths from one jump point that take their leading steps first. Where several tie, all of them count, because a
/// query may come by any. A state and an action are each a jump point's number.
pub(super) struct Flood<'a> {
    graph: &'a JumpGraph<'a>,
    /// By jump point, the steps with which its cheapest paths begin, and those with which they go on.
    steps: Vec<Cell<[Directions; 2]>>,
    /// By set of first steps, the rectangle round all that is in sight of the jump points that have it.
    extents: [Cell<Rectangle>; 256],
}

impl Problem for Flood<'_> {
    type State = u32;
    type Action = u32;
    type Cost = u64;

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn next_actions(&self, point: &u32) -> impl Iterator<Item = u32> {
        Direction::ALL
            .into_iter()
            .flat_map(|way| self.graph.branch(*point, way).1)
            .map(|edge| edge.to)
    }

    fn apply_action(&self, _: &u32, to: &u32) -> u32 {
        *to
    }

    fn step_cost(&self, point: &u32, to: &u32) -> u64 {
        let JumpGraph { grid, points, .. } = self.graph;
        grid.rules().distance(points[*point as usize], points[*to as usize])
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let [first, onward] = self.steps[*node.state as usize].get();
        for way in onward.iter() {
            let first = if first.0 == 0 { Directions(1 << way as u8) } else { first };
            let (in_sight, edges) = self.graph.branch(*node.state, way);
            self.extents[usize::from(first.0)].update(|extent| extent.round_both(in_sight));
            for edge in edges {
                let known = &self.steps[edge.to as usize];
                match (node.cost + edge.length).cmp(&out.known_cost(&edge.to).unwrap_or(u64::MAX)) {
                    Ordering::Less => {
                        known.set([first, edge.onward]);
                        out.emit(edge.to, &edge.to, edge.length);
                    }
                    Ordering::Equal => known.update(|[a, b]| {
                        [Directions(a.0 | first.0), Directions(b.0 | edge.onward.0)]
                    }),
                    Ordering::Greater => {}
                }
            }
        }
    }
}

impl Indexed for Flood<'_> {
    fn state_count(&self) -> usize {
        self.steps.len()
    }

    #[inline(always)]
    fn index_of(&self, point: &u32) -> usize {
        *point as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}

impl<'a> Flood<'a> {
    pub(super) fn new(graph: &'a JumpGraph<'a>) -> Self {
        let steps = vec![Cell::default(); graph.points.len()];
        Self { graph, steps, extents: [const { Cell::new(Rectangle::NOTHING) }; 256] }
    }

    pub(super) fn fan(&self, search: &mut FloodSearch, from: usize) -> Result<Fan, Error> {
        self.extents.iter().for_each(|extent| extent.set(Rectangle::NOTHING));
        self.steps[from]
            .set([Directions::default(), self.graph.grid.steps(self.graph.points[from])]);
        search.start(self, [from as u32])?;
        search.advance(self, &Limits::none())?;
        Ok(Fan::new(Direction::ALL.map(|step| {
            let with_step =
                (0..=u8::MAX).zip(&self.extents).filter(|&(set, _)| Directions(set).has(step));
            with_step
                .map(|(_, extent)| extent.get())
                .fold(Rectangle::NOTHING, Rectangle::round_both)
        })))
    }
}

//! A query with boxes.

use oneloop::{Indexed, Node, Problem, Successors};

use crate::direction::{Direction, Directions};
use crate::grid::Grid;
use crate::jump_data::boxes::{Boxes, Hop, Spot};
use crate::jump_data::tables::Tables;
use crate::point::Point;
use crate::route::legs;
use crate::search::jump::tables::Lookup;
use crate::search::jump::{Jumps, Scanner};

/// The way to the goal by the jumps whose box has it. Only those from the start are not in a list.
pub(crate) struct Hops<'a> {
    grid: &'a Grid,
    jumps: Jumps<'a, Lookup<'a>>,
    tables: &'a Tables,
    boxes: &'a Boxes,
    /// The start and the goal. If they are no jump points, they are numbered after those.
    ends: [Spot; 2],
}

impl<'a> Hops<'a> {
    pub(crate) fn new(
        grid: &'a Grid,
        tables: &'a Tables,
        boxes: &'a Boxes,
        start: Point,
        goal: Point,
    ) -> Self {
        let spot = |cell: Point| {
            let spare = boxes.spots.len() as u32 + u32::from(cell == goal);
            Spot::new(cell, boxes.numbers[grid.map().index(cell)].min(spare))
        };
        Self {
            grid,
            jumps: Jumps::new(grid, tables.toward(grid, goal), goal),
            tables,
            boxes,
            ends: [spot(start), spot(goal)],
        }
    }

    pub(crate) fn start(&self) -> Spot {
        self.ends[0]
    }

    #[inline(always)]
    fn each_hop(&self, jumps: &Jumps<'_, Lookup<'_>>, from: Point, mut visit: impl FnMut(Hop)) {
        jumps.jump(from, self.grid.steps(from), Directions::default(), |to, heading, _| {
            let end = if to == self.jumps.goal {
                self.ends[1]
            } else {
                Spot::new(to, self.boxes.numbers[self.grid.map().index(to)])
            };
            visit(Hop::new(end, heading));
        });
    }

    /// The last step of the jump from `cell` to the goal, if there is one.
    #[inline(never)]
    fn heading_at_the_goal(&self, mut cell: Point) -> Option<Direction> {
        let (grid, goal, mut heading) = (self.grid, self.jumps.goal, None);
        for (way, mut left) in legs(grid.rules(), cell, goal) {
            while left > 0 {
                let steps = self.jumps.scanner.leading(grid, cell, way, left);
                (cell, left, heading) = (cell.moved(way, steps), left - steps, Some(way));
                if steps == 0 || cell != goal && grid.marks(cell).stops.has(way) {
                    return None;
                }
            }
        }
        heading
    }
}

impl Problem for Hops<'_> {
    type State = Spot;
    type Action = Hop;
    type Cost = u64;

    #[inline(always)]
    fn is_goal(&self, spot: &Spot) -> bool {
        *spot == self.ends[1]
    }

    fn next_actions(&self, spot: &Spot) -> impl Iterator<Item = Hop> {
        let mut hops = Vec::new();
        // The hops of the lists know no goal, and so may pass it.
        let passing =
            Jumps::new(self.grid, self.tables.toward(self.grid, self.jumps.goal), Point::NOWHERE);
        for jumps in [&self.jumps, &passing] {
            self.each_hop(jumps, (*spot).into(), |hop| {
                hops.extend((!hops.contains(&hop)).then_some(hop));
            });
        }
        hops.into_iter()
    }

    fn apply_action(&self, _: &Spot, hop: &Hop) -> Spot {
        hop.end()
    }

    #[inline(always)]
    fn step_cost(&self, spot: &Spot, hop: &Hop) -> u64 {
        self.grid.rules().distance((*spot).into(), hop.end().into()) * self.jumps.least_cell_cost
    }

    #[inline(always)]
    fn heuristic(&self, spot: &Spot) -> u64 {
        self.jumps.heuristic(&(*spot).into())
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        let (spot, goal) = (*node.state, self.jumps.goal);
        let Some(&last) = node.last_action().filter(|_| !self.is_goal(&spot)) else {
            return self.each_hop(&self.jumps, spot.into(), |hop| {
                let mut leads_on = self.is_goal(&hop.end());
                if !leads_on {
                    self.boxes.toward(hop, goal, |_| leads_on = true);
                }
                if leads_on {
                    out.emit(hop, &hop.end(), self.step_cost(&spot, &hop));
                }
            });
        };
        self.boxes.toward(
            last,
            goal,
            #[inline(always)]
            |mut hop| {
                if hop == Hop::LAST {
                    let Some(heading) = self.heading_at_the_goal(spot.into()) else { return };
                    hop = Hop::new(self.ends[1], heading);
                }
                out.emit(hop, &hop.end(), self.step_cost(&spot, &hop));
            },
        );
    }
}

impl Indexed for Hops<'_> {
    fn state_count(&self) -> usize {
        self.boxes.spots.len() + 2
    }

    #[inline(always)]
    fn index_of(&self, spot: &Spot) -> usize {
        spot.number as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> Spot {
        let spots = &self.boxes.spots;
        spots.get(index).copied().unwrap_or_else(|| self.ends[usize::from(index > spots.len())])
    }
}

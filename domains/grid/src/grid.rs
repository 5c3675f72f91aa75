use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::clearance::Clearance;
use crate::components::Components;
use crate::direction::{Direction, Directions, ForEachSet};
use crate::error::Error;
use crate::journal::Journal;
use crate::jump_data::lanes::Lanes;
use crate::jump_data::rules::{JumpRules, Marks};
use crate::jump_data::tables::Tables;
use crate::map::{Map, WALL};
use crate::point::Point;
use crate::rules::Rules;

/// A map under rules, ready to be searched. Threads can share one, each with its own
/// [`Pathfinder`](crate::Pathfinder).
#[derive(Clone, Debug)]
pub struct Grid {
    map: Map,
    rules: Rules,
    /// Each cell's open neighbours, from which the tables below give its steps.
    neighbours: Vec<Directions>,
    steps: ForEachSet<Directions>,
    /// By arriving step and the parent's neighbours: the steps to cells that the parent cannot reach.
    onward: [ForEachSet<Directions>; 8],
    /// How many open cells have each cost.
    cost_counts: BTreeMap<u32, usize>,
    pub(crate) open_cells: usize,
    pub(crate) components: Components,
    pub(crate) jump_rules: JumpRules,
    pub(crate) lanes: Lanes,
    marks: Vec<Marks>,
    /// How many cells lie beside another terrain.
    border_cells: usize,
    /// Shared, so that a paused query keeps them when an edit drops them.
    pub(crate) tables: Option<Arc<Tables>>,
    /// Built when the first wide unit asks.
    clearance: OnceLock<Clearance>,
    pub(crate) journal: Journal,
}

impl Grid {
    /// Prepares `map`, in time and memory in proportion to its cells.
    pub fn new(map: Map, rules: Rules) -> Self {
        let steps = ForEachSet::new(|open| rules.steps(open));
        let onward = Direction::ALL.map(|arrival| {
            ForEachSet::new(|open| {
                let parent_reaches =
                    |step| arrival.then(step).is_some_and(|direct| steps.get(open).has(direct));
                let is_new =
                    |&step: &Direction| step != arrival.opposite() && !parent_reaches(step);
                Direction::ALL.into_iter().filter(is_new).collect()
            })
        });
        let mut cost_counts = BTreeMap::new();
        for run in map.costs().chunk_by(|a, b| a == b).filter(|run| run[0] != WALL) {
            *cost_counts.entry(run[0]).or_default() += run.len();
        }
        let mut grid = Self {
            neighbours: vec![Directions::default(); map.costs().len()],
            components: Components::new(&map, rules),
            jump_rules: JumpRules::new(rules),
            lanes: Lanes::all_walls(&map),
            tables: None,
            marks: vec![Marks::default(); map.costs().len()],
            border_cells: 0,
            open_cells: cost_counts.values().sum(),
            clearance: OnceLock::new(),
            journal: Journal::new(),
            map,
            rules,
            steps,
            onward,
            cost_counts,
        };
        for point in grid.map.points() {
            if grid.map.is_open(point) {
                grid.refresh(point);
            }
        }
        grid
    }

    /// The cells.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Changes one cell, in constant time. The next query sees the change, and so does a paused
    /// one before it ends. Tables from [`build_tables`](Self::build_tables) are dropped.
    ///
    /// # Errors
    /// When the cell is off the map, or the cost is past its limit.
    pub fn set(&mut self, point: Point, cost: u32) -> Result<(), Error> {
        let before = self.map.set(point, cost)?;
        if before == cost {
            return Ok(());
        }
        self.tables = None;
        self.journal.note(point, before);
        self.open_cells = self.open_cells + usize::from(before == WALL) - usize::from(cost == WALL);
        if let Some(clearance) = self.clearance.get_mut().filter(|_| before.min(cost) == WALL) {
            clearance.update(&self.map, point);
        }
        if before == WALL {
            self.components.open(&self.map, self.rules, point);
        } else if let Some(count) = self.cost_counts.get_mut(&before).filter(|count| **count > 1) {
            *count -= 1;
        } else {
            self.cost_counts.remove(&before);
        }
        if cost == WALL {
            self.components.may_be_split = true;
        } else {
            *self.cost_counts.entry(cost).or_default() += 1;
        }
        for cell in Direction::ALL.map(|step| point.moved(step, 1)).into_iter().chain([point]) {
            if self.map.contains(cell) {
                self.refresh(cell);
            }
        }
        Ok(())
    }

    #[inline]
    fn refresh(&mut self, point: Point) {
        let (index, cost) = (self.map.index(point), self.map.cost(point));
        let beside = |step| self.map.cost(point.moved(step, 1));
        let leads_on = |&step: &Direction| cost != WALL && beside(step) != WALL;
        let open: Directions = Direction::ALL.into_iter().filter(leads_on).collect();
        let is_border = !self.is_uniform() && open.iter().any(|step| beside(step) != cost);
        let marks = if is_border { Marks::BORDER } else { self.jump_rules.marks(open) };
        self.border_cells += usize::from(marks.is_border());
        self.border_cells -= usize::from(self.marks[index].is_border());
        (self.neighbours[index], self.marks[index]) = (open, marks);
        self.lanes.set(point, cost != WALL, marks.stops);
    }

    /// The side of the widest [`Unit`](crate::Unit) that fits with its top left cell at `cell`, up to
    /// [`MAX_UNIT_SIZE`](crate::MAX_UNIT_SIZE). The first call builds a table of a byte a cell, which
    /// [`set`](Self::set) then keeps right.
    #[inline]
    pub fn clearance(&self, cell: Point) -> u32 {
        self.clearance.get_or_init(|| Clearance::new(&self.map)).at(&self.map, cell)
    }

    /// `false` is proof that no route joins the two cells. `true` is proof that one does, unless a
    /// wall was built since the grid was made or [`relabel`](Self::relabel) was called.
    pub fn may_reach(&self, from: Point, to: Point) -> bool {
        let component =
            |point| self.map.is_open(point).then(|| self.components.of(self.map.index(point)));
        component(from).is_some_and(|own| component(to) == Some(own))
    }

    /// Finds the components anew, so that goals which new walls have cut off are refused at once
    /// instead of after a search.
    pub fn relabel(&mut self) {
        self.components = Components::new(&self.map, self.rules);
    }

    /// The cells that can be reached from `from` and are closest to `target` as the crow flies:
    /// several if they tie. `target` may be a wall.
    ///
    /// # Errors
    /// When `from` is a wall, or either is off the map.
    pub fn nearest_reachable(&self, from: Point, target: Point) -> Result<Vec<Point>, Error> {
        self.map.check_end(from)?;
        self.map.check_on_map(target)?;
        let fresh = self.components.may_be_split.then(|| Components::new(&self.map, self.rules));
        if fresh.is_none() && self.may_reach(from, target) {
            return Ok(vec![target]);
        }
        let reachable = fresh.as_ref().unwrap_or(&self.components).cells(&self.map, from);
        Ok(closest_to(target, reachable))
    }

    /// The bytes that the tables take; zero if there are none.
    pub fn table_bytes(&self) -> usize {
        self.tables.as_deref().map_or(0, Tables::bytes)
    }

    /// What a search counts for a cost that the user calls one.
    pub(crate) fn cost_unit(&self) -> f64 {
        self.rules.cost_unit() as f64 * self.map.scale()
    }

    /// The least and the most that an open cell costs.
    pub(crate) fn cost_range(&self) -> (u32, u32) {
        let mut costs = self.cost_counts.keys().copied();
        let least = costs.next().unwrap_or(1);
        (least, costs.next_back().unwrap_or(least))
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.cost_counts.len() <= 1
    }

    /// Each cost that an open cell has.
    pub(crate) fn terrains(&self) -> impl Iterator<Item = u32> {
        self.cost_counts.keys().copied()
    }

    /// The share of the open cells that lie beside another terrain, and at which every jump stops.
    pub(crate) fn border_share(&self) -> f64 {
        self.border_cells as f64 / self.open_cells.max(1) as f64
    }

    #[inline(always)]
    pub(crate) fn neighbours(&self, point: Point) -> Directions {
        self.neighbours.get(self.map.index(point)).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn steps(&self, point: Point) -> Directions {
        self.steps_among(self.neighbours(point))
    }

    /// The steps that the rules allow from a cell with these open neighbours.
    #[inline(always)]
    pub(crate) fn steps_among(&self, open: Directions) -> Directions {
        self.steps.get(open)
    }

    #[inline(always)]
    pub(crate) fn marks_at(&self, index: usize) -> Marks {
        self.marks.get(index).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn marks(&self, point: Point) -> Marks {
        self.marks_at(self.map.index(point))
    }

    /// The steps from `point` to cells that its parent could not step to by itself.
    #[inline(always)]
    pub(crate) fn onward_steps(&self, point: Point, arrival: Direction) -> Directions {
        let parent = self.neighbours(point.moved(arrival.opposite(), 1));
        Directions(self.steps(point).0 & self.onward[arrival as usize].get(parent).0)
    }
}

/// Those of `cells` that are closest to `target` as the crow flies.
pub(crate) fn closest_to(target: Point, cells: impl Iterator<Item = Point> + Clone) -> Vec<Point> {
    let squared =
        |cell: &Point| cell.x.abs_diff(target.x).pow(2) + cell.y.abs_diff(target.y).pow(2);
    let least = cells.clone().map(|cell| squared(&cell)).min();
    cells.filter(|cell| Some(squared(cell)) == least).collect()
}

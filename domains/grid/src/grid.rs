use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::clearance::Clearance;
use crate::components::Components;
use crate::direction::{Direction, Directions};
use crate::error::Error;
use crate::journal::Journal;
use crate::jump_data::lanes::Lanes;
use crate::jump_data::rules::Marks;
use crate::jump_data::tables::Tables;
use crate::map::{Map, WALL};
use crate::point::Point;
use crate::rule_tables::RuleTables;
use crate::rules::Rules;
use crate::survey::{self, CornerCounts, Survey};

/// A map under rules, ready to be searched. Threads can share one, each with its own
/// [`Pathfinder`](crate::Pathfinder).
#[derive(Clone, Debug)]
pub struct Grid {
    map: Map,
    rules: Rules,
    survey: Survey,
    pub(crate) rule_tables: RuleTables,
    /// How many open cells have each cost.
    cost_counts: OnceLock<BTreeMap<u32, usize>>,
    components: OnceLock<Components>,
    lanes: OnceLock<Lanes>,
    marks: OnceLock<Vec<Marks>>,
    /// Shared, so that a paused query keeps them when an edit drops them.
    pub(crate) tables: Option<Arc<Tables>>,
    /// Built when the first wide unit asks.
    clearance: OnceLock<Clearance>,
    pub(crate) journal: Journal,
}

impl Grid {
    /// Prepares `map`, in time and memory in proportion to its cells.
    pub fn new(map: Map, rules: Rules) -> Self {
        let grid = Self::lazy(map, rules);
        grid.cost_counts();
        grid.components();
        grid.lanes();
        grid
    }

    /// As [`new`](Self::new), for a map that may be asked only once. It leaves a part of the work to the first query or
    /// edit that needs it.
    pub fn lazy(map: Map, rules: Rules) -> Self {
        Self {
            survey: survey::of(&map),
            rule_tables: RuleTables::of(rules).clone(),
            marks: OnceLock::new(),
            cost_counts: OnceLock::new(),
            components: OnceLock::new(),
            lanes: OnceLock::new(),
            clearance: OnceLock::new(),
            tables: None,
            journal: Journal::new(),
            map,
            rules,
        }
    }

    fn cost_counts(&self) -> &BTreeMap<u32, usize> {
        self.cost_counts.get_or_init(|| {
            let mut counts = BTreeMap::new();
            for run in self.map.costs().chunk_by(|a, b| a == b).filter(|run| run[0] != WALL) {
                *counts.entry(run[0]).or_default() += run.len();
            }
            counts
        })
    }

    pub(crate) fn components(&self) -> &Components {
        self.components.get_or_init(|| Components::new(&self.map, self.rules))
    }

    /// Whether [`may_reach`](Self::may_reach) answers at once.
    #[cfg(feature = "solve")]
    pub(crate) fn has_components(&self) -> bool {
        self.components.get().is_some()
    }

    pub(crate) fn lanes(&self) -> &Lanes {
        self.lanes.get_or_init(|| Lanes::new(&self.map, self.all_marks()))
    }

    #[inline(always)]
    fn all_marks(&self) -> &[Marks] {
        let (map, rules) = (&self.map, &self.rule_tables.jumps);
        self.marks
            .get_or_init(|| survey::marks(map, &self.survey.neighbours, rules, self.is_uniform()))
    }

    #[cfg(feature = "solve")]
    pub(crate) fn open_cells(&self) -> usize {
        self.survey.open_cells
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
        // Both are kept right by what changes, so they must be those of the map before the change.
        self.cost_counts();
        self.all_marks();
        let before = self.map.set(point, cost)?;
        if before == cost {
            return Ok(());
        }
        self.tables = None;
        self.journal.note(point, before);
        self.survey.open_cells =
            self.survey.open_cells + usize::from(before == WALL) - usize::from(cost == WALL);
        if let Some(clearance) = self.clearance.get_mut().filter(|_| before.min(cost) == WALL) {
            clearance.update(&self.map, point);
        }
        if let Some(components) = self.components.get_mut() {
            components.may_be_split |= cost == WALL;
            if before == WALL {
                components.open(&self.map, self.rules, point);
            }
        }
        self.recount(before, cost);
        for cell in Direction::ALL.map(|step| point.moved(step, 1)).into_iter().chain([point]) {
            if self.map.contains(cell) {
                self.refresh(cell);
            }
        }
        Ok(())
    }

    /// Takes in that one cell's cost has changed.
    fn recount(&mut self, before: u32, now: u32) {
        let Some(counts) = self.cost_counts.get_mut() else { return };
        match counts.get_mut(&before) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = counts.remove(&before),
        }
        if now != WALL {
            *counts.entry(now).or_default() += 1;
        }
        let mut costs = counts.keys().copied();
        let least = costs.next().unwrap_or(1);
        self.survey.cost_range = (least, costs.next_back().unwrap_or(least));
    }

    #[inline]
    fn refresh(&mut self, point: Point) {
        let (index, cost) = (self.map.index(point), self.map.cost(point));
        let beside = |step| self.map.cost(point.moved(step, 1));
        let leads_on = |&step: &Direction| cost != WALL && beside(step) != WALL;
        let open: Directions = Direction::ALL.into_iter().filter(leads_on).collect();
        let is_border = !self.is_uniform() && open.iter().any(|step| beside(step) != cost);
        let marks = if is_border { Marks::BORDER } else { self.rule_tables.jumps.marks(open) };
        self.survey.border_cells += usize::from(marks.is_border());
        self.survey.border_cells -= usize::from(self.marks_at(index).is_border());
        let [old, new] =
            [self.survey.neighbours[index], open].map(|open| CornerCounts::of(&[open]));
        self.survey.corners.outer = self.survey.corners.outer + new.outer - old.outer;
        self.survey.corners.inner = self.survey.corners.inner + new.inner - old.inner;
        self.survey.neighbours[index] = open;
        if let Some(all) = self.marks.get_mut() {
            all[index] = marks;
        }
        if let Some(lanes) = self.lanes.get_mut() {
            lanes.set(point, cost != WALL, marks.stops);
        }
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
            |point| self.map.is_open(point).then(|| self.components().of(self.map.index(point)));
        component(from).is_some_and(|own| component(to) == Some(own))
    }

    /// Finds the components anew, so that goals which new walls have cut off are refused at once
    /// instead of after a search.
    pub fn relabel(&mut self) {
        self.components = Components::new(&self.map, self.rules).into();
    }

    /// The cells that can be reached from `from` and are closest to `target` as the crow flies:
    /// several if they tie. `target` may be a wall.
    ///
    /// # Errors
    /// When `from` is a wall, or either is off the map.
    pub fn nearest_reachable(&self, from: Point, target: Point) -> Result<Vec<Point>, Error> {
        self.map.check_end(from)?;
        self.map.check_on_map(target)?;
        let fresh = self.components().may_be_split.then(|| Components::new(&self.map, self.rules));
        if fresh.is_none() && self.may_reach(from, target) {
            return Ok(vec![target]);
        }
        let reachable = fresh.as_ref().unwrap_or(self.components()).cells(&self.map, from);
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
        self.survey.cost_range
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.survey.cost_range.0 == self.survey.cost_range.1
    }

    /// Each cost that an open cell has.
    pub(crate) fn terrains(&self) -> impl Iterator<Item = u32> {
        self.cost_counts().keys().copied()
    }

    /// The share of the open cells that lie beside another terrain, and at which every jump stops.
    pub(crate) fn border_share(&self) -> f64 {
        self.survey.border_cells as f64 / self.survey.open_cells.max(1) as f64
    }

    /// For each open cell: how many corners there are to go round, and how many obstacles stand apart from all others.
    pub(crate) fn clutter(&self) -> [f64; 2] {
        let CornerCounts { outer, inner } = self.survey.corners;
        // An obstacle has four more outer corners than inner ones, whatever its shape.
        let obstacles = (outer as f64 - inner as f64) / 4.0
            + (self.survey.neighbours.len() - self.survey.open_cells) as f64;
        [outer as f64, obstacles].map(|count| count / self.survey.open_cells.max(1) as f64)
    }

    #[inline(always)]
    pub(crate) fn neighbours(&self, point: Point) -> Directions {
        self.survey.neighbours.get(self.map.index(point)).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn steps(&self, point: Point) -> Directions {
        self.steps_among(self.neighbours(point))
    }

    /// The steps that the rules allow from a cell with these open neighbours.
    #[inline(always)]
    pub(crate) fn steps_among(&self, open: Directions) -> Directions {
        self.rule_tables.steps.get(open)
    }

    #[inline(always)]
    pub(crate) fn marks_at(&self, index: usize) -> Marks {
        self.all_marks().get(index).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn marks(&self, point: Point) -> Marks {
        self.marks_at(self.map.index(point))
    }

    /// The steps from `point` to cells that its parent could not step to by itself.
    #[inline(always)]
    pub(crate) fn onward_steps(&self, point: Point, arrival: Direction) -> Directions {
        let parent = self.neighbours(point.moved(arrival.opposite(), 1));
        Directions(self.steps(point).0 & self.rule_tables.onward[arrival as usize].get(parent).0)
    }
}

/// Those of `cells` that are closest to `target` as the crow flies.
pub(crate) fn closest_to(target: Point, cells: impl Iterator<Item = Point> + Clone) -> Vec<Point> {
    let squared =
        |cell: &Point| cell.x.abs_diff(target.x).pow(2) + cell.y.abs_diff(target.y).pow(2);
    let least = cells.clone().map(|cell| squared(&cell)).min();
    cells.filter(|cell| Some(squared(cell)) == least).collect()
}

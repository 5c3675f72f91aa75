//! A small set of vertices that cuts a cell in two, by inertial flow (Schild and Sommer): the cell
//! is laid along a line, and a maximum flow from one end to the other finds the narrowest place.

use oneloop::frontier::Queue;
use oneloop::store::Dense;
use oneloop::{BreadthFirst, Indexed, Limits, Node, Problem, Search, Signal, StateId, Successors};
use oneloop_route_graph::error::{self, Error};

use super::cell::Cell;

/// The share of a cell at each end that the flow runs between.
const END_SHARE: f64 = 0.27;
const DIRECTIONS: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]];

/// What feeds a vertex, if no neighbour does.
const NOTHING: u32 = u32::MAX;
const SOURCE: u32 = u32::MAX - 1;

/// The residual network of a flow in which each vertex carries one unit at most. A state is the exit
/// of a vertex, and an action the vertex whose entrance the path goes through next.
struct Residual<'c> {
    cell: &'c Cell,
    feeder: Vec<u32>,
    is_sink: Vec<bool>,
}

impl Residual<'_> {
    fn new(cell: &Cell) -> Residual<'_> {
        Residual { cell, feeder: vec![NOTHING; cell.len()], is_sink: vec![false; cell.len()] }
    }

    /// From the entrance of a free vertex a path goes through it. From that of a busy one it goes
    /// back along the flow.
    #[inline(always)]
    fn beyond(&self, entrance: u32) -> u32 {
        match self.feeder[entrance as usize] {
            NOTHING => entrance,
            feeder => feeder,
        }
    }

    #[inline(always)]
    fn onward(&self, exit: u32) -> &[u32] {
        if self.is_sink[exit as usize] { &[] } else { self.cell.neighbours(exit) }
    }

    /// The way back through a busy vertex.
    #[inline(always)]
    fn back(&self, exit: u32) -> Option<u32> {
        (self.feeder[exit as usize] != NOTHING).then_some(exit)
    }

    #[inline(always)]
    fn step(&self, entrance: u32, out: &mut impl Successors<Self>) {
        let exit = self.beyond(entrance);
        if exit != SOURCE {
            out.emit(entrance, &exit, 1);
        }
    }
}

impl Problem for Residual<'_> {
    type State = u32;
    type Action = u32;
    type Cost = u32;

    #[inline(always)]
    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn next_actions(&self, exit: &u32) -> impl Iterator<Item = u32> {
        let entrances = self.onward(*exit).iter().copied().chain(self.back(*exit));
        entrances.filter(|&entrance| self.beyond(entrance) != SOURCE)
    }

    fn apply_action(&self, _: &u32, entrance: &u32) -> u32 {
        self.beyond(*entrance)
    }

    fn steps_cost_the_same(&self) -> bool {
        true
    }

    #[inline(always)]
    fn successors(&self, node: &Node<'_, Self>, out: &mut impl Successors<Self>) {
        for &entrance in self.onward(*node.state) {
            self.step(entrance, out);
        }
        if let Some(entrance) = self.back(*node.state) {
            self.step(entrance, out);
        }
    }
}

impl Indexed for Residual<'_> {
    #[inline(always)]
    fn state_count(&self) -> usize {
        self.cell.len()
    }

    #[inline(always)]
    fn index_of(&self, exit: &u32) -> usize {
        *exit as usize
    }

    #[inline(always)]
    fn state_at(&self, index: usize) -> u32 {
        index as u32
    }
}

struct Cut {
    separator: Vec<u32>,
    /// The vertices on the smaller side.
    smaller_side: usize,
}

impl Cut {
    fn expansion(&self) -> f64 {
        self.separator.len() as f64 / (self.smaller_side as f64 + 0.5)
    }
}

pub(super) struct Cutter<'s> {
    search: Search<BreadthFirst, Dense<u32, u32>, Queue>,
    limits: Limits<'s>,
}

impl<'s> Cutter<'s> {
    pub(super) fn new(signal: &'s Signal) -> Self {
        Self { search: Search::default(), limits: Limits::none().signal(signal) }
    }

    /// The best separator of a connected cell whose vertices lie at `points`; `None` if each one
    /// found has more than `most` vertices.
    pub(super) fn separator(
        &mut self,
        cell: &Cell,
        points: &[[f32; 2]],
        most: usize,
    ) -> Result<Option<Vec<u32>>, Error> {
        let end = ((cell.len() as f64 * END_SHARE) as usize).max(1);
        let (mut line, mut best): (Vec<u32>, Option<Cut>) =
            ((0..cell.len() as u32).collect(), None);
        for [x, y] in DIRECTIONS {
            let along =
                |vertex: u32| points[vertex as usize][0] * x + points[vertex as usize][1] * y;
            let order = |&a: &u32, &b: &u32| along(a).total_cmp(&along(b)).then(a.cmp(&b));
            let (sources, _, rest) = line.select_nth_unstable_by(end, order);
            let middle = rest.len() - end;
            rest.select_nth_unstable_by(middle, order);
            // Past this, even a cut into equal halves would be worse than the best.
            let useful = best.as_ref().map_or(most, |best| {
                most.min((best.expansion() * cell.len() as f64 / 2.0) as usize)
            });
            let cut = self.least_cut(cell, sources, &rest[middle..], useful)?;
            best =
                best.into_iter().chain(cut).min_by(|a, b| a.expansion().total_cmp(&b.expansion()));
        }
        Ok(best.map(|cut| cut.separator))
    }

    /// Points for a cell that has none: each axis is the difference of the steps from two far ends.
    pub(super) fn made_up_points(&mut self, cell: &Cell) -> Result<Vec<[f32; 2]>, Error> {
        let plain = Residual::new(cell);
        let mut from_farthest = |known: &[u32]| {
            let farthest = (0..cell.len() as u32).max_by_key(|&vertex| known[vertex as usize]);
            self.flood(&plain, farthest.as_slice())?;
            let steps = |vertex| self.search.cost_to(&plain, &vertex).unwrap_or(0);
            Ok::<Vec<u32>, Error>((0..cell.len() as u32).map(steps).collect())
        };
        let anywhere = from_farthest(&vec![0; cell.len()])?;
        let west = from_farthest(&anywhere)?;
        let east = from_farthest(&west)?;
        let south =
            from_farthest(&west.iter().zip(&east).map(|(&a, &b)| a.min(b)).collect::<Vec<_>>())?;
        let north = from_farthest(&south)?;
        let point = |at: usize| {
            [(west[at], east[at]), (south[at], north[at])].map(|(a, b)| a as f32 - b as f32)
        };
        Ok((0..cell.len()).map(point).collect())
    }

    fn flood(&mut self, residual: &Residual<'_>, starts: &[u32]) -> Result<(), Error> {
        self.search.start(residual, starts.iter().copied())?;
        error::check_finished(self.search.advance(residual, &self.limits)?)
    }

    fn least_cut(
        &mut self,
        cell: &Cell,
        sources: &[u32],
        sinks: &[u32],
        most: usize,
    ) -> Result<Option<Cut>, Error> {
        let (mut residual, mut free, mut flow) = (Residual::new(cell), sources.to_vec(), 0);
        for &sink in sinks {
            residual.is_sink[sink as usize] = true;
        }
        loop {
            free.retain(|&source| residual.feeder[source as usize] == NOTHING);
            self.flood(&residual, &free)?;
            match self.augment(&mut residual, sinks) {
                0 => break,
                paths => flow += paths,
            }
            if flow > most {
                return Ok(None);
            }
        }
        // The cut is where the last search reached a vertex's entrance but not its exit.
        let is_reached = |vertex: &u32| self.search.id_of(&residual, vertex).is_some();
        let is_cut = |vertex: &u32| match residual.feeder[*vertex as usize] {
            NOTHING => false,
            feeder => {
                !is_reached(vertex)
                    && (feeder == SOURCE || cell.neighbours(*vertex).iter().any(is_reached))
            }
        };
        let separator: Vec<u32> = (0..cell.len() as u32).filter(is_cut).collect();
        let reached = self.search.statistics().expanded as usize;
        let smaller_side = reached.min(cell.len().saturating_sub(reached + separator.len()));
        Ok(Some(Cut { separator, smaller_side }))
    }

    /// Sends a unit along each path of the search's tree that shares nothing with an earlier one,
    /// and gives their number.
    fn augment(&self, residual: &mut Residual<'_>, sinks: &[u32]) -> usize {
        let (mut is_used, mut paths) = (vec![false; residual.cell.len()], 0);
        for sink in sinks {
            let Some(end) = self.search.id_of(residual, sink) else { continue };
            let back =
                || std::iter::successors(Some(end), |&id| Some(self.search.last_step(id)?.0));
            let claim = |id: StateId| !std::mem::replace(&mut is_used[id.index()], true);
            if !back().all(claim) {
                continue;
            }
            for id in back() {
                let (entrance, feeder) = match self.search.last_step(id) {
                    None => (id.index(), SOURCE),
                    Some((exit, &entrance)) if exit.index() == entrance as usize => {
                        (exit.index(), NOTHING)
                    }
                    Some((exit, &entrance)) => (entrance as usize, exit.index() as u32),
                };
                residual.feeder[entrance] = feeder;
            }
            paths += 1;
        }
        paths
    }
}

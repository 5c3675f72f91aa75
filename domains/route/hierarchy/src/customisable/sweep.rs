//! Queries: a sweep up the elimination tree from each end, with no priority queue.

use oneloop::{Limits, Statistics, Status};
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::{Arcs, Costed, Ends, Gate};

use super::customise::{Both, Customised, UNREACHED, least, sum, through};
use crate::walk::{Climbed, Walk, Walked};

/// A path up the tree, as far as `rank`, with a label for each of its ancestors by depth.
#[derive(Debug)]
struct Branch {
    rank: u32,
    labels: Vec<Both>,
}

/// The buffers of a query. They grow with the height of the tree, and not with the graph.
#[derive(Debug, Default)]
pub struct Sweep {
    branches: Vec<Branch>,
    /// Labels that are all unreached.
    spare: Vec<Vec<Both>>,
    /// The ranks that were relaxed, lowest first, with their final labels.
    passed: Vec<(u32, Both)>,
    /// The cheapest meeting, and its place in `passed`.
    best: Option<(f64, usize)>,
    statistics: Statistics,
    pending: Vec<[u32; 2]>,
    arcs: Vec<u32>,
}

impl Sweep {
    /// Always advances the lowest branch, so two that meet do so before either goes on.
    fn run(&mut self, hierarchy: &Customised, gates: [&[Gate]; 2]) {
        let shape = &*hierarchy.shape;
        self.passed.clear();
        (self.best, self.statistics) = Default::default();
        for (side, gates) in gates.into_iter().enumerate() {
            for gate in gates {
                let (rank, mut labels) =
                    (shape.ranks[gate.vertex as usize], self.spare.pop().unwrap_or_default());
                labels.resize(shape.label_count, UNREACHED);
                labels[usize::from(shape.depths[rank as usize])][side] = gate.cost;
                self.add(Branch { rank, labels }, hierarchy);
            }
        }
        while let Some(mut branch) = self.branches.pop() {
            let next = self.branches.last().map_or(u32::MAX, |other| other.rank);
            let mut parent = self.relax(hierarchy, &mut branch);
            while let Some(rank) = parent.filter(|&rank| rank < next) {
                branch.rank = rank;
                parent = self.relax(hierarchy, &mut branch);
            }
            match parent {
                Some(rank) => self.add(Branch { rank, ..branch }, hierarchy),
                None => self.spare.push(branch.labels),
            }
        }
    }

    /// Keeps the branches with the lowest last, and merges two at one rank.
    fn add(&mut self, mut branch: Branch, hierarchy: &Customised) {
        match self.branches.binary_search_by(|other| branch.rank.cmp(&other.rank)) {
            Err(place) => self.branches.insert(place, branch),
            Ok(place) => {
                let depth = usize::from(hierarchy.shape.depths[branch.rank as usize]);
                for (kept, other) in
                    self.branches[place].labels.iter_mut().zip(&mut branch.labels[..=depth])
                {
                    *kept = least(*kept, std::mem::replace(other, UNREACHED));
                }
                self.spare.push(branch.labels);
            }
        }
    }

    /// Relaxes the edges of the branch's rank in both directions, and gives its parent.
    #[inline(always)]
    fn relax(
        &mut self,
        hierarchy: &Customised,
        Branch { rank, labels }: &mut Branch,
    ) -> Option<u32> {
        let (shape, mask) = (&*hierarchy.shape, labels.len().checked_sub(1)?);
        let label =
            std::mem::replace(&mut labels[usize::from(shape.depths[*rank as usize])], UNREACHED);
        let (edges, best) = (shape.up(*rank), self.best.map_or(f64::INFINITY, |(cost, _)| cost));
        if label[0] < best || label[1] < best {
            if label[0] + label[1] < best {
                self.best = Some((label[0] + label[1], self.passed.len()));
            }
            self.passed.push((*rank, label));
            self.statistics.expanded += 1;
            self.statistics.generated += edges.len() as u64;
            let labels = &mut labels[..=mask];
            for (&depth, &cost) in
                shape.upper_depths[edges.clone()].iter().zip(&hierarchy.costs[edges.clone()])
            {
                let other = &mut labels[usize::from(depth) & mask];
                *other = least(sum(label, cost), *other);
            }
        }
        shape.uppers[edges].first().copied()
    }

    /// A sweep takes microseconds, so the limits are looked at when it is over.
    fn meet(&mut self, hierarchy: &Customised, ends: &Ends, limits: &Limits<'_>) -> Status {
        self.run(hierarchy, [&ends.departures, &ends.arrivals]);
        match limits.after(self.statistics.expanded.saturating_sub(1)).reached() {
            Some(limit) => Status::Stopped(limit),
            None if self.best.is_some() => Status::Solved,
            None => Status::Unsolvable,
        }
    }

    pub fn cost(
        &mut self,
        hierarchy: &Customised,
        ends: &Ends,
        limits: &Limits<'_>,
    ) -> Result<f64, Error> {
        error::check_finished(self.meet(hierarchy, ends, limits))?;
        Ok(self.best.map_or(f64::INFINITY, |(cost, _)| cost))
    }

    pub fn climb(
        &mut self,
        hierarchy: &Customised,
        gates: &[Gate],
        is_backward: bool,
        measuring: Option<Costed<'_>>,
    ) -> Vec<Climbed> {
        self.run(hierarchy, if is_backward { [&[], gates] } else { [gates, &[]] });
        let side = usize::from(is_backward);
        let climbed =
            |&(rank, label): &(u32, Both)| Climbed { rank, cost: label[side], measures: [0.0; 2] };
        let mut climbed: Vec<_> = self.passed.iter().map(climbed).collect();
        if let Some(roads) = measuring {
            hierarchy.measure(roads, gates, side, &mut climbed);
        }
        climbed
    }

    pub fn walk(
        &mut self,
        hierarchy: &Customised,
        roads: Costed<'_>,
        ends: &Ends,
        limits: &Limits<'_>,
    ) -> Result<Walked<'_>, Error> {
        let (status, statistics) = (self.meet(hierarchy, ends, limits), self.statistics);
        let Some((cost, top)) = self.best.filter(|_| status == Status::Solved) else {
            return Ok(Walked { status, statistics, walk: None });
        };
        let (up, down) = (self.descent(hierarchy, top, 0), self.descent(hierarchy, top, 1));
        self.pending.clear();
        self.pending.extend(down.array_windows().rev());
        self.pending.extend(up.array_windows().map(|&[higher, lower]| [lower, higher]));
        self.unpack(hierarchy, roads.arcs()).ok_or(Error::Damaged)?;
        let first = hierarchy.shape.order.vertices[up[up.len() - 1] as usize];
        Ok(Walked { status, statistics, walk: Some(Walk { first, arcs: &mut self.arcs, cost }) })
    }

    /// The ranks from the meeting down to a gate on one side. No parents are kept: the rank before
    /// is one whose label and edge add up to this label.
    #[expect(clippy::float_cmp, reason = "a label is a copy of one of the sums")]
    fn descent(&self, hierarchy: &Customised, top: usize, side: usize) -> Vec<u32> {
        let (mut ranks, mut cost) = (vec![self.passed[top].0], self.passed[top].1[side]);
        for &(rank, label) in self.passed[..top].iter().rev() {
            let edge =
                (label[side] <= cost).then(|| hierarchy.shape.edge(rank, ranks[ranks.len() - 1]));
            if edge.flatten().is_some_and(|edge| label[side] + hierarchy.costs[edge][side] == cost)
            {
                ranks.push(rank);
                cost = label[side];
            }
        }
        ranks
    }

    /// Turns the pending steps from rank to rank, the last first, into arcs.
    #[expect(clippy::float_cmp, reason = "an edge's cost is a copy of an arc's or of a sum")]
    fn unpack(&mut self, hierarchy: &Customised, arcs: Arcs<'_>) -> Option<()> {
        let (shape, costs) = (&*hierarchy.shape, &hierarchy.costs);
        self.arcs.clear();
        while let Some([from, to]) = self.pending.pop() {
            let cost = costs[shape.edge(from.min(to), from.max(to))?][usize::from(from > to)];
            if let Some(arc) = hierarchy.own_arc(arcs, [from, to], cost) {
                self.arcs.push(arc);
                // Arcs that cost nothing may be passed more than once, but not without end.
                (self.arcs.len() <= 16 * arcs.all.len()).then_some(())?;
                continue;
            }
            let mut detours = shape.lower_triangles(from, to);
            let (middle, _) =
                detours.find(|&(_, [a, b])| through(costs[a], costs[b])[0] == cost)?;
            self.pending.extend([[middle, to], [from, middle]]);
        }
        Some(())
    }
}

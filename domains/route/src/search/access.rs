//! For each of many places: the nearest target, and how many lie within a bound.

use itertools::{Either, Itertools};
use oneloop::Limits;
use oneloop_route_graph::column::{group, span};
use oneloop_route_graph::error::{self, Error};
use oneloop_route_graph::metric::{Gate, Incoming, Measures, add};
use oneloop_route_graph::parallel;

use super::pairs::Pairs;
use super::spread::{Flow, Spread, with_slack};
use crate::graph::Graph;
use crate::lists::ListedPlace;

/// A question about how well some targets serve each of many places.
///
/// ```
/// use oneloop::Limits;
/// use oneloop_files::Source;
/// use oneloop_route::{Access, Format, ListedPlace, Reader, list_places};
///
/// let roads = Source::new("", "from,to,km\nBern,Thun,28\nThun,Spiez,11\n");
/// let graph = Reader::new().parse(&roads, Format::Table)?.freeze()?;
/// let (homes, clinics) = (ListedPlace::all_nodes(&graph), list_places(&Source::new("", "Thun\nSpiez"), &graph)?);
/// let found = Access::within(30.0).measure(&graph, &homes, &clinics, &Limits::none())?;
/// assert_eq!(found.nearest().next(), Some(Some((0, 28.0))));
/// assert_eq!(found.counts(), Some(&[1, 2, 1][..]));
/// # Ok::<(), oneloop_route::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Access {
    /// The most that a target may cost, to be counted.
    pub within: Option<f64>,
    /// Whether routes lead to the targets, which is the default, or away from them.
    pub flow: Flow,
}

impl Default for Access {
    fn default() -> Self {
        Self { within: None, flow: Flow::Inbound }
    }
}

/// The answer to an [`Access`], in the order of its sources.
#[derive(Clone, Debug)]
pub struct Accessibility<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) question: Access,
    pub(crate) sources: &'a [ListedPlace],
    pub(crate) targets: &'a [ListedPlace],
    pub(crate) closest: Vec<Option<Closest>>,
    counts: Option<Vec<u32>>,
}

/// The cheapest route to or from a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Closest {
    pub(crate) cost: f64,
    pub(crate) target: usize,
    pub(crate) measures: Measures,
}

impl Accessibility<'_> {
    /// For each source, the number of its nearest target and the cost. Of equals it is the first in their list.
    pub fn nearest(&self) -> impl ExactSizeIterator<Item = Option<(usize, f64)>> {
        self.closest.iter().map(|closest| closest.map(|own| (own.target, own.cost)))
    }

    /// For each source, how many targets lie within the bound, if one was given.
    pub fn counts(&self) -> Option<&[u32]> {
        self.counts.as_deref()
    }
}

impl Access {
    /// It also counts the targets that cost at most `bound`.
    pub fn within(bound: f64) -> Self {
        Self { within: Some(bound), ..Self::default() }
    }

    /// Answers it by one search from all targets, and for the counts one from each. A bad source has no routes.
    ///
    /// # Errors
    /// When the signal of `limits` is raised, the bound is NaN, a stop is from another graph, or a target is bad:
    /// without it, other rows would be wrong.
    pub fn measure<'a>(
        self,
        graph: &'a Graph,
        sources: &'a [ListedPlace],
        targets: &'a [ListedPlace],
        limits: &Limits<'_>,
    ) -> Result<Accessibility<'a>, Error> {
        let to = ListedPlace::all_stops(targets)?;
        if self.within.is_some_and(f64::is_nan) {
            return Err(oneloop::Error::NotANumber.into());
        }
        let (source_rows, from): (Vec<_>, Vec<_>) = sources
            .iter()
            .enumerate()
            .filter_map(|(row, place)| Some((row, place.stop.clone().ok()?)))
            .unzip();
        let pairs = if self.flow == Flow::Inbound {
            Pairs::new(graph, &from, &to)
        } else {
            Pairs::new(graph, &to, &from)
        }?;
        let mut closest = vec![None; sources.len()];
        for (&row, found) in
            source_rows.iter().zip(closest_of_each(graph, &pairs, self.flow, limits)?)
        {
            closest[row] = found.cost.is_finite().then_some(found);
        }
        let mut counts = self.within.map(|_| vec![0; sources.len()]);
        if let Some((counts, within)) = counts.as_mut().zip(self.within) {
            let found = counts_of_each(graph, &pairs, self.flow, with_slack(within), limits)?;
            source_rows.iter().zip(found).for_each(|(&row, count)| counts[row] = count);
        }
        Ok(Accessibility { graph, question: self, sources, targets, closest, counts })
    }
}

impl Closest {
    const NONE: Self = Self { cost: f64::INFINITY, target: usize::MAX, measures: [0.0; 2] };

    fn beats(&self, other: &Self) -> bool {
        self.cost.is_finite() && (self.cost, self.target) < (other.cost, other.target)
    }

    fn after(self, cost: f64, measures: Measures) -> Self {
        Self { cost: self.cost + cost, measures: add(self.measures, measures), ..self }
    }
}

/// For each source. `flow` is as the targets see it.
fn closest_of_each(
    graph: &Graph,
    pairs: &Pairs,
    flow: Flow,
    limits: &Limits<'_>,
) -> Result<Vec<Closest>, Error> {
    let (roads, targets, sources) = (graph.roads(), pairs.side(flow), pairs.side(flow.opposite()));
    let at_target = |target| Closest { cost: 0.0, target, ..Closest::NONE };
    let through = |closest: Closest, gate: &Gate| {
        closest.after(gate.cost, roads.metric.measures(gate.stretch.as_slice()))
    };
    let better = |best: Closest, other: Closest| if other.beats(&best) { other } else { best };
    let mut by_vertex = vec![Closest::NONE; graph.topology.vertex_count()];
    for (target, gates) in targets.gates.iter().enumerate() {
        for gate in gates {
            by_vertex[gate.vertex as usize] =
                better(by_vertex[gate.vertex as usize], through(at_target(target), gate));
        }
    }
    let mut spread = Spread::default();
    spread
        .run(graph, flow, targets.gates.iter().flatten(), f64::INFINITY, limits, &mut |_| true)?;

    // The search does not give a tie to the first target. One pass does, unless the tie is across free arcs.
    let Incoming { first, arcs, numbers } = roads.incoming();
    let towards_targets = |vertex| match flow {
        Flow::Inbound => Either::Left(roads.arcs().open_from(vertex)),
        Flow::Outbound => Either::Right(span(first, vertex).map(|at| (numbers[at], arcs[at]))),
    };
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        error::check(limits)?;
        for vertex in spread.settled.iter().map(|label| label.vertex) {
            for (number, arc) in towards_targets(vertex) {
                let onward = by_vertex[arc.node as usize];
                if onward.after(arc.cost, onward.measures).beats(&by_vertex[vertex as usize]) {
                    (by_vertex[vertex as usize], has_changed) =
                        (onward.after(arc.cost, roads.measures_of(number)), true);
                }
            }
        }
    }
    Ok(parallel::map(sources.gates.len(), |source| {
        let by_vertices =
            sources.gates[source].iter().map(|gate| through(by_vertex[gate.vertex as usize], gate));
        let direct = sources.direct[source].iter().map(|own| {
            at_target(own.other).after(own.cost, roads.metric.measures(own.stretch.as_slice()))
        });
        by_vertices.chain(direct).fold(Closest::NONE, better)
    }))
}

/// For each source, by a search from each stop of the side that has fewer.
fn counts_of_each(
    graph: &Graph,
    pairs: &Pairs,
    flow: Flow,
    bound: f64,
    limits: &Limits<'_>,
) -> Result<Vec<u32>, Error> {
    let source_count = pairs.side(flow.opposite()).gates.len();
    let is_from_sources = source_count < pairs.side(flow).gates.len();
    let flow = if is_from_sources { flow.opposite() } else { flow };
    let (near, far) = (pairs.side(flow), pairs.side(flow.opposite()));
    let exits = far
        .gates
        .iter()
        .enumerate()
        .flat_map(|(stop, gates)| gates.iter().map(move |gate| (gate.vertex, stop, gate.cost)))
        .collect_vec();
    let (first_exit, order) = group(graph.topology.vertex_count(), exits.iter().map(|exit| exit.0));
    let exits = order.iter().map(|&exit| exits[exit as usize]).collect_vec();
    let count_for = |stops: &[usize]| {
        let (mut spread, mut counts, mut last_seen_by) =
            (Spread::default(), vec![0; source_count], vec![usize::MAX; far.gates.len()]);
        for &stop in stops {
            spread.run(graph, flow, &near.gates[stop], bound, limits, &mut |_| true)?;
            let by_vertices = spread.settled.iter().flat_map(|label| {
                exits[span(&first_exit, label.vertex)]
                    .iter()
                    .map(|&(_, other, cost)| (other, label.cost + cost))
            });
            by_vertices
                .chain(near.direct[stop].iter().map(|direct| (direct.other, direct.cost)))
                .for_each(|(other, cost)| {
                    if cost <= bound && std::mem::replace(&mut last_seen_by[other], stop) != stop {
                        counts[if is_from_sources { stop } else { other }] += 1;
                    }
                });
        }
        Ok::<_, Error>(vec![counts])
    };
    let shares = parallel::flat_map_shares(&(0..near.gates.len()).collect_vec(), count_for)?;
    Ok((0..source_count).map(|source| shares.iter().map(|counts| counts[source]).sum()).collect())
}

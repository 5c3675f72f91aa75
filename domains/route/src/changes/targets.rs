//! The roads that changes mean.

use foldhash::HashMap;
use itertools::Itertools;
use oneloop_route_graph::error::Error;
use oneloop_route_graph::topology::Stretch;

use super::Changes;
use super::list::{Change, Edit, Entry, Target};
use crate::graph::Graph;

/// The roads out of each node that a change names, by their heads. A hub's are sorted only once.
type Outgoing = HashMap<u32, HashMap<u32, Vec<u32>>>;

/// Between two nodes, a way is followed through at most this many junctions.
const MOST_JUNCTIONS: usize = 2000;

impl Graph {
    /// The edits, and warnings about the rows of feeds that fit no road.
    pub(super) fn edits_of(
        &self,
        changes: &Changes,
        costs_time: bool,
    ) -> Result<(Vec<Edit>, Vec<String>), Error> {
        let (of_ways, mut outgoing) = (self.roads_of_ways(changes), Outgoing::default());
        let (mut edits, mut unknown) = (Vec::new(), vec![(0, None); changes.files.len()]);
        for Entry { target, change, read_from } in &changes.entries {
            let located = |cause: String| match *read_from {
                Some((file, line)) => oneloop_files::Error::new(&changes.files[file].name, cause)
                    .at_line(line, "")
                    .into(),
                None => Error::Network(cause),
            };
            self.fault_of(*change, costs_time).map_or(Ok(()), |fault| Err(located(fault)))?;
            let feed = read_from.map(|(file, _)| file).filter(|&file| changes.files[file].is_feed);
            let parts = self.parts_of(target, &of_ways, &mut outgoing);
            if let (Target::Between([from, to]), [first, second, ..]) =
                (target, &self.winding_ways(&parts)[..])
            {
                let cause = format!(
                    "the ways {first} and {second} both lead from {from} to {to}; name a way, or two nodes that follow each other"
                );
                return Err(located(cause));
            }
            // No feed writes `closed`. That, and a speed of 0 between two nodes of the graph, is never passed over.
            let is_meant = || {
                *change == Change::Closed
                    || change.normal() == Change::Closed
                        && matches!(target, Target::Between(ends) if ends.iter().all(|id| self.has_node(id)) && self.directed_parts(&ends[1], &ends[0], &mut Outgoing::default()).is_empty())
            };
            match (parts.is_empty(), feed.filter(|_| !parts.is_empty() || !is_meant())) {
                (true, None) => return Err(located(self.why_unknown(target))),
                (true, Some(file)) => {
                    unknown[file].0 += 1;
                    unknown[file].1.get_or_insert_with(|| located(self.why_unknown(target)));
                }
                _ => edits.extend(self.shared_out(target, parts, *change)),
            }
        }
        let mut warnings = Vec::new();
        for (file, (count, first)) in unknown.into_iter().enumerate() {
            let Some(first) = first else { continue };
            if changes
                .entries
                .iter()
                .filter(|entry| entry.read_from.is_some_and(|at| at.0 == file))
                .count()
                == count
            {
                return Err(first);
            }
            warnings.push(format!("{first}; rows that fit no road: {count}"));
        }
        Ok((edits, warnings))
    }

    /// For each entry, whether the graph has the road that it names.
    pub(super) fn has_targets(&self, changes: &Changes) -> Vec<bool> {
        let (of_ways, mut outgoing) = (self.roads_of_ways(changes), Outgoing::default());
        changes
            .entries
            .iter()
            .map(|entry| !self.parts_of(&entry.target, &of_ways, &mut outgoing).is_empty())
            .collect()
    }

    fn parts_of(
        &self,
        target: &Target,
        of_ways: &HashMap<i64, Vec<Stretch>>,
        outgoing: &mut Outgoing,
    ) -> Vec<Stretch> {
        match target {
            Target::Between([from, to]) => self.parts_between(from, to, outgoing),
            Target::Way(id) => of_ways.get(id).cloned().unwrap_or_default(),
        }
    }

    /// The OpenStreetMap ways of those parts that run from junction to junction by other nodes.
    fn winding_ways(&self, parts: &[Stretch]) -> Vec<i64> {
        let winding = parts
            .iter()
            .filter(|part| part.is_whole() && !self.topology.bends.get(part.road).is_empty());
        winding
            .filter_map(|part| self.topology.way_ids.get(part.road as usize).copied())
            .unique()
            .collect()
    }

    fn fault_of(&self, change: Change, costs_time: bool) -> Option<String> {
        let has_times = !self.metric.distances.is_empty() && !self.metric.durations.is_empty();
        let advice = "give a table of from, to and cost, with a header";
        change.fault().or_else(|| match change.normal() {
            Change::Speed(_) if !has_times => Some(format!("a speed needs a graph with lengths and times; {advice}")),
            Change::Speed(_) if !costs_time && !self.about.is_by_preference() && !oneloop_route_formats::is_length(self.weight()) => Some(format!(
                "a speed cannot change the weight `{}`, which is no time in a known unit; {advice}",
                self.weight()
            )),
            _ => None,
        })
    }

    /// The cost of a way, or of a part of one, is that from end to end, so each of its roads gets a share.
    fn shared_out(&self, target: &Target, parts: Vec<Stretch>, change: Change) -> Vec<Edit> {
        let (topology, metres) =
            (&self.topology, |part: Stretch| self.metric.metres(&[part]).unwrap_or(0.0));
        let piece = |part: &&Stretch| {
            let ends = [topology.tail(part.road), topology.head(part.road)];
            (ends.into_iter().minmax().into_option(), metres(**part).to_bits())
        };
        let are_parallel = || {
            matches!(target, Target::Between(_))
                && parts.iter().map(|part| piece(&part).0).all_equal()
        };
        let Change::Cost(cost) = change else {
            return parts.into_iter().map(|part| (part, change)).collect();
        };
        if are_parallel() {
            return parts.into_iter().map(|part| (part, change)).collect();
        }
        let length: f64 = parts.iter().unique_by(piece).map(|&part| metres(part)).sum();
        parts
            .iter()
            .map(|&part| (part, Change::Cost(cost * metres(part) / length.max(1e-9))))
            .collect()
    }

    fn roads_of_ways(&self, changes: &Changes) -> HashMap<i64, Vec<Stretch>> {
        let way = |entry: &Entry| {
            if let Target::Way(id) = entry.target { Some((id, Vec::new())) } else { None }
        };
        let mut roads: HashMap<_, _> = changes.entries.iter().filter_map(way).collect();
        if !roads.is_empty() {
            for (road, id) in (0..).zip(self.topology.way_ids.iter()) {
                roads.get_mut(id).into_iter().for_each(|roads| roads.push(Stretch::whole(road)));
            }
        }
        roads
    }

    /// The node with this id, or else the only one with this name.
    fn node_called(&self, name: &str) -> Option<u32> {
        let (topology, directory) = (&*self.topology, self.places.directory(&self.topology));
        directory
            .by_id(topology, name)
            .or_else(|| directory.by_name(topology, name).into_iter().exactly_one().ok())
    }

    fn has_node(&self, id: &str) -> bool {
        self.node_called(id).is_some()
            || !self.places.directory(&self.topology).bends(&self.topology, id).is_empty()
    }

    fn parts_between(&self, from: &str, to: &str, outgoing: &mut Outgoing) -> Vec<Stretch> {
        let mut parts = self.directed_parts(from, to, outgoing);
        if self.about.is_undirected {
            parts.extend(self.directed_parts(to, from, outgoing));
        }
        parts
    }

    /// The parts of roads from one node to another; only those with no node between, if there are any.
    fn directed_parts(&self, from: &str, to: &str, outgoing: &mut Outgoing) -> Vec<Stretch> {
        let (topology, directory) = (&*self.topology, self.places.directory(&self.topology));
        // A place on a road is the number of a point of its line.
        let [first_bends, last_bends] = [from, to].map(|id| {
            directory
                .bends(topology, id)
                .into_iter()
                .map(|(road, bend)| (road, bend + 1))
                .collect_vec()
        });
        let [tail, head] = [from, to].map(|name| self.node_called(name));
        let last_point = |road| topology.bends.range(road).len() + 1;
        let end_on = |road: u32, first: usize| {
            let at_bends = last_bends.iter().filter(|bend| bend.0 == road).map(|bend| bend.1);
            let lasts =
                at_bends.chain((Some(topology.head(road)) == head).then(|| last_point(road)));
            lasts.filter(|&last| last > first).min().map(|last| (road, first, last))
        };
        let mut starts = first_bends;
        if let Some(tail) = tail {
            let by_head = outgoing.entry(tail).or_insert_with(|| {
                let mut by_head = HashMap::<_, Vec<_>>::default();
                topology
                    .roads_from_any_copy(tail)
                    .for_each(|road| by_head.entry(topology.head(road)).or_default().push(road));
                by_head
            });
            let to_head = head.and_then(|head| by_head.get(&head)).into_iter().flatten().copied();
            let to_bends =
                last_bends.iter().map(|bend| bend.0).filter(|&road| topology.tail(road) == tail);
            starts.extend(to_head.chain(to_bends).map(|road| (road, 0)));
        }
        let mut spans =
            starts.iter().filter_map(|&(road, first)| end_on(road, first)).collect_vec();
        let is_segment = |&(_, first, last): &(u32, usize, usize)| last == first + 1;
        if !topology.bend_ids.is_empty() && spans.iter().any(is_segment) {
            spans.retain(is_segment);
        }
        if spans.is_empty()
            && !topology.way_ids.is_empty()
            && (head.is_some() || !last_bends.is_empty())
        {
            let along_its_way = |start: (u32, usize)| {
                let mut spans = Vec::new();
                for (road, first) in std::iter::successors(Some(start), |&(road, _)| {
                    Some((self.next_of_way(road)?, 0))
                })
                .take(MOST_JUNCTIONS)
                {
                    let end = end_on(road, first);
                    spans.push(end.unwrap_or((road, first, last_point(road))));
                    if end.is_some() {
                        return Some(spans);
                    }
                }
                None
            };
            let from_tail =
                tail.into_iter().flat_map(|tail| topology.roads_from(tail)).map(|road| (road, 0));
            spans = starts
                .into_iter()
                .chain(from_tail)
                .filter_map(along_its_way)
                .min_by_key(Vec::len)
                .unwrap_or_default();
        }
        let part = |(road, first, last): (u32, usize, usize)| {
            let share = |point: usize| match point {
                0 => 0.0,
                _ if point == last_point(road) => 1.0,
                _ => topology.bend_shares(road).nth(point - 1).unwrap_or(1.0),
            };
            Stretch::part(road, share(first), share(last))
        };
        spans.into_iter().map(part).collect()
    }

    /// The road by which the same way goes on.
    fn next_of_way(&self, road: u32) -> Option<u32> {
        let topology = &*self.topology;
        let goes_on = |&next: &u32| {
            topology.way_ids[next as usize] == topology.way_ids[road as usize]
                && topology.head(next) != topology.tail(road)
        };
        topology.roads_from(topology.head(road)).find(goes_on)
    }

    fn why_unknown(&self, target: &Target) -> String {
        let (topology, places) = (&*self.topology, &self.places);
        let [from, to] = match target {
            Target::Between(ends) => ends,
            Target::Way(_) if topology.way_ids.is_empty() && self.about.profile.is_some() => {
                return "this index has no ids of ways; prepare it again from its OpenStreetMap file".to_owned();
            }
            Target::Way(_) if topology.way_ids.is_empty() => {
                return "ways are OpenStreetMap's, and the graph has none; give from and to"
                    .to_owned();
            }
            Target::Way(id) => {
                return format!("there is no way {id} among the roads that the profile uses");
            }
        };
        match [from, to].into_iter().find(|id| !self.has_node(id)) {
            Some(id) => format!("there is no node `{id}`{}", places.did_you_mean(topology, id)),
            None if self.directed_parts(to, from, &mut Outgoing::default()).is_empty() => {
                format!("no road leads straight from `{from}` to `{to}`")
            }
            None => format!("no road leads from `{from}` to `{to}`, but one does the other way"),
        }
    }
}

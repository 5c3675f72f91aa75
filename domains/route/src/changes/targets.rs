//! The roads that changes mean.

use foldhash::HashMap;
use itertools::Itertools;

use super::Changes;
use super::area::Area;
use super::list::{Change, Edit, Entry, Target};
use crate::topology::Stretch;
use crate::{Error, Graph, Point, geometry};

impl Graph {
    /// The edits, and warnings about the rows of feeds that fit no road.
    pub(super) fn edits_of(&self, changes: &Changes) -> Result<(Vec<Edit>, Vec<String>), Error> {
        let of_ways = self.roads_of_ways(changes);
        let (mut edits, mut unknown) = (Vec::new(), vec![(0, None); changes.files.len()]);
        for Entry { target, change, read_from } in &changes.entries {
            let located = |cause: String| match *read_from {
                Some((file, line)) => oneloop_files::Error::new(&changes.files[file].name, cause)
                    .at_line(line, "")
                    .into(),
                None => Error::Network(cause),
            };
            self.fault_of(*change).map_or(Ok(()), |fault| Err(located(fault)))?;
            let feed = read_from.map(|(file, _)| file).filter(|&file| changes.files[file].is_feed);
            let parts = match target {
                Target::Between([from, to]) => self.parts_between(from, to),
                Target::Way(id) => of_ways.get(id).cloned().unwrap_or_default(),
            };
            match (parts.is_empty(), feed) {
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

    fn fault_of(&self, change: Change) -> Option<String> {
        let has_times = !self.metric.distances.is_empty() && !self.metric.durations.is_empty();
        let needs_times = matches!(change, Change::Speed(speed) if speed > 0.0) && !has_times;
        let cause = "a speed needs a graph with lengths and times; give a table of from, to and cost, with a header";
        change.fault().or(needs_times.then(|| cause.to_owned()))
    }

    /// The cost of a way is that from end to end, so each of its roads gets a share.
    fn shared_out(&self, target: &Target, parts: Vec<Stretch>, change: Change) -> Vec<Edit> {
        let (Target::Way(_), Change::Cost(cost)) = (target, change) else {
            return parts.into_iter().map(|part| (part, change)).collect();
        };
        let (topology, metres) =
            (&self.topology, |part: Stretch| self.metric.metres(&[part]).unwrap_or(0.0));
        let piece = |part: &&Stretch| {
            let ends = [topology.tail(part.road), topology.head(part.road)];
            (ends.into_iter().minmax().into_option(), metres(**part).to_bits())
        };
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

    fn parts_between(&self, from: &str, to: &str) -> Vec<Stretch> {
        let mut parts = self.directed_parts(from, to);
        if self.about.is_undirected {
            parts.extend(self.directed_parts(to, from));
        }
        parts
    }

    /// The parts of roads from one node to another; only those with no node between, if there are any.
    fn directed_parts(&self, from: &str, to: &str) -> Vec<Stretch> {
        let (topology, directory) = (&*self.topology, self.places.directory(&self.topology));
        // A place on a road is the number of a point of its line.
        let at_bends =
            |id| directory.bends(topology, id).into_iter().map(|(road, bend)| (road, bend + 1));
        let at_tail =
            self.node_called(from).into_iter().flat_map(|node| topology.roads_from_any_copy(node));
        let head = self.node_called(to);
        let mut spans = Vec::new();
        for (road, first) in at_tail.map(|road| (road, 0)).chain(at_bends(from)) {
            let at_head =
                (Some(topology.head(road)) == head).then(|| topology.bends.range(road).len() + 1);
            let lasts =
                at_bends(to).filter(|bend| bend.0 == road).map(|bend| bend.1).chain(at_head);
            spans.extend(lasts.filter(|&last| last > first).map(|last| (road, first, last)));
        }
        let is_segment = |&(_, first, last): &(u32, usize, usize)| last == first + 1;
        if !topology.bend_ids.is_empty() && spans.iter().any(is_segment) {
            spans.retain(is_segment);
        }
        let part = |(road, first, last): (u32, usize, usize)| {
            let share = |point: usize| match point {
                0 => 0.0,
                _ if point > topology.bends.range(road).len() => 1.0,
                _ => topology.bend_shares(road).nth(point - 1).unwrap_or(1.0),
            };
            Stretch::part(road, share(first), share(last))
        };
        spans.into_iter().map(part).collect()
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
        let is_unknown = |id: &&String| {
            self.node_called(id).is_none()
                && places.directory(topology).bends(topology, id).is_empty()
        };
        match [from, to].into_iter().find(is_unknown) {
            Some(id) => format!("there is no node `{id}`{}", places.did_you_mean(topology, id)),
            None if self.directed_parts(to, from).is_empty() => {
                format!("no road leads straight from `{from}` to `{to}`")
            }
            None => format!("no road leads from `{from}` to `{to}`, but one does the other way"),
        }
    }

    pub(super) fn roads_touching(&self, area: &Area) -> Result<Vec<u32>, Error> {
        let (topology, [low, high]) = (&*self.topology, area.bounds());
        if topology.points.is_empty() {
            return Err(Error::Coordinates(
                "--avoid needs coordinates, and the graph has none; see --nodes",
            ));
        }
        // An area that lies across the antimeridian may go on past 180 degrees.
        let is_within = |shift: &f64| low[0] <= shift + 180.0 && high[0] >= shift - 180.0;
        let other_turns = [-360.0, 360.0].into_iter().filter(is_within);
        let shifts = other_turns.filter(|_| topology.is_on_globe).chain([0.0]).collect_vec();
        let is_touched = |&(road, ends): &(u32, [u32; 2])| {
            let points = ends.iter().filter_map(|&node| topology.point(node));
            let bounds = geometry::bounds(points.chain(topology.bends.get(road).iter().copied()));
            let Some([a, b]) = bounds.filter(|[a, b]| a.y <= high[1] && b.y >= low[1]) else {
                return false;
            };
            let is_across = topology.is_on_globe && b.x - a.x > 180.0;
            let is_near =
                |&shift: &f64| is_across || a.x + shift <= high[0] && b.x + shift >= low[0];
            shifts.iter().copied().filter(is_near).any(|shift| {
                let line = topology.line(road);
                let parts =
                    if is_across { geometry::cut_at_antimeridian(&line) } else { vec![line] };
                let shifted = |point: &Point| Point { x: point.x + shift, ..*point };
                parts.iter().any(|part| area.touches(&part.iter().map(shifted).collect_vec()))
            })
        };
        Ok((0..).zip(topology.road_ends()).filter(is_touched).map(|(road, _)| road).collect())
    }
}

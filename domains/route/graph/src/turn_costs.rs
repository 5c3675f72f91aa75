//! What the user's table of turns, and a change of line, add to each turn of a graph.

use foldhash::{HashMap, HashSet};
use itertools::iproduct;
use oneloop_files::Error;

use crate::column::{group, span};
use crate::network::Model;
use crate::topology::{Topology, Turns};

/// Turns by the ids that a file gives.
#[derive(Clone, Debug, Default)]
pub struct TurnTable {
    pub file: String,
    pub rows: Vec<ListedTurn>,
    /// As in GMNS: a turn is named by two edges, and at a node that has any turn listed the others are closed.
    pub are_movements: bool,
}

#[derive(Clone, Debug)]
pub struct ListedTurn {
    pub line: usize,
    pub via: String,
    /// The nodes before and after `via`, or for a movement the edges.
    pub ends: [String; 2],
    /// Infinity closes it.
    pub cost: f64,
    pub seconds: f64,
}

/// A cost and a time.
type Penalty = [f64; 2];

#[derive(Default)]
struct Listed {
    by_roads: HashMap<[u32; 2], Penalty>,
    /// The nodes at which a turn that is not listed is closed.
    complete: HashSet<u32>,
}

impl TurnTable {
    fn on(&self, topology: &Topology, are_some_left_out: bool) -> Result<Listed, Error> {
        let nodes: HashMap<_, _> =
            (0..topology.place_count()).map(|node| (topology.ids.text(node), node)).collect();
        let (first_into, into) = group(topology.node_count(), topology.heads.iter().copied());
        let mut listed = Listed::default();
        for &ListedTurn { line, ref via, ends: [ref from, ref to], cost, seconds } in &self.rows {
            let fault = |cause: String| Error::new(&self.file, cause).at_line(line, "");
            let node = *nodes
                .get(&**via)
                .ok_or_else(|| fault(format!("there is no node `{via}` at which roads meet")))?;
            // On OpenStreetMap data the node beside a junction may be a bend.
            let is_called = |name: &str, road: u32, end: u32| {
                if self.are_movements {
                    topology.edge_id(road).is_some_and(|id| id.to_string() == name)
                } else {
                    topology.ids.text(end) == name
                        || name.parse().is_ok_and(|id| topology.bend_ids(road).contains(&id))
                }
            };
            let before = into[span(&first_into, node)]
                .iter()
                .copied()
                .filter(|&road| is_called(from, road, topology.tail(road)));
            let after =
                topology.roads_from(node).filter(|&road| is_called(to, road, topology.head(road)));
            let mut fits = are_some_left_out
                && (self.are_movements || nodes.contains_key(&**from) && nodes.contains_key(&**to));
            for roads in iproduct!(before, after) {
                fits = true;
                let kept = listed.by_roads.entry(roads.into()).or_insert([cost, seconds]);
                // GMNS may list a movement once for each lane.
                if !self.are_movements && kept[0].total_cmp(&cost).is_ne() {
                    return Err(fault("this turn is listed before, with another cost".to_owned()));
                } else if [cost, seconds] < *kept {
                    *kept = [cost, seconds];
                }
            }
            if !fits {
                return Err(fault(format!(
                    "no turn leads from `{from}` by way of `{via}` to `{to}`"
                )));
            }
            listed.complete.extend(self.are_movements.then_some(node));
        }
        Ok(listed)
    }
}

/// The cost of each turn, or none if the model prices none. What they take is added to `seconds`.
pub(crate) fn of(
    model: &Model,
    topology: &Topology,
    turns: &Turns,
    seconds: &mut [f32],
) -> Result<Vec<f64>, Error> {
    if model.turn_table.is_none() && model.transfer_cost.is_none() {
        return Ok(Vec::new());
    }
    let listed =
        model.turn_table.as_ref().map(|table| table.on(topology, model.rows.are_some_left_out));
    let (listed, mut costs) =
        (listed.transpose()?.unwrap_or_default(), Vec::with_capacity(seconds.len()));
    let transfer =
        model.transfer_cost.map(|cost| [cost, cost * model.seconds_a_unit.unwrap_or(0.0)]);
    for vertex in 0..turns.first_turn.len() as u32 - 1 {
        let road = turns.road_of(vertex);
        let node = topology.head(road);
        let is_zone = model.originals.binary_search(&node.into()).is_ok();
        let unlisted = if listed.complete.contains(&node) { f64::INFINITY } else { 0.0 };
        for turn in span(&turns.first_turn, vertex) {
            let next = turns.road_of(turns.next[turn]);
            let own = listed.by_roads.get(&[road, next]).copied().unwrap_or([unlisted, 0.0]);
            let changing = transfer
                .filter(|_| topology.line_name(road) != topology.line_name(next))
                .unwrap_or_default();
            costs.push(if is_zone { f64::INFINITY } else { own[0] + changing[0] });
            seconds[turn] += (own[1] + changing[1]).min(1e30) as f32;
        }
    }
    Ok(costs)
}

//! Which ways a record's road goes, and at what cost each way.

use itertools::Itertools;
use oneloop_files::edges::{Ways, WaysColumn};
use oneloop_files::{Error, Setting, heading_key};
use oneloop_route_graph::network::Road;

use super::Settings;
use super::builder::Builder;
use super::costs::{Facts, Roads, is_cost_heading};
use super::record::{Headings, Record};
use super::rows::RowRules;

/// How a kind of file says which ways its edges go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    /// By columns, or else by a comment, or else by the names of the ends if those `are_directed`.
    List { are_directed: bool },
    /// By properties; both ways where they say nothing.
    Layer,
    /// By the format's own means, which its reader has put in this column.
    Own(usize),
}

/// In the column of [`Convention::Own`]: an edge that goes from its second end to its first.
pub(super) const BACKWARD: &str = "backward";

/// What belongs in that column for an edge that is drawn with an arrowhead at its source, its
/// target, both or neither; `None` for the usual one at its target.
pub(super) fn by_arrowheads(heads: [bool; 2]) -> Option<&'static str> {
    match heads {
        [false, true] => None,
        [true, false] => Some(BACKWARD),
        _ => Some("false"),
    }
}

/// The roads of one record. Both have their bends in the record's own order.
pub(super) enum Lanes {
    /// One road, which the file may list a second time from its other end.
    TwoWay(Road),
    /// Forward and backward, each if it is open. The box halves the memory of a layer's list of these.
    Apart(Option<Road>, Option<Box<Road>>),
    /// The record does not say.
    Unsaid(Road),
}

/// A record as it is on the way back. Where a column for that is empty, the way there counts.
struct Turned<'a, R>(&'a R, &'a [[usize; 2]]);

impl<R: Record> Turned<'_, R> {
    fn twin(&self, column: usize) -> usize {
        let twins = self.1.iter().find(|twins| twins[0] == column && self.0.has(twins[1]));
        twins.map_or(column, |twins| twins[1])
    }
}

impl<R: Record> Record for Turned<'_, R> {
    fn text(&self, column: usize) -> &str {
        self.0.text(self.twin(column))
    }

    fn number(&self, column: usize) -> Result<f64, Error> {
        self.0.number(self.twin(column))
    }

    fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.0.error(cause)
    }

    fn line(&self) -> usize {
        self.0.line()
    }
}

pub(super) struct Directions {
    /// The column of the format's own means.
    own: Option<(usize, WaysColumn)>,
    columns: Vec<(usize, WaysColumn)>,
    roads: Roads,
    /// As pgRouting's `cost` and `reverse_cost`, where a negative value closes that direction.
    reverse_cost: Option<[usize; 2]>,
    /// Each column that is read, and that which stands for it on the way back.
    twins: Vec<[usize; 2]>,
    /// The costs with a twin, in which a negative value closes its direction.
    closing: Vec<usize>,
    /// The other columns of a formula that have a twin, and their names. A negative value might be a climb.
    doubtful: Vec<(usize, String)>,
    /// OpenStreetMap's `junction`, `highway` and all other tags, and Gephi's `Type`.
    junction: Option<usize>,
    highway: Option<usize>,
    tags: Option<usize>,
    kind: Option<usize>,
    /// OSMnx lists a two-way street twice, once in each direction.
    pub(super) is_osmnx: bool,
    /// What the user said of every edge.
    is_directed: Option<bool>,
}

impl Directions {
    pub(super) fn new<R: Record>(
        options: &Settings,
        headings: &Headings,
        convention: Convention,
        roads: Roads,
        rules: &RowRules,
        records: impl Iterator<Item = Result<R, Error>>,
    ) -> Self {
        let has = |name| headings.find(&[name]).is_some();
        let own = if let Convention::Own(column) = convention { Some(column) } else { None };
        let osmnx_signs = [has("osmid"), has("reversed"), has("u") && has("v"), has("key")];
        let is_osmnx = osmnx_signs.into_iter().filter(|&sign| sign).count() >= 2
            || own.is_some() && has("osmid");
        let reverse_cost = reverse_cost(headings, &roads);
        let read = roads.columns().chain(rules.tested()).chain(reverse_cost.map(|both| both[0]));
        let twins = read.unique().filter_map(|column| with_reverse(headings, column)).collect_vec();
        let has_twin = |column: &usize| twins.iter().any(|twins| twins[0] == *column);
        let (mut closing, mut doubtful) = (Vec::new(), Vec::new());
        for weight in roads.weights() {
            for column in weight.columns(&roads.measures).into_iter().filter(has_twin) {
                let name = &headings.names[column];
                if weight.is_a_formula() && !is_cost_heading(name) {
                    doubtful.push((column, name.clone()));
                } else {
                    closing.push(column);
                }
            }
        }
        let costs = reverse_cost.map(|[forward, _]| forward);
        closing.extend(costs.filter(|&column| is_cost_heading(&headings.names[column])));
        let closing = closing.into_iter().unique().collect();
        let needs_directions = options.is_directed != Some(false)
            && reverse_cost.is_none()
            && !(is_osmnx && own.is_some());
        // OSMnx has chosen its streets by their `access` and their other tags together.
        let is_obeyed = |column: &WaysColumn| {
            if column.is_direction() {
                needs_directions
            } else {
                !is_osmnx || column.name() != "access"
            }
        };
        let named = headings.names.iter().map(|name| WaysColumn::named(name).filter(is_obeyed));
        let mut columns: Vec<_> = (0..).zip(named).filter_map(|(at, it)| Some((at, it?))).collect();
        if columns.iter().any(|(_, column)| column.is_direction()) {
            for record in records.flatten() {
                for (at, column) in &mut columns {
                    column.show(record.value(*at));
                }
            }
        }
        // Geofabrik's layers, which have an `fclass`, spell directions as F, T and B.
        if has("fclass") {
            for (_, column) in &mut columns {
                column.show("B");
            }
        }
        let tag = |names: &[&str]| headings.find(names).filter(|_| own.is_none());
        Self {
            own: own.zip(WaysColumn::named("directed")),
            columns,
            roads,
            reverse_cost,
            twins,
            closing,
            doubtful,
            junction: tag(&["junction"]),
            highway: tag(&["highway"]),
            tags: tag(&["other_tags", "tags"]),
            kind: tag(&["type"]),
            is_osmnx,
            is_directed: options.is_directed,
        }
    }

    /// The columns that say which way an edge goes.
    pub(super) fn deciding(&self) -> Vec<usize> {
        let directing = self.columns.iter().filter(|(_, column)| column.is_direction());
        let reverse = self.reverse_cost.iter().map(|columns| columns[1]);
        directing.map(|&(at, _)| at).chain(reverse).collect()
    }

    /// Every column that is read.
    pub(super) fn used(&self) -> Vec<usize> {
        let tags = [self.junction, self.highway, self.tags, self.kind].into_iter().flatten();
        let columns = self.columns.iter().map(|&(at, _)| at);
        let twins = self.twins.iter().map(|twins| twins[1]);
        let read = self.roads.columns().chain(twins);
        columns.chain(tags).chain(self.deciding()).chain(read).collect()
    }

    /// Whether the way there and the way back meet the user's condition.
    pub(super) fn admitted(
        &self,
        rules: &RowRules,
        builder: &mut Builder<'_>,
        record: &impl Record,
        facts: Facts,
    ) -> Result<[bool; 2], Error> {
        let there = rules.admits(builder, record, facts)?;
        if self.twins.is_empty() {
            return Ok([there; 2]);
        }
        Ok([there, rules.admits(builder, &Turned(record, &self.twins), facts)?])
    }

    /// `is_two_way` holds for a record that does not say.
    pub(super) fn lanes(
        &mut self,
        record: &impl Record,
        facts: Facts,
        admitted: [bool; 2],
        is_two_way: bool,
    ) -> Result<Lanes, Error> {
        let (ways, turned) = (self.ways(record)?, Turned(record, &self.twins));
        let [goes_there, goes_back] = match self.reverse_cost {
            _ if ways == Some(Ways::CLOSED) => return Ok(Lanes::Apart(None, None)),
            Some([_, reverse]) => [true, record.has(reverse)],
            None => [
                ways != Some(Ways::BACKWARD),
                ways.map_or(is_two_way, |ways| ways != Ways::FORWARD),
            ],
        };
        let there = goes_there && admitted[0] && self.is_open(record)?;
        let back = goes_back && admitted[1] && self.is_open(&turned)?;
        let differs = |&[column, _]: &[usize; 2]| record.text(column) != turned.text(column);
        if self.reverse_cost.is_some()
            || [there, back] != [goes_there, goes_back]
            || goes_back && self.twins.iter().any(differs)
        {
            let there = there.then(|| self.roads.road(record, facts)).transpose()?;
            let back = back.then(|| self.roads.road(&turned, facts)).transpose()?;
            return Ok(Lanes::Apart(there, back.map(Box::new)));
        }
        let road = self.roads.road(record, facts)?;
        Ok(match ways {
            None => Lanes::Unsaid(road),
            Some(Ways::FORWARD) => Lanes::Apart(Some(road), None),
            Some(Ways::BACKWARD) => Lanes::Apart(None, Some(road.into())),
            _ if self.own.is_some() => Lanes::Apart(Some(road.clone()), Some(road.into())),
            _ => Lanes::TwoWay(road),
        })
    }

    /// Whether no negative cost closes the direction that the record is read in.
    fn is_open(&self, record: &impl Record) -> Result<bool, Error> {
        let is_negative = |column| record.number(column).is_ok_and(|cost| cost < 0.0);
        if self.closing.iter().copied().any(is_negative) {
            return Ok(false);
        }
        match self.doubtful.iter().find(|(column, _)| is_negative(*column)) {
            None => Ok(true),
            Some((_, name)) => Err(record.error(format!(
                "a negative `{name}` could close a direction, or be a number of the weight; work the weight out into `cost` and `reverse_cost`"
            ))),
        }
    }

    /// The ways that every column allows.
    fn ways(&self, record: &impl Record) -> Result<Option<Ways>, Error> {
        let (mut said, mut by) = (None, "");
        for (at, column) in &self.columns {
            let ways = match column.ways(record.value(*at)) {
                // OSMnx merges streets, and lists the values of each.
                Err(_) if self.is_osmnx && column.is_direction() => None,
                ways => {
                    ways.map_err(|cause| record.error(cause).cured_by(ignoring(column.name())))?
                }
            };
            if let Some(ways) = ways {
                (said, by) = (Some(said.unwrap_or(Ways::BOTH) & ways), column.name());
            }
        }
        let Some((at, column)) = &self.own else {
            return if said.is_some() { Ok(said) } else { self.by_tags(record) };
        };
        let own = column.ways(record.value(*at)).map_err(|cause| record.error(cause))?;
        match (own, said) {
            (Some(Ways::BOTH), Some(Ways::FORWARD | Ways::BACKWARD)) => Err(record
                .error(format!("this edge is undirected, but its `{by}` says one way"))
                .cured_by(ignoring(by))),
            (Some(Ways::BOTH), None) if self.is_directed == Some(true) => Err(record
                .error("`directed` is given, but the file says that this edge goes both ways")),
            (Some(Ways::BACKWARD), Some(Ways::FORWARD)) => Ok(own),
            _ => Ok(said.or(own).or(Some(Ways::FORWARD))),
        }
    }

    fn by_tags(&self, record: &impl Record) -> Result<Option<Ways>, Error> {
        let tag = |key| tag_in(record.text(self.tags?), key);
        if let (Some(value), Some(column)) =
            (tag("oneway"), self.tags.and_then(|_| WaysColumn::named("oneway")))
            && self.is_directed != Some(false)
        {
            return column
                .ways(value)
                .map_err(|cause| record.error(cause).cured_by(ignoring("other_tags")));
        }
        let is_any = |column: Option<usize>, key, words: &[&str]| {
            let value = column.map(|at| record.value(at)).filter(|value| !value.is_empty());
            value
                .or_else(|| tag(key))
                .is_some_and(|value| words.iter().any(|word| word.eq_ignore_ascii_case(value)))
        };
        Ok(if is_any(self.kind, "", &["undirected", "mutual"]) {
            Some(Ways::BOTH)
        } else {
            (is_any(self.junction, "junction", &["roundabout", "circular"])
                || is_any(self.highway, "highway", &["motorway"])
                || is_any(self.kind, "", &["directed"]))
            .then_some(Ways::FORWARD)
        })
    }
}

fn ignoring(column: &str) -> [Setting; 1] {
    [Setting::to("ignore_column", column).meaning("to read the file without that column")]
}

/// The pair of costs that says which ways a road goes. The parts of a formula do so only where nothing else does.
fn reverse_cost(headings: &Headings, roads: &Roads) -> Option<[usize; 2]> {
    let mut named = headings.names.iter().filter_map(|name| WaysColumn::named(name));
    let may_decide = !named.any(|column| column.is_direction());
    let (own, is_a_column) = (roads.weight.columns(&roads.measures), roads.weight.is_a_column());
    let first = own.first().copied().filter(|_| is_a_column);
    let parts = own.into_iter().filter(|_| may_decide);
    let mut columns = first.into_iter().chain(headings.find(&["cost"])).chain(parts);
    columns.find_map(|column| with_reverse(headings, column))
}

/// A column, and that which holds the same for the way back.
fn with_reverse(headings: &Headings, column: usize) -> Option<[usize; 2]> {
    let name = &headings.names[column];
    let (key, long) = (heading_key(name), format!("reverse_{name}"));
    // A Shapefile cuts its names to ten letters.
    let mut names = vec![long.get(..10).unwrap_or(&long).to_owned(), long];
    names.extend(["r", "rev", "back", "return"].map(|word| format!("{word}{key}")));
    names.extend(["reverse", "rev", "back", "return", "ba"].map(|word| format!("{key}{word}")));
    for (forward, backward) in [("ft", "tf"), ("ab", "ba")] {
        names.extend(key.strip_prefix(forward).map(|rest| format!("{backward}{rest}")));
        names.extend(key.strip_suffix(forward).map(|rest| format!("{rest}{backward}")));
    }
    Some([column, names.iter().find_map(|name| headings.find(&[name]))?])
}

/// A tag's value among GDAL's `"key"=>"value",...`, or in a JSON object.
pub(super) fn tag_in<'t>(tags: &'t str, key: &str) -> Option<&'t str> {
    let quoted = format!("\"{key}\"");
    tags.split(&quoted).skip(1).find_map(|rest| {
        let rest = rest.trim_start();
        let value = rest.strip_prefix("=>").or_else(|| rest.strip_prefix(':'))?;
        value.split([',', '}']).next().map(|value| value.trim().trim_matches('"'))
    })
}

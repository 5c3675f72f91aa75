//! From records that name their two ends to edges.

use foldhash::HashSet;
use oneloop_files::{Error, Source};
use petgraph::graph::NodeIndex;

use super::builder::Builder;
use super::directions::{Convention, Directions, Lanes};
use super::record::{self, Headings, Record, Sheet};
use super::unheeded::Unheeded;
use super::{costs, wkt};
use crate::Road;

/// What a file's columns say of each edge.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) convention: Convention,
    /// The cost, where the format has one, unless a weight is named.
    pub(super) default_cost: Option<usize>,
}

impl Columns {
    pub(super) const OF_A_SHEET: Self = Self {
        from: record::FROM,
        to: record::TO,
        convention: Convention::Own(record::DIRECTED),
        default_cost: None,
    };
}

pub(super) fn add_sheets(
    builder: &mut Builder<'_>,
    nodes: &Sheet<'_>,
    edges: &Sheet<'_>,
) -> Result<(), Error> {
    builder.add_nodes(&nodes.headings, record::FROM, nodes.records())?;
    add_sheet(builder, edges, Columns::OF_A_SHEET)
}

pub(super) fn add_sheet(
    builder: &mut Builder<'_>,
    edges: &Sheet<'_>,
    columns: Columns,
) -> Result<(), Error> {
    add(builder, edges.source(), &edges.headings, columns, || edges.records())
}

pub(super) fn add<R: Record, I: Iterator<Item = Result<R, Error>>>(
    builder: &mut Builder<'_>,
    source: &Source,
    headings: &Headings,
    columns: Columns,
    records: impl Fn() -> I,
) -> Result<(), Error> {
    if records().next().is_none() {
        return Ok(());
    }
    let mut taken = vec![columns.from, columns.to];
    taken.extend(Directions::new(headings, columns.convention, None).flag_column());
    builder.network.weights = costs::numeric_columns(headings, &taken, records());
    // A table's columns are there for a reason, but a drawing's attributes may only style it.
    let may_hide_costs = match columns.convention {
        Convention::Own(_) => costs::has_numerals(headings, &taken, records()),
        _ => headings
            .names
            .iter()
            .enumerate()
            .any(|(at, name)| !taken.contains(&at) && !name.is_empty()),
    };
    let cost = cost_column(builder, source, headings, may_hide_costs, columns.default_cost)?;
    let mut directions = Directions::new(headings, columns.convention, cost);
    directions.survey(source, headings, records());
    directions.weight().clone_into(&mut builder.network.weight);
    taken.extend(directions.heeded(headings));
    let mut unheeded = Unheeded::new(builder.options, headings, &taken, directions.weight());

    let geometry = headings.find(&["geometry", "wkt"]);
    let mut two_way = Vec::new();
    for record in records() {
        let record = record?;
        let (from, to) = (builder.end(&record, columns.from)?, builder.end(&record, columns.to)?);
        let line = geometry.and_then(|at| wkt::line_in(record.text(at))).unwrap_or_default();
        unheeded.note(&record);
        match directions.lanes(&record)? {
            Lanes::TwoWay(road) => {
                let road = road.through(&line);
                two_way.push((to, from, road.reversed()));
                builder.join(from, to, road, true);
            }
            Lanes::Apart(there, back) => {
                let [there, back] = [there, back].map(|road| Some(road?.through(&line)));
                builder.join_each_way(from, to, there, back);
            }
        }
    }
    if !builder.options.is_undirected {
        add_ways_back(builder, two_way, directions.is_osmnx);
        directions.warnings().for_each(|warning| builder.warn(warning));
    }
    unheeded.warnings.iter().for_each(|warning| builder.warn(warning));
    Ok(())
}

/// `None` for hops.
fn cost_column(
    builder: &mut Builder<'_>,
    source: &Source,
    headings: &Headings,
    may_hide_costs: bool,
    default: Option<usize>,
) -> Result<Option<usize>, Error> {
    match &builder.options.weight {
        Some(name) => costs::named_weight(source, headings, name, &builder.network.weights),
        None if default.is_some() => Ok(default),
        None => match costs::usual_weight(source, headings, may_hide_costs, &mut builder.network) {
            Err(_) if builder.options.needs_no_costs => Ok(None),
            column => column,
        },
    }
}

/// Adds the way back of each two-way row, unless another row is that way back: in OSMnx's tables
/// any row between the same ends, and elsewhere only one of the same cost.
fn add_ways_back(
    builder: &mut Builder<'_>,
    ways_back: Vec<(NodeIndex, NodeIndex, Road)>,
    is_osmnx: bool,
) {
    let cost = |road: &Road| (!is_osmnx).then_some(road.cost.to_bits());
    let listed: HashSet<_> =
        ways_back.iter().map(|(from, to, road)| (*to, *from, cost(road))).collect();
    for (from, to, road) in ways_back {
        if !listed.contains(&(from, to, cost(&road))) {
            builder.join(from, to, road, true);
        }
    }
}

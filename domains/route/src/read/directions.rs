//! Which ways the rows of a table go, by a `oneway` column or by pgRouting's `reverse_cost`.

use foldhash::HashSet;
use oneloop_files::Error;
use petgraph::graph::NodeIndex;

use super::builder::Builder;
use super::costs::Roads;
use super::record::{Headings, Record};
use crate::{Point, Road};

/// Where a row's edge starts and ends.
type Pair = [NodeIndex; 2];

pub(super) enum Directions {
    /// The columns `cost` and `reverse_cost`, where a negative value closes that direction.
    Costs { columns: [usize; 2], back: Roads },
    /// The column `oneway`, the rows that go both ways, and the first value that is not understood.
    OneWay { column: usize, two_way: Vec<(Pair, Road)>, unknown: Option<Error> },
}

impl Directions {
    /// `cost` is the column of the weight in use.
    pub(super) fn find(headings: &Headings, cost: Option<usize>) -> Option<Self> {
        let with_reverse = |column: usize| {
            let name = format!("reverse_{}", headings.names[column].trim());
            Some([column, headings.find(&[&name])?])
        };
        let own = cost.and_then(with_reverse);
        if let Some(columns) = own.or_else(|| with_reverse(headings.find(&["cost"])?)) {
            let back = Roads::new(headings, own.map(|[_, reverse]| reverse).or(cost));
            return Some(Self::Costs { columns, back });
        }
        let column = headings.find(&["oneway", "one_way"])?;
        Some(Self::OneWay { column, two_way: Vec::new(), unknown: None })
    }

    pub(super) fn join(
        &mut self,
        builder: &mut Builder<'_>,
        [from, to]: Pair,
        record: &impl Record,
        roads: &mut Roads,
        line: &[Point],
    ) -> Result<(), Error> {
        match self {
            Self::Costs { columns: [forward, reverse], back } => {
                let is_closed = |column| record.number(column).is_ok_and(|cost| cost < 0.0);
                if !is_closed(*forward) {
                    builder.join(from, to, roads.road(record)?.through(line), true);
                }
                if record.has(*reverse) && !is_closed(*reverse) {
                    builder.join(to, from, back.road(record)?.through(line).reversed(), true);
                }
            }
            Self::OneWay { column, two_way, unknown } => {
                let road = roads.road(record)?.through(line);
                match record.text(*column).trim().to_lowercase().as_str() {
                    "-1" | "-1.0" | "reverse" => {
                        builder.join(to, from, road.reversed(), true);
                        return Ok(());
                    }
                    "no" | "n" | "false" | "0" | "0.0" | "b" | "both" => {
                        two_way.push(([from, to], road.reversed()));
                    }
                    "yes" | "y" | "true" | "1" | "1.0" => {}
                    // `T` and `F` are true and false to some, and directions to others.
                    other if unknown.is_none() && record.has(*column) => {
                        *unknown = Some(record.error(format!(
                            "oneway is `{other}`, not yes, no or -1; such edges go forward only"
                        )));
                    }
                    _ => {}
                }
                builder.join(from, to, road, true);
            }
        }
        Ok(())
    }

    /// Adds the way back of each two-way row, unless the table lists it too, as OSMnx does.
    pub(super) fn finish(self, builder: &mut Builder<'_>) {
        let Self::OneWay { two_way, unknown, .. } = self else { return };
        if builder.options.is_undirected {
            return;
        }
        let listed: HashSet<Pair> = two_way.iter().map(|(pair, _)| *pair).collect();
        for ([from, to], back) in two_way {
            if !listed.contains(&[to, from]) {
                builder.join(to, from, back, true);
            }
        }
        if let Some(warning) = unknown {
            builder.warn(warning);
        }
    }
}

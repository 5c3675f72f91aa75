//! Costs, matrices and nearest targets as CSV.

use std::io::{self, Write};

use itertools::Itertools;
use oneloop_files::escape::{spreadsheet, terminal};

use super::csv_rows::{self, Cells};
use crate::own_columns::Columns;
use crate::queries::Queries;
use crate::search::matrix::{Matrix, Measure, Nearest};

/// For metres and seconds.
pub(super) fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// The headings with a number after each that is there already, in any letter case or once it is escaped.
pub(super) fn distinct(headings: Vec<String>) -> Vec<String> {
    let mut taken = foldhash::HashSet::default();
    let free = |heading: String| {
        let numbered = (2..usize::MAX).map(|number| format!("{heading}_{number}"));
        [heading.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.insert(spreadsheet(&terminal(name)).to_lowercase()))
            .unwrap_or_default()
    };
    headings.into_iter().map(free).collect()
}

fn measured(measure: Measure, value: f64) -> f64 {
    if measure == Measure::Cost { value } else { hundredths(value) }
}

/// For how far a place was moved.
fn tenths(moved: f64) -> f64 {
    (moved * 10.0).round() / 10.0
}

/// With the users' own columns of both ends after them, and how far each end was moved.
fn with_ends<'a>(
    headings: impl IntoIterator<Item = &'a str>,
    ends: [&OwnColumns; 2],
) -> Vec<String> {
    let own = ends.into_iter().flat_map(|end| end.0.iter().cloned());
    let moved = ["from_snapped_m", "to_snapped_m"].map(str::to_owned);
    distinct(headings.into_iter().map(str::to_owned).chain(own).chain(moved).collect())
}

/// The users' own columns of one end, with `from_` or `to_` before each heading.
pub(super) struct OwnColumns(Vec<String>);

impl OwnColumns {
    /// Those of the first row that has any.
    pub(super) fn headings<'a>(
        mut rows: impl Iterator<Item = &'a Columns>,
    ) -> impl Iterator<Item = &'a str> {
        rows.find(|row| !row.is_empty())
            .into_iter()
            .flat_map(Columns::cells)
            .map(|(heading, _)| heading)
    }

    fn new<'a>(prefix: &str, rows: impl Iterator<Item = &'a Columns>) -> Self {
        Self(Self::headings(rows).map(|heading| format!("{prefix}_{heading}")).collect())
    }

    fn write(&self, row: Option<&Columns>, cells: &mut Cells) {
        let mut own = row.into_iter().flat_map(Columns::cells);
        self.0.iter().for_each(|_| cells.text(own.next().unwrap_or_default().1));
    }
}

fn heading(measure: Measure) -> &'static str {
    match measure {
        Measure::Cost => "cost",
        Measure::Duration => "duration_s",
        Measure::Distance => "distance_m",
    }
}

impl Matrix {
    /// Writes its costs as CSV, with an empty cell where there is no route. If any place was moved to
    /// reach a road, a last column and a last row `snapped_m` say how far each was.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (of_sources, of_targets) = self.snapped_m.split_at(self.sources.len());
        let is_moved = self.snapped_m.iter().any(|metres| metres.is_normal());
        let mut headings = [&["from".to_owned()], &self.targets[..]].concat();
        headings.extend(is_moved.then(|| "snapped_m".to_owned()));
        csv_rows::write(
            out,
            &headings,
            self.sources.len() + usize::from(is_moved),
            &|row, cells| {
                if let Some(source) = self.sources.get(row) {
                    cells.text(source);
                    self.costs[row].iter().for_each(|&cost| cells.number(cost));
                } else {
                    cells.text("snapped_m");
                    for &moved in of_targets {
                        cells.number(tenths(moved));
                    }
                }
                if is_moved {
                    cells.number(of_sources.get(row).map_or(f64::INFINITY, |&moved| tenths(moved)));
                }
            },
        )
    }

    /// Writes CSV with a row for each pair: `from`, `to`, those of these measures that it has, the lists'
    /// own columns, and how far each end was moved.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_pairs_csv(&self, measures: &[Measure], out: &mut dyn Write) -> io::Result<()> {
        let (headings, tables): (Vec<_>, Vec<_>) = measures
            .iter()
            .unique()
            .filter_map(|&measure| Some((heading(measure), (measure, self.of(measure)?))))
            .unzip();
        let (from, to) = (
            OwnColumns::new("from", self.source_columns.iter()),
            OwnColumns::new("to", self.target_columns.iter()),
        );
        let headings = with_ends(["from", "to"].into_iter().chain(headings), [&from, &to]);
        csv_rows::write(out, &headings, self.sources.len() * self.targets.len(), &|pair, cells| {
            let (row, column) = (pair / self.targets.len(), pair % self.targets.len());
            cells.text(&self.sources[row]);
            cells.text(&self.targets[column]);
            for &(measure, table) in &tables {
                cells.number(measured(measure, table[row][column]));
            }
            from.write(self.source_columns.get(row), cells);
            to.write(self.target_columns.get(column), cells);
            cells.number(tenths(self.snapped_m[row]));
            cells.number(tenths(self.snapped_m[self.sources.len() + column]));
        })
    }
}

impl Nearest {
    /// Writes CSV with a row for each source and each of its targets. A source that has none gets one row too.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_csv(all: &[Self], out: &mut dyn Write) -> io::Result<()> {
        let from = OwnColumns::new("from", all.iter().map(|source| &source.columns));
        let to = OwnColumns::new(
            "to",
            all.iter().flat_map(|source| &source.nearest).map(|target| &target.columns),
        );
        let headings =
            with_ends(["from", "to", "rank", "cost", "duration_s", "distance_m"], [&from, &to]);
        let rows = all
            .iter()
            .flat_map(|source| std::iter::repeat_n(source, source.nearest.len().max(1)).enumerate())
            .collect_vec();
        csv_rows::write(out, &headings, rows.len(), &|row, cells| {
            let (rank, source) = rows[row];
            let near = source.nearest.get(rank);
            cells.text(&source.source);
            cells.text(near.map_or("", |near| &near.target));
            let numbers = near.map(|near| {
                let [seconds, metres] = [near.duration_s, near.distance_m]
                    .map(|it| it.map_or(f64::INFINITY, hundredths));
                [(rank + 1) as f64, near.cost, seconds, metres]
            });
            numbers
                .unwrap_or([f64::INFINITY; 4])
                .into_iter()
                .for_each(|number| cells.number(number));
            from.write(Some(&source.columns), cells);
            to.write(near.map(|near| &near.columns), cells);
            cells.number(tenths(source.snapped_m));
            cells.number(near.map_or(f64::INFINITY, |near| tenths(near.snapped_m)));
        })
    }
}

impl Queries {
    /// Writes `from`, `to`, `cost` and the user's own columns as CSV, given a cost for each row. One that is not finite
    /// is an empty cell. A column of the user's that is called `cost` becomes `query_cost`.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_costs_csv(&self, costs: &[f64], out: &mut dyn Write) -> io::Result<()> {
        let first = (0..costs.len()).find_map(|row| self.columns(row));
        let renamed = |(heading, _): (&str, &str)| {
            if heading.eq_ignore_ascii_case("cost") {
                format!("query_{heading}")
            } else {
                heading.to_owned()
            }
        };
        let own = OwnColumns(first.into_iter().flat_map(Columns::cells).map(renamed).collect());
        let headings = [&["from", "to", "cost"].map(str::to_owned)[..], &own.0].concat();
        csv_rows::write(out, &distinct(headings), costs.len(), &|row, cells| {
            self.places(row).unwrap_or_default().into_iter().for_each(|place| cells.text(place));
            cells.number(costs[row]);
            own.write(self.columns(row), cells);
        })
    }
}

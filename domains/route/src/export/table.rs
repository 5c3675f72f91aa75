//! Costs, matrices and nearest targets as CSV.

use std::io::{self, Write};

use itertools::{Itertools, chain, izip};
use oneloop_files::escape::{spreadsheet, terminal};
use oneloop_route_graph::parallel;

use crate::own_columns::Columns;
use crate::queries::Queries;
use crate::search::matrix::{Matrix, Measure, Nearest};

pub(super) fn text(cell: &str) -> String {
    spreadsheet(&terminal(cell)).into_owned()
}

/// Nine digits, which leaves out what sums of floats have added. No digit of a whole number is lost.
pub(super) fn significant(value: f64) -> f64 {
    let decimals = 8.0 - value.abs().log10().floor();
    let scale = 10_f64.powi(decimals.max(0.0) as i32);
    if value.fract() != 0.0 && decimals <= 22.0 { (value * scale).round() / scale } else { value }
}

/// For metres and seconds.
pub(super) fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// The headings with a number after each that is there already, in any letter case.
pub(super) fn distinct(headings: Vec<String>) -> Vec<String> {
    let mut taken = foldhash::HashSet::default();
    let free = |heading: String| {
        let numbered = (2..usize::MAX).map(|number| format!("{heading}_{number}"));
        [heading.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default()
    };
    headings.into_iter().map(free).collect()
}

fn number(value: f64) -> String {
    with_number(value, str::to_owned)
}

/// Gives `read` the text of a number, which is empty unless it is finite.
fn with_number<T>(value: f64, read: impl FnOnce(&str) -> T) -> T {
    let whole = value as i64;
    if !value.is_finite() {
        read("")
    } else if (whole as f64).eq(&value) && value.abs() < 1e15 {
        read(itoa::Buffer::new().format(whole))
    } else {
        read(&significant(value).to_string())
    }
}

fn measured(measure: Measure, value: f64) -> String {
    number(if measure == Measure::Cost { value } else { hundredths(value) })
}

fn metres(moved: f64) -> String {
    number((moved * 10.0).round() / 10.0)
}

fn moved_headings() -> Vec<String> {
    vec!["from_snapped_m".to_owned(), "to_snapped_m".to_owned()]
}

pub(super) fn write_rows(
    out: &mut dyn Write,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    rows.into_iter().try_for_each(|row| out.write_record(row)).map_err(|error| {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        }
    })?;
    out.flush()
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
        Self(Self::headings(rows).map(|heading| text(&format!("{prefix}_{heading}"))).collect())
    }

    fn cells(&self, row: Option<&Columns>) -> Vec<String> {
        row.into_iter()
            .flat_map(Columns::cells)
            .map(|(_, cell)| text(cell))
            .pad_using(self.0.len(), |_| String::new())
            .collect()
    }
}

fn heading(measure: Measure) -> String {
    match measure {
        Measure::Cost => "cost",
        Measure::Duration => "duration_s",
        Measure::Distance => "distance_m",
    }
    .to_owned()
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
        let line = |first: &str, cells: Vec<String>, last: String| {
            [text(first)].into_iter().chain(cells).chain(is_moved.then_some(last)).collect()
        };
        let header = line(
            "from",
            self.targets.iter().map(|target| text(target)).collect(),
            "snapped_m".to_owned(),
        );
        let rows = izip!(&self.sources, &self.costs, of_sources).map(|(source, costs, &moved)| {
            line(source, costs.iter().copied().map(number).collect(), metres(moved))
        });
        let footer = is_moved.then(|| {
            line("snapped_m", of_targets.iter().copied().map(metres).collect(), String::new())
        });
        write_rows(out, [header].into_iter().chain(rows).chain(footer))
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
        let header = [
            vec!["from".to_owned(), "to".to_owned()],
            headings,
            from.0.clone(),
            to.0.clone(),
            moved_headings(),
        ]
        .concat();
        let rows = (0..self.sources.len()).cartesian_product(0..self.targets.len()).map(
            |(row, column)| {
                let mut cells = vec![text(&self.sources[row]), text(&self.targets[column])];
                cells.extend(
                    tables.iter().map(|&(measure, table)| measured(measure, table[row][column])),
                );
                cells.extend(from.cells(self.source_columns.get(row)));
                cells.extend(to.cells(self.target_columns.get(column)));
                cells.extend(
                    [row, self.sources.len() + column].map(|at| metres(self.snapped_m[at])),
                );
                cells
            },
        );
        write_rows(out, [distinct(header)].into_iter().chain(rows))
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
            ["from", "to", "rank", "cost", "duration_s", "distance_m"].map(str::to_owned);
        let pairs = all.iter().flat_map(|source| {
            source
                .nearest
                .iter()
                .zip(1..)
                .map(Some)
                .pad_using(1, |_| None)
                .map(move |near| (source, near))
        });
        let rows = pairs.map(|(source, near)| {
            let found = near.map(|(near, rank): (_, u32)| {
                let [cost, seconds, metres] = [
                    Some(near.cost),
                    near.duration_s.map(hundredths),
                    near.distance_m.map(hundredths),
                ]
                .map(|value| value.map(number).unwrap_or_default());
                [text(&near.target), rank.to_string(), cost, seconds, metres]
            });
            let own =
                [from.cells(Some(&source.columns)), to.cells(near.map(|(near, _)| &near.columns))];
            let moved = [source.snapped_m, near.map_or(f64::INFINITY, |(near, _)| near.snapped_m)]
                .map(metres);
            let own = own.into_iter().flatten();
            chain!([text(&source.source)], found.unwrap_or_default(), own, moved).collect()
        });
        write_rows(
            out,
            [distinct([&headings[..], &from.0, &to.0, &moved_headings()].concat())]
                .into_iter()
                .chain(rows),
        )
    }
}

impl Queries {
    /// Writes `from`, `to`, `cost` and the user's own columns as CSV, given a cost for each row. One that is not finite
    /// is an empty cell. A column of the user's that is called `cost` becomes `query_cost`.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_costs_csv(&self, costs: &[f64], out: &mut dyn Write) -> io::Result<()> {
        const ROWS_AT_ONCE: usize = 1 << 14;
        let first = (0..costs.len()).find_map(|row| self.columns(row));
        let renamed = |(heading, _): (&str, &str)| {
            if heading.eq_ignore_ascii_case("cost") {
                format!("query_{heading}")
            } else {
                text(heading)
            }
        };
        let own = OwnColumns(first.into_iter().flat_map(Columns::cells).map(renamed).collect());
        let headings = [&["from", "to", "cost"].map(str::to_owned)[..], &own.0].concat();
        write_rows(out, [distinct(headings)].into_iter())?;
        let written = parallel::map(costs.len().div_ceil(ROWS_AT_ONCE), |share| {
            let mut part = csv::Writer::from_writer(Vec::new());
            for (row, &cost) in
                costs.iter().enumerate().skip(share * ROWS_AT_ONCE).take(ROWS_AT_ONCE)
            {
                for place in self.places(row).unwrap_or_default() {
                    part.write_field(&*spreadsheet(&terminal(place)))?;
                }
                with_number(cost, |text| part.write_field(text))?;
                part.write_record(own.cells(self.columns(row)))?;
            }
            part.into_inner().map_err(csv::IntoInnerError::into_error)
        });
        written.into_iter().try_for_each(|part| out.write_all(&part?))
    }
}

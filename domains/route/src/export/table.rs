//! Matrices and nearest targets as CSV.

use std::io::{self, Write};

use itertools::Itertools;
use oneloop_files::escape::{spreadsheet, terminal};

use crate::{Columns, Matrix, Measure, Nearest};

fn text(cell: &str) -> String {
    spreadsheet(&terminal(cell)).into_owned()
}

fn number(value: f64) -> String {
    if value.is_finite() { value.to_string() } else { String::new() }
}

fn write_rows(out: &mut dyn Write, rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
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
struct OwnColumns(Vec<String>);

impl OwnColumns {
    fn new<'a>(prefix: &str, mut rows: impl Iterator<Item = &'a Columns>) -> Self {
        let cells = rows.find(|row| !row.is_empty()).into_iter().flat_map(Columns::cells);
        Self(cells.map(|(heading, _)| text(&format!("{prefix}_{heading}"))).collect())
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
    /// Writes its costs as CSV, with an empty cell where there is no route.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = ["from".to_owned()]
            .into_iter()
            .chain(self.targets.iter().map(|target| text(target)))
            .collect();
        let row = |(source, costs): (&String, &Vec<f64>)| {
            [text(source)].into_iter().chain(costs.iter().copied().map(number)).collect()
        };
        write_rows(out, [header].into_iter().chain(self.sources.iter().zip(&self.costs).map(row)))
    }

    /// Writes CSV with a row for each pair: `from`, `to`, those of these measures that it has, and the lists'
    /// own columns.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_pairs_csv(&self, measures: &[Measure], out: &mut dyn Write) -> io::Result<()> {
        let (headings, tables): (Vec<_>, Vec<_>) = measures
            .iter()
            .filter_map(|&measure| Some((heading(measure), self.of(measure)?)))
            .unzip();
        let (from, to) = (
            OwnColumns::new("from", self.source_columns.iter()),
            OwnColumns::new("to", self.target_columns.iter()),
        );
        let header =
            [vec!["from".to_owned(), "to".to_owned()], headings, from.0.clone(), to.0.clone()]
                .concat();
        let rows = (0..self.sources.len()).cartesian_product(0..self.targets.len()).map(
            |(row, column)| {
                let mut cells = vec![text(&self.sources[row]), text(&self.targets[column])];
                cells.extend(tables.iter().map(|table| number(table[row][column])));
                cells.extend(from.cells(self.source_columns.get(row)));
                cells.extend(to.cells(self.target_columns.get(column)));
                cells
            },
        );
        write_rows(out, [header].into_iter().chain(rows))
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
                let [cost, seconds, metres] = [Some(near.cost), near.duration_s, near.distance_m]
                    .map(|value| value.map(number).unwrap_or_default());
                [text(&near.target), rank.to_string(), cost, seconds, metres]
            });
            let own =
                [from.cells(Some(&source.columns)), to.cells(near.map(|(near, _)| &near.columns))];
            [&[text(&source.source)][..], &found.unwrap_or_default(), &own[0], &own[1]].concat()
        });
        write_rows(out, [[&headings[..], &from.0, &to.0].concat()].into_iter().chain(rows))
    }
}

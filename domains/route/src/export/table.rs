//! A matrix as CSV.

use std::io::{self, Write};

use oneloop_files::escape::{spreadsheet, terminal};

use crate::Matrix;

impl Matrix {
    /// Writes it as CSV, with an empty cell where there is no route.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_rows(out).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    fn write_rows(&self, out: &mut dyn Write) -> csv::Result<()> {
        let label = |name: &String| spreadsheet(&terminal(name)).into_owned();
        let cell = |cost: &f64| if cost.is_finite() { cost.to_string() } else { String::new() };
        let mut out = csv::Writer::from_writer(out);
        out.write_field("from")?;
        out.write_record(self.targets.iter().map(label))?;
        for (source, row) in self.sources.iter().zip(&self.costs) {
            out.write_field(label(source))?;
            out.write_record(row.iter().map(cell))?;
        }
        Ok(out.flush()?)
    }
}

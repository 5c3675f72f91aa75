//! Rows of CSV, written on all threads. Users' text stays text in them.

use std::io::{self, Write};

use itertools::Itertools;
use oneloop_files::escape::{spreadsheet, terminal};
use oneloop_route_formats::with_digits;
use oneloop_route_graph::parallel;

/// A thread writes about this many cells at a time.
const CELLS_A_PART: usize = 1 << 15;

/// Nine digits, which leaves out what sums of floats have added. No digit of a whole number is lost.
pub(super) fn significant(value: f64) -> f64 {
    let decimals = 8.0 - value.abs().log10().floor();
    let scale = 10_f64.powi(decimals.max(0.0) as i32);
    if value.fract() != 0.0 && decimals <= 22.0 { (value * scale).round() / scale } else { value }
}

/// The row that is being written.
pub(super) struct Cells(csv::ByteRecord);

impl Cells {
    pub(super) fn text(&mut self, cell: &str) {
        // The writer quotes a cell that has several lines.
        let safe = if cell.contains('\n') {
            cell.lines().map(terminal).join("\n").into()
        } else {
            terminal(cell)
        };
        self.0.push_field(spreadsheet(&safe).as_bytes());
    }

    /// With its [significant] digits. The cell is empty unless it is finite.
    pub(super) fn number(&mut self, value: f64) {
        let whole = value as i64;
        if (whole as f64).eq(&value) && value.abs() < 1e15 {
            self.0.push_field(itoa::Buffer::new().format(whole).as_bytes());
        } else if value.is_finite() {
            self.exactly(significant(value));
        } else {
            self.text("");
        }
    }

    pub(super) fn exactly(&mut self, value: f64) {
        with_digits(value, |digits| self.0.push_field(digits.as_bytes()));
    }
}

/// Writes the `headings`, and then so many rows, each as `fill` gives it.
pub(super) fn write(
    out: &mut dyn Write,
    headings: &[String],
    rows: usize,
    fill: &(dyn Fn(usize, &mut Cells) + Sync),
) -> io::Result<()> {
    let part = |rows: std::ops::Range<usize>, fill: &dyn Fn(usize, &mut Cells)| {
        let (mut part, mut cells) =
            (csv::Writer::from_writer(Vec::new()), Cells(csv::ByteRecord::new()));
        for row in rows {
            cells.0.clear();
            fill(row, &mut cells);
            part.write_byte_record(&cells.0)?;
        }
        part.into_inner().map_err(csv::IntoInnerError::into_error)
    };
    out.write_all(&part(0..1, &|_, cells| {
        for heading in headings {
            cells.text(heading);
        }
    })?)?;
    let size = CELLS_A_PART.div_ceil(headings.len().max(1));
    let starts: Vec<_> = (0..rows).step_by(size).collect();
    for starts in starts.chunks(4 * parallel::thread_count()) {
        for written in
            parallel::map(starts.len(), |nth| part(starts[nth]..rows.min(starts[nth] + size), fill))
        {
            out.write_all(&written?)?;
        }
    }
    out.flush()
}

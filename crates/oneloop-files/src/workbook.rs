//! A sheet of an Excel workbook as text split by tabs, so that every reader of tables takes it.

use std::error::Error;
use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use crate::did_you_mean;

/// The limits on the workbook, and on the text of its sheet.
const MAX_BYTES: usize = 64 << 20;
const MAX_TEXT_BYTES: usize = 256 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;
type Fallible<T> = Result<T, Box<dyn Error>>;

/// The sheet of this name, or else the only visible one that is not empty. A row is a line.
pub(crate) fn text(bytes: &[u8], wanted: Option<&str>) -> Fallible<String> {
    if bytes.len() > MAX_BYTES {
        return Err("a workbook may have at most 64 MiB; save the sheet as CSV".into());
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes))
        .map_err(|error| format!("this is no sound .xlsx workbook ({error})"))?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if let Some(wanted) = wanted {
        let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        let found = names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
        let (all, hint) = (names.join(", "), did_you_mean(wanted, &names));
        let name =
            found.ok_or_else(|| format!("there is no sheet `{wanted}` among {all}{hint}"))?;
        return lines(&mut workbook, name);
    }
    let mut filled = Vec::new();
    for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        if has_a_value(&mut workbook, &sheet.name)? {
            filled.push(sheet.name.as_str());
        }
    }
    match filled[..] {
        [] => Ok(String::new()),
        [only] => lines(&mut workbook, only),
        [first, ..] => {
            let all = filled.join(", ");
            Err(format!(
                "it has the sheets {all}; name one after the file, as in book.xlsx#{first}"
            )
            .into())
        }
    }
}

fn has_a_value(workbook: &mut Workbook<'_>, sheet: &str) -> Fallible<bool> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell()? {
        if Data::from(cell.get_value().clone()) != Data::Empty {
            return Ok(true);
        }
    }
    Ok(false)
}

fn lines(workbook: &mut Workbook<'_>, sheet: &str) -> Fallible<String> {
    let (mut reader, mut cells, mut bytes) =
        (workbook.worksheet_cells_reader(sheet)?, Vec::new(), 0);
    let too_large = || "a sheet may have at most 256 MiB as text".into();
    while let Some(cell) = reader.next_cell()? {
        let text = cell_text(cell.get_value().clone().into());
        bytes += text.len() + 1;
        if bytes > MAX_TEXT_BYTES {
            return Err(too_large());
        }
        cells.extend((!text.is_empty()).then(|| (cell.get_position(), text)));
    }
    cells.sort_by_key(|(position, _)| *position);
    cells.dedup_by_key(|(position, _)| *position);
    let columns = || cells.iter().map(|((_, column), _)| *column as usize);
    let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
    let rows = cells.last().map_or(0, |((row, _), _)| *row as usize + 1);
    if rows.saturating_mul(right - left + 1) > MAX_TEXT_BYTES - bytes {
        return Err(too_large());
    }
    let (mut text, mut lines) = (String::new(), 0);
    for row in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
        let mut line = vec![""; right - left + 1];
        for ((_, column), cell) in row {
            line[*column as usize - left] = cell;
        }
        let number = row[0].0.0 as usize;
        text.extend(["\n".repeat(number - lines), line.join("\t"), "\n".to_owned()]);
        lines = number + 1;
    }
    Ok(text)
}

fn cell_text(value: Data) -> String {
    match value {
        // Past 2⁵³ a cell cannot hold every whole number, and this form says that digits are lost.
        Data::Float(number) if number.abs() >= 2_f64.powi(53) => {
            format!("{number:.14e}").replace('e', "E+")
        }
        Data::Float(number) if number.fract() == 0.0 => number.to_string(),
        // Excel shows 15 digits, and the sixteenth of a formula's result is noise.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        // Excel keeps a time as days. That is no number that anybody typed.
        Data::DateTime(time) => {
            let seconds = (time.as_f64() * 86_400.0).round() as i64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        Data::String(text) => {
            let line = text.replace(['\t', '\n', '\r'], " ");
            if line.contains('"') { format!("\"{}\"", line.replace('"', "\"\"")) } else { line }
        }
        other => other.to_string(),
    }
}

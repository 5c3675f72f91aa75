//! Shapefiles: lines in a `.shp`, their properties in a `.dbf`, and their system in a `.prj`.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use oneloop_files::{Encoding, Error, Input, MAX_FILE_BYTES, Source, read_bytes};
use shapefile::dbase::{self, FieldType};
use shapefile::record::traits::HasXY;
use shapefile::{Shape, ShapeReader};

use super::builder::Builder;
use super::layer::Layer;
use super::record::Sheet;
use crate::Point;

const MAX_NOTE_BYTES: u64 = 1 << 20;
/// Where a `.dbf` names its code page, and the marks that stand for Windows-1252.
const CODE_PAGE_AT: usize = 29;
const WESTERN: [u8; 2] = [0x03, 0x57];

/// `source` has only the name. Its errors give a feature's number in place of a line's.
pub(super) fn read(input: &Input, source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let unsound = |error| source.error(format!("this is no sound Shapefile ({error})"));
    let shapes = Cursor::new(input.bytes(MAX_FILE_BYTES)?);
    let mut shapes = match beside(input.path(), "shx") {
        Some(index) => ShapeReader::with_shx(shapes, &read_bytes(&index, MAX_FILE_BYTES)?[..]),
        None => ShapeReader::new(shapes),
    }
    .map_err(unsound)?;
    let table =
        beside(input.path(), "dbf").map(|path| Table::read(&path, builder.options.encoding));
    let table = table.transpose()?;
    let (mut layer, mut sheet, mut count) = (Layer::new(source), Sheet::new(source), 0);
    for shape in shapes.iter_shapes() {
        let (shape, feature) = (shape.map_err(unsound)?, count);
        count += 1;
        if table.as_ref().is_some_and(|table| table.is_deleted(feature)) {
            continue;
        }
        let lines = match &shape {
            Shape::Polyline(line) => points(line.parts()),
            Shape::PolylineM(line) => points(line.parts()),
            Shape::PolylineZ(line) => points(line.parts()),
            _ => {
                layer.passed_over += 1;
                continue;
            }
        };
        if !lines.iter().flatten().all(|point| point.is_known()) {
            return Err(source.error("a point of this feature is no number").at_line(count, ""));
        }
        layer.add_feature(lines);
        table.iter().try_for_each(|table| table.copy_row(feature, &mut sheet))?;
        sheet.end_record(count);
    }
    match table.map(|table| table.row_count) {
        None => {
            builder.warn(source.error("there is no .dbf beside it, so every line goes both ways"));
        }
        Some(rows) if rows == count => {}
        Some(rows) => {
            return Err(source.error(format!("it has {count} features, but its .dbf has {rows}")));
        }
    }
    if let Some(path) = beside(input.path(), "prj") {
        builder.set_crs(source, Source::read_lossy(&path, MAX_NOTE_BYTES)?.text());
    }
    layer.build(builder, &sheet.headings, || sheet.records())
}

fn points<P: HasXY>(parts: &[Vec<P>]) -> Vec<Vec<Point>> {
    let point = |point: &P| Point { x: point.x() + 0.0, y: point.y() + 0.0 };
    parts.iter().map(|part| part.iter().map(point).collect()).collect()
}

/// The file of the same name with this extension, if there is one.
fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    let is_packed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    let path = if is_packed { path.with_extension("") } else { path.to_owned() };
    let spellings = [extension.to_owned(), extension.to_uppercase(), format!("{extension}.gz")];
    spellings.into_iter().map(|spelling| path.with_extension(spelling)).find(|path| path.is_file())
}

/// A `.dbf`. Its cells are taken as the text that they are: `dbase` would round some numbers to
/// seven digits, and stop at a faulty date that no route needs.
struct Table {
    name: String,
    bytes: Vec<u8>,
    encoding: Encoding,
    fields: Vec<dbase::FieldInfo>,
    first_row_at: usize,
    row_size: usize,
    row_count: usize,
}

impl Table {
    fn read(path: &Path, given: Encoding) -> Result<Self, Error> {
        let (name, bytes) = (path.display().to_string(), read_bytes(path, MAX_FILE_BYTES)?);
        let reader = dbase::ReaderBuilder::new().with_encoding(dbase::UnicodeLossy);
        let reader = reader.build(Cursor::new(&bytes[..]));
        let reader = reader
            .map_err(|error| Error::new(&name, format!("this is no sound .dbf ({error})")))?;
        let (header, fields) = (*reader.header(), reader.fields().to_vec());
        let encoding = match beside(path, "cpg") {
            _ if given != Encoding::default() => given,
            Some(path) => {
                code_page(Source::read_lossy(&path, MAX_NOTE_BYTES)?.text()).unwrap_or(given)
            }
            None if WESTERN.contains(&bytes[CODE_PAGE_AT]) => "windows-1252".parse()?,
            None => given,
        };
        let (first_row_at, row_size) =
            (header.offset_to_first_record.into(), header.size_of_record.into());
        let row_count = header.num_records as usize;
        Ok(Self { name, bytes, encoding, fields, first_row_at, row_size, row_count })
    }

    fn row(&self, number: usize) -> Option<&[u8]> {
        self.bytes.get(self.first_row_at + number * self.row_size..)?.get(..self.row_size)
    }

    fn is_deleted(&self, number: usize) -> bool {
        self.row(number).is_some_and(|row| row.starts_with(b"*"))
    }

    fn copy_row(&self, number: usize, sheet: &mut Sheet<'_>) -> Result<(), Error> {
        let fault = |cause| Error::new(&self.name, cause).at_line(number + 1, "");
        let mut rest = self.row(number).and_then(|row| row.get(1..)).unwrap_or_default();
        for field in &self.fields {
            let cell = rest.split_off(..usize::from(field.length()));
            let cell = cell.ok_or_else(|| fault("this feature's row is missing or cut short"))?;
            let text = match (field.field_type(), cell) {
                (FieldType::Logical, [b'T' | b't' | b'Y' | b'y']) => "true".into(),
                (FieldType::Logical, [b'F' | b'f' | b'N' | b'n']) => "false".into(),
                // Stars are a number that is missing.
                (FieldType::Numeric | FieldType::Float, [b'*', ..]) => continue,
                (FieldType::Character | FieldType::Numeric | FieldType::Float, _) => {
                    let cause = "its text is in another encoding; give its --encoding, such as windows-1252";
                    self.encoding.decode(cell).ok_or_else(|| fault(cause))?
                }
                (FieldType::Integer, &[a, b, c, d]) => {
                    i32::from_le_bytes([a, b, c, d]).to_string().into()
                }
                _ => continue,
            };
            let text = text.trim_matches([' ', '\0']);
            let column = sheet.column(field.name())?;
            if !text.is_empty() {
                sheet.set(column, text);
            }
        }
        Ok(())
    }
}

/// The encoding that a `.cpg` names, as in `UTF-8`, `1252`, `ANSI 1251` or `88591`.
fn code_page(text: &str) -> Option<Encoding> {
    let label = text.split_whitespace().last()?;
    let spellings = [label.to_owned(), format!("windows-{label}"), format!("iso{label}")];
    spellings.iter().find_map(|spelling| spelling.parse().ok())
}

//! Rush Hour as a table with a row for each car.

use itertools::Itertools;
use oneloop_files::{Error, Row, Source, Table, whole_number};

use crate::board::MAX_CELLS;
use crate::exit::exit_line;

const HEADINGS: [&[&str]; 5] = [
    &["car", "vehicle", "id", "name", "letter"],
    &["orientation", "direction", "dir"],
    &["col", "column", "x"],
    &["row", "y"],
    &["length", "len", "size"],
];
const USUAL_SIDE: usize = 6;

struct Car<'a> {
    row: Row<'a>,
    name: char,
    /// The column and row of each cell, as the table counts them.
    cells: Vec<[usize; 2]>,
}

/// The board drawn as rows, if `source` is such a table.
pub(super) fn drawing(source: &Source) -> Result<Option<String>, Error> {
    let table = Table::new(source, |cell| HEADINGS.iter().any(|names| names.contains(&cell)));
    if HEADINGS.iter().filter(|names| table.column(names).is_some()).count() < 4 {
        return Ok(None);
    }
    let columns: Vec<_> = HEADINGS.iter().map(|names| table.require(names)).try_collect()?;
    let rows = table.rows().filter(|row| !row.as_ref().is_ok_and(Row::is_comment));
    let cars: Vec<_> = rows.take(MAX_CELLS).map(|row| car(row?, &columns)).try_collect()?;
    let numbers = || cars.iter().flat_map(|car| car.cells.as_flattened()).copied();
    let Some((least, most)) = numbers().minmax().into_option() else {
        return Err(source.error("there are no cars in this file"));
    };
    let red_row = cars.iter().find(|car| car.name == 'X').map(|car| car.cells[0][1]);
    let first = match red_row.and_then(|row| row.checked_sub(exit_line(USUAL_SIDE))) {
        _ if least == 0 => 0,
        _ if most >= USUAL_SIDE => 1,
        Some(first @ (0 | 1)) => first,
        _ => {
            let cause = "rows and columns could count from 0 or from 1; draw the board instead";
            return Err(source.error(cause));
        }
    };
    let side = USUAL_SIDE.max(most + 1 - first);
    let mut rows = vec![vec!['.'; side]; side];
    for Car { row, name, cells } in &cars {
        for [x, y] in cells {
            let other = std::mem::replace(&mut rows[y - first][x - first], *name);
            if other != '.' {
                return Err(row.error(format!("car {name} stands on car {other}")));
            }
        }
    }
    if let Some(car) = cars.iter().duplicates_by(|car| car.name).next() {
        return Err(car.row.error(format!("there is a car {} already", car.name)));
    }
    Ok(Some(rows.iter().map(String::from_iter).join("/")))
}

fn car<'a>(row: Row<'a>, columns: &[usize]) -> Result<Car<'a>, Error> {
    let cell = |heading: usize| row.cell(columns[heading]);
    let name =
        cell(0).chars().exactly_one().ok().filter(|&name| name.is_alphanumeric() && name != '0');
    let name = name.ok_or_else(|| row.error("a car's name is one letter"))?;
    // On a drawn board these two are no cars.
    let name = if matches!(name, 'o' | 'x') { name.to_ascii_uppercase() } else { name };
    let [right, down] = match cell(1).to_lowercase().as_str() {
        "h" | "horizontal" => [1, 0],
        "v" | "vertical" => [0, 1],
        _ => return Err(row.error("a car's orientation is H or V")),
    };
    let [x, y, length] = [2, 3, 4].map(|heading| {
        let number = whole_number::<u8>(cell(heading)).filter(|&number| heading < 4 || number > 0);
        let cause = || format!("`{}` is no {} of a car", cell(heading), HEADINGS[heading][0]);
        number.map(usize::from).ok_or_else(|| row.error(cause()))
    });
    let (x, y) = (x?, y?);
    let cells = (0..length?).map(|along| [x + along * right, y + along * down]).collect();
    Ok(Car { row, name, cells })
}

//! `0` is a wall and any other cell costs its number; the one `2` and the one `3` mark the ends.

use std::borrow::Cow;

use oneloop_files::{Error, Setting, Source, number};

use super::rows::Rows;
use super::walls::Walls;
use super::{Line, MapFile, doubts};
use crate::limits::MAX_CELL_COST;
use crate::map::Map;
use crate::point::Point;
use crate::rules::Moves;

const MOST: f64 = MAX_CELL_COST as f64;

/// Brackets and quotes count as separators, so a list pasted from a program reads too.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || ",;|[]{}()\"'".contains(c))
        .filter(|word| !word.is_empty())
}

/// A cell's number, which may be infinite or NaN. A truth value is 1 or 0.
pub(super) fn value(word: &str) -> Option<f64> {
    const SPELLED: [(&str, f64); 5] = [
        ("true", 1.0),
        ("false", 0.0),
        ("∞", f64::INFINITY),
        ("null", f64::NAN),
        ("none", f64::NAN),
    ];
    let spelled = || SPELLED.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
    word.parse().ok().or_else(|| number(word)).or_else(|| Some(spelled()?.1))
}

/// Most of the first words are numbers, and they are not just one to a line as rows of digits are.
pub(super) fn is_the_format<'a>(lines: &(impl Iterator<Item = Line<'a>> + Clone)) -> bool {
    let sample = || lines.clone().take(100).map(|(_, text)| text);
    let all = || sample().flat_map(|text| words(text).take(100));
    let is_marked =
        |word: &str| word.contains(['#', '~', 'S', 'G', 's', 'g']) || word.starts_with('.');
    let has_marks = all().any(|word| is_marked(word) && value(word).is_none());
    let is_split =
        sample().any(|text| words(text).nth(1).is_some()) || all().all(|word| word.len() == 1);
    !has_marks && is_split && all().filter_map(value).count() * 2 > all().count()
}

/// The row with points for its decimal commas, if something other than commas splits its cells.
fn with_decimal_points(text: &str) -> Result<Cow<'_, str>, String> {
    let cells = text.split([';', '\t', ' ', '"']).filter(|cell| !cell.is_empty());
    let cells = cells.filter(|&cell| cell != "," || !text.contains('"'));
    let is_decimal = |(whole, decimals): (&str, &str)| {
        [whole, decimals].iter().all(|digits| digits.parse::<u64>().is_ok())
    };
    let mut with_commas = cells.clone().filter_map(|cell| cell.split_once(','));
    if cells.clone().nth(1).is_none() || !text.contains(',') || !with_commas.clone().all(is_decimal)
    {
        let is_mixed = text.contains(',') && text.trim_end().trim_end_matches(';').contains(';');
        return if is_mixed {
            Err("commas and semicolons are mixed".into())
        } else {
            Ok(text.into())
        };
    }
    let may_group = |&(whole, decimals): &(&str, &str)| decimals.len() == 3 && whole != "0";
    if with_commas.clone().all(|parts| may_group(&parts))
        && let Some((whole, decimals)) = with_commas.next()
    {
        return Err(format!(
            "write `{whole},{decimals}` as {whole}.{decimals} or {whole}{decimals}"
        ));
    }
    let mut row = text.to_owned();
    for (at, _) in text.match_indices(',').filter(|&(at, _)| text[..at].ends_with(char::is_numeric))
    {
        row.replace_range(at..=at, ".");
    }
    Ok(row.into())
}

/// The column of a spreadsheet's empty cell inside the map. Every row may begin with the same
/// `margin` of them, and end with any.
fn empty_cell(text: &str, margin: &mut Option<usize>) -> Option<usize> {
    let separator = [';', ',', '\t'].into_iter().find(|&separator| text.contains(separator))?;
    let is_empty = |cell: &str| words(cell).next().is_none();
    let cells = text.trim_end_matches([separator, ' ', '"', ']', '}']).split(separator);
    let before = cells.clone().take_while(|cell| is_empty(cell)).count();
    if *margin.get_or_insert(before) == before {
        cells.skip(before).position(is_empty)
    } else {
        Some(0)
    }
}

fn may_be_thousands(word: &str) -> bool {
    word.split_once('.').is_some_and(|(whole, decimals)| decimals.len() == 3 && whole != "0")
}

fn is_same(a: f64, b: f64) -> bool {
    a.partial_cmp(&b).map_or(a.is_nan() && b.is_nan(), std::cmp::Ordering::is_eq)
}

pub(super) fn parse<'a>(
    source: &Source,
    lines: impl Iterator<Item = Line<'a>>,
    walls: &Walls,
) -> Result<MapFile, Error> {
    let named = |name| {
        value(name).ok_or_else(|| {
            source.error(format!("this map is of numbers, and the wall `{name}` is none"))
        })
    };
    let named: Vec<f64> = walls.names().flat_map(words).map(named).collect::<Result<_, _>>()?;
    let is_named = |cell: f64| named.iter().any(|&wall| is_same(wall, cell));
    let unknown = std::cell::Cell::new(None);
    let cell = |word: &str| match value(word) {
        Some(cost @ (0.0..=MOST | f64::INFINITY)) => Ok(cost),
        Some(wall) if is_named(wall) => Ok(wall),
        Some(_) => {
            unknown.set(Some(Setting::to("wall", word).meaning("if it is a wall")));
            Err(format!("`{word}` is not a cost from 0 to {MAX_CELL_COST}"))
        }
        None => Err(format!("`{word}` is not a number")),
    };

    let (mut rows, mut margin) = (Rows::new(source), None);
    let (mut has_decimal_commas, mut grouped) = (false, None);
    for (line, typed) in lines.filter(|(_, text)| words(text).next().is_some()) {
        let text = with_decimal_points(typed).map_err(|cause| source.error_at(line, cause))?;
        has_decimal_commas |= text != typed;
        grouped =
            grouped.or_else(|| Some((line, words(typed).find(|word| may_be_thousands(word))?)));
        if let (true, Some((line, word))) = (has_decimal_commas, grouped) {
            let whole = word.replace('.', "");
            let cause = format!(
                "other cells have decimal commas; write `{word}` as {whole}, or with a comma"
            );
            return Err(source.error_at(line, cause));
        }
        if let Some(x) = empty_cell(&text, &mut margin) {
            let cause = format!("at {x},{}: the cell is empty; a wall is 0", rows.height);
            return Err(source.error_at(line, cause));
        }
        rows.push(line, words(&text).map(cell)).map_err(|error| error.cured_by(unknown.take()))?;
    }

    let has = |number: f64| rows.costs.iter().any(|&cell| is_same(cell, number));
    let mut warnings: Vec<_> =
        named.iter().filter(|&&wall| wall != 0.0 && !has(wall)).map(Walls::unused).collect();
    let [start, goal] = [2.0, 3.0].map(|mark| only_cell(&rows, mark).filter(|_| !is_named(mark)));
    let marks = start.iter().chain(&goal).count();
    let others = rows.costs.iter().filter(|cell| !matches!(cell, 0.0 | 1.0)).count();
    let may_be_inverted = !walls.are_named() && others == marks;
    if walls.are_named() {
        for cell in &mut rows.costs {
            *cell = match *cell {
                wall if is_named(wall) => f64::INFINITY,
                0.0 => 1.0,
                cost => cost,
            };
        }
    } else {
        doubts::check(source, &rows, start.zip(goal).filter(|_| may_be_inverted))?;
    }
    let map = rows.into_map(|width, height, costs| Map::from_floats(width, height, &costs))?;
    if map.is_rounded() {
        let to = 1.0 / map.scale();
        warnings.push(format!("costs are rounded to {to:e}, so no route is called optimal"));
    }
    Ok(MapFile { warnings, may_be_inverted, ..MapFile::new(map, start, goal, Moves::Four) })
}

fn only_cell(rows: &Rows<'_, f64>, mark: f64) -> Option<Point> {
    let mut marked = (0..rows.costs.len()).filter(|&index| is_same(rows.costs[index], mark));
    let index = marked.next().filter(|_| marked.next().is_none())?;
    Some(Point::new((index % rows.width) as u32, (index / rows.width) as u32))
}

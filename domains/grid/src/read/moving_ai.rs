//! The `.map` format of the Moving AI benchmarks.

use oneloop_files::{Error, Source};

use super::MapFile;
use super::rows::Rows;
use super::walls::Walls;
use crate::map::{Map, WALL, check_size};
use crate::rules::Moves;

/// The header, with any title and empty lines, ends within this many lines.
const HEADER_LINES: usize = 20;

/// The rest of the header line that begins with `key`.
fn entry<'a>(source: &'a Source, key: &str) -> Option<(usize, &'a str)> {
    source.lines().take(HEADER_LINES).find_map(|(line, text)| {
        let text = text.trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (word.eq_ignore_ascii_case(key) && rest.is_empty() == (key == "map"))
            .then_some((line, rest.trim()))
    })
}

pub(super) fn has_header(source: &Source) -> bool {
    ["type", "height", "width", "map"].iter().filter(|key| entry(source, key).is_some()).count()
        >= 2
}

pub(super) fn parse(source: &Source, walls: &Walls) -> Result<MapFile, Error> {
    let required = |key| {
        entry(source, key).ok_or_else(|| source.error(format!("the header has no `{key}` line")))
    };
    let number = |key| {
        let (line, text) = required(key)?;
        text.parse().map_err(|_| source.error_at(line, format!("`{text}` is not a {key}")))
    };
    let size = check_size(number("width")?, number("height")?);
    let (width, height) =
        size.or_else(|error| Err(source.error_at(required("height")?.0, error)))?;

    let (mut rows, walls) = (Rows::new(source), walls.letters());
    for (line, text) in
        source.lines().skip(required("map")?.0).filter(|(_, text)| !text.trim().is_empty())
    {
        let cells = text.trim().chars().map(|letter| match letter.to_ascii_uppercase() {
            _ if walls.contains(&letter) => Ok(WALL),
            '.' | 'G' | 'S' => Ok(1),
            '@' | 'O' | 'T' | 'W' => Ok(WALL),
            _ => Err(format!("`{}` is none of . G S @ O T W", letter.escape_debug())),
        });
        rows.push(line, cells)?;
        if rows.width != width as usize {
            return Err(source.error_at(
                line,
                format!("row 0 has {} cells, but the header says {width}", rows.width),
            ));
        }
    }
    if rows.height != height as usize {
        return Err(
            source.error(format!("the map has {} rows, but the header says {height}", rows.height))
        );
    }
    Ok(MapFile::new(rows.into_map(Map::from_vec)?, None, None, Moves::Eight))
}

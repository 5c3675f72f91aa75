//! A map of the Tiled editor, as XML or as JSON. It has no notion of a wall, so the user names the
//! layers and tiles that are walls, or their names and properties tell.

mod files;
mod model;
mod paint;
mod xml;

use std::path::Path;

use oneloop_files::{Error, Source};

use self::files::{is_xml, json};
use self::model::TiledMap;
use super::MapFile;
use super::walls::Walls;

pub(super) fn is_the_format(source: &Source) -> bool {
    let text = source.text().trim_start();
    (text.starts_with('<') && text.contains("<map"))
        || (text.starts_with('{') && text.contains("\"layers\""))
}

pub(super) fn read(source: &Source, path: &Path, walls: &Walls) -> Result<MapFile, Error> {
    let mut map: TiledMap = if is_xml(source) { xml::map(source) } else { json(source) }?;
    if map.infinite {
        return Err(source.error("this map is infinite; turn that off in Tiled's map properties"));
    }
    if ["staggered", "hexagonal"].contains(&map.orientation.to_lowercase().as_str()) {
        return Err(source.error(format!("a {} map is not a grid of squares", map.orientation)));
    }
    files::complete(&mut map, source, path)?;
    paint::paint(&map, source, walls)
}

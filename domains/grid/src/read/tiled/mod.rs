//! A map of the Tiled editor, as XML or as JSON. It has no notion of a wall, so the user names the
//! layers and tiles that are walls, or their names and properties tell.

mod model;
mod paint;
mod xml;

use std::path::Path;

use oneloop_files::{Error, Source};
use serde::de::DeserializeOwned;

use self::model::{TiledMap, Tileset};
use super::MapFile;
use super::walls::Walls;

const MAX_TILESET_BYTES: u64 = 64 << 20;
const MAX_TILESETS: usize = 1000;

pub(super) fn is_the_format(source: &Source) -> bool {
    let text = source.text().trim_start();
    (text.starts_with('<') && text.contains("<map"))
        || (text.starts_with('{') && text.contains("\"layers\""))
}

fn is_xml(source: &Source) -> bool {
    source.text().trim_start().starts_with('<')
}

fn json<T: DeserializeOwned>(source: &Source) -> Result<T, Error> {
    serde_json::from_str(source.text()).map_err(|error| {
        source.error_at(error.line(), format!("this is not as Tiled saves it: {error}"))
    })
}

fn read_tileset(path: &Path) -> Result<Tileset, Error> {
    let source = Source::read(path, MAX_TILESET_BYTES)?;
    if is_xml(&source) { xml::tileset(&source) } else { json(&source) }
}

pub(super) fn read(source: &Source, path: &Path, walls: &Walls) -> Result<MapFile, Error> {
    let mut map: TiledMap = if is_xml(source) { xml::map(source) } else { json(source) }?;
    if map.infinite {
        return Err(source.error("this map is infinite; turn that off in Tiled's map properties"));
    }
    if ["staggered", "hexagonal"].contains(&map.orientation.to_lowercase().as_str()) {
        return Err(source.error(format!("a {} map is not a grid of squares", map.orientation)));
    }
    if map.tilesets.len() > MAX_TILESETS {
        return Err(
            source.error(format!("this map has more than the limit of {MAX_TILESETS} tilesets"))
        );
    }
    let mut warnings = Vec::new();
    for tileset in &mut map.tilesets {
        match tileset.source.as_ref().map(|name| read_tileset(&path.with_file_name("").join(name)))
        {
            Some(Ok(own_file)) => tileset.tiles = own_file.tiles,
            Some(Err(error)) => {
                warnings.push(format!("the walls and costs of a tileset are left out: {error}"));
            }
            None => {}
        }
    }
    paint::paint(&map, walls, warnings).map_err(|cause| source.error(cause))
}

//! The files beside a Tiled map that hold parts of it: tilesets, and templates of objects.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use oneloop_files::{Error, Source};
use serde::de::DeserializeOwned;

use super::model::{ID_BITS, Layer, Object, Template, TiledMap, Tileset};
use super::xml;

const MAX_BYTES: u64 = 64 << 20;
/// Of tilesets, and of templates.
const MAX_FILES: usize = 1000;
/// The ids that are left for the last tileset, when a template brings one more.
const ROOM_FOR_TILES: u32 = 1 << 16;

pub(super) fn is_xml(source: &Source) -> bool {
    source.text().trim_start().starts_with('<')
}

pub(super) fn json<T: DeserializeOwned>(source: &Source) -> Result<T, Error> {
    serde_json::from_str(source.text()).map_err(|error| {
        source.error_at(error.line(), format!("this is not as Tiled saves it: {error}"))
    })
}

struct Parts<'a> {
    source: &'a Source,
    path: &'a Path,
    tilesets: Vec<Tileset>,
    /// The first id of the tileset in each file.
    first_ids: HashMap<PathBuf, u32>,
    templates: HashMap<String, Object>,
}

/// Fills in what `map` leaves to other files.
pub(super) fn complete(map: &mut TiledMap, source: &Source, path: &Path) -> Result<(), Error> {
    let (first_ids, templates) = (HashMap::new(), HashMap::new());
    let mut parts = Parts { source, path, tilesets: Vec::new(), first_ids, templates };
    for tileset in map.tilesets.drain(..) {
        parts.add_tileset(tileset, path)?;
    }
    map.layers.iter_mut().try_for_each(|layer| parts.fill(layer))?;
    map.tilesets = parts.tilesets;
    Ok(())
}

/// The file that `owner` calls `name`, under one name however it is reached.
fn beside(owner: &Path, name: &str) -> PathBuf {
    let path = owner.with_file_name("").join(name);
    path.canonicalize().unwrap_or(path)
}

impl Parts<'_> {
    fn read(&self, what: &str, count: usize, path: &Path) -> Result<Source, Error> {
        if count >= MAX_FILES {
            return Err(self.source.error(format!("more than the limit of {MAX_FILES} {what}s")));
        }
        Source::read(path, MAX_BYTES)
            .map_err(|error| self.source.error(format!("this map needs its {what} {error}")))
    }

    fn add_tileset(&mut self, mut tileset: Tileset, owner: &Path) -> Result<(), Error> {
        if let Some(name) = &tileset.source {
            let path = beside(owner, name);
            let file = self.read("tileset", self.tilesets.len(), &path)?;
            let own = if is_xml(&file) { xml::tileset(&file) } else { json(&file) }?;
            tileset = Tileset { firstgid: tileset.firstgid, ..own };
            self.first_ids.insert(path, tileset.firstgid);
        }
        self.tilesets.push(tileset);
        Ok(())
    }

    fn fill(&mut self, layer: &mut Layer) -> Result<(), Error> {
        for object in &mut layer.objects {
            let Some(name) = object.template.take() else { continue };
            if !self.templates.contains_key(&name) {
                let template = self.template(&name)?;
                self.templates.insert(name.clone(), template);
            }
            object.inherit(&self.templates[&name]);
        }
        layer.layers.iter_mut().try_for_each(|inner| self.fill(inner))
    }

    /// The object of a template, with its tile as the map numbers it.
    fn template(&mut self, name: &str) -> Result<Object, Error> {
        let path = beside(self.path, name);
        let file = self.read("template", self.templates.len(), &path)?;
        let Template { mut object, tileset } =
            if is_xml(&file) { xml::template(&file) } else { json(&file) }?;
        if let (Some(id), Some(tileset)) = (&mut object.gid, tileset) {
            let tile = (*id & ID_BITS).saturating_sub(tileset.firstgid);
            let known =
                tileset.source.as_ref().and_then(|name| self.first_ids.get(&beside(&path, name)));
            let last = self.tilesets.iter().map(|tileset| tileset.firstgid).max().unwrap_or(0);
            let firstgid = known.copied().unwrap_or(last.saturating_add(ROOM_FOR_TILES));
            if known.is_none() {
                self.add_tileset(Tileset { firstgid, ..tileset }, &path)?;
            }
            *id = firstgid.saturating_add(tile);
        }
        Ok(object)
    }
}

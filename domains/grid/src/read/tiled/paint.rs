//! A Tiled map's layers, laid on one another to give each cell its cost.

use std::collections::{BTreeSet, HashMap};
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use oneloop_files::{Error, Setting, Source, number};

use super::model::{Data, ID_BITS, Layer, Object, TiledMap, Tileset, speaks_of_blocking};
use crate::limits::MAX_CELLS;
use crate::map::{Map, check_size};
use crate::read::MapFile;
use crate::read::picture::Fault;
use crate::read::walls::Walls;
use crate::rules::Moves;

const BLOCKED: f64 = f64::INFINITY;
/// Layers and objects may cover this many cells in all.
const MAX_PAINTED_CELLS: usize = 8 * MAX_CELLS;

struct Canvas<'a> {
    map: &'a TiledMap,
    walls: &'a Walls,
    /// By a tile's id in the map: its cost, if it is a wall or has one.
    tile_costs: HashMap<u32, f64>,
    costs: Vec<f64>,
    /// Each layer of tiles or objects, and whether it is a wall as a whole.
    layers: Vec<(&'a str, bool)>,
    seen_tiles: BTreeSet<u32>,
    painted_cells: usize,
}

pub(super) fn paint(map: &TiledMap, source: &Source, walls: &Walls) -> Result<MapFile, Error> {
    let (width, height) = check_size(map.width, map.height).map_err(|error| source.error(error))?;
    let mut canvas = Canvas {
        map,
        walls,
        tile_costs: tile_costs(map, walls).map_err(|cause| source.error(cause))?,
        costs: vec![1.0; (width * height) as usize],
        layers: Vec::new(),
        seen_tiles: BTreeSet::new(),
        painted_cells: 0,
    };
    map.layers
        .iter()
        .try_for_each(|layer| canvas.add(layer, false, [0.0; 2]))
        .map_err(|cause| source.error(cause))?;

    let is_known = |name: &&str| {
        canvas.layers.iter().any(|(layer, _)| layer.eq_ignore_ascii_case(name))
            || name.parse().is_ok_and(|id| canvas.seen_tiles.contains(&id))
    };
    let has_walls =
        canvas.layers.iter().any(|&(_, blocks)| blocks) || canvas.costs.contains(&BLOCKED);
    let fault = match walls.names().find(|name| !is_known(name)) {
        Some(name) => Some(format!("no layer or tile is called `{name}`")),
        None if has_walls || !canvas.tile_costs.is_empty() => None,
        None => Some("nothing in this map says what a wall is".to_owned()),
    };
    if let Some(fault) = fault {
        let layers: Vec<_> = canvas.layers.iter().take(20).map(|(name, _)| *name).collect();
        let tiles: Vec<_> = canvas.seen_tiles.iter().take(20).map(u32::to_string).collect();
        let (layers, tiles) = (layers.join(", "), tiles.join(", "));
        let meaning = format!("with layers ({layers}) or tile ids ({tiles})");
        return Err(source.error(fault).cured_by([Setting::any("wall", "NAMES").meaning(meaning)]));
    }
    let map =
        Map::from_floats(width, height, &canvas.costs).map_err(|error| source.error(error))?;
    let mut warnings = Vec::new();
    if map.is_rounded() {
        warnings.push("costs are rounded, so no route is called optimal".into());
    }
    Ok(MapFile { warnings, ..MapFile::new(map, None, None, Moves::Four) })
}

fn tile_costs(map: &TiledMap, walls: &Walls) -> Result<HashMap<u32, f64>, Fault> {
    let mut costs = HashMap::new();
    for tileset in &map.tilesets {
        for tile in &tileset.tiles {
            let id = tileset.firstgid.saturating_add(tile.id);
            let has_shapes =
                tile.objectgroup.as_ref().is_some_and(|shapes| !shapes.objects.is_empty());
            if !walls.are_named() && tile.properties.blocks().unwrap_or(has_shapes) {
                costs.insert(id, BLOCKED);
            } else if let Some(text) = tile.properties.cost() {
                let cost = number(&text).filter(|&cost| cost > 0.0);
                costs.insert(
                    id,
                    cost.ok_or(format!("tile {id} costs `{text}`, which is no number above 0"))?,
                );
            }
        }
    }
    costs.extend(walls.names().filter_map(|name| Some((name.parse::<u32>().ok()?, BLOCKED))));
    Ok(costs)
}

impl<'a> Canvas<'a> {
    fn add(
        &mut self,
        layer: &'a Layer,
        in_a_wall: bool,
        [right, down]: [f64; 2],
    ) -> Result<(), Fault> {
        let blocks = in_a_wall
            || if self.walls.are_named() {
                self.walls.names().any(|name| layer.name.eq_ignore_ascii_case(name))
            } else {
                layer.properties.blocks().or(speaks_of_blocking(&layer.name)) == Some(true)
            };
        self.layers.push((&layer.name, blocks));
        let offset = [right + layer.offsetx, down + layer.offsety];
        let in_layer = |cause: Fault| format!("in the layer `{}`: {cause}", layer.name);
        if let Some(data) = &layer.data {
            self.add_tiles(data, &layer.compression, blocks, offset).map_err(in_layer)?;
        }
        for object in &layer.objects {
            let tile_blocks =
                object.gid.and_then(|id| self.tile_costs.get(&(id & ID_BITS))) == Some(&BLOCKED);
            let says_so = object.properties.blocks().filter(|_| !self.walls.are_named());
            if says_so.unwrap_or(blocks || tile_blocks) {
                self.block(object, offset).map_err(in_layer)?;
            }
        }
        layer.layers.iter().try_for_each(|inner| self.add(inner, blocks, offset))
    }

    fn count_painted(&mut self, cells: usize) -> Result<(), Fault> {
        self.painted_cells += cells;
        if self.painted_cells > MAX_PAINTED_CELLS {
            return Err(format!(
                "the layers cover more than the limit of {MAX_PAINTED_CELLS} cells"
            )
            .into());
        }
        Ok(())
    }

    /// An offset in pixels of the screen, in columns and rows.
    fn in_cells(&self, [right, down]: [f64; 2]) -> [f64; 2] {
        let cells = |pixels: f64, tile: f64| if pixels == 0.0 { 0.0 } else { pixels / tile };
        let (right, down) = (cells(right, self.map.tilewidth), cells(down, self.map.tileheight));
        if self.map.orientation == "isometric" {
            [down + right, down - right]
        } else {
            [right, down]
        }
    }

    /// A wall stays a wall. Otherwise the topmost tile that has a cost gives it.
    fn add_tiles(
        &mut self,
        data: &Data,
        compression: &str,
        blocks: bool,
        offset: [f64; 2],
    ) -> Result<(), Fault> {
        self.count_painted(self.costs.len())?;
        let ids = match data {
            Data::Ids(ids) => ids,
            Data::Base64(text) => &unpack(text, compression, self.costs.len())?,
        };
        if ids.len() != self.costs.len() {
            return Err(format!(
                "its tiles do not fill the map's {}x{}",
                self.map.width, self.map.height
            )
            .into());
        }
        let [right, down] = self.in_cells(offset);
        let (width, height) = (self.map.width as usize, self.map.height as usize);
        for (at, id) in ids.iter().map(|id| id & ID_BITS).enumerate() {
            self.seen_tiles.insert(id);
            let own = if blocks && id != 0 { Some(&BLOCKED) } else { self.tile_costs.get(&id) };
            let Some(&own) = own else { continue };
            if right.fract() != 0.0 || down.fract() != 0.0 {
                return Err(
                    "its offset puts walls or costs between cells; make it whole tiles".into()
                );
            }
            let x = (at % width).checked_add_signed(right as isize).filter(|&x| x < width);
            let y = (at / width).checked_add_signed(down as isize).filter(|&y| y < height);
            if let Some(cost) = x.zip(y).map(|(x, y)| &mut self.costs[y * width + x])
                && cost.is_finite()
            {
                *cost = own;
            }
        }
        Ok(())
    }

    /// Makes a wall of each cell that a rectangle reaches into.
    fn block(&mut self, object: &Object, offset: [f64; 2]) -> Result<(), Fault> {
        let &Object { x, y, width, height, rotation, ellipse, gid, .. } = object;
        let [width, height, rotation] = [width, height, rotation].map(Option::unwrap_or_default);
        // On an isometric map a tile object is a picture that stands on the ground.
        let stands_up = gid.is_some() && self.map.orientation == "isometric";
        if ellipse || stands_up || rotation != 0.0 || width <= 0.0 || height <= 0.0 {
            return Err(format!(
                "the object at {x},{y} is no upright rectangle; paint its wall with tiles"
            )
            .into());
        }
        let TiledMap { tilewidth, tileheight, ref orientation, .. } = *self.map;
        // An isometric map measures both of an object's axes in tile heights.
        let tilewidth = if orientation == "isometric" { tileheight } else { tilewidth };
        if tilewidth <= 0.0 || tileheight <= 0.0 {
            return Err("the map gives no size of a tile".into());
        }
        let cells = |from: f64, length: f64, tile: f64, count: u64| {
            let end = (((from + length) / tile).ceil() as usize).min(count as usize);
            ((from / tile).floor() as usize).min(end)..end
        };
        let anchor = gid.map_or([0.0; 2], |id| {
            let earlier = self.map.tilesets.iter().filter(|set| set.firstgid <= id & ID_BITS);
            earlier.max_by_key(|set| set.firstgid).unwrap_or(&Tileset::default()).anchor()
        });
        let [right, down] = self.in_cells(offset);
        let left = x - anchor[0] * width + right * tilewidth;
        let top = y - anchor[1] * height + down * tileheight;
        let columns = cells(left, width, tilewidth, self.map.width);
        let rows = cells(top, height, tileheight, self.map.height);
        self.count_painted(rows.len() * columns.len())?;
        for row in rows {
            self.costs[row * self.map.width as usize..][columns.clone()].fill(BLOCKED);
        }
        Ok(())
    }
}

/// The ids in `text`; one more than `count` at most.
fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, Fault> {
    let packed = BASE64_STANDARD
        .decode(text.split_whitespace().collect::<String>())
        .map_err(|error| format!("its tiles are not base64: {error}"))?;
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        other => {
            return Err(format!(
                "{other} is not read; choose CSV or zlib as Tiled's tile layer format"
            )
            .into());
        }
    };
    let mut bytes = Vec::new();
    unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}

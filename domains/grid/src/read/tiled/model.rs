//! What a Tiled map says, as far as walking goes. The fields are those of its JSON form.

use serde::Deserialize;
use serde_json::Value;

/// The bits above these say how a tile is flipped.
pub(super) const ID_BITS: u32 = 0x0FFF_FFFF;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TiledMap {
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) orientation: String,
    pub(super) infinite: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: Vec<Tileset>,
}

/// A layer of tiles, of objects, or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) properties: Properties,
    pub(super) data: Option<Data>,
    pub(super) compression: String,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Data {
    Ids(Vec<u32>),
    Base64(String),
}

/// A shape, measured in pixels. What it leaves out may come from its template.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) ellipse: bool,
    /// The tile that it shows, if it is one.
    pub(super) gid: Option<u32>,
    pub(super) template: Option<String>,
    pub(super) properties: Properties,
}

impl Object {
    pub(super) fn inherit(&mut self, template: &Self) {
        self.width = self.width.or(template.width);
        self.height = self.height.or(template.height);
        self.rotation = self.rotation.or(template.rotation);
        self.gid = self.gid.or(template.gid);
        self.ellipse |= template.ellipse;
        // Its own come first, and so decide.
        let says = template.properties.blocks();
        let says = says.map(|blocks| Property { name: "solid".into(), value: blocks.into() });
        self.properties.0.extend(says);
    }
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) object: Object,
    pub(super) tileset: Option<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    /// The file that holds the rest.
    pub(super) source: Option<String>,
    pub(super) objectalignment: String,
    pub(super) tiles: Vec<Tile>,
}

impl Tileset {
    /// Where a tile object's `x` and `y` lie in it, as shares of its width and height.
    pub(super) fn anchor(&self) -> [f64; 2] {
        let share = |first: &str, last: &str| match self.objectalignment.as_str() {
            name if name.contains(first) => 0.0,
            name if name.contains(last) => 1.0,
            _ => 0.5,
        };
        match self.objectalignment.as_str() {
            "" | "unspecified" => [0.0, 1.0],
            _ => [share("left", "right"), share("top", "bottom")],
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    pub(super) properties: Properties,
    /// The shapes of the collision editor.
    pub(super) objectgroup: Option<Layer>,
}

#[derive(Default, Deserialize)]
pub(super) struct Properties(pub(super) Vec<Property>);

#[derive(Deserialize)]
pub(super) struct Property {
    pub(super) name: String,
    #[serde(default)]
    pub(super) value: Value,
}

/// The words that makers of maps use for what blocks the way, and for what does not.
const BLOCKING: [&str; 8] =
    ["collid", "collis", "wall", "solid", "block", "obstacle", "impassable", "unwalkable"];
const PASSABLE: [&str; 3] = ["walkable", "passable", "traversable"];

/// Whether the name of a layer or a property speaks of blocking (`true`), or of walking.
pub(super) fn speaks_of_blocking(name: &str) -> Option<bool> {
    let name = name.to_lowercase();
    let words = || name.split(|letter: char| !letter.is_alphabetic());
    let is_denied = words().any(|word| ["no", "non", "not"].contains(&word));
    let has = |stems: &[&str]| {
        let is_of = |word: &str| stems.iter().any(|stem| word.starts_with(stem));
        words().filter(|&word| word != "wallpaper").any(|word| is_of(word.trim_start_matches("is")))
    };
    if has(&BLOCKING) { Some(!is_denied) } else { has(&PASSABLE).then_some(is_denied) }
}

impl Properties {
    fn texts(&self) -> impl Iterator<Item = (&str, String)> {
        let text =
            |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
        self.0.iter().map(move |property| (property.name.as_str(), text(&property.value)))
    }

    /// Whether they say that their owner blocks the way, if they speak of it.
    pub(super) fn blocks(&self) -> Option<bool> {
        self.texts().find_map(|(name, value)| {
            let is_set = match value.as_str() {
                "true" | "1" | "yes" => true,
                "false" | "0" | "no" => false,
                _ => return None,
            };
            Some(speaks_of_blocking(name)? == is_set)
        })
    }

    /// The text of the property that gives a cost.
    pub(super) fn cost(&self) -> Option<String> {
        let is_a_cost = |name: &str| {
            name.to_lowercase().ends_with("cost") || name.eq_ignore_ascii_case("weight")
        };
        self.texts().find(|(name, _)| is_a_cost(name)).map(|(_, value)| value)
    }
}

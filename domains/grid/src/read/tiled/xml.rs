//! Tiled's XML form: `.tmx` and `.tsx`.

use std::str::FromStr;

use oneloop_files::{Error, Source};
use roxmltree::{Document, Node, ParsingOptions};

use super::model::{Data, Layer, Object, Properties, Property, Template, Tile, TiledMap, Tileset};

/// Elements within elements. The parser recurses, so this is checked first.
const MAX_DEPTH: usize = 64;

pub(super) fn map(source: &Source) -> Result<TiledMap, Error> {
    read(source, |map| {
        Ok(TiledMap {
            width: number(map, "width")?,
            height: number(map, "height")?,
            tilewidth: number(map, "tilewidth")?,
            tileheight: number(map, "tileheight")?,
            orientation: text(map, "orientation"),
            infinite: number::<u8>(map, "infinite")? != 0,
            layers: layers(map)?,
            tilesets: children(map, "tileset").map(tileset_of).collect::<Result<_, _>>()?,
        })
    })
}

pub(super) fn tileset(source: &Source) -> Result<Tileset, Error> {
    read(source, tileset_of)
}

pub(super) fn template(source: &Source) -> Result<Template, Error> {
    read(source, |template| {
        let missing = || (template.range().start, "this template has no object".to_owned());
        Ok(Template {
            object: object(children(template, "object").next().ok_or_else(missing)?)?,
            tileset: children(template, "tileset").next().map(tileset_of).transpose()?,
        })
    })
}

/// A fault, and the offset at which it lies.
type Fault = (usize, String);

fn read<T>(source: &Source, build: impl Fn(Node<'_, '_>) -> Result<T, Fault>) -> Result<T, Error> {
    let mut depth = 0_usize;
    for tag in source.text().split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.trim_end().ends_with("/>") {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(source.error(format!("elements are nested past the limit of {MAX_DEPTH}")));
        }
    }
    // Old maps name a DTD. One that defines entities is no map of Tiled's.
    let options = ParsingOptions {
        allow_dtd: !source.text().contains("<!ENTITY"),
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(source.text(), options)
        .map_err(|error| source.error_at(error.pos().row as usize, error))?;
    build(document.root_element())
        .map_err(|(offset, cause)| source.error_at(source.line_of(offset), cause))
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn text(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

fn parse<T: FromStr>(node: Node<'_, '_>, text: &str) -> Result<T, Fault> {
    text.trim().parse().map_err(|_| {
        (node.range().start, format!("`{}` is not a number that fits here", text.trim()))
    })
}

/// An attribute that is zero if it is missing.
fn number<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<T, Fault> {
    parse(node, node.attribute(name).unwrap_or("0"))
}

fn optional<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<Option<T>, Fault> {
    node.attribute(name).map(|text| parse(node, text)).transpose()
}

fn properties(owner: Node<'_, '_>) -> Properties {
    let all = children(owner, "properties").flat_map(|list| children(list, "property"));
    Properties(
        all.map(|one| Property { name: text(one, "name"), value: text(one, "value").into() })
            .collect(),
    )
}

fn layers(parent: Node<'_, '_>) -> Result<Vec<Layer>, Fault> {
    let is_a_layer =
        |node: &Node<'_, '_>| ["layer", "objectgroup", "group"].contains(&node.tag_name().name());
    parent.children().filter(is_a_layer).map(layer).collect()
}

fn layer(node: Node<'_, '_>) -> Result<Layer, Fault> {
    let data = children(node, "data").next();
    Ok(Layer {
        name: text(node, "name"),
        properties: properties(node),
        data: data.map(tile_ids).transpose()?,
        compression: data.map(|data| text(data, "compression")).unwrap_or_default(),
        objects: children(node, "object").map(object).collect::<Result<_, _>>()?,
        layers: layers(node)?,
        offsetx: number(node, "offsetx")?,
        offsety: number(node, "offsety")?,
    })
}

fn tile_ids(data: Node<'_, '_>) -> Result<Data, Fault> {
    let content = data.text().unwrap_or_default();
    let ids: Result<_, _> = match data.attribute("encoding") {
        Some("base64") => return Ok(Data::Base64(content.to_owned())),
        Some(_) => content
            .split(',')
            .filter(|id| !id.trim().is_empty())
            .map(|id| parse(data, id))
            .collect(),
        None => children(data, "tile").map(|tile| number(tile, "gid")).collect(),
    };
    ids.map(Data::Ids)
}

fn object(node: Node<'_, '_>) -> Result<Object, Fault> {
    Ok(Object {
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: optional(node, "width")?,
        height: optional(node, "height")?,
        rotation: optional(node, "rotation")?,
        gid: optional(node, "gid")?,
        template: node.attribute("template").map(str::to_owned),
        ellipse: children(node, "ellipse").next().is_some(),
        properties: properties(node),
    })
}

fn tileset_of(node: Node<'_, '_>) -> Result<Tileset, Fault> {
    let tile = |tile| {
        let objectgroup = children(tile, "objectgroup").next().map(layer).transpose()?;
        Ok(Tile { id: number(tile, "id")?, properties: properties(tile), objectgroup })
    };
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: node.attribute("source").map(str::to_owned),
        objectalignment: text(node, "objectalignment"),
        tiles: children(node, "tile").map(tile).collect::<Result<_, _>>()?,
    })
}

use std::io::Read;

use oneloop_files::Error;
use osmpbf::{BlobDecode, BlobReader, PrimitiveBlock, RelMemberType};
use rayon::prelude::*;

use super::element::{Element, Member, Pass, Shape, Tags};
use crate::Point;

const KNOWN_FEATURES: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];

pub(super) fn scan(
    file: &str,
    input: impl Read + Send,
    pass: Pass,
    visit: &mut dyn FnMut(Element<'_>),
) -> Result<(), Error> {
    let damaged = |error| Error::new(file, format!("this is not a whole PBF file: {error}"));
    let mut blobs = BlobReader::new(input);
    loop {
        let batch = blobs.by_ref().take(4 * rayon::current_num_threads());
        let batch = batch.collect::<Result<Vec<_>, _>>().map_err(damaged)?;
        if batch.is_empty() {
            return Ok(());
        }
        for block in batch.par_iter().map(osmpbf::Blob::decode).collect::<Vec<_>>() {
            match block.map_err(damaged)? {
                BlobDecode::OsmData(block) => scan_block(&block, pass, visit),
                BlobDecode::OsmHeader(header) => {
                    let mut needed = header.required_features().iter();
                    if let Some(feature) =
                        needed.find(|name| !KNOWN_FEATURES.contains(&name.as_str()))
                    {
                        return Err(Error::new(
                            file,
                            format!("its feature `{feature}` is not supported"),
                        ));
                    }
                }
                BlobDecode::Unknown(_) => {}
            }
        }
    }
}

fn scan_block(block: &PrimitiveBlock, pass: Pass, visit: &mut dyn FnMut(Element<'_>)) {
    let (mut tags, mut nodes) = (Vec::new(), Vec::new());
    for element in block.elements() {
        tags.clear();
        let members: Vec<Member>;
        let (id, shape) = match (element, pass) {
            (osmpbf::Element::Node(node), Pass::Nodes) => {
                tags.extend(node.tags());
                (node.id(), Shape::Node(Point::lat_lon(node.lat(), node.lon())))
            }
            (osmpbf::Element::DenseNode(node), Pass::Nodes) => {
                tags.extend(node.tags());
                (node.id(), Shape::Node(Point::lat_lon(node.lat(), node.lon())))
            }
            (osmpbf::Element::Way(way), Pass::WaysAndRelations) => {
                tags.extend(way.tags());
                nodes.clear();
                nodes.extend(way.refs());
                (way.id(), Shape::Way(&nodes))
            }
            (osmpbf::Element::Relation(relation), Pass::WaysAndRelations) => {
                tags.extend(relation.tags());
                let member = |member: osmpbf::RelMember<'_>| Member {
                    id: member.member_id,
                    is_way: member.member_type == RelMemberType::Way,
                    role: member.role().unwrap_or_default().to_owned(),
                };
                members = relation.members().map(member).collect();
                (relation.id(), Shape::Relation(&members))
            }
            _ => continue,
        };
        visit(Element { id, tags: Tags(&tags), shape });
    }
}

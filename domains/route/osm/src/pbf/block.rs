//! From one unpacked block to its elements.

use itertools::izip;
use oneloop_route_graph::geometry::Point;
use prost::Message;

use super::Fault;
use super::messages::{DenseNodes, Info, NodeGroup, PrimitiveBlock, WayGroup};
use crate::element::{Element, Member, Pass, Revision, Shape, Tags};

const USUAL_GRANULARITY: i32 = 100;
const MEMBER_IS_WAY: i32 = 1;

type Visit<'v> = &'v mut dyn FnMut(Element<'_>);

pub(super) struct Block {
    strings: Vec<String>,
    /// In billionths of a degree.
    granularity: f64,
    offset: Point,
    nodes: Vec<NodeGroup>,
    ways: Vec<WayGroup>,
}

/// The items of a list that holds their differences.
fn sums(differences: &[i64]) -> impl Iterator<Item = i64> {
    differences.iter().scan(0_i64, |sum, &difference| {
        *sum = sum.wrapping_add(difference);
        Some(*sum)
    })
}

fn revision(info: Option<&Info>) -> Revision {
    info.map_or_else(Revision::default, |info| {
        Revision::new(info.version.into(), info.visible == Some(false))
    })
}

fn check_lengths(length: usize, others: [usize; 2]) -> Result<(), Fault> {
    if others == [length; 2] { Ok(()) } else { Err(Fault::Damaged("its lists differ in length")) }
}

fn decode_all<G: Message + Default>(groups: &[Vec<u8>]) -> Result<Vec<G>, prost::DecodeError> {
    groups.iter().map(|group| G::decode(&group[..])).collect()
}

impl Block {
    pub(super) fn decode(bytes: &[u8], pass: Pass) -> Result<Self, Fault> {
        let block = PrimitiveBlock::decode(bytes)?;
        let (nodes, ways) = match pass {
            Pass::Nodes => (decode_all(&block.groups)?, Vec::new()),
            Pass::WaysAndRelations => (Vec::new(), decode_all(&block.groups)?),
        };
        let text = |bytes| {
            String::from_utf8(bytes)
                .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned())
        };
        Ok(Self {
            strings: block.strings.unwrap_or_default().items.into_iter().map(text).collect(),
            granularity: block.granularity.unwrap_or(USUAL_GRANULARITY).into(),
            offset: Point::lat_lon(block.lat_offset as f64, block.lon_offset as f64),
            nodes,
            ways,
        })
    }

    fn string(&self, index: u32) -> Result<&str, Fault> {
        self.strings
            .get(index as usize)
            .map(String::as_str)
            .ok_or(Fault::Damaged("a string is missing"))
    }

    fn tags(&self, keys: &[u32], values: &[u32]) -> Result<Vec<(&str, &str)>, Fault> {
        keys.iter()
            .zip(values)
            .map(|(&key, &value)| Ok((self.string(key)?, self.string(value)?)))
            .collect()
    }

    fn point(&self, lat: i64, lon: i64) -> Point {
        let degrees = |offset: f64, units: i64| (offset + self.granularity * units as f64) / 1e9;
        Point::lat_lon(degrees(self.offset.y, lat), degrees(self.offset.x, lon))
    }

    pub(super) fn scan(&self, visit: Visit<'_>) -> Result<(), Fault> {
        for NodeGroup { nodes, dense } in &self.nodes {
            for node in nodes {
                let (tags, shape) = (
                    Tags(&self.tags(&node.keys, &node.values)?),
                    Shape::Node(self.point(node.lat, node.lon)),
                );
                visit(Element { id: node.id, revision: revision(node.info.as_ref()), tags, shape });
            }
            dense.iter().try_for_each(|dense| self.scan_dense(dense, visit))?;
        }
        self.ways.iter().try_for_each(|group| self.scan_ways(group, visit))
    }

    fn scan_dense(&self, dense: &DenseNodes, visit: Visit<'_>) -> Result<(), Fault> {
        check_lengths(dense.ids.len(), [dense.lats.len(), dense.lons.len()])?;
        let (mut words, mut tags) = (dense.tags.iter().copied(), Vec::new());
        for (at, id, lat, lon) in izip!(0.., sums(&dense.ids), sums(&dense.lats), sums(&dense.lons))
        {
            tags.clear();
            while let Some(key @ 1..) = words.next() {
                tags.push((self.string(key)?, self.string(words.next().unwrap_or(0))?));
            }
            let info = dense.info.as_ref().map(|info| Info {
                version: info.versions.get(at).copied().unwrap_or(0),
                visible: info.visible.get(at).copied(),
            });
            let shape = Shape::Node(self.point(lat, lon));
            visit(Element { id, revision: revision(info.as_ref()), tags: Tags(&tags), shape });
        }
        Ok(())
    }

    fn scan_ways(&self, group: &WayGroup, visit: Visit<'_>) -> Result<(), Fault> {
        let (mut nodes, mut points) = (Vec::new(), Vec::new());
        for way in &group.ways {
            if !way.lats.is_empty() {
                check_lengths(way.nodes.len(), [way.lats.len(), way.lons.len()])?;
            }
            nodes.clear();
            nodes.extend(sums(&way.nodes));
            points.clear();
            points.extend(
                sums(&way.lats).zip(sums(&way.lons)).map(|(lat, lon)| self.point(lat, lon)),
            );
            let (tags, shape) =
                (Tags(&self.tags(&way.keys, &way.values)?), Shape::Way(&nodes, &points));
            visit(Element { id: way.id, revision: revision(way.info.as_ref()), tags, shape });
        }
        for relation in &group.relations {
            check_lengths(relation.members.len(), [relation.kinds.len(), relation.roles.len()])?;
            let mut members = Vec::new();
            for (id, &kind, &role) in
                izip!(sums(&relation.members), &relation.kinds, &relation.roles)
            {
                members.push(Member {
                    id,
                    is_way: kind == MEMBER_IS_WAY,
                    role: self.string(role)?.to_owned(),
                });
            }
            let (tags, shape) =
                (Tags(&self.tags(&relation.keys, &relation.values)?), Shape::Relation(&members));
            visit(Element {
                id: relation.id,
                revision: revision(relation.info.as_ref()),
                tags,
                shape,
            });
        }
        Ok(())
    }
}

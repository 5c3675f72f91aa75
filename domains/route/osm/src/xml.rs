use std::io::BufRead;

use oneloop_files::Error;
use oneloop_route_formats::xml::{Piece, Tag, walk};
use oneloop_route_graph::geometry::Point;

use super::element::{Element, Member, Pass, Revision, Shape, Tags};
use super::overpass;

/// An element whose children are still being read.
struct Pending {
    id: i64,
    revision: Revision,
    point: Option<Point>,
    is_way: bool,
    tags: Vec<(String, String)>,
    nodes: Vec<i64>,
    points: Vec<Point>,
    members: Vec<Member>,
}

fn point_of(tag: &Tag<'_>) -> Result<Point, Error> {
    Ok(Point::lat_lon(tag.number("lat")?, tag.number("lon")?))
}

impl Pending {
    /// `None` for an element that this pass does not want.
    fn begin(tag: &Tag<'_>, pass: Pass) -> Result<Option<Self>, Error> {
        let is_wanted = matches!(
            (tag.name(), pass),
            ("node", Pass::Nodes) | ("way" | "relation", Pass::WaysAndRelations)
        );
        if !is_wanted {
            return Ok(None);
        }
        // JOSM marks what it has deleted by `action`, and history files by `visible`.
        let is_deleted = tag.get("action")?.as_deref() == Some("delete")
            || tag.get("visible")?.as_deref() == Some("false");
        let version = tag.get("version")?.and_then(|version| version.parse().ok());
        let revision = Revision::new(version.unwrap_or(0), is_deleted);
        let point = || if is_deleted { Ok(Point::UNKNOWN) } else { point_of(tag) };
        let point = (pass == Pass::Nodes).then(point).transpose()?;
        let (id, is_way, (tags, nodes, points, members)) =
            (tag.number("id")?, tag.name() == "way", Default::default());
        Ok(Some(Self { id, revision, point, is_way, tags, nodes, points, members }))
    }

    fn add(&mut self, child: &Tag<'_>) -> Result<(), Error> {
        match child.name() {
            "tag" => self.tags.push((child.require("k")?.into(), child.require("v")?.into())),
            "nd" if child.get("lat")?.is_some() => {
                child.get("ref")?.ok_or_else(|| child.error(overpass::NO_NODE_IDS))?;
                self.points.resize(self.nodes.len(), Point::UNKNOWN);
                self.points.push(point_of(child)?);
                self.nodes.push(child.number("ref")?);
            }
            "nd" => self.nodes.push(child.number("ref")?),
            "member" => self.members.push(Member {
                id: child.number("ref")?,
                is_way: child.require("type")? == "way",
                role: child.get("role")?.unwrap_or_default().into(),
            }),
            _ => {}
        }
        Ok(())
    }

    fn end(&self, visit: &mut dyn FnMut(Element<'_>)) {
        let tags: Vec<_> = self.tags.iter().map(|(key, value)| (&**key, &**value)).collect();
        let shape = match self.point {
            Some(point) => Shape::Node(point),
            None if self.is_way => Shape::Way(&self.nodes, &self.points),
            None => Shape::Relation(&self.members),
        };
        visit(Element { id: self.id, revision: self.revision, tags: Tags(&tags), shape });
    }
}

pub(super) fn scan(
    file: &str,
    input: &mut dyn BufRead,
    pass: Pass,
    visit: &mut dyn FnMut(Element<'_>),
) -> Result<(), Error> {
    let (mut pending, mut remark, mut depth) = (None::<Pending>, None::<String>, 0);
    walk(file, "osm", input, |piece| {
        match piece {
            Piece::Open(tag) => {
                depth += 1;
                match (depth, &mut pending) {
                    (2, _) if tag.name() == "remark" => remark = Some(String::new()),
                    (2, _) => pending = Pending::begin(&tag, pass)?,
                    (3, Some(parent)) => parent.add(&tag)?,
                    _ => {}
                }
            }
            Piece::Close => {
                depth -= 1;
                if let Some(element) = pending.take_if(|_| depth == 1) {
                    element.end(visit);
                }
                if let Some(remark) = remark.take_if(|_| depth == 1) {
                    overpass::check_remark(file, &remark)?;
                }
            }
            Piece::Text(text) => remark.iter_mut().for_each(|remark| remark.push_str(text)),
        }
        Ok(())
    })
}

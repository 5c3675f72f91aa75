use std::io::BufRead;

use oneloop_files::Error;

use super::element::{Element, Member, Pass, Shape, Tags};
use crate::Point;
use crate::read::xml::{Piece, Tag, walk};

/// An element whose children are still being read.
struct Pending {
    id: i64,
    point: Option<Point>,
    is_way: bool,
    tags: Vec<(String, String)>,
    nodes: Vec<i64>,
    members: Vec<Member>,
}

impl Pending {
    /// `None` for an element that this pass does not want, or that an editor has deleted.
    fn begin(tag: &Tag<'_>, pass: Pass) -> Result<Option<Self>, Error> {
        let is_wanted = matches!(
            (tag.name(), pass),
            ("node", Pass::Nodes) | ("way" | "relation", Pass::WaysAndRelations)
        );
        if !is_wanted
            || tag.get("action")?.as_deref() == Some("delete")
            || tag.get("visible")?.as_deref() == Some("false")
        {
            return Ok(None);
        }
        let point = || Ok::<_, Error>(Point::lat_lon(tag.number("lat")?, tag.number("lon")?));
        let point = (pass == Pass::Nodes).then(point).transpose()?;
        let (id, is_way, (tags, nodes, members)) =
            (tag.number("id")?, tag.name() == "way", Default::default());
        Ok(Some(Self { id, point, is_way, tags, nodes, members }))
    }

    fn add(&mut self, child: &Tag<'_>) -> Result<(), Error> {
        match child.name() {
            "tag" => self.tags.push((child.require("k")?.into(), child.require("v")?.into())),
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
            None if self.is_way => Shape::Way(&self.nodes),
            None => Shape::Relation(&self.members),
        };
        visit(Element { id: self.id, tags: Tags(&tags), shape });
    }
}

pub(super) fn scan(
    file: &str,
    input: impl BufRead,
    pass: Pass,
    visit: &mut dyn FnMut(Element<'_>),
) -> Result<(), Error> {
    let (mut pending, mut depth) = (None::<Pending>, 0);
    walk(file, "osm", input, |piece| {
        match piece {
            Piece::Open(tag) => {
                depth += 1;
                match (depth, &mut pending) {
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
            }
            Piece::Text(_) => {}
        }
        Ok(())
    })
}

//! Squares that are multipolygons. Like one that is a closed way, each is walked along its outline.

use foldhash::{HashMap, HashSet};
use oneloop_files::Error;

use super::Scan;
use super::element::{Element, Member, Pass, Revision, Shape, Tags};
use super::profile::Profile;
use super::ways::Ways;

pub(super) struct Square {
    pub(super) relation: (i64, Revision),
    tags: Vec<(String, String)>,
    outline: Vec<i64>,
}

impl Square {
    /// `None` unless the relation is a multipolygon that the traveller may use.
    pub(super) fn new(
        profile: &Profile,
        element: &Element<'_>,
        members: &[Member],
    ) -> Option<Self> {
        element.tags.get("type").filter(|&kind| kind == "multipolygon")?;
        let tags = [&[("area", "yes")], element.tags.0].concat();
        profile.passage(Tags(&tags))?;
        Some(Self {
            relation: (element.id, element.revision),
            tags: tags.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect(),
            outline: members
                .iter()
                .filter(|member| member.is_way)
                .map(|member| member.id)
                .collect(),
        })
    }
}

/// Adds the ways of the outlines under their squares' tags, unless they are highways themselves. Relations
/// follow ways in a file, so that takes another reading.
pub(super) fn add_outlines(
    ways: &mut Ways,
    profile: &Profile,
    scan: Scan<'_>,
) -> Result<(), Error> {
    let squares = std::mem::take(&mut ways.squares);
    if squares.is_empty() {
        return Ok(());
    }
    let usable = ways.usable.iter().map(|way| way.facts.id);
    let known: HashSet<i64> = usable.chain(ways.closed.iter().map(|&(id, _)| id)).collect();
    let members =
        squares.iter().flat_map(|square| square.outline.iter().map(move |&way| (way, square)));
    let square_of: HashMap<_, _> = members.filter(|(way, _)| !known.contains(way)).collect();
    scan(Pass::WaysAndRelations, &mut |element| {
        if let (Shape::Way(..), Some(square)) = (&element.shape, square_of.get(&element.id)) {
            let tags: Vec<_> = square.tags.iter().map(|(key, value)| (&**key, &**value)).collect();
            ways.add(profile, &Element { tags: Tags(&tags), ..element });
        }
    })?;
    ways.keep_current();
    Ok(())
}

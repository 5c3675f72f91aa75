//! Which ways a record's road goes, and at what cost each way.

use oneloop_files::{Error, Source};

use super::costs::Roads;
use super::one_way::{Spelling, Survey, Travel};
use super::record::{Headings, Record, normal};
use crate::Road;

/// How a kind of file says which ways its edges go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    /// By columns; forward where they say nothing.
    Table,
    /// By properties; both ways where they say nothing.
    Layer,
    /// By the format's own means, which its reader has put in this column.
    Own(usize),
}

/// In the column of [`Convention::Own`]: an edge that goes from its second end to its first.
pub(super) const BACKWARD: &str = "backward";

/// What belongs in that column for an edge that is drawn with an arrowhead at its source, its
/// target, both or neither; `None` for the usual one at its target.
pub(super) fn by_arrowheads(heads: [bool; 2]) -> Option<&'static str> {
    match heads {
        [false, true] => None,
        [true, false] => Some(BACKWARD),
        _ => Some("false"),
    }
}

/// The roads of one record. Both have their bends in the record's own order.
pub(super) enum Lanes {
    /// One road, which the file may list a second time from its other end.
    TwoWay(Road),
    /// Forward and backward, each if it is open.
    Apart(Option<Road>, Option<Road>),
}

enum Rule {
    Directed(usize),
    /// As pgRouting's `cost` and `reverse_cost`, where a negative value closes that direction.
    Costs {
        columns: [usize; 2],
        back: Box<Roads>,
    },
    Tags,
}

pub(super) struct Directions {
    convention: Convention,
    rule: Rule,
    roads: Roads,
    one_way: Option<usize>,
    spelling: Spelling,
    /// The columns `junction` and `highway`, Gephi's `Type`, and all other OpenStreetMap tags.
    junction: Option<usize>,
    highway: Option<usize>,
    kind: Option<usize>,
    tags: Option<usize>,
    /// OSMnx lists a two-way street twice, once in each direction.
    pub(super) is_osmnx: bool,
    doubt: Option<Error>,
    unknown: Option<Error>,
}

impl Directions {
    /// `cost` is the column of the weight in use.
    pub(super) fn new(headings: &Headings, convention: Convention, cost: Option<usize>) -> Self {
        let has = |name| headings.find(&[name]).is_some();
        let one_way = headings.find(&["oneway", "one_way", "is_oneway"]);
        let directed = match convention {
            Convention::Own(column) => Some(column),
            Convention::Layer if one_way.is_some() => None,
            _ => headings.find(&["directed"]),
        };
        let osmnx_signs = [has("osmid"), has("u") && has("v"), has("key"), has("reversed")];
        let signs_needed = if matches!(convention, Convention::Own(_)) { 1 } else { 2 };
        Self {
            convention,
            rule: directed.map_or_else(|| Self::rule_by_costs(headings, cost), Rule::Directed),
            roads: Roads::new(headings, cost),
            one_way,
            spelling: Spelling::YesOrNo,
            junction: headings.find(&["junction"]),
            highway: headings.find(&["highway"]),
            kind: headings.find(&["type"]),
            tags: headings.find(&["other_tags", "tags"]),
            is_osmnx: osmnx_signs.into_iter().filter(|&sign| sign).count() >= signs_needed,
            doubt: None,
            unknown: None,
        }
    }

    fn rule_by_costs(headings: &Headings, cost: Option<usize>) -> Rule {
        let with_reverse = |column: usize| {
            let name = normal(&headings.names[column]);
            let reverse = format!("reverse_{name}");
            // A Shapefile cuts its names to ten letters.
            let reverse = headings.find(&[&reverse, reverse.get(..10).unwrap_or(&reverse)])?;
            Some([column, reverse])
        };
        let own = cost.and_then(with_reverse);
        let Some(columns) = own.or_else(|| with_reverse(headings.find(&["cost"])?)) else {
            return Rule::Tags;
        };
        let back = Roads::new(headings, own.map(|[_, reverse]| reverse).or(cost));
        Rule::Costs { columns, back: Box::new(back) }
    }

    /// Looks through the `oneway` column, to learn how it is spelled.
    pub(super) fn survey<R: Record>(
        &mut self,
        source: &Source,
        headings: &Headings,
        records: impl Iterator<Item = Result<R, Error>>,
    ) {
        let (Rule::Tags, Some(column)) = (&self.rule, self.one_way) else { return };
        let mut survey = Survey::default();
        records.flatten().for_each(|record| survey.note(&record, column));
        let (spelling, doubt) = survey.judge(headings.find(&["fclass"]).is_some());
        let name = &headings.names[column];
        self.spelling = spelling;
        self.doubt = doubt
            .map(|(line, doubt)| source.error(format!("in {name}, {doubt}")).at_line(line, ""));
    }

    pub(super) fn weight(&self) -> &str {
        self.roads.weight()
    }

    /// The column that says yes or no to `directed`, which is therefore no weight.
    pub(super) fn flag_column(&self) -> Option<usize> {
        if let Rule::Directed(column) = self.rule { Some(column) } else { None }
    }

    /// The columns that decide directions, or that agree with those that do.
    pub(super) fn heeded(&self, headings: &Headings) -> Vec<usize> {
        let mut columns = match self.rule {
            Rule::Directed(column) => vec![column],
            Rule::Costs { columns, .. } => columns.into_iter().chain(self.one_way).collect(),
            Rule::Tags => self.one_way.into_iter().collect(),
        };
        if self.is_osmnx {
            columns.extend(self.one_way.into_iter().chain(headings.find(&["reversed"])));
        }
        columns
    }

    pub(super) fn lanes(&mut self, record: &impl Record) -> Result<Lanes, Error> {
        let travel = match &mut self.rule {
            Rule::Costs { columns: [forward, reverse], back } => {
                let is_open = |column| !record.number(column).is_ok_and(|cost| cost < 0.0);
                let there = is_open(*forward).then(|| self.roads.road(record));
                let back = (record.has(*reverse) && is_open(*reverse)).then(|| back.road(record));
                return Ok(Lanes::Apart(there.transpose()?, back.transpose()?));
            }
            &mut Rule::Directed(column) => {
                let travel = self.by_flag(record, column)?;
                if travel == Travel::Both {
                    let road = self.roads.road(record)?;
                    return Ok(Lanes::Apart(Some(road.clone()), Some(road)));
                }
                travel
            }
            Rule::Tags => self.by_tags(record),
        };
        Ok(match travel {
            Travel::Forward => Lanes::Apart(Some(self.roads.road(record)?), None),
            Travel::Backward => Lanes::Apart(None, Some(self.roads.road(record)?)),
            Travel::Both => Lanes::TwoWay(self.roads.road(record)?),
            Travel::Closed => Lanes::Apart(None, None),
        })
    }

    fn usual(&self) -> Travel {
        if self.convention == Convention::Layer { Travel::Both } else { Travel::Forward }
    }

    fn by_flag(&mut self, record: &impl Record, column: usize) -> Result<Travel, Error> {
        let travel = match record.text(column) {
            BACKWARD | "-1" | "reverse" => Travel::Backward,
            _ => match record.flag(column)? {
                Some(true) => Travel::Forward,
                Some(false) => Travel::Both,
                None => self.usual(),
            },
        };
        // OSMnx's `oneway` only repeats what its edges show, unless they were made undirected.
        let one_way = self.one_way.filter(|_| self.is_osmnx && travel == Travel::Both);
        let says = one_way.and_then(|column| Spelling::YesOrNo.travel(record.text(column)));
        if says == Some(Travel::Forward) && self.doubt.is_none() {
            let warning = "this edge is undirected, so it goes both ways though `oneway` is true";
            self.doubt = Some(record.error(warning));
        }
        Ok(travel)
    }

    fn by_tags(&mut self, record: &impl Record) -> Travel {
        let value = |column: Option<usize>, key| {
            let own = column.filter(|&column| record.has(column)).map(|at| record.text(at).trim());
            own.or_else(|| tag_in(record.text(self.tags?), key))
        };
        let is_any = |value: Option<&str>, words: &[&str]| {
            value.is_some_and(|value| words.iter().any(|word| word.eq_ignore_ascii_case(value)))
        };
        let one_way = value(self.one_way, "oneway");
        if let Some(travel) = one_way.and_then(|value| self.spelling.travel(value)) {
            return travel;
        }
        let kind = self.kind.map(|column| record.text(column).trim());
        let travel = if is_any(value(self.junction, "junction"), &["roundabout", "circular"])
            || is_any(value(self.highway, "highway"), &["motorway"]) && one_way.is_none()
            || is_any(kind, &["directed"])
        {
            Travel::Forward
        } else if is_any(kind, &["undirected", "mutual"])
            || self.spelling == Spelling::Codes && one_way.is_none()
        {
            Travel::Both
        } else {
            self.usual()
        };
        if let (Some(value), None) = (one_way, &self.unknown) {
            let ways = if travel == Travel::Both { "both ways" } else { "forward only" };
            self.unknown = Some(record.error(format!(
                "oneway is `{value}`, not yes, no, -1, F, T, B, FT, TF or N; such edges go {ways}"
            )));
        }
        travel
    }

    pub(super) fn warnings(self) -> impl Iterator<Item = Error> {
        self.doubt.into_iter().chain(self.unknown)
    }
}

/// A tag's value among GDAL's `"key"=>"value",...`, or in a JSON object.
fn tag_in<'t>(tags: &'t str, key: &str) -> Option<&'t str> {
    let quoted = format!("\"{key}\"");
    tags.split(&quoted).skip(1).find_map(|rest| {
        let rest = rest.trim_start();
        let value = rest.strip_prefix("=>").or_else(|| rest.strip_prefix(':'))?;
        value.split([',', '}']).next().map(|value| value.trim().trim_matches('"'))
    })
}

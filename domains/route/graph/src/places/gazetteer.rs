//! Towns, streets and addresses by their names.

use itertools::Itertools;

use crate::column::{Column, Lists};
use crate::geometry::{self, Point};
use crate::streets::{NamedPlace, Prominence};

/// In order of the names' keys.
#[derive(Debug, Default)]
pub struct Gazetteer {
    pub names: Lists<u8>,
    pub points: Column<Point>,
    pub prominences: Column<Prominence>,
}

/// The places that a name may mean, all equally prominent.
pub struct Match {
    pub points: Vec<Point>,
    prominence: Prominence,
}

impl Match {
    pub fn is_street(&self) -> bool {
        [Prominence::STREET, Prominence::PART].contains(&self.prominence)
    }

    pub fn is_settlement(&self) -> bool {
        self.prominence.reach().is_some()
    }
}

/// A name in lower case, with one space between its words.
fn key(name: &str) -> String {
    let lower = name.to_lowercase().replace('ß', "ss");
    lower.split([' ', ',', '\t']).filter(|word| !word.is_empty()).join(" ")
}

/// A town is looked for after no more commas than this.
const MOST_COMMAS: usize = 4;

/// What English addresses shorten. The last eight are the points of the compass.
#[rustfmt::skip]
const ABBREVIATIONS: [(&str, &str); 25] = [
    ("st", "street"), ("ave", "avenue"), ("av", "avenue"), ("rd", "road"), ("blvd", "boulevard"), ("dr", "drive"),
    ("ln", "lane"), ("ct", "court"), ("pl", "place"), ("sq", "square"), ("hwy", "highway"), ("pkwy", "parkway"),
    ("ter", "terrace"), ("cir", "circle"), ("cres", "crescent"), ("aly", "alley"), ("mt", "mount"),
    ("n", "north"), ("s", "south"), ("e", "east"), ("w", "west"),
    ("ne", "northeast"), ("nw", "northwest"), ("se", "southeast"), ("sw", "southwest"),
];

/// A key with its abbreviations written out. `St` before the last of them is a saint, and German's `str` ends a word.
fn written_out(key: &str) -> String {
    let words = key.split(' ').map(|word| word.trim_end_matches('.')).collect_vec();
    let is_a_name = |word: &&str| word.len() > 2 && !word.starts_with(|c: char| c.is_ascii_digit());
    let long = |(at, &word): (usize, &&str)| match ABBREVIATIONS.iter().find(|pair| pair.0 == word)
    {
        _ if word == "st"
            && !words[..at].iter().any(is_a_name)
            && words.get(at + 1).is_some_and(is_a_name) =>
        {
            "saint".to_owned()
        }
        Some(&(_, long)) => long.to_owned(),
        None if word.ends_with("str") => format!("{word}asse"),
        None => word.to_owned(),
    };
    words.iter().enumerate().map(long).join(" ")
}

impl Gazetteer {
    /// `None` if the names are too long to number.
    pub fn new(places: &[NamedPlace]) -> Option<Self> {
        let places = places.iter().sorted_by_cached_key(|place| key(&place.name)).collect_vec();
        Some(Self {
            names: Lists::new(places.iter().map(|place| place.name.as_bytes()))?,
            points: places.iter().map(|place| place.point).collect(),
            prominences: places.iter().map(|place| place.prominence).collect(),
        })
    }

    pub fn len(&self) -> u32 {
        self.points.len() as u32
    }

    pub fn is_sound(&self) -> bool {
        self.names.is_sound(self.points.len()) && self.prominences.len() == self.points.len()
    }

    fn with_key(&self, wanted: &str) -> Vec<usize> {
        let key_of = |entry: u32| key(self.names.text(entry));
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if *key_of(middle) < *wanted { (middle + 1, high) } else { (low, middle) };
        }
        (low..self.len())
            .take_while(|&entry| key_of(entry) == wanted)
            .map(|entry| entry as usize)
            .collect()
    }

    /// An address is kept with its number last, and may be given with it first, or with abbreviations.
    fn entries(&self, name: &str) -> Vec<usize> {
        let turned =
            |key: &str| key.split_once(' ').map(|(number, street)| format!("{street} {number}"));
        let (key, long) = (key(name), written_out(&key(name)));
        let spellings = [turned(&key), turned(&long)].into_iter().flatten();
        let mut found =
            [key, long].into_iter().chain(spellings).unique().map(|key| self.with_key(&key));
        found.find(|entries| !entries.is_empty()).unwrap_or_default()
    }

    fn is_postal(&self, entry: usize) -> bool {
        self.prominences[entry] == Prominence::POSTAL_TOWN
    }

    fn most_prominent(&self, entries: impl Iterator<Item = usize>) -> Option<Match> {
        let entries =
            entries.max_set_by_key(|&entry| (!self.is_postal(entry), self.prominences[entry]));
        let prominence = self.prominences[*entries.first()?];
        Some(Match {
            points: entries.iter().map(|&entry| self.points[entry]).collect(),
            prominence,
        })
    }

    /// Finds a name, or a name and after a comma the town that it lies in; a state or a country may follow. Of a street
    /// in a town, a part that `is_open` comes first.
    pub fn find(&self, place: &str, is_open: &dyn Fn(Point) -> bool) -> Option<Match> {
        let places = |name| self.entries(name).into_iter().filter(|&entry| !self.is_postal(entry));
        let in_a_town = |(comma, _)| {
            let town = place[comma + 1..]
                .split(',')
                .next()?
                .trim_matches(|c: char| c == ' ' || c.is_ascii_digit());
            let towns = self
                .entries(town)
                .into_iter()
                .filter(|&entry| self.prominences[entry].reach().is_some());
            let Match { points: towns, prominence } = self.most_prominent(towns)?;
            let reach = prominence.reach()?;
            let pairs = places(&place[..comma]).cartesian_product(towns);
            let near =
                pairs.map(|(entry, town)| (geometry::metres([self.points[entry], town]), entry));
            let near = near
                .filter(|pair| pair.0 <= reach)
                .sorted_by(|a, b| a.0.total_cmp(&b.0))
                .map(|pair| pair.1);
            // Addresses lie all over a town, so they do not tell which of two namesakes is nearer its middle.
            if prominence == Prominence::POSTAL_TOWN {
                return self.most_prominent(near.unique());
            }
            let found = near.map(|entry| Match {
                points: vec![self.points[entry]],
                prominence: self.prominences[entry],
            });
            found.find_or_first(|found| !found.is_street() || is_open(found.points[0]))
        };
        self.most_prominent(places(place))
            .or_else(|| place.match_indices(',').take(MOST_COMMAS).find_map(in_a_town))
    }

    /// Up to three names that are `place` with a point of the compass before or after the street.
    pub(crate) fn with_a_compass_point(&self, place: &str) -> Vec<&str> {
        let name = written_out(&key(place.split(',').next().unwrap_or_default()));
        let name = match name.split_once(' ') {
            Some((number, street)) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("{street} {number}")
            }
            _ => name,
        };
        let points = ABBREVIATIONS[ABBREVIATIONS.len() - 8..].iter().map(|pair| pair.1);
        let keys = points.flat_map(|point| [format!("{point} {name}"), format!("{name} {point}")]);
        keys.filter_map(|key| Some(self.names.text(*self.with_key(&key).first()? as u32)))
            .take(3)
            .collect()
    }

    /// The name of the settlement nearest to a point, if one is near.
    pub fn town_near(&self, point: Point) -> Option<&str> {
        let towns = self
            .prominences
            .iter()
            .enumerate()
            .filter(|&(town, _)| !self.is_postal(town))
            .filter_map(|(town, prominence)| {
                let (reach, metres) =
                    (prominence.reach()?, geometry::metres([point, self.points[town]]));
                (metres <= reach).then_some((metres, town as u32))
            });
        Some(self.names.text(towns.min_by(|a, b| a.0.total_cmp(&b.0))?.1))
    }
}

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

    /// An address is kept with its number last, and may be given with it first.
    fn entries(&self, name: &str) -> Vec<usize> {
        let key = key(name);
        match (self.with_key(&key), key.split_once(' ')) {
            (entries, Some((number, street))) if entries.is_empty() => {
                self.with_key(&format!("{street} {number}"))
            }
            (entries, _) => entries,
        }
    }

    fn most_prominent(&self, name: &str) -> Option<Match> {
        let entries =
            self.entries(name).into_iter().max_set_by_key(|&entry| self.prominences[entry]);
        let prominence = self.prominences[*entries.first()?];
        Some(Match {
            points: entries.iter().map(|&entry| self.points[entry]).collect(),
            prominence,
        })
    }

    /// Finds a name, or a name and after a comma the town that it lies in. Of a street in a town, a part
    /// that `is_open` comes first.
    pub fn find(&self, place: &str, is_open: &dyn Fn(Point) -> bool) -> Option<Match> {
        self.most_prominent(place).or_else(|| {
            let (name, town) = place.rsplit_once(',')?;
            let without_postcode =
                town.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
            let Match { points: towns, prominence } = self.most_prominent(without_postcode)?;
            let reach = prominence.reach()?;
            let pairs = self.entries(name).into_iter().cartesian_product(towns);
            let near =
                pairs.map(|(entry, town)| (geometry::metres([self.points[entry], town]), entry));
            let near = near.filter(|pair| pair.0 <= reach).sorted_by(|a, b| a.0.total_cmp(&b.0));
            let found = near.map(|(_, entry)| Match {
                points: vec![self.points[entry]],
                prominence: self.prominences[entry],
            });
            found.find_or_first(|found| !found.is_street() || is_open(found.points[0]))
        })
    }

    /// The name of the settlement nearest to a point, if one is near.
    pub fn town_near(&self, point: Point) -> Option<&str> {
        let towns = self.prominences.iter().enumerate().filter_map(|(town, prominence)| {
            let (reach, metres) =
                (prominence.reach()?, geometry::metres([point, self.points[town]]));
            (metres <= reach).then_some((metres, town as u32))
        });
        Some(self.names.text(towns.min_by(|a, b| a.0.total_cmp(&b.0))?.1))
    }
}

//! The two columns that hold an edge's ends.

use crate::heading_key;

/// The names of a start and an end, the likeliest first. `u` and `v` say no direction.
const PAIRS: [(&str, &str); 10] = [
    ("from", "to"),
    ("u", "v"),
    ("source", "target"),
    ("src", "dst"),
    ("origin", "destination"),
    ("orig", "dest"),
    ("tail", "head"),
    ("start", "end"),
    ("init", "term"),
    ("node1", "node2"),
];
const WITHOUT_DIRECTION: [&str; 2] = ["u", "node1"];
/// What may stand before or after such a name, as in `from_node_id` and `city_from`.
const NOUNS: [&str; 17] = [
    "", "nodeid", "node", "id", "name", "city", "town", "station", "stopid", "stop", "place",
    "vertex", "airport", "location", "junction", "zone", "code",
];

/// The columns of an edge's two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ends {
    /// The first end.
    pub from: usize,
    /// The second end.
    pub to: usize,
    /// Whether their names say that an edge leads from the first to the second.
    pub are_directed: bool,
}

fn spells(key: &str, word: &str, noun: &str) -> bool {
    let is_bare = noun.is_empty() || WITHOUT_DIRECTION.contains(&word) || word.len() == 1;
    if is_bare {
        return noun.is_empty() && key == word;
    }
    key.strip_prefix(word) == Some(noun) || key.strip_suffix(word) == Some(noun)
}

/// Whether `heading` is a usual name for either end.
pub fn is_end(heading: &str) -> bool {
    let key = heading_key(heading);
    let mut words = PAIRS.iter().flat_map(|&(from, to)| [from, to]);
    words.any(|word| NOUNS.iter().any(|noun| spells(&key, word, noun)))
}

impl Ends {
    /// Finds them among `headings`: a usual pair such as `from` and `to`, a usual start beside a
    /// usual end, or the first two past any id if they differ only as `city1` and `city2` or `A` and `B` do.
    pub fn among<'h>(headings: impl IntoIterator<Item = &'h str>) -> Option<Self> {
        let keys: Vec<String> = headings.into_iter().map(heading_key).collect();
        let named = |from: &str, to: &str| {
            NOUNS.iter().find_map(|noun| {
                let column = |word| keys.iter().position(|key| spells(key, word, noun));
                let are_directed = !WITHOUT_DIRECTION.contains(&from);
                Some(Self { from: column(from)?, to: column(to)?, are_directed })
            })
        };
        let directed = || PAIRS.iter().filter(|(from, _)| !WITHOUT_DIRECTION.contains(from));
        let column = |word| {
            NOUNS.iter().find_map(|noun| keys.iter().position(|key| spells(key, word, noun)))
        };
        let mixed = || {
            let from = directed().find_map(|(from, _)| column(from))?;
            Some(Self { from, to: directed().find_map(|(_, to)| column(to))?, are_directed: true })
        };
        let numbered = || {
            let are_twins = |first: &str, second: &str| {
                [('1', '2'), ('a', 'b')].into_iter().any(|(one, two)| {
                    first
                        .strip_suffix(one)
                        .is_some_and(|stem| second.strip_suffix(two) == Some(stem))
                })
            };
            let from =
                usize::from(keys.first().is_some_and(|key| key.is_empty() || key.ends_with("id")));
            keys.get(from..from + 2).filter(|pair| are_twins(&pair[0], &pair[1]))?;
            Some(Self { from, to: from + 1, are_directed: false })
        };
        PAIRS.iter().find_map(|(from, to)| named(from, to)).or_else(mixed).or_else(numbered)
    }
}

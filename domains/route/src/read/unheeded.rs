//! Columns that look as if they govern direction or cost, but that play no part in the graph.

use oneloop_files::Error;

use super::Reader;
use super::record::{Headings, Record, normal};

/// A name is suspect if it has one of these anywhere, once its `_` are taken out.
const DIRECTION_PARTS: [&str; 14] = [
    "oneway",
    "twoway",
    "bothways",
    "direct",
    "bidir",
    "reverse",
    "backward",
    "traveldir",
    "trafdir",
    "trafficdir",
    "flowdir",
    "einbahn",
    "sensunique",
    "rcost",
];
/// Or if its first word is one of these. Esri's `TF_Minutes` is the time against a line's direction.
const DIRECTION_WORDS: [&str; 7] = ["dir", "tf", "rev", "back", "return", "sens", "sentido"];
const CLOSURE_WORDS: [&str; 6] = ["closed", "closure", "blocked", "impassable", "passable", "open"];
const COST_WORDS: [&str; 5] = ["cost", "costs", "weight", "impedance", "penalty"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Governs {
    Direction,
    Closure,
    Cost,
}

fn governs(name: &str) -> Option<Governs> {
    let name = normal(name);
    let (joined, first) = (name.replace('_', ""), name.split('_').next().unwrap_or_default());
    let has_word = |words: &[&str]| name.split('_').any(|word| words.contains(&word));
    // A tag such as `oneway:bicycle` refines another, and `max_weight` is a lorry's.
    if name.contains(':') || first == "max" || joined.contains("director") {
        None
    } else if DIRECTION_PARTS.iter().any(|part| joined.contains(part))
        || DIRECTION_WORDS.contains(&first)
    {
        Some(Governs::Direction)
    } else if has_word(&CLOSURE_WORDS) {
        Some(Governs::Closure)
    } else {
        has_word(&COST_WORDS).then_some(Governs::Cost)
    }
}

/// The suspect columns in which no value has been seen yet, and a warning for each of the others.
pub(super) struct Unheeded {
    suspects: Vec<(usize, String)>,
    pub(super) warnings: Vec<Error>,
}

impl Unheeded {
    pub(super) fn new(
        options: &Reader,
        headings: &Headings,
        heeded: &[usize],
        weight: &str,
    ) -> Self {
        let columns = headings.names.iter().enumerate().filter(|(at, _)| !heeded.contains(at));
        let suspects = columns.filter_map(|(column, name)| {
            let warning = match governs(name)? {
                _ if name == weight => return None,
                Governs::Direction if options.is_undirected => return None,
                Governs::Cost if options.weight.is_some() || options.needs_no_costs => return None,
                Governs::Direction => format!(
                    "`{name}` looks as if it says which way an edge goes, but it is not used"
                ),
                Governs::Closure => {
                    format!("`{name}` looks as if it closes edges, but it is not used")
                }
                Governs::Cost => format!(
                    "`{name}` looks like a cost, but the cost is `{weight}`; choose with --weight"
                ),
            };
            Some((column, warning))
        });
        Self { suspects: suspects.collect(), warnings: Vec::new() }
    }

    pub(super) fn note(&mut self, record: &impl Record) {
        let filled = self.suspects.extract_if(.., |(column, _)| record.has(*column));
        self.warnings.extend(filled.map(|(_, warning)| record.error(warning)));
    }
}

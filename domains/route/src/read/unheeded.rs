//! Columns that look as if they govern direction or cost, but that play no part in the graph.

use oneloop_files::Error;
use oneloop_files::headings::{Governs, governs, value_governs};

use super::Reader;
use super::record::{Headings, Record, normal};

/// So many records are looked through for a telling value under a name that tells nothing.
const SAMPLE_RECORDS: usize = 10_000;

/// The suspect columns in which no value has been seen yet, and a warning for each of the others.
pub(super) struct Unheeded {
    suspects: Vec<(usize, String)>,
    /// The other unused columns, with their names.
    others: Vec<(usize, String)>,
    records: usize,
    is_undirected: bool,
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
        let (mut suspects, mut others) = (Vec::new(), Vec::new());
        for (column, name) in columns.filter(|(_, name)| *name != weight) {
            match governs(name) {
                Some(Governs::Direction) if options.is_undirected => {}
                Some(Governs::Cost) if options.weight.is_some() || options.needs_no_costs => {}
                Some(what) => suspects.push((column, what.warning(name, weight))),
                None if may_tell(name) => others.push((column, name.clone())),
                None => {}
            }
        }
        let is_undirected = options.is_undirected;
        Self { suspects, others, records: 0, is_undirected, warnings: Vec::new() }
    }

    pub(super) fn note(&mut self, record: &impl Record) {
        let filled = self.suspects.extract_if(.., |(column, _)| record.has(*column));
        self.warnings.extend(filled.map(|(_, warning)| record.error(warning)));
        self.records += 1;
        if self.records > SAMPLE_RECORDS {
            return;
        }
        self.others.retain(|(column, name)| {
            let value = record.text(*column);
            let is_read = normal(name) == "type" && value.trim().eq_ignore_ascii_case("undirected");
            let is_moot = |&what: &Governs| what == Governs::Direction && self.is_undirected;
            let barred = is_barred(name, value).then_some(Governs::Closure);
            let what =
                barred.or_else(|| value_governs(value)).filter(|what| !is_read && !is_moot(what));
            self.warnings.extend(what.map(|what| record.error(what.warning(name, ""))));
            what.is_none()
        });
    }
}

/// OpenStreetMap's `sidewalk=both` and its like say nothing of the road's direction.
fn may_tell(name: &str) -> bool {
    let name = normal(name);
    !name.contains(':') && !["sidewalk", "cycleway", "shoulder", "footway"].contains(&&*name)
}

/// OpenStreetMap's tags for a closed road, which only its own formats heed.
fn is_barred(name: &str, value: &str) -> bool {
    ["access", "vehicle", "motor_vehicle", "motorcar"].contains(&&*normal(name))
        && ["no", "private"].iter().any(|word| word.eq_ignore_ascii_case(value.trim()))
}

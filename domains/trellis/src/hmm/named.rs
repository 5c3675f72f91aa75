//! A model from TOML, with names for its states and symbols.

use indexmap::{IndexMap, IndexSet};
use oneloop_files::{Error, Source, did_you_mean};
use serde::Deserialize;
use toml::Spanned;

use super::{Hmm, Sequence, check_size, cost, symbols};

const VERSION: u32 = 1;
/// Probabilities are typed with few digits, so their sums are a little off.
const ROUNDING: f64 = 0.011;

/// A hidden Markov model as a file gives it.
#[derive(Clone, Debug)]
pub struct NamedHmm {
    hmm: Hmm,
    states: IndexSet<String>,
    symbols: IndexSet<String>,
    warnings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    states: IndexMap<String, State>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct State {
    start: Option<Spanned<f64>>,
    #[serde(default)]
    next: Row,
    emits: Row,
}

type Row = IndexMap<String, Spanned<f64>>;

struct Reader<'a> {
    source: &'a Source,
    warnings: Vec<String>,
}

impl Reader<'_> {
    /// The probabilities of `names`, in their order. Those not given are zero.
    fn row<'r>(
        &mut self,
        what: &str,
        given: impl IntoIterator<Item = (&'r String, &'r Spanned<f64>)>,
        names: &IndexSet<String>,
    ) -> Result<Vec<f64>, Error> {
        let (mut row, mut offset) = (vec![0.0; names.len()], 0);
        let source = self.source;
        let fault = |offset, cause: String| source.error_at(source.line_of(offset), cause);
        for (name, probability) in given {
            offset = probability.span().start;
            let Some(place) = names.get_index_of(name) else {
                let hint = did_you_mean(name, names);
                return Err(fault(offset, format!("there is no state `{name}`{hint}")));
            };
            row[place] = *probability.get_ref();
            cost(row[place]).map_err(|error| fault(offset, format!("{error} from 0 to 1")))?;
        }
        let sum: f64 = row.iter().sum();
        if sum > 1.0 + ROUNDING {
            return Err(fault(offset, format!("{what} adds up to {sum:.3}, more than 1")));
        }
        if sum < 1.0 - ROUNDING {
            self.warnings.push(format!("{what} adds up to {sum:.3}, less than 1"));
        }
        Ok(row)
    }
}

impl NamedHmm {
    /// Reads a table for each state, with `start`, `next` and `emits`. What is left out is zero.
    ///
    /// ```toml
    /// [states.rainy]
    /// start = 0.6
    /// next = { rainy = 0.7, sunny = 0.3 }
    /// emits = { walk = 0.1, shop = 0.4, clean = 0.5 }
    /// ```
    ///
    /// # Errors
    /// When the text is no such model, with the place of the fault.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let given = source.versioned_toml::<File>(VERSION)?.states;
        let states: IndexSet<_> = given.keys().cloned().collect();
        let symbols: IndexSet<_> = given.values().flat_map(|s| s.emits.keys()).cloned().collect();
        check_size(states.len(), symbols.len()).map_err(|error| source.error(error))?;

        let mut reader = Reader { source, warnings: Vec::new() };
        let starts = given.iter().filter_map(|(name, state)| Some((name, state.start.as_ref()?)));
        let start = reader.row("`start`", starts, &states)?;
        if start.iter().all(|&probability| probability == 0.0) {
            return Err(source.error("no state has a `start` above 0"));
        }
        let (mut transitions, mut emissions) = (Vec::new(), Vec::new());
        for (name, state) in &given {
            transitions.push(reader.row(&format!("`next` of `{name}`"), &state.next, &states)?);
            emissions.push(reader.row(&format!("`emits` of `{name}`"), &state.emits, &symbols)?);
        }
        let hmm =
            Hmm::new(&start, &transitions, &emissions).map_err(|error| source.error(error))?;
        Ok(Self { hmm, states, symbols, warnings: reader.warnings })
    }

    /// The model itself.
    pub fn hmm(&self) -> &Hmm {
        &self.hmm
    }

    /// The name of the state with this number.
    pub fn state(&self, number: usize) -> Option<&str> {
        self.states.get_index(number).map(String::as_str)
    }

    /// The name of the symbol with this number.
    pub fn symbol(&self, number: usize) -> Option<&str> {
        self.symbols.get_index(number).map(String::as_str)
    }

    /// A sentence for each row of probabilities that adds up to less than one.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The sequences in `source`, each good or bad by itself: one for each FASTA record, or else
    /// just one. Symbols are split by white space, commas or semicolons, and those of one letter may
    /// be run together, as in DNA. A line that begins with `#` is a comment.
    pub fn sequences(&self, source: &Source) -> Vec<Result<Sequence, Error>> {
        symbols::read(source, &self.symbols)
    }
}

//! Observations as people type and save them.

use std::collections::HashMap;

use indexmap::IndexSet;
use oneloop_files::{Error, Source, did_you_mean};

const SEPARATORS: [char; 3] = [',', ';', '"'];

pub(super) fn read(source: &Source, symbols: &IndexSet<String>) -> Result<Vec<usize>, Error> {
    // `None` where two symbols differ in case alone.
    let mut in_any_case = HashMap::new();
    for (number, symbol) in symbols.iter().enumerate() {
        in_any_case.entry(symbol.to_lowercase()).and_modify(|n| *n = None).or_insert(Some(number));
    }
    let number = |word: &str| {
        symbols.get_index_of(word).or_else(|| *in_any_case.get(&word.to_lowercase())?)
    };
    let are_letters = symbols.iter().all(|symbol| symbol.chars().count() == 1);
    let is_used = |mark: char| symbols.iter().any(|symbol| symbol.contains(mark));
    let separators: Vec<_> = SEPARATORS.into_iter().filter(|&mark| !is_used(mark)).collect();
    let remarks: Vec<_> = ['#', '>'].into_iter().filter(|&mark| !is_used(mark)).collect();

    let mut observations = Vec::new();
    for (line, text) in source.lines().filter(|(_, text)| !text.starts_with(&remarks[..])) {
        let words = text.split(|c: char| c.is_whitespace() || separators.contains(&c));
        for word in words.flat_map(|word| word.split_inclusive(move |_| are_letters)) {
            observations.push(number(word).ok_or_else(|| {
                let cause = format!("no state emits `{word}`{}", did_you_mean(word, symbols));
                source.error_at(line, cause)
            })?);
        }
    }
    if observations.is_empty() {
        return Err(source.error("there are no observations"));
    }
    Ok(observations)
}

//! Observations as people type and save them.

use std::collections::HashMap;

use indexmap::IndexSet;
use oneloop_files::{Error, Source, did_you_mean};

const SEPARATORS: [char; 3] = [',', ';', '"'];

/// Symbols that were seen one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sequence {
    /// The title of its FASTA record.
    pub name: Option<String>,
    /// The number of each symbol.
    pub observations: Vec<usize>,
}

pub(super) fn read(source: &Source, symbols: &IndexSet<String>) -> Vec<Result<Sequence, Error>> {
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
    let begins_with = |text: &str, mark| !is_used(mark) && text.trim_start().starts_with(mark);
    // FASTA's own comments begin with a semicolon.
    let is_fasta = source.lines().any(|(_, text)| begins_with(text, '>'));
    let is_a_remark = |text: &str| begins_with(text, '#') || (is_fasta && begins_with(text, ';'));

    let add = |sequence: &mut Sequence, line, text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || separators.contains(&c));
        for word in words.flat_map(|word| word.split_inclusive(move |_| are_letters)) {
            sequence.observations.push(number(word).ok_or_else(|| {
                let cause = format!("no state emits `{word}`{}", did_you_mean(word, symbols));
                source.error(cause).at_line(line, text)
            })?);
        }
        Ok(())
    };
    let (mut sequences, mut current) = (Vec::new(), Ok(Sequence::default()));
    for (line, text) in source.lines().filter(|(_, text)| !is_a_remark(text)) {
        if begins_with(text, '>') {
            let name = Some(text.trim()[1..].trim_start().to_owned());
            let last =
                std::mem::replace(&mut current, Ok(Sequence { name, ..Sequence::default() }));
            if last != Ok(Sequence::default()) {
                sequences.push(last);
            }
        } else if let Ok(sequence) = &mut current
            && let Err(error) = add(sequence, line, text)
        {
            current = Err(error);
        }
    }
    let filled = |sequence: Sequence| match (&sequence.name, &sequence.observations[..]) {
        (Some(name), []) => Err(source.error(format!("`{name}` has no observations"))),
        (None, []) => Err(source.error("there are no observations")),
        _ => Ok(sequence),
    };
    sequences.into_iter().chain([current]).map(|sequence| sequence.and_then(filled)).collect()
}

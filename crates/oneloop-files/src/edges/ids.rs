//! Ids that a program or a slip of the hand has spoilt. Each would split a node or merge several.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// How spreadsheets, databases, pandas and R write a value that is missing.
const MISSING: [&str; 15] = [
    "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NULL!", "#NUM!", "nan", "NaN", "NULL",
    "null", "N/A", "NA", "<NA>", "None",
];

/// Refuses an id that stands for a missing value, or that is a rounded number such as `1.23457E+15`.
///
/// # Errors
/// A sentence that says which it is.
pub fn check_id(id: &str) -> Result<(), String> {
    if MISSING.contains(&id) {
        return Err(format!("`{id}` stands for a missing value, and would become a node"));
    }
    let is_rounded = |(mantissa, exponent): (&str, &str)| {
        let digits = mantissa.split_once(['.', ',']).map_or(0, |(_, digits)| digits.len());
        let is_number = mantissa.replace(',', ".").parse::<f64>().is_ok();
        is_number && exponent.parse().is_ok_and(|exponent: usize| exponent > digits.max(10))
    };
    if id.split_once("E+").or_else(|| id.split_once("e+")).is_some_and(is_rounded) {
        return Err(format!("the id `{id}` has lost its last digits; save the ids as text"));
    }
    Ok(())
}

/// The first two of a graph's `nodes` that differ only in letter case, spacing, Unicode form, a
/// final full stop or a `.0`, in a sentence. `exists` looks a node up.
pub fn lookalikes<'a>(
    nodes: impl IntoIterator<Item = &'a str>,
    exists: impl Fn(&str) -> bool,
) -> Option<String> {
    let plain = |name: &str| {
        let name = if name.is_ascii() {
            name.to_lowercase()
        } else {
            name.nfkc().collect::<String>().to_lowercase()
        };
        name.trim_end().trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let mut seen = HashMap::new();
    let mut words =
        nodes.into_iter().filter(|name| !name.bytes().all(|byte| byte.is_ascii_digit()));
    words.find_map(|name| {
        // pandas saves the whole numbers of a column with gaps as `2.0`.
        let whole = name.trim_end_matches('0').strip_suffix(['.', ',']).unwrap_or(name.trim());
        let whole = Some(whole).filter(|&whole| whole != name && exists(whole));
        let twin = whole.or_else(|| seen.insert(plain(name), name))?;
        Some(format!("`{twin}` and `{name}` look alike, but would be two nodes"))
    })
}

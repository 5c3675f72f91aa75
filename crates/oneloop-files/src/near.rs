use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// Longer names are not compared: the work grows with the square of the length.
const LONGEST_NAME: usize = 200;

/// The known name that `name` is most likely a misspelling of, in any letter case.
pub fn near_name<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let name = name.to_lowercase();
    let length = name.chars().count();
    if length > LONGEST_NAME {
        return None;
    }
    let allowed = (length + 1) / 3;
    known
        .into_iter()
        .filter(|other| other.as_ref().chars().count().abs_diff(length) <= allowed)
        .map(|other| (strsim::osa_distance(&name, &other.as_ref().to_lowercase()), other))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, other)| other)
}

/// ``"; did you mean `x`?"`` to end a message with, or nothing if no name is near.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    near_name(name, known)
        .map_or_else(String::new, |near| format!("; did you mean `{}`?", near.as_ref()))
}

/// A warning about the first two of a graph's `nodes` that were probably meant to be one: they differ
/// in letter case, spacing, Unicode form, a full stop or a `.0`. `exists` looks a node up.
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
        let whole = name.trim_end_matches('0').strip_suffix('.').filter(|whole| exists(whole));
        let twin = whole.or_else(|| seen.insert(plain(name), name))?;
        Some(format!("`{twin}` and `{name}` look alike, but are two nodes"))
    })
}

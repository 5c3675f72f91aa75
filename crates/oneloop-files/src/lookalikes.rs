use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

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

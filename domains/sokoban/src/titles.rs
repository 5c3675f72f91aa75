//! The names of a collection's levels. A file puts them all above their levels, or all below.

/// The lines before the first level, between each two, or after the last.
pub(crate) type Gap<'a> = Vec<&'a str>;

fn keyed_title(line: &str) -> Option<&str> {
    let (key, title) = line.split_once(':')?;
    key.trim().eq_ignore_ascii_case("title").then_some(title.trim())
}

/// A line that is no field, such as `Author:`, and no part of a saved solution.
fn plain_title(line: &str) -> Option<&str> {
    let is_field = line.contains(':') && !line.starts_with(';');
    let is_moves = line.trim().chars().all(|letter| "lurdLURD".contains(letter));
    let title = line.trim_matches([';', '\'', ' ', '\t']);
    (!(is_field || is_moves || title.is_empty() || line.starts_with("Solution"))).then_some(title)
}

/// One for each level: its `Title:`, or else the nearest plain line.
pub(crate) fn titles<'a>(gaps: &[Gap<'a>]) -> impl Iterator<Item = Option<&'a str>> {
    let has = |gap: Option<&Gap<'_>>, title: fn(&str) -> Option<&str>| {
        gap.is_some_and(|gap| gap.iter().any(|line| title(line).is_some()))
    };
    let keys_are_below = has(gaps.last(), keyed_title) || !has(gaps.first(), keyed_title);
    let lines_are_below = has(gaps.last(), plain_title) && !has(gaps.first(), plain_title);
    gaps.array_windows().map(move |[above, below]| {
        let nearest = |is_below: bool, title: fn(&str) -> Option<&str>| {
            if is_below {
                below.iter().find_map(|line| title(line))
            } else {
                above.iter().rev().find_map(|line| title(line))
            }
        };
        nearest(keys_are_below, keyed_title).or_else(|| nearest(lines_are_below, plain_title))
    })
}

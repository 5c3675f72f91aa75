//! Numbers as people and spreadsheets write them.

/// A finite number, with a point before any decimals. The minus sign `−` counts as a hyphen does.
pub fn number(text: &str) -> Option<f64> {
    let parsed = match text.strip_prefix('−') {
        Some(rest) => format!("-{rest}").parse(),
        None => text.parse(),
    };
    parsed.ok().filter(|number: &f64| number.is_finite())
}

/// A whole number that fits a `T`, even if it is written `3.0` or `3.000e+00`.
pub fn whole_number<T: TryFrom<i128>>(text: &str) -> Option<T> {
    // Past 15 digits a float may not be the number that was written.
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    let whole = text.parse().ok().or_else(|| number(text).filter(is_whole).map(|n| n as i128));
    whole?.try_into().ok()
}

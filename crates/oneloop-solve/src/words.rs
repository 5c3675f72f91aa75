//! Numbers as people like to read them.

/// `1,234,567`.
pub fn count(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", count(thousands), number % 1000),
    }
}

/// `1 step`, `1,200 steps`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// A number with four decimals at most, or below 0.01 with four significant digits.
///
/// ```
/// use oneloop_solve::words::decimal;
///
/// assert_eq!([2.50, 1.0 / 3.0, 3e-7, -2e-30].map(decimal), ["2.5", "0.3333", "0.0000003", "-2e-30"]);
/// ```
pub fn decimal(number: f64) -> String {
    if number == 0.0 || number.abs() >= 0.01 {
        return format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').to_owned();
    }
    let rounded: f64 = format!("{number:.3e}").parse().unwrap_or(number);
    if rounded.abs() < 1e-9 { format!("{rounded:e}") } else { rounded.to_string() }
}

/// `15.2µs`, `1.3s`.
pub fn duration(duration: std::time::Duration) -> String {
    format!("{duration:.1?}")
}

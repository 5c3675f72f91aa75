//! Decimal marks, and the marks between thousands.

use crate::number;

/// These set thousands apart, and never decimals.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

pub(super) enum Reading {
    Plain(f64),
    /// One mark before three digits, as in `1.200`: a fraction, or a whole number of thousands.
    Either {
        mark: char,
        fraction: f64,
        whole: f64,
    },
}

/// What the numbers of a column show of how they are written.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is seen or not by itself")]
pub(super) struct Marks {
    decimal_point: bool,
    decimal_comma: bool,
    /// Whole numbers with no mark: some below 1,000, and some above.
    small_wholes: bool,
    large_wholes: bool,
}

fn unsigned(text: &str) -> &str {
    text.trim_start_matches(['-', '−', '+'])
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is groups of three digits, after one of up to three.
fn is_grouped(text: &str, mark: char) -> bool {
    let Some((first, rest)) = unsigned(text).split_once(mark) else { return false };
    let begins_well = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    begins_well && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
}

/// The number in `cell` if this is its decimal mark.
fn with_decimal_mark(cell: &str, mark: char) -> Option<f64> {
    let other = if mark == '.' { ',' } else { '.' };
    let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, "0"));
    let spacer = SPACERS.into_iter().chain([other]).find(|&spacer| is_grouped(whole, spacer));
    let whole = spacer.map_or_else(|| whole.to_owned(), |spacer| whole.replace(spacer, ""));
    number(&format!("{whole}.{fraction}")).filter(|_| cell.contains(|c: char| c.is_ascii_digit()))
}

pub(super) fn read(cell: &str) -> Option<Reading> {
    if let Some(plain) = number(cell).filter(|_| !is_grouped(cell, '.')) {
        return Some(Reading::Plain(plain));
    }
    match (with_decimal_mark(cell, '.'), with_decimal_mark(cell, ',')) {
        (Some(fraction), Some(whole)) if cell.contains('.') => {
            Some(Reading::Either { mark: '.', fraction, whole })
        }
        (Some(whole), Some(fraction)) if cell.contains(',') => {
            Some(Reading::Either { mark: ',', fraction, whole })
        }
        (by_point, by_comma) => by_point.or(by_comma).map(Reading::Plain),
    }
}

impl Marks {
    pub(super) fn note(&mut self, cell: &str) {
        let digits = unsigned(cell);
        if is_digits(digits) {
            self.small_wholes |= digits.len() <= 3;
            self.large_wholes |= digits.len() > 3;
        } else if cell.contains(['.', ',']) && matches!(read(cell), Some(Reading::Plain(_))) {
            let is_by_point = number(cell).or_else(|| with_decimal_mark(cell, '.')).is_some();
            self.decimal_point |= is_by_point;
            self.decimal_comma |= !is_by_point;
        }
    }

    /// Whether `mark` is seen as the decimal mark, and whether the other one is.
    fn seen(self, mark: char) -> [bool; 2] {
        let Self { decimal_point, decimal_comma, .. } = self;
        if mark == '.' { [decimal_point, decimal_comma] } else { [decimal_comma, decimal_point] }
    }
}

/// Whether `mark` before three digits is a decimal mark in this column, if the table tells.
pub(super) fn is_decimal(
    mark: char,
    column: usize,
    separator: u8,
    columns: &[Marks],
) -> Option<bool> {
    let own = columns.get(column).copied().unwrap_or_default();
    let anywhere = [0, 1].map(|which| columns.iter().any(|marks| marks.seen(mark)[which]));
    match (own.seen(mark), anywhere) {
        ([true, true], _) => None,
        ([false, true], _) => Some(false),
        ([true, false], _) | (_, [true, false]) => Some(true),
        // Whoever writes 2400 does not write 1.200.
        _ if own.large_wholes => Some(true),
        (_, [_, true]) if mark == '.' && own.small_wholes => None,
        // Spreadsheets use semicolons exactly where the comma is the decimal mark.
        _ if separator == b';' && mark == '.' => (!own.small_wholes).then_some(true),
        _ => (mark == '.' || separator == b';').then_some(true),
    }
}

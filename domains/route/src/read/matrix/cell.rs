//! What one cell of a matrix says.

use oneloop_files::Row;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    /// Nothing, as on the unused side of a triangle.
    Blank,
    Infinite,
    Number(f64),
    /// Digits that are no number, or that could mean two.
    Faulty,
    Text,
}

impl Cell {
    pub(super) fn of(row: &Row<'_>, column: usize) -> Self {
        let text = row.cell(column);
        if text.contains(|c: char| c.is_ascii_digit()) {
            let is_numeral = !text.contains(char::is_alphabetic);
            let otherwise = if is_numeral { Self::Faulty } else { Self::Text };
            return row.number(column).map_or(otherwise, Self::Number);
        }
        match text.to_lowercase().as_str() {
            "" | "-" | "--" | "–" | "—" | "." | "na" | "n/a" | "#n/a" | "nan" | "null" | "none" => {
                Self::Blank
            }
            "inf" | "+inf" | "infinity" | "∞" => Self::Infinite,
            "true" => Self::Number(1.0),
            "false" => Self::Number(0.0),
            _ => Self::Text,
        }
    }

    pub(super) fn is_no_edge(self) -> bool {
        matches!(self, Self::Blank | Self::Infinite | Self::Number(0.0))
    }
}

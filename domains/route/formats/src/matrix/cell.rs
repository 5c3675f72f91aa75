//! What one cell of a matrix says.

use oneloop_files::Row;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    /// Nothing, as on the unused side of a triangle.
    Blank,
    /// `inf` or -1: a mark for no edge that leaves 0 free to be a cost.
    Gap,
    Number(f64),
    /// A label, or a fault.
    Text,
}

impl Cell {
    pub(super) fn of(row: &Row<'_>, column: usize) -> Self {
        let text = row.cell(column);
        if text.contains(|c: char| c.is_ascii_digit()) {
            return match row.number(column) {
                Ok(-1.0) => Self::Gap,
                number => number.map_or(Self::Text, Self::Number),
            };
        }
        Self::of_word(text)
    }

    pub(super) fn of_word(text: &str) -> Self {
        match text.to_lowercase().as_str() {
            "" | "-" | "--" | "–" | "—" | "." | "na" | "n/a" | "#n/a" | "nan" | "null" | "none" => {
                Self::Blank
            }
            "inf" | "+inf" | "infinity" | "∞" => Self::Gap,
            "true" => Self::Number(1.0),
            "false" => Self::Number(0.0),
            _ => Self::Text,
        }
    }
}

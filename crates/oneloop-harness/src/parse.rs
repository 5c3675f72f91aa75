//! Values that several commands take.

/// Two whole numbers with one of `separators` between them.
pub fn pair(text: &str, separators: &[char]) -> Option<(u32, u32)> {
    let (first, second) = text.trim().split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// `WxH`, or one number for a square.
///
/// # Errors
/// When the text is neither.
pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let square = text.trim().parse().ok().map(|side| (side, side));
    square.or(pair(text, &['x', 'X', '×', '*'])).ok_or("give columns by rows, such as 4x3")
}

//! The cells that the user names as walls. What a name means is up to the format.

#[derive(Clone, Debug, Default)]
pub(super) struct Walls(String);

impl Walls {
    pub(super) fn new(cells: &str) -> Self {
        Self(cells.to_owned())
    }

    pub(super) fn are_named(&self) -> bool {
        !self.0.is_empty()
    }

    /// What stands between the commas.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.split(',').map(str::trim).filter(|name| !name.is_empty())
    }

    /// Each character. Commas and spaces only separate, unless there is nothing else.
    pub(super) fn letters(&self) -> Vec<char> {
        let letters: Vec<char> = self.0.chars().filter(|letter| !", ".contains(*letter)).collect();
        if letters.is_empty() { self.0.chars().collect() } else { letters }
    }

    /// The warning for a name that no cell has.
    pub(super) fn unused(name: impl std::fmt::Display) -> String {
        format!("`{name}` is named as a wall, but the map has no such cell")
    }
}

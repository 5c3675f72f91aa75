/// When a diagonal step may pass a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Corners {
    /// Both cells beside the step must be open
    #[default]
    Never,
    /// One of them must be open
    One,
    /// It may squeeze between two walls
    Always,
}

impl Corners {
    pub(crate) fn allow(self, [left, right]: [bool; 2]) -> bool {
        match self {
            Self::Never => left && right,
            Self::One => left || right,
            Self::Always => true,
        }
    }
}

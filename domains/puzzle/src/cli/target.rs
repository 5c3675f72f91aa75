//! The value of `--goal`.

use oneloop_files::did_you_mean;
use oneloop_harness::{Result, anyhow, bail};

use crate::board::Board;
use crate::goal::Goal;
use crate::size::Size;

#[derive(Clone, Debug)]
pub(super) enum Target {
    Named(Goal),
    /// Kept as text, since a flat list takes its size from the board.
    Typed(String),
}

impl Target {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let names: Vec<_> = Goal::ALL.iter().map(|goal| goal.name()).collect();
        match Goal::named(text) {
            Some(goal) => Ok(Self::Named(goal)),
            None if text.contains(|c: char| c.is_ascii_digit()) => Ok(Self::Typed(text.to_owned())),
            None => {
                bail!("give a board or one of {}{}", names.join(", "), did_you_mean(text, &names))
            }
        }
    }

    /// The size of a goal that is drawn as rows.
    pub(super) fn drawn_size(&self) -> Option<Size> {
        match self {
            Self::Typed(text) if text.trim().contains(['/', '\n']) => {
                text.parse().ok().as_ref().map(Board::size)
            }
            _ => None,
        }
    }

    pub(super) fn board(&self, size: Size) -> Result<Board> {
        match self {
            Self::Named(goal) => Ok(goal.board(size)),
            Self::Typed(text) => {
                Board::parse(text, Some(size)).map_err(|error| anyhow!("--goal: {error}"))
            }
        }
    }
}

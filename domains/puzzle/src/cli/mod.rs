//! `oneloop puzzle`.

mod count;
mod random;
mod solve;
mod text;
mod verify;

use oneloop_harness::{Exit, Result, parse};

use crate::size::Size;

/// Solve sliding puzzles
#[derive(Debug, clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Find the moves that take a board, or a file of boards, to the goal
    #[command(after_help = solve::EXAMPLES)]
    Solve(Box<solve::Solve>),
    /// Check your own moves, and see how far they are from the shortest solution
    #[command(after_help = "Example:\n  oneloop puzzle verify \"1 2 3/4 5 6/_ 7 8\" L2")]
    Verify(verify::Verify),
    /// Count the boards at each number of moves from a board
    #[command(after_help = "Example:\n  oneloop puzzle count \"1 2 3/4 5 6/7 8 _\"")]
    Count(count::Count),
    /// Print solvable boards, each as likely as any other, or boards of a given difficulty
    #[command(after_help = "Example:\n  oneloop puzzle random --size 4x4 --count 10 --seed 1")]
    Random(random::Random),
}

impl Command {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// On bad usage or bad input.
    pub fn run(&self) -> Result<Exit> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Verify(verify) => verify.run(),
            Self::Count(count) => count.run(),
            Self::Random(random) => random.run(),
        }
    }
}

fn size(text: &str) -> Result<Size> {
    let (width, height) = parse::size(text).map_err(oneloop_harness::Error::msg)?;
    Ok(Size::new(width as usize, height as usize)?)
}

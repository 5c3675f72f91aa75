//! How many boards lie at each distance.

use oneloop::{Limits, Sweep};
use oneloop_solve::Count;

use crate::board::Board;
use crate::error::Error;
use crate::metric::Metric;
use crate::puzzle::Puzzle;
use crate::search::frame::Frame;
use crate::search::matching::Matching;
use crate::search::tiles::{Small, Tiles};

impl Puzzle {
    /// Counts the boards at each number of moves from this one. Boards that differ only in tiles
    /// that the goal does not tell apart count once.
    ///
    /// # Errors
    /// When a board cannot be stored.
    pub fn count(
        &self,
        metric: Metric,
        threads: usize,
        limits: &Limits<'_>,
    ) -> Result<Count, Error> {
        if self.board.size().cells() <= Small::CELLS {
            self.count_as::<Small>(metric, threads, limits)
        } else {
            self.count_as::<Board>(metric, threads, limits)
        }
    }

    fn count_as<T: Tiles>(
        &self,
        metric: Metric,
        threads: usize,
        limits: &Limits<'_>,
    ) -> Result<Count, Error> {
        let labels = self.labels.as_deref();
        let start = labels.map_or_else(|| self.board.clone(), |labels| labels.by_kind(&self.board));
        let problem = Matching { frame: &Frame::new(&self.goal), metric, estimate: &|_| 1 };
        let census = Sweep::new(&problem, T::pack(&start)).threads(threads).count(limits)?;
        let name = |kind| {
            let tile =
                labels.and_then(|labels| labels.kinds.iter().position(|&other| other == kind));
            self.name(tile.map_or(kind, |tile| tile as u16))
        };
        Ok(Count::new(census, |tiles| tiles.unpack(start.size()).drawing_with(name)))
    }
}

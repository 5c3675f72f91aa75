//! Goal bounding, after Hu, Harabor, Qin and Yin. One search from each jump point finds its boxes, and a query then
//! leaves out the jumps whose box lacks the goal.

mod flood;
mod graph;
mod hops;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

pub(crate) use hops::Hops;
use oneloop::{Limit, Signal};

use self::flood::{Flood, FloodSearch};
use self::graph::JumpGraph;
use crate::error::Error;
use crate::grid::Grid;
use crate::jump_data::boxes::{Boxes, Fans};
use crate::jump_data::tables::Tables;

/// Of all the jump points, unless `signal` is raised.
fn fans(graph: &JumpGraph<'_>, threads: usize, signal: &Signal) -> Result<Fans, Error> {
    let (count, taken) = (graph.points.len(), AtomicUsize::new(0));
    let work = || {
        let (flood, mut search, mut fans) =
            (Flood::new(graph), FloodSearch::default(), Fans::new());
        loop {
            let point = taken.fetch_add(1, Relaxed);
            if point >= count || signal.raised().is_some() {
                return Ok::<_, Error>(fans);
            }
            fans.push((
                graph.grid.map().index(graph.points[point]),
                flood.fan(&mut search, point)?,
            ));
            signal.report(point + 1, count);
        }
    };
    thread::scope(|scope| {
        let others: Result<Vec<_>, _> = (1..threads.min(count))
            .map(|_| thread::Builder::new().spawn_scoped(scope, work))
            .collect();
        let (others, mut fans) = (others.map_err(|_| oneloop::Error::NoThread)?, work()?);
        for other in others {
            fans.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        fans.sort_unstable_by_key(|&(cell, _)| cell);
        Ok(fans)
    })
}

impl Grid {
    /// Builds the tables and the boxes of [`Method::JpsBb`](crate::Method::JpsBb) on this many threads, in time that
    /// grows as the square of the walls' corners. A map with several terrains gets the [tables](Self::build_tables) alone.
    /// It reports to `signal`, and if that is raised it stops and returns the limit.
    ///
    /// # Errors
    /// When a search fails, for want of memory, or a thread cannot be started.
    pub fn build_boxes(&mut self, threads: usize, signal: &Signal) -> Result<Option<Limit>, Error> {
        self.build_boxes_from(signal, |graph| fans(graph, threads, signal))
    }

    /// Builds the tables, and takes the boxes from a file if they are for this grid's jump points.
    pub(crate) fn restore_boxes(&mut self, fans: Fans) -> Result<(), Error> {
        self.build_boxes_from(&Signal::new(), |_| Ok(fans)).map(drop)
    }

    fn build_boxes_from(
        &mut self,
        signal: &Signal,
        fans: impl FnOnce(&JumpGraph<'_>) -> Result<Fans, Error>,
    ) -> Result<Option<Limit>, Error> {
        let Some(mut tables) = Tables::build(self, signal)? else { return Ok(signal.raised()) };
        if self.is_uniform() {
            let graph = JumpGraph::new(self, &tables);
            tables.boxes = graph.with_boxes(fans(&graph)?);
            if let Some(limit) = signal.raised() {
                return Ok(Some(limit));
            }
        }
        self.tables = Some(Arc::new(tables));
        Ok(None)
    }

    /// Whether it has the [boxes](Self::build_boxes) for its present cells.
    pub fn has_boxes(&self) -> bool {
        self.boxes().is_some()
    }

    pub(crate) fn boxes(&self) -> Option<&Boxes> {
        self.tables.as_ref()?.boxes.as_ref()
    }
}

//! An estimate that knows about walls: two cells are at least as far apart as their distances from
//! any third cell differ.

use oneloop::frontier::Ring;
use oneloop::store::Dense;
use oneloop::{Dijkstra, Limits, Search, Signal, Status};

use crate::even_walk::EvenWalk;
use crate::{Error, Grid, Moves, Point};

const LANDMARKS: usize = 8;

/// A cell's distance from each landmark. What is further than `i32::MAX`, or out of reach, counts
/// as that far, which keeps the estimate consistent.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Distances([i32; LANDMARKS]);

#[derive(Clone, Debug)]
pub(super) struct Landmarks(Vec<Distances>);

impl Distances {
    #[inline(always)]
    pub(super) fn least_way_to(&self, other: &Self) -> u64 {
        self.0.iter().zip(&other.0).fold(0, |most, (own, other)| (own - other).abs().max(most))
            as u64
    }
}

impl Landmarks {
    /// Spreads them over the largest component, each as far as can be from those before. `None` if
    /// the signal was raised.
    pub(super) fn choose(grid: &Grid, signal: &Signal) -> Result<Option<Self>, Error> {
        let goal = Point::NOWHERE;
        match grid.rules().moves {
            Moves::Four => Self::choose_by(&EvenWalk::<4> { grid, goal }, signal),
            Moves::Eight => Self::choose_by(&EvenWalk::<8> { grid, goal }, signal),
        }
    }

    fn choose_by<const DIRECTIONS: usize>(
        walk: &EvenWalk<'_, DIRECTIONS>,
        signal: &Signal,
    ) -> Result<Option<Self>, Error> {
        let (grid, map) = (walk.grid, walk.grid.map());
        let mut cells = vec![Distances([i32::MAX; LANDMARKS]); map.costs().len()];
        let Some(mut landmark) = grid.components.in_largest(map) else {
            return Ok(Some(Self(cells)));
        };
        let mut search = Search::<Dijkstra, Dense<_, _>, Ring>::default();
        // The first round only finds a remote cell to begin with.
        for round in 0..=LANDMARKS {
            signal.report(round, LANDMARKS + 1);
            search.start(walk, [landmark])?;
            while let Status::Stopped(_) =
                search.advance(walk, &Limits::none().expansions(1 << 16))?
            {
                if signal.raised().is_some() {
                    return Ok(None);
                }
            }
            let (column, mut remotest) = (round.saturating_sub(1), 0);
            for id in search.reached() {
                let Distances(distances) = &mut cells[id.index()];
                distances[column] = search.cost(walk, id).try_into().unwrap_or(i32::MAX);
                let to_nearest = distances.iter().copied().fold(i32::MAX, i32::min);
                if to_nearest > remotest {
                    (remotest, landmark) = (to_nearest, map.point(id.index()));
                }
            }
        }
        Ok(Some(Self(cells)))
    }

    #[inline(always)]
    pub(super) fn of(&self, index: usize) -> &Distances {
        &self.0[index]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

//! Dynamic programming over full layers, a layer at a time.
//!
//! Where every cell of a layer has a step to every cell of the next, [`ByRank`](crate::ByRank)
//! needs no frontier: the next layer's costs are one pass over a matrix. With the feature `simd`,
//! that pass uses the widest vector instructions that the processor has.

mod relax;

use alloc::vec::Vec;

use crate::{Error, Limit, Limits, Outcome, Statistics};

/// The most cells in a layer, so that two bytes number them.
const WIDEST: usize = 1 << 16;

/// The costs of a ranked problem whose layers all have the same cells, numbered from zero.
///
/// A step costs its transition, which is the same in every layer, plus the entry into its cell,
/// which depends on the kind of the layer. A cost may be negative. An infinite one forbids the step.
///
/// ```
/// use oneloop::{Limits, layers::DenseLayers};
///
/// // Two lanes. A change of lane costs 3, and a stretch of road is slow in one lane or the other.
/// let road = DenseLayers::new(vec![0.0, 0.0], vec![0.0, 3.0, 3.0, 0.0], vec![2.0, 0.0, 0.0, 2.0])?;
/// let path = road.solve(&[0, 0, 1, 0, 0, 1, 1, 1], &Limits::none())?.into_solution().unwrap();
/// assert_eq!((path.actions, path.cost), (vec![1, 1, 1, 1, 1, 0, 0, 0], 5.0));
/// # Ok::<(), oneloop::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DenseLayers {
    first: Vec<f64>,
    transitions: Vec<f64>,
    entries: Vec<f64>,
    /// For each cell, how many of its transitions are allowed.
    degrees: Vec<u64>,
    /// For each kind of layer, whether every cell may be entered.
    is_open: Vec<bool>,
    /// The largest size of a finite cost.
    largest: f64,
}

/// A path's actions are the cells that it enters, one in each layer.
pub type Cells = Outcome<(), usize, f64>;

impl DenseLayers {
    /// `first` has the transitions from the start into the first layer, and so gives the width.
    /// `transitions` has a row for each cell that a step leaves, and `entries` one for each kind of layer.
    ///
    /// # Errors
    /// When the rows differ in width, a layer has no cell or more than 65,536, or a cost is NaN or
    /// minus infinity.
    pub fn new(first: Vec<f64>, transitions: Vec<f64>, entries: Vec<f64>) -> Result<Self, Error> {
        let width = first.len();
        if width > WIDEST {
            return Err(Error::TooManyStates);
        }
        if width == 0
            || Some(transitions.len()) != width.checked_mul(width)
            || !entries.len().is_multiple_of(width)
        {
            return Err(Error::UnevenWidth);
        }
        let mut largest = 0.0_f64;
        for &cost in first.iter().chain(&transitions).chain(&entries) {
            match cost {
                f64::INFINITY => {}
                f64::NEG_INFINITY => return Err(Error::Overflow),
                _ if cost.is_nan() => return Err(Error::NotANumber),
                _ => largest = largest.max(cost.abs()),
            }
        }
        let degrees = transitions.chunks(width).map(count_finite).collect();
        let is_open = entries.chunks(width).map(|row| count_finite(row) == width as u64).collect();
        Ok(Self { first, transitions, entries, degrees, is_open, largest })
    }

    /// The number of cells in a layer.
    #[inline]
    pub fn width(&self) -> usize {
        self.first.len()
    }

    /// The transitions out of a cell, or out of the start. Empty if there is no such cell.
    #[inline]
    pub fn transitions(&self, from: Option<usize>) -> &[f64] {
        from.map_or(&self.first, |from| self.row(&self.transitions, from))
    }

    /// The entries into a layer of this kind. Empty if there is no such kind.
    #[inline]
    pub fn entries(&self, kind: usize) -> &[f64] {
        self.row(&self.entries, kind)
    }

    #[inline]
    fn row<'a>(&self, table: &'a [f64], row: usize) -> &'a [f64] {
        let rest = table.get(row.saturating_mul(self.width())..);
        rest.and_then(|rest| rest.get(..self.width())).unwrap_or(&[])
    }

    /// The cheapest path through layers of these `kinds`. It takes a byte a cell, or two in layers
    /// of more than 256. Limits are looked at between layers.
    ///
    /// Of routes that tie, the one from the lowest cell wins. So path, cost and counts are those of
    /// [`ByRank`](crate::ByRank), if the cells are ranked by layer and then by number.
    ///
    /// # Errors
    /// When there is no such kind, the cells do not fit in memory, or the costs could overflow.
    pub fn solve(&self, kinds: &[usize], limits: &Limits<'_>) -> Result<Cells, Error> {
        if kinds.iter().max().is_some_and(|&kind| kind >= self.is_open.len()) {
            return Err(Error::IndexOutOfRange);
        }
        // An overflow would pass for a forbidden step. Half of the margin is for rounding.
        if (self.largest * 4.0 * kinds.len() as f64).is_infinite() {
            return Err(Error::Overflow);
        }
        let parent_bytes = if self.width() <= 1 << u8::BITS { 1 } else { 2 };
        let layer_bytes = self.width() * parent_bytes + size_of::<usize>();
        if !limits.allows(kinds.len().saturating_mul(layer_bytes)) {
            return Ok(Outcome::stopped(Limit::Memory, None, Statistics::default()));
        }
        relax::cheapest_path(self, kinds, limits)
    }
}

#[inline(always)]
fn count_finite(costs: &[f64]) -> u64 {
    costs.iter().map(|&cost| u64::from(cost < f64::INFINITY)).sum()
}

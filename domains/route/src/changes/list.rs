//! One change, and where it was read.

use oneloop_route_graph::network::MAX_COST;
use oneloop_route_graph::topology::Stretch;

/// A part of a road and what happens to it. A cost is that of this part alone.
pub(super) type Edit = (Stretch, Change);

/// What happens to a road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// No route uses it.
    Closed,
    /// It is travelled at this many km/h. Zero closes it.
    Speed(f64),
    /// It has this cost, in the unit of the graph's weight.
    Cost(f64),
}

impl Change {
    /// What is wrong with its number.
    pub(super) fn fault(self) -> Option<String> {
        match self {
            Self::Speed(speed) if speed != 0.0 && !(1e-3..=1e6).contains(&speed) => {
                Some(format!("the speed {speed} is not 0, nor from 0.001 to a million km/h"))
            }
            Self::Cost(cost) if !(0.0..=MAX_COST).contains(&cost) => {
                Some(format!("the cost {cost} is not a number from 0 to {MAX_COST:e}"))
            }
            _ => None,
        }
    }

    /// The same, with a speed of zero as the closure that it is.
    pub(super) fn normal(self) -> Self {
        if self == Self::Speed(0.0) { Self::Closed } else { self }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    Between([String; 2]),
    Way(i64),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) target: Target,
    pub(super) change: Change,
    /// The number of its file and its line there, if it was read from one.
    pub(super) read_from: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub(super) struct File {
    pub(super) name: String,
    /// A traffic feed covers more roads than a graph has, so rows that fit none are only counted.
    pub(super) is_feed: bool,
}

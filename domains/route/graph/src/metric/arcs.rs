//! Arcs as every search reads them.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use oneloop::store::Dense;

use crate::column::span;

/// The far end of an arc, and its cost, in 12 bytes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Arc {
    pub cost: f64,
    pub node: u32,
}

impl Arc {
    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.cost < f64::INFINITY
    }
}

/// Vertices and their arcs: all that a hierarchy is built from.
#[derive(Clone, Copy, Debug)]
pub struct Arcs<'a> {
    /// Where each vertex's arcs begin.
    pub first: &'a [u32],
    pub all: &'a [Arc],
}

impl<'a> Arcs<'a> {
    #[inline]
    pub fn vertex_count(self) -> usize {
        self.first.len() - 1
    }

    /// The places of a vertex's arcs; none for a number past the last vertex.
    #[inline(always)]
    pub fn range(self, vertex: u32) -> Range<usize> {
        span(self.first, vertex)
    }

    /// The open arcs out of a vertex, with their numbers.
    #[inline(always)]
    pub fn open_from(self, vertex: u32) -> impl Iterator<Item = (u32, Arc)> + use<'a> {
        let range = self.range(vertex);
        let arcs = (range.start as u32..).zip(self.all[range].iter().copied());
        arcs.filter(|(_, arc)| arc.is_open())
    }

    /// Every arc, after its tail.
    pub fn with_tails(self) -> impl Iterator<Item = (u32, Arc)> + use<'a> {
        let of = move |tail| self.all[self.range(tail)].iter().map(move |&arc| (tail, arc));
        (0..self.vertex_count() as u32).flat_map(of)
    }
}

/// Has the arcs that begin at `first_arc[place]` brought into the cache while their vertex waits in
/// the frontier.
#[inline(always)]
pub fn prefetch_arcs(first_arc: &[u32], arcs: &[Arc], place: usize) {
    let first = first_arc.get(place).map_or(0, |&first| first as usize);
    // A junction's few arcs often lie across two cache lines.
    for arc in [first, first + 3] {
        oneloop::prefetch(arcs.as_ptr().wrapping_add(arc));
    }
}

/// The records of a search of a graph or of its hierarchy.
pub type Store = Dense<ArcId, f64>;

/// The action of a `Trip`: an arc's number, in a form that keeps a search's records small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ArcId(NonZeroU32);

impl ArcId {
    /// The step across a hierarchy's top-level distance table, which is no arc.
    pub const ACROSS: Self = Self(NonZeroU32::MAX);

    #[inline(always)]
    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl fmt::Debug for ArcId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ACROSS => f.write_str("across the top level"),
            _ => write!(f, "arc {}", self.index()),
        }
    }
}

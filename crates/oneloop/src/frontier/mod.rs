//! A frontier holds the states that wait, and answers `remove_choice`.
//!
//! | Frontier | Order | Ties | Cost of an entry |
//! |---|---|---|---|
//! | [`Queue`], [`Stack`] | oldest, newest | | O(1) |
//! | [`Heap`] | least priority | the deeper, then the older | O(log n) |
//! | [`Buckets`] | as `Heap` | as `Heap` | O(1) for small integers, else as `Heap` |
//! | [`Radix`] | least priority | the newer, which on a plateau is the deeper | O(1) while priorities never fall, else O(log n) |
//! | [`Sorted`] | least priority | the newer, while few wait | O(n) up to 128 entries, then O(log n) |
//! | [`Ring`], Dial's buckets | least priority | as `Radix` | O(1) while integer priorities rise by small steps, else O(log n) |
//! | [`Calendar`] | least priority, an `f64` | mostly the newer | O(1) while priorities rise by steps of like size, else O(log n) |
//! | [`Layers`] | a beam | the older | O(log width) |
//! | [`Alternating`] | four queues in turn | the older | O(log distinct estimates) |
//!
//! `Radix`, `Sorted` and `Ring` keep the exact order, and so prove an optimum, only for priorities of
//! up to 64 bits. `Heap` and `Buckets` do for any [`Cost`](crate::Cost).

mod alternating;
mod buckets;
mod calendar;
mod heads;
mod heap;
mod layers;
mod overflow;
mod plain;
mod radix;
mod ring;
mod rising;
mod sorted;

pub use alternating::Alternating;
pub use buckets::Buckets;
pub use calendar::Calendar;
pub use heap::Heap;
pub use layers::Layers;
pub use plain::{Queue, Stack};
pub use radix::Radix;
pub use ring::Ring;
pub(crate) use rising::Rising;
pub use sorted::Sorted;

use crate::StateId;
use crate::candidate::Candidate;

/// The waiting states, under priorities of type `K` and costs of type `C`. A state may be in it
/// more than once; the loop skips the entries of states that it has expanded.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a frontier for priorities of type `{K}` and costs of type `{C}`",
    note = "give the frontier the strategy's priority type, as in `Radix::<{K}>::default()`"
)]
pub trait Frontier<K, C> {
    /// Whether an entry of least priority always comes out next. If not, no optimum is claimed.
    const ORDERED: bool;
    /// Whether the oldest entry always comes out next, which is all that breadth-first needs.
    const OLDEST_FIRST: bool = false;

    /// Adds an entry.
    fn insert(&mut self, id: StateId, priority: K, node: &Candidate<C>);

    /// Takes out the entry to expand next.
    fn remove_choice(&mut self) -> Option<StateId>;

    /// Forgets every entry and keeps the buffers.
    fn clear(&mut self);

    /// About how many bytes the entries take.
    fn memory(&self) -> usize;

    /// The least priority of any entry, if there is one and this frontier can tell.
    fn least(&self) -> Option<K> {
        None
    }

    /// Whether an entry has been thrown away, so that running dry proves nothing.
    fn has_dropped(&self) -> bool {
        false
    }
}

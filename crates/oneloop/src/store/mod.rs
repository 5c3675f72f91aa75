//! A store turns a state into a small number, and keeps the best route to it.
//!
//! | Store | For | Bytes a state, with `u32` costs and a one-byte action |
//! |---|---|---|
//! | [`Hashed`] | any problem | the state, 10, and 5 to 10 of hash table |
//! | [`Dense`] | [`Indexed`](crate::Indexed) problems | 12, reached or not |
//! | [`Packed`] | states that are slices of words | the words, 10, and 5 to 10 of hash table |

mod dense;
mod hashed;
mod numbering;
mod packed;
pub(crate) mod prefetch;
mod record;
mod table;
mod wrapped;

pub use dense::Dense;
pub use hashed::Hashed;
pub(crate) use numbering::Numbering;
pub use packed::Packed;
pub(crate) use record::{Interned, Record, Records};
pub(crate) use table::hash_of;
pub(crate) use wrapped::Wrapped;

use crate::{Error, Problem, StateId};

/// A store that can hold the states of `P`. It is implemented by this module's three alone.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot store the states of `{P}`",
    note = "`Hashed<State, Action, Cost>` stores any problem; `Dense` needs `Indexed`; `Packed` needs a state with `AsRef<[u64]>` and `From<&[u64]>`"
)]
pub trait Store<P: Problem>: Records<Action = P::Action, Cost = P::Cost> + Default {
    /// The bytes that the store takes as soon as a search of `problem` starts.
    fn least_memory(_problem: &P) -> usize {
        0
    }

    /// Forgets every state and keeps the buffers.
    #[doc(hidden)]
    fn reset(&mut self, problem: &P) -> Result<(), Error>;

    /// Finds or adds `state`. A new state's record is for the caller to fill, and `keep` must come
    /// before the next look-up.
    #[doc(hidden)]
    fn intern(&mut self, problem: &P, state: &P::State) -> Result<Interned<'_, Self>, Error>;

    /// Takes the state that was interned last, if it was new and the store keeps states whole.
    /// Being a step of its own, it lets the loop give a state away instead of copying it.
    #[doc(hidden)]
    #[inline(always)]
    fn keep(&mut self, _problem: &P, _state: impl FnOnce() -> P::State) -> Result<(), Error> {
        Ok(())
    }

    #[doc(hidden)]
    fn find(&self, problem: &P, state: &P::State) -> Option<StateId>;

    #[doc(hidden)]
    #[inline(always)]
    fn known_cost(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        Some(self.record(self.find(problem, state)?).cost())
    }

    #[doc(hidden)]
    #[inline(always)]
    fn prefetch(&self, _state: &P::State) {}

    #[doc(hidden)]
    fn state(&self, problem: &P, id: StateId) -> P::State;
}

/// The [`Hashed`] store of a problem.
pub type HashedFor<P> = Hashed<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

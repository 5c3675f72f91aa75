//! The moves of a pass.

use alloc::vec::Vec;

use crate::Problem;

/// A move that waits on the stack, or lies on the current path.
pub struct Move<P: Problem> {
    pub(super) action: P::Action,
    /// The cost of the path up to and including this move.
    pub(super) cost: P::Cost,
    pub(super) outlook: Outlook<P::Cost>,
    /// The moves before it on the path.
    pub(super) depth: u32,
    /// The siblings whose turn comes after its own.
    pub(super) siblings_after: u32,
    /// The [`Stack::turn`] once all that follows from this move is done.
    pub(super) next_turn: u32,
}

/// What is known of the state after a move, before the move is made.
#[derive(Clone, Copy)]
pub(super) enum Outlook<C> {
    /// Its estimate is this, which is within the bound.
    Estimate(C),
    Unknown,
    /// The move costs nothing, so it may close a cycle that no bound would end.
    Free,
}

impl<P: Problem> Clone for Move<P> {
    fn clone(&self) -> Self {
        Self { action: self.action.clone(), ..*self }
    }
}

/// The current path, and the moves that wait beside it. A move is made where it lies, above its
/// waiting siblings and below its children, so the path needs no stack of its own.
pub(super) struct Stack<P: Problem> {
    pub(super) moves: Vec<Move<P>>,
    /// The height of the move whose turn is next; zero if none waits. All above it are made.
    pub(super) turn: u32,
}

impl<P: Problem> Stack<P> {
    pub(super) fn new() -> Self {
        Self { moves: Vec::new(), turn: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.turn = 0;
    }

    /// Adds a move, to be made next.
    #[cfg(feature = "std")]
    pub(super) fn add(&mut self, next: Move<P>) {
        self.moves.push(Move { next_turn: self.turn, ..next });
        self.turn = self.moves.len() as u32;
    }
}

/// The path, last move first, of a stack whose top move has just been made.
pub(super) fn way_back<P: Problem>(moves: &[Move<P>]) -> impl Iterator<Item = &Move<P>> {
    moves.chunk_by(|a, b| a.depth == b.depth).rev().filter_map(<[_]>::last)
}

/// The actions of that path, given the `first` few.
#[cold]
pub(super) fn with_rest_of_path<P: Problem>(
    mut first: Vec<P::Action>,
    moves: &[Move<P>],
) -> Vec<P::Action> {
    let known = first.len();
    let rest = way_back(moves).take_while(|made| made.depth as usize >= known);
    first.extend(rest.map(|made| made.action.clone()));
    first[known..].reverse();
    first
}

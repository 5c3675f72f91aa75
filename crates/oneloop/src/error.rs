/// Why a search has no answer that could be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The cost of a path does not fit the cost type, or is infinite.
    #[error("the cost of a path is too large for the cost type")]
    Overflow,
    /// A step cost, an estimate or a priority is NaN.
    #[error("a cost, an estimate or a priority is not a number")]
    NotANumber,
    /// A step costs less than nothing, which only [`ByRank`](crate::ByRank) allows.
    #[error("a step has a negative cost")]
    NegativeStep,
    /// An estimate is below zero.
    #[error("an estimate is negative")]
    NegativeEstimate,
    /// An action breaks the promise of [`Ranked`](crate::Ranked).
    #[error("an action does not raise the rank")]
    RankNotRaised,
    /// An index is not below [`Indexed::state_count`](crate::Indexed::state_count).
    #[error("a state's index is not below the number of states")]
    IndexOutOfRange,
    /// The states in a [`Packed`](crate::store::Packed) store differ in width.
    #[error("packed states differ in width")]
    UnevenWidth,
    /// A store holds fewer than 2<sup>31</sup> states, and a dense one needs memory for them all.
    #[error("there are more states than a store can number, or than fit in memory")]
    TooManyStates,
    /// The problem says that it [has failed](crate::Problem::has_failed).
    #[error("the problem could not list its successors or estimate a state")]
    ProblemFailed,
    /// The system would not start a thread.
    #[error("a thread could not be started")]
    NoThread,
    /// A search made of closures was asked for a path, but was given no goal.
    #[error("the search has no goal: name one with `to`")]
    NoGoal,
    /// A path among [canonical](crate::Symmetric::canonical) forms has no twin in real moves.
    #[error("a state and its canonical form differ in their steps or in being a goal")]
    NotSymmetric,
    /// A step that was taken backwards cannot be taken forwards.
    #[error("a step that was taken backwards cannot be taken forwards")]
    NotReversible,
    /// A limit was reached in work of which a part is no use, such as building a table.
    #[error(transparent)]
    Stopped(crate::Limit),
    /// Bytes are not those of the [pattern database](crate::PatternDatabase) that was asked for.
    #[error("the table is damaged, or was made for another problem or in another format")]
    WrongTable,
}

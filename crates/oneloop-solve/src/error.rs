/// Why a [`Driver`](crate::Driver) has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The strategy of this name needs something that the problem does not have.
    #[error("the strategy {0} cannot run on this input")]
    CannotRun(&'static str),
    /// The domain has no estimate of the name that was asked for.
    #[error("there is no such heuristic")]
    UnknownHeuristic,
    /// The check found a fault that could make the answer wrong. The report goes to
    /// [`DynObserver::checked`](crate::DynObserver::checked).
    #[error("the check found a fault that could make the answer wrong")]
    Unsound,
    /// The search itself failed.
    #[error(transparent)]
    Search(#[from] oneloop::Error),
}

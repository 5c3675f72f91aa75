/// What a priority may look at.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Candidate<C> {
    /// The cost of the route so far.
    pub cost: C,
    /// The heuristic's estimate of the rest; zero under a strategy that uses none.
    pub estimate: C,
    /// The steps of the route so far; zero under a strategy that does not count them.
    pub steps: u32,
    /// How many entries went into the frontier before this one.
    pub order: u64,
    /// The other estimate of a [`Pair`](crate::heuristic::Pair).
    pub second_estimate: Option<C>,
    /// Whether the heuristic [prefers](crate::Heuristic::prefers) the action that led here.
    pub preferred: bool,
    /// Whether the state has been in the frontier before.
    pub again: bool,
}

//! What a [`Request`](crate::Request) is answered with.

use crate::expansions::Expansions;
use crate::route::Route;

/// The answer to a [`Request`](crate::Request).
pub type Answer = oneloop_solve::Answer<Details>;

/// What the grid adds to an answer. Serde writes `path`, `turning_points` and `reached_goal`, or
/// for a stopped search `partial_path`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Details {
    /// The route; the best start of one if the search was stopped; no cells if there is none.
    pub route: Route,
    /// Whether the route leads all the way.
    pub is_whole: bool,
    /// For a solved request for the nearest cell: whether that is the goal itself.
    pub reached_goal: Option<bool>,
    /// The cells expanded, if the request keeps them.
    pub expansions: Option<Expansions>,
}

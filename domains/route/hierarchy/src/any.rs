//! Either hierarchy, behind one set of questions.

use oneloop::Limits;
use oneloop_route_graph::error::Error;
use oneloop_route_graph::metric::{Costed, Ends, Gate, Leg};

use super::contracted::{Climb, Contracted, Query};
use super::customisable::{Customised, Sweep};
use super::walk::Climbed;

#[derive(Clone, Copy, Debug)]
pub enum Hierarchy<'h> {
    Contracted(&'h Contracted),
    Customised(&'h Customised),
}

/// One thread's buffers for queries of any hierarchy.
#[derive(Debug, Default)]
pub struct Buffers {
    pub query: Query,
    pub climb: Climb,
    sweep: Sweep,
}

impl Hierarchy<'_> {
    /// A cheapest route between the ends.
    pub fn route(
        self,
        buffers: &mut Buffers,
        roads: Costed<'_>,
        ends: &Ends,
        limits: &Limits<'_>,
    ) -> Result<Leg, Error> {
        let walked = match self {
            Self::Contracted(hierarchy) => buffers.query.walk(hierarchy, roads, ends, limits)?,
            Self::Customised(hierarchy) => buffers.sweep.walk(hierarchy, roads, ends, limits)?,
        };
        walked.into_leg(roads, ends)
    }

    /// What that route costs; infinity if there is none.
    pub fn cost(
        self,
        buffers: &mut Buffers,
        ends: &Ends,
        limits: &Limits<'_>,
    ) -> Result<f64, Error> {
        let cost = match self {
            Self::Contracted(hierarchy) => buffers.query.cost(hierarchy, ends, limits)?,
            Self::Customised(hierarchy) => buffers.sweep.cost(hierarchy, ends, limits)?,
        };
        Ok(ends.direct.map_or(cost, |direct| direct.cost.min(cost)))
    }

    /// Each vertex at which a cheapest route from these gates, or backwards to them, may turn downwards.
    pub(super) fn climb(
        self,
        buffers: &mut Buffers,
        gates: &[Gate],
        is_backward: bool,
        measuring: Option<Costed<'_>>,
    ) -> Result<Vec<Climbed>, Error> {
        match self {
            Self::Contracted(hierarchy) => {
                buffers.climb.run(hierarchy, gates, is_backward, measuring)
            }
            Self::Customised(hierarchy) => {
                Ok(buffers.sweep.climb(hierarchy, gates, is_backward, measuring))
            }
        }
    }
}

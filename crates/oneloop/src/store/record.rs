use crate::{Cost, StateId};

const CLOSED: u32 = 1 << 31;
/// Ids leave the top bit of a parent for [`CLOSED`].
pub(super) const MAX_STATES: usize = CLOSED as usize - 1;

/// The best known route to a state. Its size matters as much as the choice of frontier.
#[derive(Clone, Debug)]
pub struct Record<A, C: Copy, Stamp> {
    link: Link<C>,
    action: Option<A>,
    pub(super) stamp: Stamp,
}

/// Packed, so that a small action adds no padding to a record.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
struct Link<C: Copy> {
    cost: C,
    parent_and_closed: u32,
}

impl<A, C: Cost, Stamp: Default> Record<A, C, Stamp> {
    #[inline]
    pub(super) fn blank() -> Self {
        let link = Link { cost: C::MAX, parent_and_closed: 0 };
        Self { link, action: None, stamp: Stamp::default() }
    }

    #[inline(always)]
    pub(crate) fn cost(&self) -> C {
        self.link.cost
    }

    /// Replaces the route, and makes the state wait.
    #[inline(always)]
    pub(crate) fn set_route(&mut self, cost: C, parent: StateId, action: Option<A>) {
        (self.link, self.action) = (Link { cost, parent_and_closed: parent.0 }, action);
    }

    /// The last step of the route; `None` at a start.
    #[inline(always)]
    pub(crate) fn last_step(&self) -> Option<(StateId, &A)> {
        Some((StateId(self.link.parent_and_closed & !CLOSED), self.action.as_ref()?))
    }

    #[inline(always)]
    pub(crate) fn is_closed(&self) -> bool {
        self.link.parent_and_closed & CLOSED != 0
    }

    #[inline(always)]
    pub(crate) fn close(&mut self) {
        self.link.parent_and_closed |= CLOSED;
    }
}

/// A state's number, its record, and whether it is new.
pub type Interned<'a, T> = (
    StateId,
    &'a mut Record<<T as Records>::Action, <T as Records>::Cost, <T as Records>::Stamp>,
    bool,
);

/// The half of a store that needs no problem. Being unnameable outside, it also seals `Store`.
pub trait Records {
    type Action: Clone;
    type Cost: Cost;
    type Stamp: Default;

    fn record(&self, id: StateId) -> &Record<Self::Action, Self::Cost, Self::Stamp>;
    fn record_mut(&mut self, id: StateId) -> &mut Record<Self::Action, Self::Cost, Self::Stamp>;
    /// The states reached since the last reset.
    fn reached(&self) -> impl Iterator<Item = StateId>;
    fn memory(&self) -> usize;
}

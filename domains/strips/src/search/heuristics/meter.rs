use std::cell::Cell;
use std::rc::Rc;

/// About a millisecond of [`Meter`]'s effort.
pub(crate) const MILLISECOND: u64 = 1_000_000;

/// Counts a search's effort, in steps of about a nanosecond. Searches share the time by it and not by
/// a clock, so that on one thread a task always gets the same plan.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meter(Rc<Cell<u64>>);

impl Meter {
    #[inline]
    pub(crate) fn spend(&self, effort: u64) {
        self.0.set(self.0.get().saturating_add(effort));
    }

    pub(crate) fn spent(&self) -> u64 {
        self.0.get()
    }
}

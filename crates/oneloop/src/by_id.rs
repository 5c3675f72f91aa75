use alloc::vec::Vec;

use crate::StateId;

/// A value for each state, kept beside the store by those searches that need it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ById<T>(Vec<T>);

impl<T: Copy + Default> ById<T> {
    #[inline(always)]
    pub(crate) fn get(&self, id: StateId) -> T {
        self.0.get(id.index()).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, id: StateId, value: T) {
        if id.index() >= self.0.len() {
            self.0.resize(id.index() + 64, T::default());
        }
        self.0[id.index()] = value;
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

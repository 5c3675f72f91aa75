//! What stands for the progress bar without the `progress` feature.

pub(crate) struct Bar;

#[expect(clippy::unused_self, reason = "the real bar's methods use it")]
impl Bar {
    pub(crate) fn new(_label: &str) -> Self {
        Self
    }

    pub(crate) fn draw(&self, _progress: (usize, usize), _bounds: Option<&oneloop::Signal>) {}

    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        print()
    }

    pub(crate) fn clear(&self) {}
}

use std::collections::BTreeMap;

use oneloop::{Node, Observer, Problem};

use crate::point::Point;

/// An observer that keeps the cells in the order of their first expansion.
#[derive(Clone, Debug, Default)]
pub struct Expansions(pub(crate) BTreeMap<(u32, u32), usize>);

impl<P: Problem<State: Into<Point>>> Observer<P> for Expansions {
    fn expand(&mut self, node: &Node<'_, P>) {
        let (turn, Point { x, y }) = (self.0.len(), node.state.clone().into());
        self.0.entry((y, x)).or_insert(turn);
    }
}

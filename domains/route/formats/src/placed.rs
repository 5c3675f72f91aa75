//! The points that one file gives, to notice a node that it puts in two places.

use oneloop_files::Error;
use oneloop_route_graph::geometry::Point;
use oneloop_route_graph::network::Place;
use petgraph::graph::NodeIndex;

#[derive(Default)]
pub(super) struct Placed {
    has_point: Vec<bool>,
}

impl Placed {
    /// `at_line` says where in the file the point is.
    pub(super) fn set(
        &mut self,
        node: NodeIndex,
        place: &mut Place,
        point: Point,
        at_line: impl FnOnce(String) -> Error,
    ) -> Result<(), Error> {
        self.has_point.resize(self.has_point.len().max(node.index() + 1), false);
        let is_repeated = std::mem::replace(&mut self.has_point[node.index()], true);
        if place.point.replace(point) != Some(point) && is_repeated {
            return Err(at_line(format!("`{}` is listed again with another point", place.id)));
        }
        Ok(())
    }
}

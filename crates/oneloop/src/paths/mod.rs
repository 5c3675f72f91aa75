//! More than one path.

mod cheapest;
mod pareto;
mod simple;
mod to_go;
mod tree;

pub use cheapest::CheapestPaths;
pub use pareto::pareto_front;
pub use simple::SimplePaths;
pub use tree::{Tree, TreeOf};

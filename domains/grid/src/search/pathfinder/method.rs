use crate::error::Error;
use crate::ground::Ground;
use crate::rules::Moves;

/// With a greater share of the cells beside another terrain, jumps are too short to pay.
const MOST_BORDER_SHARE: f64 = 0.4;
/// Likewise with more corners of walls for each open cell.
const MOST_CORNERS: f64 = 0.45;
/// With more obstacles for each open cell, they are so small that A\* goes round them with little search.
const MOST_OBSTACLES: f64 = 1.0 / 128.0;
/// With many corners but fewer obstacles than this, the walls form a maze. Diagonal jumps pay there, unless they may squeeze through it.
const MOST_OBSTACLES_OF_A_MAZE: f64 = 1.0 / 20.0;

/// How a [`Pathfinder`](crate::Pathfinder) searches. All but `AnyAngle` find a cheapest route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The fastest that the grid and the query allow.
    #[default]
    Auto,
    /// A\* from cell to cell.
    AStar,
    /// Jump point search. It needs one goal. For a [`Unit`](crate::Unit) other than the default,
    /// A\* runs instead.
    Jps,
    /// Jump point search with the tables of [`Grid::build_tables`](crate::Grid::build_tables), or
    /// while there are none, without.
    JpsPlus,
    /// As `JpsPlus`, and leaves out the jumps that the boxes of [`Grid::build_boxes`](crate::Grid::build_boxes)
    /// rule out, while there are any.
    JpsBb,
    /// Theta\*: straight lines between the middles of cells, close to the cheapest such route.
    AnyAngle,
}

impl Method {
    /// What runs when this is asked for.
    pub(crate) fn resolve(self, ground: Ground<'_>, goals: usize) -> Result<Self, Error> {
        let (grid, [corners, obstacles]) = (ground.grid, ground.grid.clutter());
        let is_a_maze = corners > MOST_CORNERS && obstacles < MOST_OBSTACLES_OF_A_MAZE;
        let has_diagonals = grid.rules().moves == Moves::Eight && !grid.rules().squeezes();
        Ok(match self {
            Self::AStar | Self::AnyAngle => self,
            Self::Jps | Self::JpsPlus | Self::JpsBb if goals > 1 => {
                return Err(Error::SeveralGoals);
            }
            _ if goals > 1 || !ground.is_plain() => Self::AStar,
            Self::Auto | Self::JpsBb if grid.has_boxes() => Self::JpsBb,
            Self::Auto | Self::JpsPlus | Self::JpsBb if grid.tables.is_some() => Self::JpsPlus,
            Self::Auto if grid.border_share() > MOST_BORDER_SHARE => Self::AStar,
            Self::Auto if is_a_maze && has_diagonals => Self::Jps,
            Self::Auto if corners > MOST_CORNERS || obstacles > MOST_OBSTACLES => Self::AStar,
            _ => Self::Jps,
        })
    }
}

//! The map that `solve` and `prepare` open.

use std::path::PathBuf;

use oneloop_harness::{Result, TextArgs, warn};

use crate::corners::Corners;
use crate::limits::MAX_CELL_COST;
use crate::map_file::MapFile;
use crate::read::{DEFAULT_MUD_COST, MapReader};
use crate::rules::{Moves, Rules};

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Input {
    /// Numbers, letters, a list of lists, a Moving AI .map, a PNG or PGM, a ROS .yaml, a Tiled map, or a prepared map
    pub(super) map: PathBuf,
    /// Directions of a step [default: 8 for .map, pictures, ROS and --any-angle, else 4]
    #[arg(long, value_enum)]
    moves: Option<Moves>,
    /// When a diagonal step may pass a wall
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    corners: Corners,
    /// The wall cells: numbers (1 or 1,-1), letters, light, dark or grey, or Tiled's layers and tile ids
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    wall: Option<String>,
    /// Leave out a first line of numbers, or the numbers before the rows
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// Read a first row or column that looks like a header as part of the map
    #[arg(long)]
    no_header: bool,
    /// Read rows with an empty line among them as one map
    #[arg(long)]
    one_map: bool,
    /// What a ~ costs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MUD_COST)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_CELL_COST)))]
    mud_cost: u32,
    #[command(flatten)]
    pub(super) text: TextArgs,
}

impl Input {
    /// The file, and the rules to search it by. `usual` comes before the moves that are usual for its format.
    pub(super) fn read(&self, usual: Option<Moves>) -> Result<(MapFile, Rules)> {
        let reader = MapReader::default()
            .with_mud_cost(self.mud_cost)
            .with_walls(self.wall.as_deref().unwrap_or_default())
            .with_header((self.header || self.no_header).then_some(self.header))
            .with_one_map(self.one_map)
            .with_encoding(self.text.encoding);
        let file = reader.read(&self.map)?;
        for warning in &file.warnings {
            warn(format_args!("{}: {warning}", self.map.display()));
        }
        let rules = Rules::new(self.moves.or(usual).unwrap_or(file.moves), self.corners);
        if rules.moves == Moves::Four && self.corners != Corners::Never {
            warn("--corners has no effect with four moves; add --moves 8");
        }
        Ok((file, rules))
    }
}

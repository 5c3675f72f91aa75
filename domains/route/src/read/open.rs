//! Opening whatever holds a graph: a file in any format, a pipe, or an index.

use std::path::Path;

use oneloop_files::{Error as FileError, Input};
use oneloop_route_graph::error::Error;
use oneloop_route_osm::Profile;

use crate::graph::Graph;
use crate::read::Reader;

impl Reader {
    /// Reads and freezes a graph file, or opens an index; `-` is standard input. It also gives
    /// warnings about oddities that cannot change an answer.
    ///
    /// # Errors
    /// As [`read`](Self::read) and [`Graph::open_index`], and when an index was prepared with
    /// another weight, profile, vehicle or direction than this reader asks for. An index of OpenStreetMap
    /// data serves both time and distance.
    pub fn open(&self, path: &Path) -> Result<(Graph, Vec<String>), Error> {
        self.open_input(&Input::new(path)?)
    }

    /// As [`open`](Self::open), for a file that may be in memory.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn open_input(&self, input: &Input) -> Result<(Graph, Vec<String>), Error> {
        if !Graph::is_index_in(input) {
            if let Some(numbered) = self.settings.read_numbered(input) {
                self.check_no_traveller(&input.name())?;
                return Ok((Graph::new(numbered.freeze()?), Vec::new()));
            }
            let network = self.read_input(input)?;
            return Ok((network.freeze()?, network.0.warnings));
        }
        let (mut graph, name) = (Graph::read_index(input)?, input.name());
        if let Some(weight) = &self.settings.weight {
            // If it cannot, that is told below.
            let _ = graph.set_weight(weight);
        }
        if let Some(conflict) = self.conflict_with(&graph) {
            return Err(FileError::new("", format!("{name} {conflict}")).into());
        }
        Ok((graph, Vec::new()))
    }

    /// Why the index would give other answers than this reader asks for.
    fn conflict_with(&self, index: &Graph) -> Option<String> {
        let profile = self.profile.as_ref();
        for (flag, asked, kept) in [
            ("weight", self.settings.weight.as_deref(), Some(index.weight())),
            ("profile", profile.map(Profile::name), index.about.profile.as_deref()),
        ] {
            let kept = kept.unwrap_or("none");
            if let Some(asked) = asked.filter(|asked| !asked.eq_ignore_ascii_case(kept)) {
                return Some(format!(
                    "has the {flag} `{kept}`; prepare another index for `{asked}`"
                ));
            }
        }
        let settings = [
            ("nodes", self.settings.nodes.is_some()),
            ("from_column", self.settings.from_column.is_some()),
            ("to_column", self.settings.to_column.is_some()),
            ("format", self.settings.format.is_some()),
            ("join_within", self.settings.join_within.is_some()),
            ("ignore_column", !self.settings.ignored_columns.is_empty()),
            ("no_header", self.settings.has_no_header),
            ("no_edge", self.settings.no_edge.is_some()),
            ("crs", self.settings.crs.is_some()),
            ("undirected", self.settings.is_directed == Some(false) && !index.about.is_undirected),
            ("directed", self.settings.is_directed == Some(true) && index.about.is_undirected),
        ];
        if let Some((name, _)) = settings.into_iter().find(|&(_, is_given)| is_given) {
            return Some(format!(
                "is an index, which `{name}` cannot change; leave it out, or prepare another index with it"
            ));
        }
        let kept = index.about.vehicle;
        if let Some(asked) = self.vehicle.filter(|asked| asked.or(kept) != kept) {
            return Some(format!(
                "was not prepared for a vehicle of {asked}; prepare another index for it"
            ));
        }
        let has_other_rules = profile
            .is_some_and(|asked| !index.about.profile_checksum.is_some_and(|sum| asked.made(sum)));
        has_other_rules.then(|| {
            "was prepared with other rules than this profile has; prepare another index".into()
        })
    }
}

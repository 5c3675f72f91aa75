//! Opening whatever holds a graph: a file in any format, a pipe, or an index.

use std::path::Path;

use itertools::Itertools;
use oneloop_files::{Error as FileError, Input};
use oneloop_route_graph::error::Error;
use oneloop_route_osm::Profile;

use crate::changes::second_weight_of_streets;
use crate::graph::Graph;
use crate::network::Network;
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
        Ok(self.open_for_profiles(input)?.swap_remove(0))
    }

    /// As [`open`](Self::open), with a graph for each of `profiles`, from one reading of OpenStreetMap data. With no
    /// profiles it gives the one graph of `open`.
    ///
    /// # Errors
    /// As [`open`](Self::open), and when two profiles have one name.
    pub fn open_each(
        &self,
        path: &Path,
        profiles: &[Profile],
    ) -> Result<Vec<(Graph, Vec<String>)>, Error> {
        if let Some(name) =
            profiles.iter().map(|profile| profile.name().to_lowercase()).duplicates().next()
        {
            return Err(FileError::new("", format!("two profiles have the name `{name}`")).into());
        }
        let profiles = if profiles.is_empty() { &self.profiles } else { profiles }.to_vec();
        Self { profiles, ..self.clone() }.open_for_profiles(&Input::new(path)?)
    }

    fn open_for_profiles(&self, input: &Input) -> Result<Vec<(Graph, Vec<String>)>, Error> {
        if Graph::is_index_in(input) {
            return Ok(vec![(self.open_index(input)?, Vec::new())]);
        }
        if self.turns.is_none()
            && let Some(numbered) = self.settings.read_numbered(input)
        {
            self.check_no_traveller(&input.name())?;
            return Ok(vec![(Graph::new(numbered.freeze()?), Vec::new())]);
        }
        self.read_input(input)?
            .into_iter()
            .map(|network: Network| Ok((network.freeze()?, network.0.warnings)))
            .collect()
    }

    fn open_index(&self, input: &Input) -> Result<Graph, Error> {
        let (mut graph, name) = (Graph::read_index(input, self.loading)?, input.name());
        if let Some(weight) = &self.settings.weight {
            // If it cannot, that is told below.
            let _ = graph.set_weight(weight);
        }
        if let Some(name) =
            self.settings.second_weight.as_ref().filter(|_| graph.profile().is_some())
        {
            graph.about.second_weight = Some(second_weight_of_streets(name)?);
        }
        self.settings.crs.iter().try_for_each(|name| graph.coordinates.set_places(name))?;
        if let Some(conflict) = self.conflict_with(&graph) {
            return Err(FileError::new("", format!("{name} {conflict}")).into());
        }
        Ok(graph)
    }

    /// Why the index would give other answers than this reader asks for.
    fn conflict_with(&self, index: &Graph) -> Option<String> {
        if self.profiles.len() > 1 {
            return Some(
                "is an index, which has one profile; for several, give the OpenStreetMap file"
                    .to_owned(),
            );
        }
        let profile = self.profiles.first();
        for (flag, asked, kept) in [
            ("weight", self.settings.weight.as_deref(), Some(index.weight())),
            ("second weight", self.settings.second_weight.as_deref(), index.second_weight()),
            ("condition", self.settings.only.as_deref(), index.about.only.as_deref()),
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
            ("graph_crs", self.settings.graph_crs.is_some()),
            ("layer", self.settings.layer.is_some()),
            ("turns", self.turns.is_some()),
            ("transfer", self.settings.transfer.is_some()),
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

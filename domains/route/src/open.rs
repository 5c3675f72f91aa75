//! Opening whatever holds a graph: a file in any format, a pipe, or an index.

use std::path::Path;

use oneloop_files::{Error as FileError, Input};

use crate::{Error, Graph, Profile, Reader};

impl Reader {
    /// Reads and freezes a graph file, or opens an index; `-` is standard input. It also gives
    /// warnings about what was passed over or doubted.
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
            if let Some(numbered) = self.read_numbered(input) {
                return Ok((numbered.freeze()?, Vec::new()));
            }
            let network = self.read_input(input)?;
            return Ok((network.freeze()?, network.warnings));
        }
        let (mut graph, name) = (Graph::read_index(input)?, input.name());
        if let Some(weight) = &self.weight {
            // If it cannot, that is told below.
            let _ = graph.set_weight(weight);
        }
        if let Some(conflict) = self.conflict_with(&graph) {
            return Err(FileError::new("", format!("{name} {conflict}")).into());
        }
        let flags = [
            ("nodes", self.nodes.is_some()),
            ("from-column", self.from_column.is_some()),
            ("to-column", self.to_column.is_some()),
            ("format", self.format.is_some()),
            ("join-within", self.join_within.is_some()),
        ];
        let given = flags.into_iter().filter(|(_, is_given)| *is_given);
        let warnings = given.map(|(flag, _)| format!("{name}: --{flag} has no effect on an index"));
        Ok((graph, warnings.collect()))
    }

    /// Why the index would give other answers than this reader asks for.
    fn conflict_with(&self, index: &Graph) -> Option<String> {
        let profile = self.profile.as_ref();
        for (flag, asked, kept) in [
            ("weight", self.weight.as_deref(), Some(index.weight())),
            ("profile", profile.map(Profile::name), index.about.profile.as_deref()),
        ] {
            let kept = kept.unwrap_or("none");
            if let Some(asked) = asked.filter(|asked| !asked.eq_ignore_ascii_case(kept)) {
                return Some(format!(
                    "has the {flag} `{kept}`; prepare another index for `{asked}`"
                ));
            }
        }
        if self.is_undirected && !index.about.is_undirected {
            return Some("was prepared without --undirected; prepare another index with it".into());
        }
        let kept = index.about.vehicle;
        if let Some(asked) = self.vehicle.filter(|asked| asked.or(kept) != kept) {
            return Some(format!(
                "was not prepared for a vehicle of {asked}; prepare another index with --vehicle"
            ));
        }
        let has_other_rules = profile
            .is_some_and(|asked| !index.about.profile_checksum.is_some_and(|sum| asked.made(sum)));
        has_other_rules.then(|| {
            "was prepared with other rules than this profile has; prepare another index".into()
        })
    }
}

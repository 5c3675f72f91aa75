//! The file that keeps acknowledged changes over a restart.
//!
//! It is JSON: `version`, the `graph` that the changes were made on, `costs_version`, and in `changes` the body of
//! each request that still counts, the oldest first.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use oneloop_files::{Error, is_standard_stream, write_atomically};
use oneloop_route::Graph;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// What a change's ids and numbers refer to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// The CRC-32 of the graph's file, which unlike the graph is the same in every release. For a stream it is
    /// that of the nodes' ids.
    checksum: u32,
    profile: Option<String>,
    weight: String,
}

impl Identity {
    pub(crate) fn of(graph: &Graph, file: &Path) -> Result<Self, Error> {
        let mut sum = crc32fast::Hasher::new();
        if is_file(file) {
            add_file(file, &mut sum).map_err(|error| Error::io(file, &error))?;
        } else {
            graph.ids().flat_map(|id| [id, "\n"]).for_each(|text| sum.update(text.as_bytes()));
        }
        let profile = graph.profile().map(str::to_owned);
        Ok(Self { checksum: sum.finalize(), profile, weight: graph.weight().to_lowercase() })
    }
}

fn add_file(file: &Path, sum: &mut crc32fast::Hasher) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(1 << 18, File::open(file)?);
    while let count @ 1.. = reader.fill_buf()?.len() {
        sum.update(reader.buffer());
        reader.consume(count);
    }
    Ok(())
}

pub(crate) fn is_file(path: &Path) -> bool {
    !is_standard_stream(path) && path.is_file()
}

/// Beside the graph, and one for each profile: `town.osm.car.changes`.
pub(crate) fn usual_path(graph: &Path, profile: Option<&str>) -> Option<PathBuf> {
    let mut path = is_file(graph).then(|| graph.to_owned())?;
    if let Some(profile) = profile {
        path.add_extension(profile.replace(|letter: char| !letter.is_alphanumeric(), "-"));
    }
    Some(path.with_added_extension("changes"))
}

/// What the file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct History {
    pub(crate) graph: Identity,
    pub(crate) costs_version: u64,
    pub(crate) changes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

impl History {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let bytes = fs::read(path).map_err(|error| Error::io(path, &error))?;
        let damaged = |error| {
            Error::new(path.display(), format!("this is no whole file of kept changes: {error}"))
        };
        let Versioned { version, content } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if version > VERSION {
            let cause = format!(
                "this file is of format version {version}, from a newer oneloop; this one reads up to {VERSION}"
            );
            return Err(Error::new(path.display(), cause));
        }
        serde_json::from_value(content).map_err(damaged)
    }
}

/// The sole right to write the file.
pub(crate) struct Keeper {
    path: PathBuf,
    /// On a file of its own, since each write replaces the other. It ends with the process.
    _lock: File,
}

impl Keeper {
    pub(crate) fn claim(path: &Path) -> Result<Self, Error> {
        if is_standard_stream(path) || path.exists() && !path.is_file() {
            return Err(Error::new(path.display(), "this is no plain file"));
        }
        let name = path.canonicalize().as_deref().unwrap_or(path).with_added_extension("lock");
        let failed = |error| Error::io(path, &error);
        let lock = File::options().append(true).create(true).open(name).map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::Error(error)) => Err(failed(error)),
            Err(TryLockError::WouldBlock) => {
                Err(Error::new(path.display(), "another service keeps its changes here"))
            }
        }
    }

    pub(crate) fn write(&self, history: &History) -> Result<(), Error> {
        let file = Versioned { version: VERSION, content: history };
        write_atomically(&self.path, |out| Ok(serde_json::to_writer_pretty(out, &file)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_version_1_opens_whole() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/town-v1.changes");
        let graph = Identity { checksum: 1234, profile: Some("car".into()), weight: "time".into() };
        let changes = vec!["way,speed\n1,closed\n".into(), "3,4,20\n".into()];
        assert_eq!(History::read(&path), Ok(History { graph, costs_version: 7, changes }));
    }

    #[test]
    fn a_profiles_name_cannot_lead_to_another_folder() {
        let graph = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        let expected = graph.with_file_name("Cargo.toml.---van.changes");
        assert_eq!(usual_path(&graph, Some("../van")), Some(expected));
    }
}

//! The calls behind the page. None reads a file, a clock or a socket, or remembers anything.

mod excerpts;
mod grid;
mod map_files;
mod puzzle;
mod recording;
mod roads;
mod strategies;
mod town;

pub(crate) use roads::Roads;

use anyhow::{Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct Engine {
    roads: Roads,
}

impl Engine {
    pub(crate) fn new(roads: Roads) -> Self {
        Self { roads }
    }

    /// The reply to the call of this name, as JSON.
    pub(crate) fn call(&self, name: &str, request: &str) -> Result<String> {
        match name {
            "source" => Ok(serde_json::to_string(&excerpts::all()?)?),
            "grid" => through_json(request, grid::search),
            "read-map" => through_json(request, map_files::read),
            "write-map" => through_json(request, map_files::write),
            "puzzle" => through_json(request, puzzle::search),
            "road-map" => Ok(serde_json::to_string(self.roads.drawing())?),
            "roads" => through_json(request, |trip| self.roads.search(trip)),
            _ => bail!("there is no such call"),
        }
    }
}

fn through_json<Q: DeserializeOwned, R: Serialize>(
    request: &str,
    answer: impl FnOnce(&Q) -> Result<R>,
) -> Result<String> {
    Ok(serde_json::to_string(&answer(&serde_json::from_str(request)?)?)?)
}

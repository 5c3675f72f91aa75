//! The index file: a graph with its hierarchies, as arrays that are used as they are read.
//!
//! The content is a row of arrays. Each is its length in bytes (8 bytes), its little-endian items, and
//! zeros up to a multiple of 8 bytes. The first is JSON. Since version 2 that names each of the others,
//! and a reader passes over names that it does not know. In version 1 their order was fixed.
//! Since version 3 the arrays are followed by a big-endian CRC-32 for each 4,096 bytes of them.

mod blocks;
mod content;
mod sections;
#[cfg(test)]
mod tests;
mod version_one;

use std::io;
use std::path::{Path, PathBuf};

use content::Content;
use oneloop::Limit;
use oneloop_files::{ErrorKind, Input, StoredFormat};
use oneloop_route_graph::error::Error;
use oneloop_route_graph::parallel;

use super::Graph;

const FORMAT: StoredFormat = StoredFormat::new("route index", 3);

/// How much of an index is read when it is opened.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Loading {
    #[default]
    Whole,
    /// One of at least so many bytes is read page by page. The graph must then be opened and used within
    /// [`catch_damage`](oneloop_route_graph::column::catch_damage).
    #[cfg_attr(not(any(test, feature = "cli")), expect(dead_code))]
    PagedFrom(usize),
}

impl Graph {
    pub(crate) fn is_index_in(input: &Input) -> bool {
        FORMAT.is_format_of(input)
    }

    /// Writes a [prepared](Self::prepare) graph as an index, atomically.
    ///
    /// # Errors
    /// When the graph is not prepared, or the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        check_byte_order(path)?;
        self.hierarchy().ok_or(Error::NotPrepared)?;
        let (header, arrays) = sections::of(self);
        let header = serde_json::to_vec(&header)
            .map_err(|error| oneloop_files::Error::new(path.display(), error))?;
        let arrays = [&[&header[..]], &arrays[..]].concat();
        let lengths: Vec<_> =
            arrays.iter().map(|array| (array.len() as u64).to_le_bytes()).collect();
        let padding = |array: &[u8]| &[0; 8][..array.len().wrapping_neg() % 8];
        let parts = arrays.iter().zip(&lengths).flat_map(|(&a, length)| [length, a, padding(a)]);
        let parts: Vec<_> = parts.collect();
        let checksums = blocks::checksums(&parts);
        Ok(FORMAT.write(path, &[&parts[..], &[bytemuck::cast_slice(&checksums)]].concat())?)
    }

    /// Of all that its places and costs follow from, and not of how it is prepared or stored.
    pub fn checksum(&self) -> u32 {
        let (mut sum, systems) = (crc32fast::Hasher::new(), [self.crs(), self.crs_of_places()]);
        systems.iter().flatten().for_each(|system| sum.update(system.as_bytes()));
        for (name, array) in sections::as_read(self).iter().filter(|(_, array)| !array.is_empty()) {
            sum.update(name.as_bytes());
            sum.update(array);
        }
        sum.finalize()
    }

    /// Opens an index. It is read whole, so whatever happens to the file later changes no answer.
    ///
    /// # Errors
    /// When the file cannot be read, is damaged, is from a later release, or does not fit in memory.
    pub fn open_index(path: &Path) -> Result<Self, Error> {
        Self::read_index(&Input::new(path)?, Loading::Whole)
    }

    pub(crate) fn read_index(input: &Input, loading: Loading) -> Result<Self, Error> {
        let name = &PathBuf::from(input.name());
        check_byte_order(name)?;
        let stored = FORMAT.open_input(input)?;
        let version = stored.version();
        let content = match loading {
            Loading::PagedFrom(size) if stored.size() >= size && version >= 3 => {
                Content::paged(stored, name)
            }
            _ => Content::whole(stored, name),
        };
        let content = content.map_err(|error| match error.kind() {
            ErrorKind::Io(io::ErrorKind::OutOfMemory) => Error::Stopped(Limit::Memory),
            _ => Error::File(error),
        })?;
        let graph =
            if version == 1 { version_one::graph(content) } else { sections::graph(content) };
        let mut graph = graph.filter(Self::is_sound).ok_or_else(|| unsound(name))?;
        if graph.contracted.is_none() {
            graph.customise();
        }
        Ok(graph)
    }

    /// Whether every number that is used as an index is in range, and every cost is one.
    fn is_sound(&self) -> bool {
        let (topology, places) = (&*self.topology, &*self.places);
        let is_part_sound = |part| match part {
            0 => self
                .contracted
                .iter()
                .all(|h| h.is_sound(topology.vertex_count(), self.metric.arcs.len())),
            _ => {
                self.metric.is_sound(topology)
                    && places.gazetteer.is_sound()
                    && places.directory.get().is_none_or(|directory| directory.is_sound(topology))
                    && places.snapper.get().is_none_or(|snapper| snapper.is_sound(topology))
            }
        };
        topology.is_sound() && !parallel::map(2, is_part_sound).contains(&false)
    }
}

fn unsound(name: &Path) -> Error {
    FORMAT.damaged(name, "its parts do not fit together").into()
}

fn check_byte_order(path: &Path) -> Result<(), oneloop_files::Error> {
    if cfg!(target_endian = "big") {
        return Err(oneloop_files::Error::new(
            path.display(),
            "indexes need a little-endian machine",
        ));
    }
    Ok(())
}

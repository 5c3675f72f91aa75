//! The index file: a graph with its hierarchy.
//!
//! In version 1 the content is a row of arrays, in the order of [`Graph::save`]. Each is its length
//! in bytes (8 bytes), its little-endian items, and zeros up to a multiple of 8 bytes. The first is
//! JSON. The last two, the top-level distance table, are optional. The arrays are used where they lie,
//! so opening is one read and one check of the numbers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytemuck::{Pod, cast_slice};
use oneloop_files::{Input, StoredFormat};

use super::column::Buffer;
use super::freeze::MAX_ITEMS;
use super::{Column, Derived, Graph, Lists, cuts};
use crate::Error;
use crate::hierarchy::{Hierarchy, TopTable};

const FORMAT: StoredFormat = StoredFormat::new("route index", 1);

impl Graph {
    /// Whether `path` begins as an index does, whatever its name.
    pub fn is_index(path: &Path) -> bool {
        FORMAT.recognises(path)
    }

    pub(crate) fn is_index_in(input: &Input) -> bool {
        FORMAT.is_format_of(input)
    }

    /// Writes a [prepared](Self::prepare) graph as an index, atomically.
    ///
    /// # Errors
    /// When the graph is not prepared, or the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        check_byte_order(path)?;
        let hierarchy = self.hierarchy.as_ref().ok_or(Error::NotPrepared)?;
        let about = serde_json::to_vec(&self.about)
            .map_err(|error| oneloop_files::Error::new(path.display(), error))?;
        let arrays: [&[u8]; _] = [
            &about,
            cast_slice(&self.first_arc),
            cast_slice(&self.arcs),
            cast_slice(&hierarchy.ranks),
            cast_slice(&hierarchy.first_arc),
            cast_slice(&hierarchy.arcs),
            cast_slice(&hierarchy.arc_ids),
            cast_slice(&hierarchy.shortcuts),
            cast_slice(&self.originals),
            cast_slice(&self.ids.starts),
            &self.ids.items,
            cast_slice(&self.names.starts),
            &self.names.items,
            cast_slice(&self.points),
            cast_slice(&self.distances),
            cast_slice(&self.durations),
            cast_slice(&self.streets),
            cast_slice(&self.bends.starts),
            cast_slice(&self.bends.items),
            cast_slice(&self.bend_ids),
            cast_slice(&self.street_names.starts),
            &self.street_names.items,
            cast_slice(&hierarchy.top_table.costs),
            cast_slice(&hierarchy.top_table.last_legs),
        ];
        let lengths = arrays.map(|array| (array.len() as u64).to_le_bytes());
        let padding = |array: &[u8]| &[0; 8][..array.len().wrapping_neg() % 8];
        let parts = arrays.iter().zip(&lengths).flat_map(|(&a, length)| [length, a, padding(a)]);
        Ok(FORMAT.write(path, &parts.collect::<Vec<_>>())?)
    }

    /// Opens an index.
    ///
    /// # Errors
    /// When the file cannot be read, is damaged, or is from a later release.
    pub fn open_index(path: &Path) -> Result<Self, Error> {
        Self::read_index(&Input::new(path)?)
    }

    pub(crate) fn read_index(input: &Input) -> Result<Self, Error> {
        let name = &PathBuf::from(input.name());
        check_byte_order(name)?;
        let stored = FORMAT.open_input(input)?;
        let size = stored.size();
        let mut buffer =
            Buffer::new(size).map_err(|error| oneloop_files::Error::io(name, &error))?;
        stored.read_into(&mut buffer.bytes_mut()[..size])?;
        let graph =
            Arrays { buffer: Arc::new(buffer), next: 0, size }.graph().filter(Self::is_sound);
        Ok(graph.ok_or_else(|| FORMAT.damaged(name, "its parts do not fit together"))?)
    }

    /// Whether every number that is used as an index is in range, and every cost is one.
    fn is_sound(&self) -> bool {
        let Some(nodes) = self.first_arc.len().checked_sub(1) else { return false };
        let roads = self.arcs.len();
        let fits = |length, expected| length == 0 || length == expected;
        let street_count = self.street_names.starts.len().saturating_sub(1);
        nodes.max(roads) <= MAX_ITEMS
            && cuts(&self.first_arc, nodes, roads)
            && super::Arc::are_sound(&self.arcs, nodes)
            && self.hierarchy.as_ref().is_some_and(|hierarchy| hierarchy.is_sound(nodes, roads))
            && self.originals.is_sorted()
            && self
                .originals
                .last()
                .is_none_or(|&last| last as usize + self.originals.len() < nodes)
            && self.ids.is_sound(nodes)
            && self.names.is_sound(nodes)
            && self.bends.is_sound(roads)
            && self.street_names.is_sound(street_count)
            && fits(self.points.len(), nodes)
            && fits(self.bend_ids.len(), self.bends.items.len())
            && [self.distances.len(), self.durations.len(), self.streets.len()]
                .iter()
                .all(|&length| fits(length, roads))
    }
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

/// The content of an index, taken array by array.
struct Arrays {
    buffer: Arc<Buffer>,
    next: usize,
    size: usize,
}

impl Arrays {
    fn column<T: Pod>(&mut self) -> Option<Column<T>> {
        let (length, rest) = self.buffer.bytes().get(self.next..self.size)?.split_first_chunk()?;
        let length = usize::try_from(u64::from_le_bytes(*length)).ok()?;
        bytemuck::try_cast_slice::<u8, T>(rest.get(..length)?).ok()?;
        let range = self.next + 8..self.next + 8 + length;
        self.next = range.end.next_multiple_of(8);
        Some(Column::Stored(Arc::clone(&self.buffer), range))
    }

    fn lists<T: Pod>(&mut self) -> Option<Lists<T>> {
        Some(Lists { starts: self.column()?, items: self.column()? })
    }

    fn graph(mut self) -> Option<Graph> {
        let mut graph = Graph {
            about: serde_json::from_slice(&self.column()?).ok()?,
            first_arc: self.column()?,
            arcs: self.column()?,
            hierarchy: Some(Hierarchy {
                ranks: self.column()?,
                first_arc: self.column()?,
                arcs: self.column()?,
                arc_ids: self.column()?,
                shortcuts: self.column()?,
                top_table: TopTable::default(),
            }),
            originals: self.column()?,
            ids: self.lists()?,
            names: self.lists()?,
            points: self.column()?,
            distances: self.column()?,
            durations: self.column()?,
            streets: self.column()?,
            bends: self.lists()?,
            bend_ids: self.column()?,
            street_names: self.lists()?,
            derived: Derived::default(),
        };
        if self.next < self.size {
            graph.hierarchy.as_mut()?.top_table =
                TopTable { costs: self.column()?, last_legs: self.column()? };
        }
        (self.next == self.size).then_some(graph)
    }
}

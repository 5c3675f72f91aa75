//! From a file in any format to a [`Network`]: OpenStreetMap by one crate, and all else by another.

#[cfg(feature = "disk")]
mod open;
mod settings;

#[cfg(feature = "disk")]
use std::path::Path;

#[cfg(feature = "disk")]
use oneloop_files::Input;
use oneloop_files::{Error as FileError, Source};
use oneloop_route_formats::Format;
use oneloop_route_graph::error::Error;
use oneloop_route_osm::{self as osm, Extract};
pub use settings::Reader;

use crate::network::Network;

impl Reader {
    /// Reads a file, plain or gzipped. For an index, see [`Graph::open_index`](crate::Graph::open_index).
    ///
    /// # Errors
    /// When the file cannot be read, its content is wrong, or an option does not fit its format.
    #[cfg(feature = "disk")]
    pub fn read(&self, path: &Path) -> Result<Network, Error> {
        self.read_input(&Input::new(path)?)
    }

    #[cfg(feature = "disk")]
    fn read_input(&self, input: &Input) -> Result<Network, Error> {
        let (format, name) = (self.settings.format_of(input)?, input.name());
        let open = || input.open(format.most_bytes());
        Ok(Network(match format {
            Format::OsmPbf => self.extract(&name)?.read_pbf(open)?,
            Format::OsmXml => self.extract(&name)?.read_xml(open)?,
            #[cfg(feature = "shapefile")]
            Format::Shapefile => {
                self.check_no_traveller(&name)?;
                self.settings.read_shapefile(input)?
            }
            _ => return self.parse(&self.settings.text_of(input, format)?, format),
        }))
    }

    /// Reads text that is already in memory.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn parse(&self, source: &Source, format: Format) -> Result<Network, Error> {
        let (name, open) = (source.name(), || Ok(source.text().as_bytes()));
        let is_osm_json =
            format == Format::OsmJson || format == Format::Json && osm::is_osm_json(source);
        Ok(Network(match format {
            Format::OsmPbf => self.extract(name)?.read_pbf(open)?,
            Format::OsmXml => self.extract(name)?.read_xml(open)?,
            _ if is_osm_json => self.extract(name)?.read_json(source)?,
            _ => {
                self.check_no_traveller(name)?;
                self.settings.parse(source, format)?
            }
        }))
    }

    fn extract<'r>(&'r self, file: &'r str) -> Result<Extract<'r>, FileError> {
        self.settings.check(file, Format::OsmXml)?;
        Ok(Extract {
            file,
            profile: self.profile.as_ref(),
            vehicle: self.vehicle,
            weight: self.settings.weight.as_deref(),
            is_undirected: self.settings.is_directed == Some(false),
        })
    }

    fn check_no_traveller(&self, file: &str) -> Result<(), FileError> {
        let given = self.profile.as_ref().map(|_| "profile").or(self.vehicle.map(|_| "vehicle"));
        given.map_or(Ok(()), |what| {
            Err(FileError::new(file, format!("a {what} goes with OpenStreetMap data only")))
        })
    }
}

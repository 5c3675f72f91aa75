//! GeoPackage: layers of features in an SQLite database.

mod geometry;
mod write;

use itertools::Itertools;
use oneloop_files::{
    Error, Input, MAX_FILE_BYTES, Setting, Source, did_you_mean, package_and_layer,
};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, OpenFlags};
pub use write::{check_replaceable, write};

use super::features::{Features, Shape, Stated, Wanted};

/// A table of features.
struct Listed {
    name: String,
    geometry_column: String,
    /// Such as `MULTILINESTRING`.
    kind: String,
    crs: Stated,
}

impl Listed {
    fn serves(&self, wanted: Wanted) -> bool {
        let kinds: &[&str] = match wanted {
            Wanted::Roads => &["LINESTRING", "CURVE"],
            Wanted::Places => &["POINT"],
            Wanted::Obstacles => &["POLYGON", "SURFACE", "POINT"],
            Wanted::Track => &["POINT", "LINESTRING"],
        };
        self.kind.starts_with("GEOM") || kinds.iter().any(|kind| self.kind.ends_with(kind))
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// A file is opened where it lies, so that edits which QGIS still holds in its `-wal` count.
fn open(input: &Input) -> Result<Connection, Error> {
    let connection = if let Some(path) = input.plain_file() {
        // An absolute path cannot be taken for a URI.
        let path = std::path::absolute(path).map_err(|error| Error::io(path, &error))?;
        Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )
    } else {
        let mut bytes = input.bytes(MAX_FILE_BYTES)?;
        // These two bytes ask for a write-ahead log, which a database in memory cannot have.
        bytes.iter_mut().skip(18).take(2).for_each(|version| *version = 1);
        Connection::open_in_memory().and_then(|mut connection| {
            connection
                .deserialize_read_exact(MAIN_DB, &bytes[..], bytes.len(), true)
                .map(|()| connection)
        })
    };
    connection.map_err(|error| unsound(&input.name(), &error))
}

fn unsound(file: &str, error: &rusqlite::Error) -> Error {
    Error::new(file, format!("this is no sound GeoPackage ({error})"))
}

fn layers(connection: &Connection) -> rusqlite::Result<Vec<Listed>> {
    let mut query = connection.prepare(
        "select table_name, column_name, upper(geometry_type_name), upper(organization), organization_coordsys_id, definition
         from gpkg_geometry_columns left join gpkg_spatial_ref_sys using (srs_id) order by table_name",
    )?;
    let listed = query.query_map([], |row| {
        let [authority, definition] = [3, 5].map(|at| row.get::<_, String>(at).unwrap_or_default());
        let crs = match row.get::<_, i64>(4).map(|code| format!("EPSG:{code}")) {
            Ok(code)
                if authority == "EPSG"
                    && (super::Crs::parse(&code).is_some() || !definition.contains('[')) =>
            {
                Stated::Named(code)
            }
            _ if definition.contains('[') && !definition.to_lowercase().contains("\"undefined") => {
                Stated::Named(definition)
            }
            _ => Stated::Unknown,
        };
        Ok(Listed { name: row.get(0)?, geometry_column: row.get(1)?, kind: row.get(2)?, crs })
    })?;
    listed.collect()
}

/// `rusqlite` panics on a column's name that is not UTF-8, unless it is read as a value.
fn check_column_names(connection: &Connection, table: &str) -> rusqlite::Result<()> {
    let mut query = connection.prepare("select name from pragma_table_xinfo(?1)")?;
    query.query_map([table], |row| row.get::<_, String>(0))?.try_for_each(|name| name.map(drop))
}

/// The layer with this name, or else the only one that has what is wanted.
fn choose(
    mut layers: Vec<Listed>,
    source: &Source,
    wanted: Wanted,
    name: Option<&str>,
) -> Result<Listed, Error> {
    let all = layers.iter().map(|layer| layer.name.clone()).collect_vec();
    layers.retain(|layer| {
        name.map_or(layer.serves(wanted), |name| name.eq_ignore_ascii_case(&layer.name))
    });
    let (among, fitting) =
        (all.join(", "), layers.iter().map(|layer| layer.name.clone()).collect_vec());
    layers.into_iter().exactly_one().map_err(|_| match (name, &fitting[..], wanted) {
        (Some(name), ..) => source
            .error(format!("there is no layer `{name}` among {among}{}", did_you_mean(name, &all))),
        (_, [], _) if all.is_empty() => source.error("it has no layer of features"),
        (_, [], Wanted::Roads) => source.error(format!("none of its layers has lines: {among}")),
        (_, [], _) => source.error(format!("none of its layers has points or areas: {among}")),
        (_, _, Wanted::Roads) => source
            .error("several of its layers have lines")
            .cured_by(fitting.iter().map(|name| Setting::to("layer", name))),
        _ => source.error(format!(
            "several of its layers fit; name one, as in {}",
            fitting.iter().map(|name| format!("{}#{name}", source.name())).join(" or ")
        )),
    })
}

/// `source` has only the name. Its errors give a feature's number in place of a line's.
pub(super) fn features<'s>(
    input: &Input,
    source: &'s Source,
    wanted: Wanted,
    layer: Option<&str>,
) -> Result<Features<'s>, Error> {
    let (connection, unsound) = (open(input)?, |error| unsound(source.name(), &error));
    // The file's views may call nothing that has an effect.
    connection.pragma_update(None, "trusted_schema", false).map_err(unsound)?;
    let name = layer.or(package_and_layer(input.path()).map(|(_, layer)| layer));
    let layer = choose(layers(&connection).map_err(unsound)?, source, wanted, name)?;
    check_column_names(&connection, &layer.name).map_err(unsound)?;
    let mut query =
        connection.prepare(&format!("select * from {}", quoted(&layer.name))).map_err(unsound)?;
    let mut features = Features { crs: layer.crs, ..Features::new(source) };
    let column = |name: &str| {
        (!name.eq_ignore_ascii_case(&layer.geometry_column))
            .then(|| features.sheet.column(name))
            .transpose()
    };
    let columns: Vec<_> = query.column_names().map(column).try_collect()?;
    let (mut rows, mut digits) =
        (query.query([]).map_err(unsound)?, (itoa::Buffer::new(), zmij::Buffer::new()));
    while let Some(row) = rows.next().map_err(unsound)? {
        let (number, mut shape) = (features.shapes.len() + 1, Shape::default());
        let fault = |cause: &str| source.error(cause).at_line(number, "");
        for (at, &column) in columns.iter().enumerate() {
            match (column, row.get_ref(at).map_err(unsound)?) {
                (_, ValueRef::Null) | (Some(_), ValueRef::Blob(_)) => {}
                (None, value) => {
                    shape = value
                        .as_blob()
                        .ok()
                        .and_then(geometry::read)
                        .ok_or_else(|| fault(geometry::UNREAD))?;
                }
                (Some(column), ValueRef::Integer(value)) => {
                    features.sheet.set(column, digits.0.format(value));
                }
                (Some(column), ValueRef::Real(value)) => {
                    features.sheet.set(column, digits.1.format(value).trim_end_matches(".0"));
                }
                (Some(column), ValueRef::Text(text)) => {
                    features.sheet.set(column, &String::from_utf8_lossy(text));
                }
            }
        }
        features.add(shape, number)?;
        if features.sheet.size() as u64 > MAX_FILE_BYTES {
            return Err(source.error("the layer is larger than the limit of 4 GiB"));
        }
    }
    Ok(features)
}

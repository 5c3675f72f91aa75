//! The files beside a Shapefile.

use std::path::{Path, PathBuf};

/// The files that belong to the Shapefile at `path`, if it is one.
pub fn sidecars(path: &Path) -> Vec<PathBuf> {
    let parts = ["shx", "dbf", "prj", "cpg"]
        .into_iter()
        .filter(|_| oneloop_files::extension(path) == "shp");
    parts.filter_map(|extension| beside(path, extension)).collect()
}

/// The file of the same name with this extension, if there is one.
pub(crate) fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    let is_packed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    let path = if is_packed { path.with_extension("") } else { path.to_owned() };
    let spellings = [extension.to_owned(), extension.to_uppercase(), format!("{extension}.gz")];
    spellings.into_iter().map(|spelling| path.with_extension(spelling)).find(|path| path.is_file())
}

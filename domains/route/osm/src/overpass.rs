//! What Overpass adds to its XML and its JSON alike.

use oneloop_files::Error;

/// `out tags geom` and `out ids geom` leave them out, and only they tell where ways meet.
pub(super) const NO_NODE_IDS: &str =
    "this way has no node ids; end the Overpass query with `out geom;`";

/// A query that runs out of time or memory still gives a well-formed file, with a remark.
pub(super) fn check_remark(file: &str, remark: &str) -> Result<(), Error> {
    let remark = remark.trim();
    if remark.is_empty() || (remark.starts_with("runtime remark") && !remark.contains("error")) {
        return Ok(());
    }
    Err(Error::new(
        file,
        format!(
            "the Overpass query failed, so roads may be missing; run it again. Its remark: {remark}"
        ),
    ))
}

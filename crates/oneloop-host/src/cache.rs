use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folder for tables that are worth keeping: `ONELOOP_CACHE`, or `oneloop` in the user's cache
/// folder. It may not exist yet.
pub fn cache_folder() -> Option<PathBuf> {
    match std::env::var_os("ONELOOP_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => Some(
            etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("oneloop"),
        ),
    }
}

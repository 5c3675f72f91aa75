//! What every domain's readers and writers share, so that a file as people really save it is
//! handled in one place.
//!
//! ```
//! use oneloop_files::{Source, Table};
//!
//! let source = Source::new("roads.csv", "Roads of the west\n\nFrom;To;Cost\nBern;Thun;2,5\n");
//! let table = Table::new(&source, |cell| cell == "from");
//! let cost = table.require(&["cost", "weight"])?;
//! let row = table.rows().next().unwrap()?;
//! assert_eq!((row.line(), row.number(cost)?), (4, 2.5));
//! # Ok::<(), oneloop_files::Error>(())
//! ```

mod error;
pub mod escape;
pub mod headings;
mod input;
mod near;
mod numbers;
mod output;
mod source;
mod stored;
mod table;

pub use error::{Error, ErrorKind};
pub use input::{MAX_FILE_BYTES, extension, open, read_bytes};
pub use near::{did_you_mean, lookalikes, near_name};
pub use numbers::{number, whole_number};
pub use output::{cache_folder, write_atomically};
pub use source::Source;
pub use stored::{Stored, StoredFormat};
pub use table::{Row, Table};

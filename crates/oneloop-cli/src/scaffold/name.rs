//! The names that a new crate cannot have.

use oneloop_harness::{Result, bail};

/// The longest that a registry takes.
const LONGEST: usize = 64;
const RESERVED: [(&str, &str); 5] = [
    (
        "a keyword of Rust",
        "_ abstract as async await become box break const continue crate do dyn else enum extern \
         false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
         return self static struct super trait true try type typeof unsafe unsized use virtual \
         where while yield",
    ),
    ("a library that comes with Rust", "alloc core proc_macro std test"),
    ("a folder that Cargo builds into", "build deps examples incremental"),
    (
        "a device on Windows",
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ),
    (
        "a crate that the new one uses",
        "oneloop oneloop_files oneloop_harness oneloop_host oneloop_solve pyo3 serde",
    ),
];

pub(super) fn check(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if let Some(other) = name.chars().find(|&c| !is_allowed(c)) {
        bail!("a crate's name has ASCII letters, digits, `-` and `_`, not {other:?}");
    }
    if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        bail!("a crate's name begins with a letter");
    }
    if name.len() > LONGEST {
        bail!("a crate's name has at most {LONGEST} characters");
    }
    let library = name.replace('-', "_").to_lowercase();
    match RESERVED.iter().find(|(_, words)| words.split(' ').any(|word| word == library)) {
        Some((what, _)) => bail!("`{name}` cannot name a crate: it is {what}"),
        None => Ok(()),
    }
}

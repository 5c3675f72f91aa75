//! The puzzle library against an exhaustive search that shares no code with it.

mod against_exhaustive;
mod goals;
mod large;
mod multi_tile;
mod oracle;
mod readers;

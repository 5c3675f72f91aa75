//! The grid domain through its public interface.

mod against_dijkstra;
mod any_angle;
mod edits;
mod library;
mod map_files;
mod oracle;
mod readers;
mod units;

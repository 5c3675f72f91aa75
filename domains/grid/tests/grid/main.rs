//! The grid domain through its public interface.

mod against_dijkstra;
mod library;
mod map_files;
mod oracle;
mod readers;

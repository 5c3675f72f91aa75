//! The grid domain through its public interface.

mod against_dijkstra;
mod library;
mod oracle;
mod readers;

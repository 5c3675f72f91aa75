//! Blocks against a plain breadth-first search over letters, and the readers on files as people write them.

mod against_oracle;
mod readers;

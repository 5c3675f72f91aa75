//! What a grid keeps for jump point search. The search itself is in `search/jump`.

pub(crate) mod boxes;
pub(crate) mod lanes;
pub(crate) mod rules;
pub(crate) mod tables;

//! The entrances: a request in, an answer out.

mod decode;
mod path;
mod viterbi;

pub use decode::{BEST_FIRST_BEAM, Continuation, DecodeDetails, DecodeRequest};
pub use path::{PathDetails, PathRequest};
pub use viterbi::{ViterbiDetails, ViterbiRequest};

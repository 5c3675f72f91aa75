//! Each method against brute force or the textbook table.

mod dag;
mod decoding;
mod viterbi;

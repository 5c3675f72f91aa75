//! Sliding puzzles of any size: optimal where that can be done, and always an answer.

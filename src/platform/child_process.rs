//! Other programs, such as a chess engine.

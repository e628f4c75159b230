//! The time that passes, and the date.

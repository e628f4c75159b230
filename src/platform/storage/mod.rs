//! Storage as named bytes.

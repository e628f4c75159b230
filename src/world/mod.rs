//! The setting that the games share: the desert, and the table that stands in it.

pub(crate) mod desert;
pub(crate) mod table;

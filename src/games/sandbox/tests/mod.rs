//! The sandbox as a player meets it.

mod colours;
mod controls;
mod files;
mod harness;
mod history;
mod keeping;
mod physics;
mod scenes;
mod shelves;
mod tools;

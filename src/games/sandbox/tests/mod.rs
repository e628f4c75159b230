//! The sandbox as a player meets it.

mod colours;
mod controls;
mod discoveries;
mod files;
mod forces;
mod harness;
mod history;
mod keeping;
mod packs;
mod palette;
mod physics;
mod rewind;
mod scenes;
mod shelves;
mod tools;
mod workshop;

//! Packets to and from other computers.

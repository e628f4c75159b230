//! The shaders of the materials engine and of its picture.

#[cfg(test)]
pub(super) const ALL: &[super::Shader] = &[];

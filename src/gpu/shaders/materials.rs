//! The shaders of the materials engine and of its picture.

#[allow(dead_code)]
pub(super) const ALL: &[super::Shader] = &[];

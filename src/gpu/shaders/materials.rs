//! The shaders of the materials engine and of its picture.

use super::Shader;

shaders! {}

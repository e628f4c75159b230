//! The shaders of the materials engine and of its picture.

use super::Shader;

shaders! {
    STEP_SERIAL = "materials/step_serial" + "shared/random" + "materials/codes" + "materials/word" + "materials/state"
        + "materials/draws" + "materials/reactions" + "materials/meet" + "materials/move" + "materials/wave";
    STEP_WIDE = "materials/step_wide" + "shared/random" + "materials/codes" + "materials/word" + "materials/state"
        + "materials/draws" + "materials/reactions" + "materials/meet" + "materials/move" + "materials/wave";
    EDIT = "materials/edit" + "shared/runs" + "materials/codes" + "materials/word" + "materials/state";
    SHADE = "materials/shade" + "shared/random" + "materials/codes" + "materials/word";
}

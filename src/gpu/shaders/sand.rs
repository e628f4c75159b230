//! The shaders of the two-bit sand engine and of its picture.

use super::Shader;

shaders! {
    STEP_SERIAL = "sand/step_serial" + "shared/random" + "shared/layout" + "sand/state" + "sand/row" + "sand/task" + "sand/wave";
    STEP_WIDE = "sand/step_wide" + "shared/random" + "shared/layout" + "sand/state" + "sand/row" + "sand/task" + "sand/wave" + "sand/band";
    STEP_GUESS = "sand/step_guess" + "shared/random" + "shared/layout" + "sand/state" + "sand/row" + "sand/task" + "sand/band";
    STEP_FUSED = "sand/exchange_portable" + "shared/random" + "shared/layout" + "sand/state" + "sand/row" + "sand/task" + "sand/wave" + "sand/step_fused";
    STEP_SUBGROUP = "sand/exchange_subgroup" + "shared/random" + "shared/layout" + "sand/state" + "sand/row" + "sand/task" + "sand/wave" + "sand/step_fused";
    STEP_TILES = "sand/step_tiles" + "shared/random" + "shared/layout" + "sand/state" + "sand/row";
    COPY_PLANES = "sand/copy_planes" + "shared/layout";
    FIELD = "sand_view/field" + "shared/quad" + "shared/palette";
    EDIT = "sand/edit" + "shared/runs" + "shared/layout" + "sand/state";
    POUR = "sand/pour" + "shared/layout" + "sand/state";
    REDUCE = "sand/reduce" + "shared/layout" + "sand/state";
    SHADE_SAND = "sand_view/shade_sand" + "shared/random" + "shared/layout" + "shared/palette" + "sand_view/lit_sand";
}

//! The shaders that draw the games.

use super::Shader;

shaders! {
    TILE_STATES = "render/tile_states" + "shared/layout" + "shared/nearby";
    BACKDROP = "render/backdrop" + "shared/random" + "shared/quad";
    UI = "render/ui" + "shared/quad";
    COPY = "render/copy" + "shared/quad";
    SKY = "world/sky" + "world/view" + "shared/quad" + "shared/random";
    MESH = "world/mesh" + "world/view";
    COARSE_MESH = "world/coarse_mesh" + "world/view" + "world/mesh";
    SIGN = "world/sign" + "world/view" + "shared/quad";
    LAYER = "world/layer" + "shared/quad";
    BOARD = "render/board" + "shared/quad" + "shared/palette";
    PAINT_FLOOR = "paint/floor" + "shared/quad" + "shared/random";
}

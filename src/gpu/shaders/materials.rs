//! The shaders of the materials engine and of its picture.

use super::Shader;

shaders! {
    TILES = "materials/tiles" + "shared/random" + "materials/particle" + "materials/state" + "materials/table";
    EDIT = "materials/edit" + "shared/random" + "materials/particle" + "materials/state" + "materials/table"
        + "shared/runs";
    ACCELERATE = "materials/accelerate" + "shared/random" + "materials/particle" + "materials/state"
        + "materials/table";
    AIR = "materials/air" + "shared/random" + "materials/particle" + "materials/state" + "materials/table";
    MEET = "materials/meet" + "shared/random" + "materials/particle" + "materials/state" + "materials/table"
        + "materials/machines" + "materials/creatures" + "materials/portals";
    SWEEP = "materials/sweep" + "shared/random" + "materials/particle" + "materials/state" + "materials/table";
    PRESSURE = "materials/pressure" + "shared/random" + "materials/particle" + "materials/state"
        + "materials/table" + "materials/bodies";
    SHADE = "materials/shade" + "shared/random" + "materials/particle";
    VIEWS = "materials/views" + "materials/particle";
}

//! The table in the desert, and what works on it: the queue, the arm, the hand, graveyards and the CRT.
//!
//! A unit is a tenth of a metre. The table's top is at y = 0, and the player sits toward +z.

mod arm;
mod arm_model;
mod crt;
pub(crate) mod furniture;
mod graveyard;
pub(crate) mod hand;
mod notices;
mod queue;

pub(crate) use arm::Arm;
pub(crate) use crt::Crt;
use glam::vec3;
pub(crate) use graveyard::Graveyard;
pub(crate) use notices::{Banner, Label};
pub(crate) use queue::{Queue, QueueEvent};

use crate::render::{Camera, Graphics, Lamp, RenderScene};
use crate::sky::Sky;
use crate::world::desert;

const HEIGHT: f32 = 7.0;

/// The table in the desert under `sky`, with `things` added to the scenery.
pub(crate) fn scene(
    graphics: &Graphics,
    camera: Camera,
    sky: Sky,
    things: Vec<crate::render::Item>,
) -> RenderScene {
    RenderScene {
        camera,
        camera_moves: false,
        sky,
        // The sun sets to the right of whatever stands in the middle.
        heading: -21.0,
        metres_per_unit: desert::METRES_PER_UNIT,
        lamp: Lamp {
            at: vec3(-1.5, 5.0, 3.5),
            colour: vec3(1.25, 0.78, 0.42) * (0.14 + sky.darkness()),
            reach: 7.0,
        },
        shadow_sphere: (vec3(0.0, 1.5, -1.5), 11.0),
        scenery: [things, furniture::table(graphics), desert::scenery(graphics, -HEIGHT)].concat(),
        hidden: egui::Rect::NOTHING,
        actors: Vec::new(),
        signs: Vec::new(),
    }
}

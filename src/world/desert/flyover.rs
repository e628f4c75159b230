//! An endless desert, seen from above on a flight toward -z.

use glam::{Quat, Vec3, vec3};

use super::{land, plants};
use crate::base::random::{self, Rng};
use crate::render::{Graphics, Item, Model};

const CELL: [f32; 2] = [44.0, 24.0];
/// After this distance along z the sand's pattern repeats.
const PERIOD: f32 = 5.0 / land::SAND.pattern[1];

/// The flat ground, in cells small enough for per-vertex lighting.
fn floor(model: &mut Model) {
    model.sheet(land::SAND, [10, 14], |u, v| vec3(u - 0.5, 0.0, 0.5 - v) * vec3(260.0, 0.0, 3.0 * PERIOD));
}

/// Two lists for the area within `reach` of (0, 0, `z`): the plants and rocks, and the ground.
pub(crate) fn around(graphics: &Graphics, z: f32, reach: [f32; 2]) -> [Vec<Item>; 2] {
    let mut things = Vec::new();
    let mut ground = Vec::new();
    let cells = |middle: f32, axis: usize| {
        let edge = |way: f32| (middle + way * reach[axis]) / CELL[axis] + way;
        edge(-1.0).round() as i32..=edge(1.0).round() as i32
    };
    for (row, column) in cells(z, 1).flat_map(|row| cells(0.0, 0).map(move |column| (row, column))) {
        let mut rng = Rng::new(random::draw(row as u32, column as u32));
        let stagger = 0.5 * row.rem_euclid(2) as f32 + rng.between(-0.4, -0.1);
        let middle = vec3((column as f32 + stagger) * CELL[0], 0.0, row as f32 * CELL[1]);
        let kind = rng.roll(14);
        let mut stand = |mesh, spread: f32, size: f32| {
            let turn = Quat::from_rotation_y(rng.between(0.0, 6.3));
            let size = Vec3::splat(size * rng.between(0.7, 1.2));
            things.push(Item::new(mesh, middle + turn * Vec3::X * spread).turned(turn).stretched(size));
        };
        match kind {
            0 => {
                (0..3).for_each(|_| stand(graphics.mesh(plants::palm), 7.5, 11.0));
                ground.push(Item::new(graphics.mesh(land::pool), middle).stretched(vec3(8.0, 1.0, 5.5)));
            }
            1..=3 => {
                (1..5)
                    .for_each(|ring| stand(graphics.mesh(land::rock), 1.6 * ring as f32, 2.4 / ring as f32));
                stand(graphics.mesh(plants::cactus), 8.0, 5.0);
            }
            _ => {
                let size = vec3(rng.between(27.0, 36.0), rng.between(3.5, 6.0), rng.between(10.0, 13.0));
                let turn = Quat::from_rotation_y(rng.between(0.15, 0.45));
                ground.push(Item::new(graphics.mesh(land::dune), middle).turned(turn).stretched(size));
            }
        }
    }
    ground.push(Item::new(graphics.mesh(floor), Vec3::Z * (z / PERIOD).round() * PERIOD));
    [things, ground]
}

//! A beam burns slowly over a town, and lights a shell every few seconds. Each leaves a star that blazes on.

use std::f32::consts::TAU;

use super::canvas::{Canvas, WIDTH, source};
use crate::sand::materials::Cell;
use crate::sand::materials::Material::*;

/// The middle and the radius of each shell, in the order of firing.
const SHELLS: [([f32; 2], f32); 6] = [
    ([62.0, 300.0], 48.0),
    ([164.0, 200.0], 38.0),
    ([280.0, 340.0], 54.0),
    ([388.0, 214.0], 40.0),
    ([502.0, 346.0], 48.0),
    ([612.0, 250.0], 48.0),
];
const BEAM: f32 = 104.0;

pub(crate) fn fireworks(page: &mut Canvas) {
    town(page);
    page.block([0.0, 431.0, WIDTH, 432.0], Drain);
    for (index, (centre, radius)) in (0u8..).zip(SHELLS) {
        page.path(&[[centre[0], BEAM], centre], 1.2, Fuse);
        shell(page, centre, radius, f32::from(index) * 0.37);
    }
    page.path(&[[24.0, BEAM], [616.0, BEAM]], 2.5, Wood);
    page.disc([26.0, BEAM], 4.0, Ember);
}

fn town(page: &mut Canvas) {
    page.block([0.0, 0.0, WIDTH, 6.0], Wall);
    for left in (6..660).step_by(42).map(|left| left as f32) {
        let roof = 12.0 * (2 + page.rng.roll(4)) as f32 + 6.0;
        page.paint([left, 6.0, left + 30.0, roof], |x, y, _| {
            let is_window = (x - left) % 9.0 > 4.0 && x - left < 27.0 && y % 12.0 < 6.0 && y < roof - 5.0;
            // Walled in on every side, the sand is a lit pane.
            Some(if is_window { Cell::sand([255, 227, 113]) } else { Wall.into() })
        });
    }
}

/// Rays of fuse with beads of held sand on them, round a ball of gunpowder. The sources in the rays have
/// nowhere to pour until the fuse has burnt away.
fn shell(page: &mut Canvas, centre: [f32; 2], radius: f32, hue: f32) {
    const RAYS: u8 = 12;
    for ray in 0..RAYS {
        let angle = (f32::from(ray) + 0.5) * TAU / f32::from(RAYS);
        let at =
            |share: f32| [centre[0] + share * radius * angle.sin(), centre[1] - share * radius * angle.cos()];
        for (share, size) in [(0.55, 4.0), (0.76, 5.0), (1.0, 6.0)] {
            page.disc(at(share), size, Cell::photo(Cell::rainbow(hue + 0.4 * share)));
        }
        page.path(&[centre, at(1.0)], 1.2, Fuse);
        for share in [0.55, 0.76, 1.0] {
            page.disc(at(share), 2.4, Fuse);
            page.dot(at(share), source(Fire));
        }
    }
    page.disc(centre, 14.0, Fuse);
    page.disc(centre, 12.0, Gunpowder);
    page.dot(centre, source(Blast));
}

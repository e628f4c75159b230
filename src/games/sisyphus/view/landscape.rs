//! Each stage's static scenery: the road, and the landscape that it climbs through.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;

use glam::{Quat, Vec3, vec3};

use super::super::rules::road::{
    ENDS, GRADE, HALF_WIDTH, LENGTH, PARAPET, SPAN, SPANS, WARD_GAP, on_road, slope_length, tilt,
};
use super::super::rules::stages::STAGES;
use super::{ice, models};
use crate::base::random::{self, Rng};
use crate::render::{Graphics, Item, Material, Mesh, Model};
use crate::world::desert::{land, plants};

pub(super) struct Theme {
    /// Tints for the stonework and for the ground far below.
    pub masonry: Vec3,
    floor: Vec3,
    floor_level: f32,
    /// The time of day at the start and at the top, in seconds after sunrise.
    pub sun_seconds: [f32; 2],
    /// The sky's rotation in degrees. The sun rises behind the player and sets ahead.
    pub heading: f32,
}

/// A viaduct over the dunes, a red canyon, and peaks above the clouds.
pub(super) const THEMES: [Theme; STAGES.len()] = [
    Theme {
        masonry: vec3(0.8, 0.66, 0.47),
        floor: Vec3::ONE,
        floor_level: -36.0,
        sun_seconds: [230.0, 850.0],
        heading: 215.0,
    },
    Theme {
        masonry: vec3(0.78, 0.5, 0.36),
        floor: vec3(0.7, 0.55, 0.5),
        floor_level: -70.0,
        sun_seconds: [1150.0, 1640.0],
        heading: 196.0,
    },
    Theme {
        masonry: vec3(0.42, 0.7, 1.25),
        floor: vec3(1.1, 2.6, 8.5),
        floor_level: -70.0,
        sun_seconds: [2060.0, 2260.0],
        heading: 160.0,
    },
];

/// A mountain one unit high, from rings of (radius, height, colour of the band above).
fn mountain_model(model: &mut Model, sides: u32, rings: &[(f32, f32, u32)]) {
    let point = |ring: usize, u: f32| {
        let ((radius, height, _), side) = (rings[ring], (u * sides as f32).round() as u32 % sides);
        let [out, up, ..] =
            random::draw(ring as u32, side).to_le_bytes().map(|byte| f32::from(byte) / 255.0 - 0.5);
        land::rough(u, 0.2) * radius * (1.0 + 0.22 * out)
            + Vec3::Y * (height + 0.07 * up * radius.min(height))
    };
    for (ring, &(.., colour)) in rings[..rings.len() - 1].iter().enumerate() {
        let glow = if colour == ice::SNOW.colour { 0.09 } else { 0.0 };
        let stone = Material { glow, grain: 0.3, pattern: [0.02, 0.05], ..Material::matte(colour) };
        model.sheet(stone, [sides, 1], |u, v| point(ring + usize::from(v > 0.5), u)).faceted();
    }
}

fn butte(model: &mut Model) {
    let rings = [
        (1.5, 0.0, 0x9A5238),
        (1.0, 0.5, 0xB8603C),
        (0.9, 0.7, 0xE0A070),
        (0.88, 0.76, 0xA84E34),
        (0.76, 0.9, 0xD88858),
        (0.7, 0.98, 0xC87848),
        (0.0, 1.0, 0),
    ];
    mountain_model(model, 8, &rings);
}

fn peak(model: &mut Model) {
    let snow = ice::SNOW.colour;
    let rings = [
        (1.5, 0.0, 0x34446C),
        (1.0, 0.36, snow),
        (0.8, 0.46, 0x4C5C88),
        (0.58, 0.64, snow),
        (0.24, 0.84, snow),
        (0.0, 1.0, 0),
    ];
    mountain_model(model, 9, &rings);
}

fn on_slope(mesh: Rc<Mesh>, x: f32, z: f32) -> Item {
    Item::new(mesh, on_road(x, z, 0.0)).turned(tilt())
}

/// The positions of a ward's two braziers.
pub(super) fn braziers(ward: u32) -> [Vec3; 2] {
    [-1.0, 1.0].map(|side| on_road(side * (HALF_WIDTH + 1.3), ward as f32 * WARD_GAP, 0.0))
}

/// The static objects that cast shadows on the road.
pub(super) fn fixtures(graphics: &Graphics, stage: usize) -> Vec<Item> {
    let parapet = |x, z| on_slope(graphics.mesh(models::parapet), x, z);
    let sides = STAGES[stage].parapets();
    let mut items: Vec<_> = sides
        .map(|(span, side)| parapet(side * (HALF_WIDTH + PARAPET[0] / 2.0), (span as f32 + 0.5) * SPAN))
        .collect();
    let snow = |parapet: &Item| Item { mesh: graphics.mesh(ice::parapet_snow), ..parapet.clone() };
    let snow: Vec<_> = items.iter().filter(|_| stage == ice::STAGE).map(snow).collect();
    let across = vec3(1.0, 1.0, 2.0 * HALF_WIDTH / slope_length(SPAN));
    items
        .extend(ENDS.map(|end| parapet(0.0, end).turned(Quat::from_rotation_y(FRAC_PI_2)).stretched(across)));
    let wards = 0..=(LENGTH / WARD_GAP) as u32;
    items
        .extend(wards.flat_map(braziers).map(|position| Item::new(graphics.mesh(models::brazier), position)));
    items.push(Item::new(graphics.mesh(models::temple), on_road(0.0, LENGTH + 3.0, 0.0)));
    items.into_iter().map(|item| item.tinted(THEMES[stage].masonry, 1.0)).chain(snow).collect()
}

/// The road and the landscape, roughly nearest first when looking uphill.
pub(super) fn scenery(graphics: &Graphics, stage: usize) -> Vec<Item> {
    let (theme, definition) = (&THEMES[stage], &STAGES[stage]);
    let paint = |hammer: &super::super::rules::Hammer| {
        let mesh =
            if hammer.is_upright() { graphics.mesh(models::stripes) } else { graphics.mesh(models::sweep) };
        let turn = Quat::from_rotation_y(if hammer.side < 0.0 { TAU / 2.0 } else { 0.0 });
        Item::new(mesh, on_road(hammer.pivot().x, hammer.z, 0.02)).turned(tilt() * turn)
    };
    let spans = SPANS.map(|span| on_slope(graphics.mesh(models::span), 0.0, (span as f32 + 0.5) * SPAN));
    let piers = SPANS.step_by(2).map(|span| {
        let top = on_road(0.0, span as f32 * SPAN + 3.0, -2.0);
        Item::new(graphics.mesh(models::pier), top).stretched(vec3(1.0, top.y - theme.floor_level, 1.0))
    });
    let tinted = |item: Item| item.tinted(theme.masonry, 1.0);
    let road = if stage == ice::STAGE { ice::scenery(graphics) } else { spans.map(tinted).collect() };
    definition
        .hammers
        .iter()
        .map(paint)
        .chain(road)
        .chain(piers.map(tinted))
        .chain(landscape_items(graphics, stage))
        .collect()
}

fn landscape_items(graphics: &Graphics, stage: usize) -> Vec<Item> {
    let (theme, mut rng, mut items) = (&THEMES[stage], Rng::new(stage as u32 + 3), Vec::new());
    let stand = |mesh, x: f32, z: f32, size: Vec3| {
        Item::new(mesh, vec3(x, theme.floor_level, z)).turned(Quat::from_rotation_y(x + z)).stretched(size)
    };
    // `rise` is the height of the mountain's top over the road beside it.
    let mountain = |x: f32, z: f32, radius: f32, rise: f32| {
        let mesh = if stage == ice::STAGE { graphics.mesh(peak) } else { graphics.mesh(butte) };
        stand(mesh, x, z, vec3(radius, (z * GRADE + rise - theme.floor_level).max(20.0), radius))
    };
    // By stage: the mountains' spacing along z, and the ranges of their distance, radius and rise.
    let (gap, [distance, radius, rise]) = [
        (70.0, [[55.0, 130.0], [11.0, 20.0], [-34.0, 6.0]]),
        (24.0, [[36.0, 46.0], [14.0, 19.0], [0.0, 24.0]]),
        (50.0, [[85.0, 150.0], [48.0, 66.0], [-22.0, 12.0]]),
    ][stage];
    for row in -2..((LENGTH + 60.0) / gap) as i32 {
        for side in [-1.0, 1.0] {
            let [distance, radius, rise] = [distance, radius, rise].map(|[low, high]| rng.between(low, high));
            items.push(mountain(side * distance, (row as f32 + 0.25 * side) * gap, radius, rise));
        }
    }
    // The mountain on which the road ends.
    items.push(mountain(0.0, LENGTH + if stage == ice::STAGE { 34.0 } else { 40.0 }, 26.0, -10.0));
    for bearing in (0..11).map(|step| step as f32 * TAU / 11.0 + 0.3) {
        let (x, z) = bearing.sin_cos();
        let size =
            vec3(150.0, rng.between(110.0, 190.0) * if stage == ice::STAGE { 1.7 } else { 1.0 }, 150.0);
        let mesh = if stage == ice::STAGE { graphics.mesh(peak) } else { graphics.mesh(butte) };
        items.push(stand(mesh, x * 1100.0, LENGTH + z * 1100.0, size));
    }
    if stage == 0 {
        items.push(stand(graphics.mesh(land::pool), -52.0, 92.0, vec3(20.0, 1.0, 15.0)));
        items.extend(
            [(-36.0, 108.0), (-70.0, 104.0)]
                .map(|(x, z)| stand(graphics.mesh(plants::palm), x, z, Vec3::splat(19.0))),
        );
    }
    for ring in 0..[3, 0, 2][stage] {
        let distance = 170.0 * 1.7f32.powi(ring);
        for bearing in (0..9).map(|step| (step as f32 + 0.5 * ring as f32) * TAU / 9.0) {
            let position =
                vec3(bearing.sin() * distance, theme.floor_level, 130.0 + bearing.cos() * distance);
            let dune = Item::new(graphics.mesh(land::dune), position)
                .turned(Quat::from_rotation_y(rng.between(0.3, 0.9)));
            items.push(dune.stretched(vec3(0.55, 0.06, 0.3) * distance).tinted(theme.floor, 1.0));
        }
    }
    items.push(stand(graphics.mesh(land::plain), 0.0, LENGTH / 2.0, Vec3::ONE).tinted(theme.floor, 1.0));
    items
}

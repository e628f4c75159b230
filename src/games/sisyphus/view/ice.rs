//! The look of the last stage: a frozen road under the aurora, with arches of ice, crystals and snowy firs.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};

use super::super::rules::road::{
    HALF_WIDTH, LENGTH, PARAPET, SPAN, SPANS, WARD_GAP, on_road, slope_length, tilt,
};
use crate::base::colour::linear;
use crate::base::random::{self, Rng};
use crate::render::{Graphics, Item, Material, Model};
use crate::sky::{Sky, SkyLook};

/// The index of this stage.
pub(super) const STAGE: usize = 2;
/// A little glow stands in for the light that snow and ice scatter.
pub(super) const SNOW: Material = Material { glow: 0.15, grain: 0.15, ..Material::matte(0xC8E0FF) };
const ICE: Material = Material { gloss: 0.9, grain: 0.3, ..Material::glowing(0x7CCCF0, 0.1) };
const ROCK: Material = Material { glow: 0.06, grain: 0.4, ..Material::matte(0x4A5C90) };
const FIR: Material = Material { glow: 0.03, ..Material::matte(0x1E6660) };
/// High enough for the camera to pass under.
const ARCH_HEIGHT: f32 = 13.0;

/// A clear, cold night in place of the desert's.
pub(super) fn sky(desert: Sky) -> Sky {
    let look = SkyLook {
        top_colour: linear(0x0C1848),
        bottom_colour: linear(0x2C5C9C),
        horizon_colour: linear(0x48B0C8),
        horizon_contribution: 0.3,
        ..desert.look
    };
    Sky { look, fog: 0.012, ..desert }
}

/// A repeatable number from -0.5 to 0.5.
fn jitter(a: u32, b: u32) -> f32 {
    (random::draw(a, b) % 1000) as f32 / 1000.0 - 0.5
}

/// One span of cracked ice with snow drifted along its edges, and the wall under it.
fn span(model: &mut Model) {
    const CELLS: [u32; 2] = [5, 6];
    let (length, edge) = (slope_length(SPAN), HALF_WIDTH + PARAPET[0]);
    // The corners on the span's ends do not move along it, so that spans join.
    let corner = |column: u32, row: u32| {
        let across = if column.is_multiple_of(CELLS[0]) { 0.0 } else { 0.7 * jitter(column, row % CELLS[1]) };
        let along = if row.is_multiple_of(CELLS[1]) { 0.0 } else { 0.7 * jitter(column + 9, row) };
        let (x, z) = ((column as f32 + across) / CELLS[0] as f32, (row as f32 + along) / CELLS[1] as f32);
        vec3((2.0 * x - 1.0) * edge, 0.0, (0.5 - z) * length)
    };
    for (column, row) in (0..CELLS[0]).flat_map(|column| (0..CELLS[1]).map(move |row| (column, row))) {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| corner(column + x, row + z));
        let centre = corners.into_iter().sum::<Vec3>() / 4.0;
        let [a, b, c, d] = corners.map(|corner| corner.move_towards(centre, 0.045));
        let colour = [0x4C94CC, 0x58A6D8, 0x4488C4, 0x64B2DE][(random::draw(column, row) % 4) as usize];
        model.sheet(Material { colour, glow: 0.06, gloss: 0.6, ..ICE }, [1, 1], |u, v| {
            a.lerp(b, u).lerp(c.lerp(d, u), v)
        });
    }
    // Its top shows through the cracks.
    model.sheet(Material { glow: 0.1, ..SNOW }, [1, 1], |u, v| {
        vec3((2.0 * u - 1.0) * edge, -0.012, (0.5 - v) * length)
    });
    model.brick(ROCK, [2.0 * edge, 2.9, length]).at(0.0, -1.55, 0.0);
    for (side, turn) in [(0, 0.0), (1, 180.0)] {
        let drift = |u: f32, v: f32| {
            let width = 1.25 + 0.35 * (v * TAU * 2.0 + side as f32).sin() + 0.2 * (v * TAU * 3.0).sin();
            vec3(edge + 0.1 - width * (1.0 - u), 0.01 + 0.16 * (u * PI / 2.0).sin(), (0.5 - v) * length)
        };
        model.sheet(SNOW, [2, 16], drift).turned(Vec3::Y, turn);
    }
}

fn icicle(model: &mut Model, radius: f32, length: f32) -> &mut Model {
    model.lathe(Material { glow: 0.22, ..ICE }, 4, &[(0.0, -length), (radius, 0.0)]).faceted()
}

/// The snow on a parapet, and the icicles on its faces.
pub(super) fn parapet_snow(model: &mut Model) {
    let ([thickness, height], length) = (PARAPET, slope_length(SPAN));
    model.brick(SNOW, [thickness + 0.12, 0.14, length - 0.1]).at(0.0, height + 0.07, 0.0);
    for post in [-0.5, 0.0, 0.5].map(|fraction| fraction * (length - 0.9)) {
        let cap = [(0.68, 0.0), (0.6, 0.16), (0.0, 0.3)];
        model.lathe(SNOW, 4, &cap).turned(Vec3::Y, 45.0).faceted().at(0.0, height + 0.3, post);
    }
    for index in 0..14 {
        let (side, z) = (
            if index % 2 == 0 { 1.0 } else { -1.0 },
            (index as f32 / 14.0 - 0.46 + 0.05 * jitter(index, 1)) * length,
        );
        icicle(model, 0.08, 0.42 + 0.4 * jitter(index, 2)).at(side * (thickness / 2.0 + 0.05), height, z);
    }
}

/// An arch over the road, hung with icicles.
fn arch(model: &mut Model) {
    let path = |t: f32| {
        let (up, across) = (t * PI).sin_cos();
        (
            vec3(across * 9.0, up.abs().powf(0.7) * (ARCH_HEIGHT + 6.0) - 6.0, 0.0),
            2.0 - 1.1 * up + 0.15 * (t * 40.0).sin(),
        )
    };
    model.tube(ICE, 14, path).faceted();
    for index in 0..17 {
        let (centre, radius) = path(0.24 + 0.52 * index as f32 / 16.0);
        icicle(model, 0.34, 2.4 + 2.0 * jitter(index, 3)).at(
            centre.x,
            centre.y - 0.5 * radius,
            jitter(index, 4),
        );
    }
}

/// A cluster of glowing crystals about a unit high, in white for tinting.
fn crystals(model: &mut Model) {
    for (index, (lean, size)) in (0..).zip([(4.0, 1.0), (30.0, 0.62), (38.0, 0.5), (26.0, 0.7), (52.0, 0.36)])
    {
        let glass = Material::glowing([0xFFFFFF, 0xC8D8FF][index % 2], 0.2);
        let shard = model.lathe(glass, 5, &[(0.07, -0.1), (0.13, 0.72), (0.0, 1.0)]).faceted();
        shard.stretched(size, size, size).turned(Vec3::Z, lean).turned(Vec3::Y, 100.0 * index as f32);
    }
}

/// A fir tree a unit high, with snow on each tier.
fn fir(model: &mut Model) {
    for (radius, base, top) in [(0.3, 0.08, 0.55), (0.23, 0.36, 0.78), (0.15, 0.62, 1.0)] {
        let line = (0.72 * radius, base + 0.28 * (top - base));
        model.lathe(FIR, 6, &[(0.0, base), (radius, base), line]).faceted();
        model.lathe(SNOW, 6, &[line, (0.0, top)]).faceted();
    }
}

/// A pillar of rock with a snowy top, one unit in radius.
fn ledge(model: &mut Model) {
    model.lathe(ROCK, 6, &[(1.5, -14.0), (0.7, -2.0), (0.95, -0.3)]).faceted();
    model.lathe(SNOW, 6, &[(0.95, -0.3), (1.04, -0.12), (0.75, 0.0), (0.0, 0.06)]).faceted();
}

/// The road and what stands beside it. Items that share a mesh are adjacent, so they are drawn in one call.
pub(super) fn scenery(graphics: &Graphics) -> Vec<Item> {
    let spans = SPANS.map(|index| {
        Item::new(graphics.mesh(span), on_road(0.0, (index as f32 + 0.5) * SPAN, 0.0)).turned(tilt())
    });
    let arches = (0..(LENGTH / WARD_GAP) as u32)
        .map(|index| Item::new(graphics.mesh(arch), on_road(0.0, (index as f32 + 0.6) * WARD_GAP, 0.0)));
    let ([mut ledges, mut firs, mut clusters], mut rng) = (<[Vec<Item>; 3]>::default(), Rng::new(8));
    for index in 0..2 * SPANS.len() as i32 * 3 / 4 {
        let (side, radius) = (if index % 2 == 0 { 1.0 } else { -1.0 }, rng.between(3.2, 5.5));
        let top = on_road(
            side * (radius + rng.between(7.5, 13.0)),
            8.0 * index as f32 - 16.0,
            rng.between(-4.0, -0.5),
        );
        let mut stand = |mesh, spread: f32, size: f32| {
            let turn = Quat::from_rotation_y(rng.between(0.0, TAU));
            Item::new(mesh, top + turn * Vec3::X * spread * radius).turned(turn).stretched(Vec3::splat(size))
        };
        ledges.push(stand(graphics.mesh(ledge), 0.0, radius));
        if index % 3 == 0 {
            let tint = [vec3(0.25, 0.9, 1.3), vec3(0.75, 0.45, 1.4)][index as usize / 3 % 3 / 2];
            clusters.push(stand(graphics.mesh(crystals), 0.1, 1.5 * radius).tinted(tint, 1.0));
        } else {
            firs.extend(
                [(0.15, 1.7), (0.6, 1.1)]
                    .map(|(spread, size)| stand(graphics.mesh(fir), spread, size * radius)),
            );
        }
    }
    spans.chain(clusters).chain(firs).chain(ledges).chain(arches).collect()
}

/// A curtain of light on an arc of radius 1, which faces the arc's centre. Its rays are up to a unit high.
fn curtain(model: &mut Model) {
    let light = Material { gloss: 0.0, grain: 0.0, glow: 0.33, ..Material::matte(0xFFFFFF) };
    model.sheet(light, [96, 1], |u, v| {
        let (across, ahead) = ((0.5 - u) * 2.6).sin_cos();
        let rays = 0.7
            + 0.2 * (u * 23.0).sin()
            + 0.1 * (u * 71.0).sin()
            + 0.12 * jitter((u * 96.0).round() as u32, 5);
        vec3(across, v * rays * (u * PI).sin().max(0.0).sqrt(), ahead)
    });
}

/// The aurora, as see-through curtains that add up to a glow which fades upward. It keeps its distance from
/// the `eye`, as the sky does.
pub(super) fn aurora(graphics: &Graphics, eye: Vec3, seconds: f32) -> Vec<Item> {
    let (green, violet) = (vec3(0.1, 1.0, 0.5), vec3(0.5, 0.25, 1.0));
    let mut items = Vec::new();
    for (band, (rise, roll)) in [(430.0, -0.2), (250.0, 0.13)].into_iter().enumerate() {
        for (layer, (height, violet_part)) in
            [(420.0, 0.9), (260.0, 0.35), (150.0, 0.0), (70.0, 0.0)].into_iter().enumerate()
        {
            let (distance, phase) = (
                2000.0 - 200.0 * band as f32 - 30.0 * layer as f32,
                0.2 * seconds + (layer + 2 * band) as f32,
            );
            let turn = Quat::from_rotation_z(roll) * Quat::from_rotation_y(0.05 * phase.sin());
            let size = vec3(distance, height * (1.0 + 0.15 * (1.7 * phase).sin()), distance);
            let item = Item::new(graphics.mesh(curtain), eye + Vec3::Y * rise).turned(turn).stretched(size);
            items.push(item.tinted(green.lerp(violet, violet_part), 0.13 + 0.045 * layer as f32));
        }
    }
    items
}

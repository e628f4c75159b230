//! Shows a field's heat, pressure, wind or charge in false colours.

use bytemuck::{Pod, Zeroable};

use super::cell::Cell;
use super::particle::{COLOURED, Particle};
use super::set::MaterialSet;
use super::table::{Properties, traits};
use crate::base::wgsl::from_wgsl;

const MAX_STOPS: usize = from_wgsl!("materials/views", MAX_STOPS);
const ROLE_CONDUCTOR: u32 = from_wgsl!("materials/views", ROLE_CONDUCTOR);
const ROLE_BATTERY: u32 = from_wgsl!("materials/views", ROLE_BATTERY);
const ROLE_THERMAL: u32 = from_wgsl!("materials/views", ROLE_THERMAL);

/// What a [`MaterialRenderer`](super::MaterialRenderer) shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaterialView {
    /// The materials as they look.
    #[default]
    Natural,
    /// Their temperature, in degrees Celsius. What passes no heat is grey.
    Heat = from_wgsl!("materials/views", VIEW_HEAT),
    /// The air's pressure, in the units in which a material [breaks](super::MaterialProperties::breaks).
    Pressure = from_wgsl!("materials/views", VIEW_PRESSURE),
    /// The air's speed, in pixels a second at 120 steps a second, with needles that show its way.
    Wind = from_wgsl!("materials/views", VIEW_WIND),
    /// Circuits: 0 is an idle part, 1 a battery, 2 a device with power, and 3 a spark.
    Charge = from_wgsl!("materials/views", VIEW_CHARGE),
}

impl MaterialView {
    /// For a legend: rising values, each with its red, green and blue. Values between them blend.
    pub fn scale(self) -> &'static [(i32, [u8; 3])] {
        match self {
            Self::Natural => &[],
            Self::Heat => &[
                (-200, [214, 250, 255]),
                (-10, [64, 150, 255]),
                (20, [58, 56, 122]),
                (100, [186, 54, 160]),
                (400, [244, 66, 52]),
                (1000, [255, 176, 40]),
                (2000, [255, 252, 214]),
            ],
            Self::Pressure => &[
                (-3000, [170, 240, 255]),
                (-200, [34, 92, 210]),
                (0, [16, 14, 32]),
                (200, [128, 30, 84]),
                (1000, [232, 70, 52]),
                (3000, [255, 186, 56]),
                (12000, [255, 252, 224]),
            ],
            Self::Wind => &[
                (0, [16, 14, 32]),
                (10, [34, 44, 104]),
                (40, [30, 104, 160]),
                (100, [36, 174, 152]),
                (200, [150, 220, 84]),
                (400, [255, 240, 130]),
            ],
            Self::Charge => {
                &[(0, [62, 104, 190]), (1, [255, 96, 120]), (2, [84, 232, 132]), (3, [255, 244, 140])]
            }
        }
    }

    /// The scale as the shader has it. The last stop is repeated.
    pub(super) fn stops(self) -> [Stop; MAX_STOPS] {
        std::array::from_fn(|index| {
            let (value, colour) =
                self.scale().get(index).or(self.scale().last()).copied().unwrap_or_default();
            Stop { colour: colour.map(|channel| f32::from(channel) / 255.0), value: value as f32 }
        })
    }
}

/// Mirrors `Stop` in shaders/materials/views.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stop {
    colour: [f32; 3],
    value: f32,
}

/// Mirrors `ViewJob` in shaders/materials/views.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewJob {
    pub pixels: [u32; 4],
    pub size: [u32; 2],
    pub layer_shift: u32,
    pub layers_across: u32,
    pub level: u32,
    pub view: u32,
    pub unused: [u32; 2],
    pub stops: [Stop; MAX_STOPS],
}

/// Two tables that follow the palette in its texture, and are indexed alike: the plateaus of temperature, and roles.
pub(super) fn lookups(set: &MaterialSet) -> impl Iterator<Item = u32> {
    // Sand stands for photos too, which have the same bits here.
    let row = |bits: u32| {
        set.table().of(if bits < COLOURED {
            Particle(bits)
        } else {
            Cell::sand([0; 3]).particle(set.table())
        })
    };
    let plateaus = |row: &Properties| {
        let [cold, hot] = [row.when_cold, row.when_hot].map(|change| u32::from(change.plateau as i16 as u16));
        cold | hot << 16
    };
    let role = |row: &Properties| {
        let is_wired = row.fresh.is_solid() && row.takes | row.gives != 0;
        let roles = [
            (is_wired, ROLE_CONDUCTOR),
            (is_wired && row.has(traits::ALWAYS_LIVE), ROLE_BATTERY),
            (row.conductivity > 0, ROLE_THERMAL),
        ];
        roles.into_iter().filter(|&(has_it, _)| has_it).map(|(_, bit)| bit).sum::<u32>()
    };
    let rows = (0..2 * COLOURED).map(row);
    rows.clone().map(plateaus).chain(rows.map(role))
}

#[test]
fn the_job_has_the_same_layout_in_rust_and_wgsl() {
    use crate::gpu::shaders::{materials::VIEWS, tests::assert_mirrors};
    assert_mirrors!(VIEWS, ViewJob { pixels, size, layer_shift, layers_across, level, view, unused, stops });
    assert_mirrors!(VIEWS, Stop { colour, value });
}

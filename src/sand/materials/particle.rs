//! The word that says what a pixel holds and how it moves. Twin of shaders/materials/particle.wgsl.

use bytemuck::{Pod, Zeroable};

use crate::base::wgsl::from_wgsl;

/// Speeds are in 1/32 pixel a step.
pub(crate) const SPEED_UNIT: i32 = from_wgsl!("materials/particle", SPEED_UNIT);
pub(crate) const MAX_SPEED: i32 = from_wgsl!("materials/particle", MAX_SPEED);

pub(super) const COLOURED: u32 = from_wgsl!("materials/particle", COLOURED);
pub(super) const PHASE_SHIFT: u32 = PHASE_BITS.trailing_zeros();
pub(super) const PHASE_BITS: u32 = from_wgsl!("materials/particle", PHASE_BITS);
pub(super) const GROUNDED: u32 = from_wgsl!("materials/particle", GROUNDED);
pub(super) const HELD: u32 = from_wgsl!("materials/particle", HELD);
pub(super) const EXPOSED: u32 = from_wgsl!("materials/particle", EXPOSED);
/// The bits that say what a particle is, as against what it is doing.
pub(super) const IDENTITY: u32 = from_wgsl!("materials/particle", IDENTITY);

/// Levels of red, of green and of blue in a particle that has a colour.
pub(super) const LEVELS: u32 = 10;

/// How a material moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Stays where it is put.
    Still,
    /// Falls and heaps up.
    Powder,
    /// Falls, levels and carries pressure.
    Liquid,
    /// Goes with the air.
    Gas,
}

impl Phase {
    /// With their names in a pack.
    pub(crate) const NAMED: &[(&str, Self)] =
        &[("still", Self::Still), ("powder", Self::Powder), ("liquid", Self::Liquid), ("gas", Self::Gas)];
}

const _: () = {
    let [liquid, gas]: [u32; 2] =
        [from_wgsl!("materials/particle", LIQUID), from_wgsl!("materials/particle", GAS)];
    assert!(liquid == (Phase::Liquid as u32) << PHASE_SHIFT && gas == (Phase::Gas as u32) << PHASE_SHIFT);
};

/// | Bits | Of a loose particle | Of a still one |
/// |---|---|---|
/// | 0 to 9 | The material's code, or a colour | The same, with a facing in bits 8 and 9 of a code |
/// | 10 | Whether that is a colour | The same |
/// | 11, 12 | Its [`Phase`] | 0 |
/// | 13 to 15 | Grounded, held, exposed | 0 |
/// | 16 to 31 | Its speeds to the right and up | A spark, power, and a carried material |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Particle(pub u32);

impl Particle {
    pub const EMPTY: Self = Self(0);
    /// Stands in for what lies outside the field, which is solid and takes part in nothing.
    pub const OUTSIDE: Self = Self(from_wgsl!("materials/particle", OUTSIDE));

    /// With the nearest colour that it can hold. It is a powder or still.
    pub const fn coloured([red, green, blue]: [u8; 3], phase: Phase) -> Self {
        const fn level(channel: u8) -> u32 {
            (channel as u32 * (LEVELS - 1) + 127) / 255
        }
        let index = (level(red) * LEVELS + level(green)) * LEVELS + level(blue);
        Self(COLOURED | index | (phase as u32) << PHASE_SHIFT)
    }

    pub fn colour(self) -> Option<[u8; 3]> {
        let index = self.0 & (COLOURED - 1);
        let channel = |place: u32| ((index / place % LEVELS * 255 + 4) / (LEVELS - 1)) as u8;
        (self.0 & COLOURED != 0).then(|| [LEVELS * LEVELS, LEVELS, 1].map(channel))
    }

    /// In a saved picture, a powder has its colour with the lowest bit of blue flipped, and a still particle with
    /// that of green.
    pub fn picture_colour(self) -> Option<[u8; 3]> {
        let is_loose = u8::from(self.is_loose());
        self.colour().map(|[red, green, blue]| [red, green ^ (1 - is_loose), blue ^ is_loose])
    }

    pub fn of_picture_colour(colour: [u8; 3]) -> Option<Self> {
        let candidates = [Phase::Powder, Phase::Still].map(|phase| Self::coloured(colour, phase));
        candidates.into_iter().find(|particle| particle.picture_colour() == Some(colour))
    }

    #[inline(always)]
    pub fn phase(self) -> Phase {
        match self.0 >> PHASE_SHIFT & 3 {
            0 => Phase::Still,
            1 => Phase::Powder,
            2 => Phase::Liquid,
            _ => Phase::Gas,
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn is_loose(self) -> bool {
        self.0 & PHASE_BITS != 0
    }

    #[inline(always)]
    pub fn is_solid(self) -> bool {
        !self.is_loose() && !self.is_empty()
    }

    #[inline(always)]
    pub fn is_liquid(self) -> bool {
        self.phase() == Phase::Liquid
    }

    #[inline(always)]
    pub fn is_gas(self) -> bool {
        self.phase() == Phase::Gas
    }

    /// A powder or a liquid.
    #[inline(always)]
    pub fn is_heavy(self) -> bool {
        self.is_loose() && !self.is_gas()
    }

    /// Empty, or a gas.
    #[inline(always)]
    pub fn is_air(self) -> bool {
        self.is_empty() || self.is_gas()
    }

    /// It lies on a solid, or on something that does.
    #[inline(always)]
    pub fn is_grounded(self) -> bool {
        self.0 & GROUNDED != 0
    }

    /// A liquid in a full pipe, which only pressure moves.
    #[inline(always)]
    pub fn is_held(self) -> bool {
        self.0 & HELD != 0
    }

    /// A moving liquid that is near enough to the surface to be thrown up.
    #[inline(always)]
    pub fn is_exposed(self) -> bool {
        self.0 & EXPOSED != 0
    }

    /// Loose, and moving or free to fall.
    #[inline(always)]
    pub fn is_restless(self) -> bool {
        self.is_loose() && (self.0 >> 16 != 0 || !self.is_grounded())
    }

    #[inline(always)]
    pub fn with(self, flag: u32, is_set: bool) -> Self {
        Self(self.0 & !flag | if is_set { flag } else { 0 })
    }

    /// The same thing with no speed, flags, spark or load.
    #[inline(always)]
    pub fn identity(self) -> Self {
        Self(self.0 & IDENTITY)
    }

    /// To the right on axis 0, and up on axis 1. Only a loose particle has one.
    #[inline(always)]
    pub fn speed(self, axis: usize) -> i32 {
        i32::from((self.0 >> (16 + 8 * axis)) as i8)
    }

    #[inline(always)]
    pub fn with_speed(self, axis: usize, speed: i32) -> Self {
        self.with_bits(16 + 8 * axis as u32, 8, speed.clamp(-MAX_SPEED, MAX_SPEED) as u32)
    }

    /// The step toward which a machine points.
    pub fn facing(self) -> [i32; 2] {
        [[1, 0], [0, 1], [-1, 0], [0, -1]][(self.0 >> 8 & 3) as usize]
    }

    /// Counts down from the step in which a spark arrived.
    pub fn spark(self) -> u32 {
        self.0 >> 16 & 15
    }

    pub fn with_spark(self, spark: u32) -> Self {
        self.with_bits(16, 4, spark)
    }

    /// Counts down more slowly than the spark, so a train of sparks keeps it up.
    pub fn power(self) -> u32 {
        self.0 >> 20 & 15
    }

    pub fn with_power(self, power: u32) -> Self {
        self.with_bits(20, 4, power)
    }

    /// The code of what a source pours or a pump holds, or else a delay's timer.
    pub fn carried(self) -> u8 {
        (self.0 >> 24) as u8
    }

    pub fn with_carried(self, code: u8) -> Self {
        self.with_bits(24, 8, code.into())
    }

    #[inline(always)]
    fn with_bits(self, shift: u32, count: u32, value: u32) -> Self {
        let mask = ((1 << count) - 1) << shift;
        Self(self.0 & !mask | value << shift & mask)
    }
}

/// All the state of one pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Site {
    pub particle: Particle,
    /// From the temperature of the room. Empty pixels have none.
    pub heat: i32,
}

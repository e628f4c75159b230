//! The random stream: a function of position and time alone. Twin of shaders/shared/random.wgsl.

use super::wgsl::from_wgsl;

pub(crate) const MIX_FACTORS: [u32; 2] =
    [from_wgsl!("shared/random", FIRST_MIX_FACTOR), from_wgsl!("shared/random", SECOND_MIX_FACTOR)];

/// The public-domain hash lowbias32.
#[inline]
pub(crate) fn mix(mut v: u32) -> u32 {
    v = (v ^ (v >> 16)).wrapping_mul(MIX_FACTORS[0]);
    v = (v ^ (v >> 15)).wrapping_mul(MIX_FACTORS[1]);
    v ^ (v >> 16)
}

/// Stored names and the ids of puzzles hold its values, so they must never change.
#[cfg(feature = "game")]
pub(crate) fn hash_bytes(seed: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(seed, |hash, &byte| mix(hash ^ u32::from(byte)))
}

/// The `index`-th value of the stream that `seed` names.
#[inline]
pub(crate) fn draw(seed: u32, index: u32) -> u32 {
    mix(mix(seed).wrapping_add(index))
}

/// The seed that was asked for, or else one that differs every time.
pub(crate) fn seed_or_new(seed: Option<u32>) -> u32 {
    seed.unwrap_or_else(|| entropy() as u32)
}

/// A number that nobody can foresee.
#[cfg(not(all(target_family = "wasm", feature = "game")))]
pub(crate) fn entropy() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}

/// In WebAssembly, `RandomState` is the same at every start.
#[cfg(all(target_family = "wasm", feature = "game"))]
pub(crate) fn entropy() -> u64 {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
        fn fill(numbers: &js_sys::BigUint64Array);
    }
    // wasm-bindgen passes a `&mut [u8]` on as a shared slice, so the optimiser would take it to be unchanged.
    let numbers = js_sys::BigUint64Array::new_with_length(1);
    fill(&numbers);
    numbers.get_index(0)
}

/// The draws of one row in one step.
#[derive(Clone, Copy)]
pub(crate) struct RowKey(u32);

impl RowKey {
    pub fn new(seed: u32, step: u32, y: u32) -> Self {
        Self::in_step(draw(seed, step), y)
    }

    /// `step_key` is `draw(seed, step)`.
    #[inline]
    pub fn in_step(step_key: u32, y: u32) -> Self {
        Self(mix(step_key.wrapping_add(y)))
    }

    /// What is hashed for the coins of the 32 pixels from `x = 32 * word`.
    #[inline]
    pub fn coin_input(self, word: u32) -> u32 {
        self.0.wrapping_add(1 + word)
    }

    pub fn scans_rightward(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn prefers_right(self, x: u32) -> bool {
        mix(self.coin_input(x >> 5)) >> (x & 31) & 1 == 1
    }
}

/// A seeded random number generator, for everything but the sand rule.
#[derive(Clone, Debug)]
pub(crate) struct Rng {
    seed: u32,
    draws: u32,
}

impl Rng {
    pub fn new(seed: u32) -> Self {
        Self { seed, draws: 0 }
    }

    /// A number from 0 to `sides - 1`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.draws = self.draws.wrapping_add(1);
        ((u64::from(draw(self.seed, self.draws)) * u64::from(sides)) >> 32) as u32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.roll(1 << 16) as f32 / 65536.0
    }
}

#[cfg(feature = "game")]
#[test]
fn the_hash_of_bytes_keeps_its_values() {
    assert_eq!([0, 1].map(|seed| hash_bytes(seed, b"sand")), [0x48b0_c00b, 0x0153_c063]);
}

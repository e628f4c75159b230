//! Screenshots of the field, and its last few seconds as a GIF.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use super::simulation::Simulation;
use super::world::{Engines, View, WorldSnapshot};
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::Result;
use crate::base::store;
use crate::render::Offscreen;

const FRAMES_PER_SECOND: u32 = 15;
const TICKS_PER_FRAME: u32 = TICKS_PER_SECOND / FRAMES_PER_SECOND;
const MAX_FRAMES: usize = 90;
const MAX_BYTES: u64 = 160 << 20;
const MAX_GIF_SIDE: u32 = 720;
/// A small field is enlarged to the first by a whole factor, and a large one reduced to the second.
const SCREENSHOT_SIDES: [u32; 2] = [1400, 4096];
const TRANSPARENT: u8 = 255;
/// A GIF pixel whose red, green and blue have changed by less than this in all is left as it was.
const UNNOTICED_CHANGE: u32 = 14;

/// Copies of the field in GPU memory. Nothing is drawn or read back until a GIF is asked for.
#[derive(Default)]
pub(super) struct Recorder {
    /// Each with the ticks since the one before.
    frames: VecDeque<(WorldSnapshot, u32)>,
    ticks: u32,
    revision: u64,
}

impl Recorder {
    /// Call in each frame. Time in which the field does not change is left out.
    pub fn follow(&mut self, simulation: &mut Simulation, ticks: u32) {
        let [width, height] = simulation.size();
        // At twelve bits a pixel, a larger field would leave room for under a second.
        let is_too_large =
            u64::from(width) * u64::from(height) * 3 / 2 * u64::from(FRAMES_PER_SECOND) > MAX_BYTES;
        if std::mem::replace(&mut self.revision, simulation.revision) == simulation.revision || is_too_large {
            return;
        }
        self.ticks += ticks;
        if self.ticks >= TICKS_PER_FRAME {
            self.frames.push_back((simulation.world.snapshot(), std::mem::take(&mut self.ticks)));
            while self.frames.len() > MAX_FRAMES
                || self.frames.iter().map(|(frame, _)| frame.bytes()).sum::<u64>() > MAX_BYTES
            {
                self.frames.pop_front();
            }
        }
    }

    /// The recording so far. A new one begins.
    pub fn take(&mut self) -> Vec<(WorldSnapshot, u32)> {
        self.frames.drain(..).collect()
    }
}

fn scaled(size: [u32; 2], longest_side: u32) -> [u32; 2] {
    size.map(|side| (side * longest_side / size[0].max(size[1])).max(1))
}

pub(super) fn write_screenshot(engines: &Engines, snapshot: WorldSnapshot, path: &Path) -> Result<()> {
    let world = engines.restore(snapshot)?;
    let longest = world.size()[0].max(world.size()[1]);
    let side = (longest * (SCREENSHOT_SIDES[0] / longest).max(1)).min(SCREENSHOT_SIDES[1]);
    let target = Offscreen::new(&engines.gpu, scaled(world.size(), side));
    View::new(&engines.gpu.device, Offscreen::FORMAT).render(&world, &target.view);
    target.save(&engines.gpu, path)
}

/// `size` is that of the newest field.
pub(super) fn write_gif(
    engines: &Engines,
    frames: Vec<(WorldSnapshot, u32)>,
    size: [u32; 2],
    path: &Path,
) -> Result<()> {
    let size = scaled(size, size[0].max(size[1]).min(MAX_GIF_SIDE));
    let (target, mut view) =
        (Offscreen::new(&engines.gpu, size), View::new(&engines.gpu.device, Offscreen::FORMAT));
    let mut pictures = Vec::new();
    for (snapshot, ticks) in frames {
        view.render(&engines.restore(snapshot)?, &target.view);
        pictures.push((target.read_rgb(&engines.gpu)?, ticks));
    }
    store::write_atomically(path, |out| {
        encode_gif(&pictures, size.map(|side| side as u16), out).map_err(io::Error::other)
    })
}

/// All frames share a palette, and each holds only what has changed, which keeps the file small.
fn encode_gif(
    pictures: &[(Vec<[u8; 3]>, u32)],
    [width, height]: [u16; 2],
    out: &mut dyn io::Write,
) -> std::result::Result<(), gif::EncodingError> {
    let all = || pictures.iter().flat_map(|(pixels, _)| pixels);
    let sample: Vec<[u8; 3]> = all().step_by((all().count() / 60_000 + 1) | 1).copied().collect();
    let mut palette = gif::Frame::from_rgb_speed(sample.len() as u16, 1, sample.as_flattened(), 1)
        .palette
        .unwrap_or_default();
    palette.resize(3 * 256, 0);
    let colours = &palette.as_chunks::<3>().0[..usize::from(TRANSPARENT)];
    let distance = |a: [u8; 3], b: [u8; 3]| {
        (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel]))).sum::<u32>()
    };
    // Indexed by the top six bits of red, green and blue.
    let mut nearest = vec![None; 1 << 18];

    let mut encoder = gif::Encoder::new(out, width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let (mut shown, mut elapsed) = (vec![None; usize::from(width) * usize::from(height)], 0);
    for (pixels, ticks) in pictures {
        let index_of = |(&colour, shown): (&[u8; 3], &mut Option<[u8; 3]>)| {
            if shown.is_some_and(|old| distance(old, colour) < UNNOTICED_CHANGE) {
                return TRANSPARENT;
            }
            *shown = Some(colour);
            let key = colour.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
            *nearest[key].get_or_insert_with(|| {
                (0..=254)
                    .zip(colours)
                    .min_by_key(|&(_, &to)| distance(colour, to))
                    .map_or(0, |(index, _)| index)
            })
        };
        let indices: Vec<u8> = pixels.iter().zip(&mut shown).map(index_of).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(TRANSPARENT));
        // In hundredths of a second, with no drift from rounding.
        frame.delay = ((elapsed + ticks) * 100 / TICKS_PER_SECOND - elapsed * 100 / TICKS_PER_SECOND) as u16;
        frame.dispose = gif::DisposalMethod::Keep;
        elapsed += ticks;
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner().map(drop)
}

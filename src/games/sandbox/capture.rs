//! Screenshots of the field, and its last few seconds as a GIF.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use image::ImageEncoder;

use super::simulation::Simulation;
use super::world::{Engines, World, WorldSnapshot};
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::{Error, Result};
use crate::render::Offscreen;
use crate::sand::animation::GifWriter;

const FRAMES_PER_SECOND: u32 = 15;
const TICKS_PER_FRAME: u32 = TICKS_PER_SECOND / FRAMES_PER_SECOND;
const MAX_FRAMES: usize = 90;
const MAX_BYTES: u64 = 160 << 20;
/// A larger field is not recorded, as there would be room for too little of it.
const MAX_PIXELS: u64 = 7_500_000;
const MAX_GIF_SIDE: u32 = 720;
/// A small field is enlarged to the first by a whole factor, and a large one reduced to the second.
const SCREENSHOT_SIDES: [u32; 2] = [1400, 4096];
/// A GIF pixel whose red, green and blue have changed by no more than this in all is left as it was.
const UNNOTICED_CHANGE: u32 = 13;

pub(super) struct RecordedFrame {
    snapshot: Arc<dyn WorldSnapshot>,
    /// Since the frame before.
    ticks: u32,
}

/// Snapshots of the field. Nothing is drawn or read back until a GIF is asked for.
#[derive(Default)]
pub(super) struct Recorder {
    frames: VecDeque<RecordedFrame>,
    ticks: u32,
    revision: u64,
}

impl Recorder {
    /// Call in each frame. Time in which the field does not change is left out.
    pub fn follow(&mut self, simulation: &mut Simulation, ticks: u32) {
        let [width, height] = simulation.world.size();
        let has_changed = std::mem::replace(&mut self.revision, simulation.revision) != simulation.revision;
        if !has_changed || u64::from(width) * u64::from(height) > MAX_PIXELS {
            return;
        }
        self.ticks += ticks;
        if self.ticks >= TICKS_PER_FRAME {
            let snapshot = simulation.world.snapshot();
            self.frames.push_back(RecordedFrame { snapshot, ticks: std::mem::take(&mut self.ticks) });
            while self.frames.len() > MAX_FRAMES
                || self.frames.iter().map(|frame| frame.snapshot.bytes()).sum::<u64>() > MAX_BYTES
            {
                self.frames.pop_front();
            }
        }
    }

    /// The recording so far. A new one begins.
    pub fn take(&mut self) -> Vec<RecordedFrame> {
        self.frames.drain(..).collect()
    }
}

/// A world of its own, which is drawn off screen. It waits for the GPU, so it is only for tasks.
struct Studio {
    engines: Engines,
    world: Box<dyn World>,
    target: Offscreen,
    size: [u32; 2],
}

impl Studio {
    /// `side_for` gives the picture's longest side from the field's.
    fn new(mut engines: Engines, snapshot: &dyn WorldSnapshot, side_for: fn(u32) -> u32) -> Result<Self> {
        engines.format = Offscreen::FORMAT;
        let world = snapshot.resume(&engines)?;
        let longest = world.size()[0].max(world.size()[1]);
        let size = world.size().map(|side| (side * side_for(longest) / longest).max(1));
        Ok(Self { target: Offscreen::new(&engines.gpu, size), engines, world, size })
    }

    fn take_picture(&mut self) -> Result<Vec<[u8; 3]>> {
        self.world.flush()?;
        self.world.render(&self.target.view);
        self.target.read_rgb(&self.engines.gpu)
    }
}

fn cannot_encode(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot make the picture: {cause}"))
}

pub(super) fn screenshot(engines: Engines, snapshot: &dyn WorldSnapshot) -> Result<Vec<u8>> {
    let side_for = |longest: u32| (longest * (SCREENSHOT_SIDES[0] / longest).max(1)).min(SCREENSHOT_SIDES[1]);
    let mut studio = Studio::new(engines, snapshot, side_for)?;
    let [width, height] = studio.size;
    let mut png = Vec::new();
    image::codecs::png::PngEncoder::new(&mut png)
        .write_image(studio.take_picture()?.as_flattened(), width, height, image::ExtendedColorType::Rgb8)
        .map_err(cannot_encode)?;
    Ok(png)
}

/// The GIF has the shape of the `present` field.
pub(super) fn gif(
    engines: Engines,
    present: &dyn WorldSnapshot,
    frames: Vec<RecordedFrame>,
) -> Result<Vec<u8>> {
    let mut studio = Studio::new(engines, present, |longest| longest.min(MAX_GIF_SIDE))?;
    let mut gif =
        GifWriter::new(Vec::new(), studio.size).map_err(cannot_encode)?.with_tolerance(UNNOTICED_CHANGE);
    for RecordedFrame { snapshot, ticks } in frames {
        <dyn World>::go_to(&mut studio.world, &*snapshot, &studio.engines)?;
        let duration = Duration::from_secs(ticks.into()) / TICKS_PER_SECOND;
        gif.add_frame(&studio.take_picture()?, duration).map_err(cannot_encode)?;
    }
    gif.finish().map_err(cannot_encode)
}

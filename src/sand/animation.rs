//! A run as an animated GIF.

use std::io;
use std::path::Path;

use super::engine::Engine;
use super::field::{Field, Pixel};
use super::picture::PALETTE;
use crate::base::error::Result;
use crate::base::store;

/// Larger fields are averaged down by a whole factor.
const LONGEST_SIDE: u32 = 1024;
/// After the first.
const MAX_FRAMES: u32 = 200;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 4;
const LAST_FRAME_DELAY: u16 = 150;
/// A GIF pixel holds each kind of field pixel in fifths, which takes 6³ palette entries.
const SHARES: u32 = 5;

/// Runs `sand` through `steps` steps, and writes its start, its end and even stages in between.
pub(crate) fn record(
    sand: &mut dyn Engine,
    steps: u32,
    path: &Path,
    mut progress: impl FnMut(u32),
) -> Result<()> {
    let mut field = sand.read_field()?;
    let factor = field.width().max(field.height()).div_ceil(LONGEST_SIDE);
    let [width, height] = [field.width(), field.height()].map(|side| side.div_ceil(factor) as u16);
    let stride = steps.div_ceil(MAX_FRAMES);
    store::write_atomically(path, |out| {
        let mut encoder = gif::Encoder::new(out, width, height, &palette()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let mut done = 0;
        loop {
            let delay = if done == steps { LAST_FRAME_DELAY } else { FRAME_DELAY };
            let frame = gif::Frame {
                width,
                height,
                delay,
                buffer: shrink(&field, factor).into(),
                ..Default::default()
            };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            if done == steps {
                return encoder.into_inner().map(drop).map_err(io::Error::other);
            }
            let more = stride.min(steps - done);
            sand.step(more);
            field = sand.read_field().map_err(io::Error::other)?;
            done += more;
            progress(done);
        }
    })
}

/// Entry `oasis + 6 wall + 36 mud` mixes that many fifths of each, and the rest is empty.
fn palette() -> Vec<u8> {
    let levels = SHARES + 1;
    let colour = |index: u32| {
        let [oasis, wall, mud] = [index % levels, index / levels % levels, index / levels / levels];
        let shares = [SHARES.saturating_sub(oasis + wall + mud), oasis, wall, mud];
        let mixed =
            |channel: usize| (0..4).map(|kind| shares[kind] * u32::from(PALETTE[kind][channel])).sum::<u32>();
        [0, 1, 2].map(|channel| (mixed(channel) / shares.iter().sum::<u32>()) as u8)
    };
    (0..levels.pow(3)).flat_map(colour).collect()
}

/// Palette indices, top row first. With a `factor` of 1 the colours are exactly a scene's four.
fn shrink(field: &Field, factor: u32) -> Vec<u8> {
    let rows: Vec<&[Pixel]> = field.rows().collect();
    let mut indices = Vec::new();
    for block_rows in rows.chunks(factor as usize).rev() {
        let mut counts = vec![[0u32; 4]; field.width().div_ceil(factor) as usize];
        for row in block_rows {
            for (block, pixels) in counts.iter_mut().zip(row.chunks(factor as usize)) {
                pixels.iter().for_each(|&pixel| block[pixel as usize] += 1);
            }
        }
        indices.extend(counts.iter().map(|block| {
            let total: u32 = block.iter().sum();
            block[1..]
                .iter()
                .rev()
                .fold(0, |index, count| index * (SHARES + 1) + (count * SHARES + total / 2) / total)
                as u8
        }));
    }
    indices
}

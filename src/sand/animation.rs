//! A run as an animated GIF.

use std::io;
use std::path::Path;

use super::field::{Field, Pixel};
use super::materials::files::{AnyField, file_colour};
use super::picture::PALETTE;
use crate::base::error::Result;
use crate::base::store;

/// Larger fields are scaled down by a whole factor.
const MAX_GIF_SIDE: u32 = 1024;
/// The most frames after the first.
const MAX_FRAMES: u32 = 200;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 4;
const LAST_FRAME_DELAY: u16 = 150;
/// A GIF pixel holds each kind of field pixel in fifths, which takes 6³ palette entries.
const SHARES: u32 = 5;

/// Writes the start of a run of `steps` steps, its end and even stages in between. `advance` runs
/// some steps and returns the field.
pub(crate) fn record(
    steps: u32,
    path: &Path,
    mut advance: impl FnMut(u32) -> Result<AnyField>,
) -> Result<()> {
    let mut field = advance(0)?;
    let factor = field.size()[0].max(field.size()[1]).div_ceil(MAX_GIF_SIDE);
    let [width, height] = field.size().map(|side| side.div_ceil(factor) as u16);
    let stride = steps.div_ceil(MAX_FRAMES);
    store::write_atomically(path, |out| {
        let mut encoder = gif::Encoder::new(out, width, height, &palette()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let mut done = 0;
        loop {
            let mut frame = match &field {
                AnyField::Sand(field) => {
                    gif::Frame::from_indexed_pixels(width, height, shrink(field, factor), None)
                }
                AnyField::Materials(field) => {
                    let rows = (0..u32::from(height)).rev();
                    let places = rows.flat_map(|y| (0..u32::from(width)).map(move |x| (x, y)));
                    let colours: Vec<u8> =
                        places.flat_map(|(x, y)| file_colour(field.get(x * factor, y * factor))).collect();
                    gif::Frame::from_rgb_speed(width, height, &colours, 20)
                }
            };
            frame.delay = if done == steps { LAST_FRAME_DELAY } else { FRAME_DELAY };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            if done == steps {
                return encoder.into_inner().map(drop).map_err(io::Error::other);
            }
            let more = stride.min(steps - done);
            field = advance(more).map_err(io::Error::other)?;
            done += more;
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

//! Animated GIFs: the writer, and a run of a field as one.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::field::{Field, Pixel};
use super::materials::files::AnyField;
use super::picture::PALETTE;
use crate::base::error::Result;
use crate::platform::storage::files;
use crate::platform::thread;

type Rgb = [u8; 3];

/// A frame's palette has 256 entries, and one stands for a pixel that has not changed.
const MAX_COLOURS: usize = 255;
/// How many pixels a palette is fitted to, in a frame with too many colours.
const PALETTE_SAMPLES: usize = 20_000;

/// Writes a GIF that loops. Each frame holds only what has changed, in exact colours if there are few enough.
pub(crate) struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    size: [usize; 2],
    tolerance: u32,
    /// The picture so far. Empty before the first frame.
    shown: Vec<Rgb>,
    elapsed: Duration,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, size: [u32; 2]) -> io::Result<Self> {
        let [Ok(width @ 1..), Ok(height @ 1..)] = size.map(u16::try_from) else {
            return Err(io::Error::other("each side of a GIF must be 1 to 65535 pixels"));
        };
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        let size = [width, height].map(usize::from);
        Ok(Self { encoder, size, tolerance: 0, shown: Vec::new(), elapsed: Duration::ZERO })
    }

    /// Leaves a pixel as it was until its red, green and blue have changed by more than `tolerance` in all.
    /// That keeps a file of shaded pictures small.
    pub fn with_tolerance(self, tolerance: u32) -> Self {
        Self { tolerance, ..self }
    }

    /// `pixels` is the whole picture, top row first. It is shown for `duration`.
    pub fn add_frame(&mut self, pixels: &[Rgb], duration: Duration) -> io::Result<()> {
        let [width, height] = self.size;
        if pixels.len() != width * height {
            return Err(io::Error::other("a frame has another size than its GIF"));
        }
        thread::give_way();
        let changed = self.take_changes(pixels);
        let colours: Vec<Rgb> = changed.iter().map(|&at| pixels[at]).collect();
        let Indexed { mut palette, indices } =
            exact_colours(&colours).unwrap_or_else(|| fit_colours(&colours));
        let unchanged = palette.len() as u8;
        palette.push([0; 3]);

        let columns = || changed.iter().map(|at| at % width);
        let left = columns().min().unwrap_or(0);
        let top = changed.first().map_or(0, |at| at / width);
        let frame_width = columns().max().unwrap_or(0) + 1 - left;
        let frame_height = changed.last().map_or(0, |at| at / width) + 1 - top;
        let mut buffer = vec![unchanged; frame_width * frame_height];
        for (at, index) in changed.iter().zip(indices) {
            buffer[(at / width - top) * frame_width + at % width - left] = index;
        }
        let frame = gif::Frame {
            delay: self.advance(duration),
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(unchanged),
            left: left as u16,
            top: top as u16,
            width: frame_width as u16,
            height: frame_height as u16,
            palette: Some(palette.into_flattened()),
            buffer: buffer.into(),
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io_error)
    }

    /// The places at which `pixels` differ from what is shown, in order.
    fn take_changes(&mut self, pixels: &[Rgb]) -> Vec<usize> {
        if self.shown.is_empty() {
            self.shown = pixels.to_vec();
            return (0..pixels.len()).collect();
        }
        let mut changed = Vec::new();
        for (at, (shown, &new)) in self.shown.iter_mut().zip(pixels).enumerate() {
            let difference = |channel: usize| u32::from(shown[channel].abs_diff(new[channel]));
            if difference(0) + difference(1) + difference(2) > self.tolerance {
                *shown = new;
                changed.push(at);
            }
        }
        changed
    }

    /// A frame's delay in hundredths of a second, with no drift from rounding.
    fn advance(&mut self, duration: Duration) -> u16 {
        let hundredths = |time: Duration| (time.as_micros() + 5000) / 10_000;
        let before = hundredths(self.elapsed);
        self.elapsed += duration;
        (hundredths(self.elapsed) - before).try_into().unwrap_or(u16::MAX)
    }
}

fn io_error(cause: gif::EncodingError) -> io::Error {
    match cause {
        gif::EncodingError::Io(cause) => cause,
        cause => io::Error::other(cause),
    }
}

struct Indexed {
    palette: Vec<Rgb>,
    indices: Vec<u8>,
}

/// `None` if there are too many.
fn exact_colours(colours: &[Rgb]) -> Option<Indexed> {
    let mut known = HashMap::new();
    let mut indexed = Indexed { palette: Vec::new(), indices: Vec::with_capacity(colours.len()) };
    for run in colours.chunk_by(|a, b| a == b) {
        let index = *known.entry(run[0]).or_insert_with(|| {
            indexed.palette.push(run[0]);
            indexed.palette.len() - 1
        });
        if index >= MAX_COLOURS {
            return None;
        }
        indexed.indices.extend(std::iter::repeat_n(index as u8, run.len()));
    }
    Some(indexed)
}

fn fit_colours(colours: &[Rgb]) -> Indexed {
    let opaque = |&[red, green, blue]: &Rgb| [red, green, blue, u8::MAX];
    let spread =
        (0..PALETTE_SAMPLES as u64).map(|sample| sample * colours.len() as u64 / PALETTE_SAMPLES as u64);
    let samples: Vec<u8> = spread.flat_map(|at| opaque(&colours[at as usize])).collect();
    let fitted = color_quant::NeuQuant::new(1, MAX_COLOURS, &samples);
    Indexed {
        palette: fitted.color_map_rgb().as_chunks().0.to_vec(),
        indices: colours.iter().map(|colour| fitted.index_of(&opaque(colour)) as u8).collect(),
    }
}

/// In a run, larger fields are scaled down by a whole factor.
const MAX_RUN_SIDE: u32 = 1024;
/// The most frames of a run after the first.
const MAX_RUN_FRAMES: u32 = 200;
const FRAME_TIME: Duration = Duration::from_millis(40);
const LAST_FRAME_TIME: Duration = Duration::from_millis(1500);
/// A GIF pixel holds each kind of field pixel in fifths, which makes at most 6³ colours.
const SHARES: u32 = 5;

/// Writes the start of a run of `steps` steps, its end and even stages in between. `advance` runs
/// some steps and returns the field.
pub(crate) fn record(
    steps: u32,
    path: &Path,
    mut advance: impl FnMut(u32) -> Result<AnyField>,
) -> Result<()> {
    let mut field = advance(0)?;
    let factor = field.size()[0].max(field.size()[1]).div_ceil(MAX_RUN_SIDE);
    let [width, height] = field.size().map(|side| side.div_ceil(factor));
    let stride = steps.div_ceil(MAX_RUN_FRAMES);
    let palette = palette();
    files::write(path, |out| {
        let mut gif = GifWriter::new(out, [width, height])?;
        let mut done = 0;
        loop {
            let pixels: Vec<Rgb> = match &field {
                AnyField::Sand(field) => {
                    shrink(field, factor).into_iter().map(|index| palette[usize::from(index)]).collect()
                }
                AnyField::Materials(field) => {
                    let places = (0..height).rev().flat_map(|y| (0..width).map(move |x| (x, y)));
                    places
                        .map(|(x, y)| field.get(x * factor, y * factor).picture_colour(field.materials()))
                        .collect()
                }
            };
            if done == steps {
                gif.add_frame(&pixels, LAST_FRAME_TIME)?;
                return gif.finish().map(drop);
            }
            gif.add_frame(&pixels, FRAME_TIME)?;
            let more = stride.min(steps - done);
            field = advance(more).map_err(io::Error::other)?;
            done += more;
        }
    })
}

/// Entry `oasis + 6 wall + 36 mud` mixes that many fifths of each, and the rest is empty.
fn palette() -> Vec<Rgb> {
    let levels = SHARES + 1;
    let colour = |index: u32| {
        let [oasis, wall, mud] = [index % levels, index / levels % levels, index / levels / levels];
        let shares = [SHARES.saturating_sub(oasis + wall + mud), oasis, wall, mud];
        let mixed =
            |channel: usize| (0..4).map(|kind| shares[kind] * u32::from(PALETTE[kind][channel])).sum::<u32>();
        [0, 1, 2].map(|channel| (mixed(channel) / shares.iter().sum::<u32>()) as u8)
    };
    (0..levels.pow(3)).map(colour).collect()
}

/// Palette indices, top row first. With a `factor` of 1 the colours are exactly a scene's four.
fn shrink(field: &Field, factor: u32) -> Vec<u8> {
    let rows: Vec<&[Pixel]> = field.rows().collect();
    let mut indices = Vec::new();
    for block_rows in rows.chunks(factor as usize).rev() {
        let mut counts = vec![[0u32; 4]; field.width().div_ceil(factor) as usize];
        for row in block_rows {
            for (block, pixels) in counts.iter_mut().zip(row.chunks(factor as usize)) {
                for &pixel in pixels {
                    block[pixel as usize] += 1;
                }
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

#[cfg(test)]
mod tests {
    use image::AnimationDecoder;

    use super::*;
    use crate::base::random::Rng;

    /// What a viewer shows of `frames`, each with its time in milliseconds.
    fn played(frames: &[Vec<Rgb>], size: [u32; 2], tolerance: u32) -> Vec<(Vec<Rgb>, u32)> {
        let mut gif = GifWriter::new(Vec::new(), size).unwrap().with_tolerance(tolerance);
        for pixels in frames {
            gif.add_frame(pixels, Duration::from_secs(1) / 15).unwrap();
        }
        let decoder = image::codecs::gif::GifDecoder::new(io::Cursor::new(gif.finish().unwrap())).unwrap();
        let shown = |frame: image::Frame| {
            assert!(frame.buffer().pixels().all(|pixel| pixel[3] == u8::MAX));
            let pixels = frame.buffer().pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]);
            (pixels.collect(), frame.delay().numer_denom_ms().0)
        };
        decoder.into_frames().map(|frame| shown(frame.unwrap())).collect()
    }

    #[test]
    fn frames_of_up_to_255_colours_play_exactly_and_keep_time() {
        let mut rng = Rng::new(1);
        let mut pixels: Vec<Rgb> = (0..23 * 17).map(|at| [(at % 255) as u8, 0, 9]).collect();
        let mut frames = Vec::new();
        for changes in 0..15 {
            frames.push(pixels.clone());
            for _ in 0..changes {
                pixels[rng.roll(23 * 17) as usize] = [0, rng.roll(256) as u8, 0];
            }
        }
        let (shown, times): (Vec<_>, Vec<_>) = played(&frames, [23, 17], 0).into_iter().unzip();
        assert_eq!(shown, frames);
        assert_eq!(times.iter().sum::<u32>(), 1000);
    }

    #[test]
    fn more_colours_come_out_near_and_a_slow_fade_is_not_lost_in_the_tolerance() {
        let frame =
            |blue: u8| (0..64 * 64).map(|at| [(at % 64 * 4) as u8, (at / 64 * 4) as u8, blue]).collect();
        let frames: Vec<Vec<Rgb>> = (0..9).map(|step| frame(step * 10)).collect();
        let shown = played(&frames, [64, 64], 14);
        assert_eq!(shown[0].0, shown[1].0);
        let pairs = shown[8].0.as_flattened().iter().zip(frames[8].as_flattened());
        let error: usize = pairs.map(|(got, wanted)| usize::from(got.abs_diff(*wanted))).sum();
        assert!(error < 5 * 3 * 64 * 64, "{error}");
    }
}

//! What a saved field holds beyond its picture, as one line of text: `SEED STEP DIGEST DATA`.
//!
//! The data is how each byte of the state differs from that of a field freshly drawn with the same cells, which
//! is mostly not at all. It goes byte 0 of every word of a grid first, then byte 1, and is deflated and in Base64.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::platform::thread;
use crate::sand::engine::Clock;
use crate::sand::materials::MaterialField;
use crate::sand::materials::packing::State;

/// Viewers refuse much longer text. Only a huge field that is busy all over comes near it.
pub(super) const MAX_TEXT_BYTES: usize = 30 << 20;

fn grids_of(field: &MaterialField) -> Vec<Vec<u32>> {
    field.export(field.area())
}

/// `None` past the limit. `fresh` is the field that the picture alone gives.
pub(super) fn encode(field: &MaterialField, fresh: &MaterialField) -> Option<String> {
    let mut data = ZlibEncoder::new(Vec::new(), Compression::fast());
    for (grid, fresh) in grids_of(field).iter().zip(grids_of(fresh)) {
        for byte in 0..4 {
            thread::give_way();
            let differences =
                grid.iter().zip(&fresh).map(|(word, fresh)| ((word ^ fresh) >> (8 * byte)) as u8);
            data.write_all(&differences.collect::<Vec<_>>()).ok()?;
        }
    }
    let [seed, step] = field
        .clock
        .map_or(["-"; 2].map(String::from), |clock| [clock.seed, clock.steps].map(|n| n.to_string()));
    let text =
        format!("{seed} {step} {:016x} {}", field.digest(), BASE64_STANDARD.encode(data.finish().ok()?));
    (text.len() <= MAX_TEXT_BYTES).then_some(text)
}

/// `None` if the text is damaged, or is not of these pixels.
pub(super) fn decode(text: &str, fresh: &MaterialField) -> Option<MaterialField> {
    let mut words = text.split_whitespace();
    let (seed, step, digest) = (words.next()?, words.next()?, u64::from_str_radix(words.next()?, 16).ok()?);
    let deflated = BASE64_STANDARD.decode(words.collect::<String>()).ok()?;
    let (mut data, mut grids) = (ZlibDecoder::new(&deflated[..]), grids_of(fresh));
    for grid in &mut grids {
        let mut differences = vec![0; grid.len()];
        for byte in 0..4 {
            data.read_exact(&mut differences).ok()?;
            for (word, &difference) in grid.iter_mut().zip(&differences) {
                *word ^= u32::from(difference) << (8 * byte);
            }
        }
    }
    let mut field = MaterialField::from_grids(fresh.size(), &grids, fresh.materials());
    field.clock = seed.parse().ok().zip(step.parse().ok()).map(|(seed, step)| Clock::at(seed, step));
    (field.digest() == digest && field.is_sound()).then_some(field)
}

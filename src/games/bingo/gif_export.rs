//! A replay as an animated GIF.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::rules::board::{CELL, SIDE};
use super::rules::{Cell, Game, Phase, Playback, Players, Replay};
use crate::base::error::Result;
use crate::base::random;
use crate::platform::storage::files;
use crate::sand::animation::GifWriter;
use crate::sand::{Engine, Field, Pixel};

const ZOOM: u32 = 2;
/// Rows for the score, above the board.
const BAR: u32 = 10;
/// With 4 hundredths of a second a frame, this is twice the game's speed.
const TICKS_PER_FRAME: u32 = 10;
const FRAME_TIME: Duration = Duration::from_millis(40);
const LAST_FRAME_TIME: Duration = Duration::from_millis(2500);
/// A game that would need more frames than this is sped up.
const MAX_FRAMES: u32 = 1500;

/// Air, then the other kinds of pixel by value, each plain, darker, under the grid and in a line.
const PALETTE: [[u32; 4]; 4] = [
    [0x1B1733, 0x1B1733, 0x373256, 0x8880A8],
    [0x5CC7D6, 0x4FB0C0, 0x2C6478, 0xE0FDFF],
    [0x8C8594, 0x857E8D, 0x4A4458, 0xC4C0C8],
    [0x995930, 0x854C2A, 0x4C2C22, 0xFFD0A0],
];

/// Writes `replay` as a GIF. `ticks` is the game's length, and `progress` is told of those that are done.
pub(crate) fn export(
    replay: &Replay,
    ticks: u32,
    sand: &mut dyn Engine,
    path: &Path,
    progress: &mut dyn FnMut(u32),
) -> Result<()> {
    let mut game = replay.start(sand)?;
    let stride = TICKS_PER_FRAME.max(ticks.div_ceil(MAX_FRAMES));
    files::write(path, |out| {
        let mut gif = GifWriter::new(out, [SIDE * ZOOM, (SIDE + BAR) * ZOOM])?;
        let mut is_last = false;
        loop {
            let picture = enlarged(&paint(&game, &sand.read_field().map_err(io::Error::other)?));
            gif.add_frame(&picture, if is_last { LAST_FRAME_TIME } else { FRAME_TIME })?;
            if is_last {
                return gif.finish().map(drop);
            }
            progress(stride);
            let mut ran = 0;
            let mut count = |_: &Game| {
                ran += 1;
                ran == stride
            };
            Playback(&replay.moves).play(&mut game, sand, &mut count).map_err(io::Error::other)?;
            is_last = ran < stride;
        }
    })
}

/// One frame as palette indices, top row first.
fn paint(game: &Game, field: &Field) -> Vec<u8> {
    let reach = game.net_score() * i64::from(SIDE / 2) / i64::from(game.stage.bot.target);
    let bar = (0..BAR).flat_map(|_| 0..SIDE).map(|x| match i64::from(SIDE / 2) - i64::from(x) {
        0 => 4 * Pixel::Wall as u8,
        left if (0..=reach).contains(&left) => 4 * Pixel::Oasis as u8,
        left if (reach..0).contains(&left) => 4 * Pixel::Mud as u8,
        _ => 2,
    });
    let lines = if matches!(game.phase, Phase::ShowingLines { .. }) { &game.lines[..] } else { &[] };
    let shade = |x: u32, y: u32| match (Cell { column: x / CELL, row: y / CELL }) {
        _ if x.is_multiple_of(CELL) || y % CELL == CELL - 1 => 2,
        cell if lines.iter().any(|line| line.cells.contains(&cell)) => 3,
        _ => (random::draw(x, y) & 1) as u8,
    };
    let board = (0..SIDE).rev().flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    bar.chain(board.map(|(x, y)| 4 * field.get(x, y) as u8 + shade(x, y))).collect()
}

fn enlarged(indices: &[u8]) -> Vec<[u8; 3]> {
    let mut colours = Vec::with_capacity(indices.len() * (ZOOM * ZOOM) as usize);
    for row in indices.chunks(SIDE as usize) {
        let start = colours.len();
        for &index in row {
            let [_, rgb @ ..] = PALETTE.as_flattened()[usize::from(index)].to_be_bytes();
            colours.extend([rgb; ZOOM as usize]);
        }
        let first_copy = start..colours.len();
        (1..ZOOM).for_each(|_| colours.extend_from_within(first_copy.clone()));
    }
    colours
}

//! A replay as an animated GIF.

use std::io;
use std::path::Path;

use super::rules::board::{CELL, SIDE};
use super::rules::{Cell, Game, Phase, Playback, Players, Replay};
use crate::base::error::Result;
use crate::base::random;
use crate::base::store;
use crate::sand::{Area, Engine, Field, Pixel};

const ZOOM: u32 = 2;
/// Rows for the score, above the board.
const BAR: u32 = 10;
/// With 4 hundredths of a second a frame, this is twice the game's speed.
const TICKS_PER_FRAME: u32 = 10;
const FRAME_DELAY: u16 = 4;
const LAST_FRAME_DELAY: u16 = 250;
/// A game that would need more frames than this is sped up.
const MAX_FRAMES: u32 = 1500;

/// Air, then the other kinds of pixel by value, each plain, darker, under the grid and in a line.
const PALETTE: [[u32; 4]; 4] = [
    [0x1B1733, 0x1B1733, 0x373256, 0x8880A8],
    [0x5CC7D6, 0x4FB0C0, 0x2C6478, 0xE0FDFF],
    [0x8C8594, 0x857E8D, 0x4A4458, 0xC4C0C8],
    [0x995930, 0x854C2A, 0x4C2C22, 0xFFD0A0],
];
const UNCHANGED: u8 = 16;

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
    let [width, height] = [SIDE, SIDE + BAR].map(|side| (side * ZOOM) as u16);
    let colours = PALETTE.as_flattened().iter().chain(&[0]);
    let palette: Vec<u8> = colours.flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect();
    store::write_atomically(path, |out| {
        let mut encoder = gif::Encoder::new(out, width, height, &palette).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let mut shown = vec![UNCHANGED; (SIDE * (SIDE + BAR)) as usize];
        let mut ran = stride;
        loop {
            let picture = paint(&game, &sand.read_field().map_err(io::Error::other)?);
            let delay = if ran < stride { LAST_FRAME_DELAY } else { FRAME_DELAY };
            encoder
                .write_frame(&gif::Frame { delay, ..change(&shown, &picture) })
                .map_err(io::Error::other)?;
            if std::mem::take(&mut ran) < stride {
                return encoder.into_inner().map(drop).map_err(io::Error::other);
            }
            shown = picture;
            progress(stride);
            let mut count = |_: &Game| {
                ran += 1;
                ran == stride
            };
            Playback(&replay.moves).play(&mut game, sand, &mut count).map_err(io::Error::other)?;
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

/// A GIF frame that holds only the pixels that changed.
fn change(before: &[u8], after: &[u8]) -> gif::Frame<'static> {
    let changed = |x: u32, y: u32| {
        let at = (y * SIDE + x) as usize;
        (before[at] != after[at]).then_some(after[at])
    };
    let places = Area::new(0, 0, SIDE, SIDE + BAR).points().filter(|&(x, y)| changed(x, y).is_some());
    let [left, top, right, bottom] = places
        .map(|(x, y)| [x, y, x + 1, y + 1])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or([0, 0, 1, 1])
        .map(|edge| edge * ZOOM);
    let pixels = Area::new(left, top, right - left, bottom - top).points();
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left) as u16,
        height: (bottom - top) as u16,
        transparent: Some(UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.map(|(x, y)| changed(x / ZOOM, y / ZOOM).unwrap_or(UNCHANGED)).collect(),
        ..Default::default()
    }
}

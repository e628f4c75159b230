//! A flat picture of a board, made on the CPU, for the sheet that `match` writes.

use egui::{Color32, ColorImage};

use super::rules::attempt::Moment;
use super::rules::board::{CELL, SIDE};
use super::rules::ghost::Ghost;
use super::rules::{Cell, Side};
use crate::sand::{Area, Pixel};
use crate::ui::theme::{BRASS, CREAM, INK, MUD, MUD_LIGHT, OASIS, OASIS_LIGHT, STONE};

/// Picture pixels to a pixel of the board.
const ZOOM: u32 = 2;
/// Every so many lines of the grid, one is brighter, to count by.
const MAJOR_LINES: u32 = 5;
const TOKEN_SIDE: u32 = 6;

/// The sand and the grid, with a frame on each marked cell and a token on each owned one. The ghost's are hollow.
pub(crate) fn picture(moment: &Moment, marks: &[(Cell, Side)], ghost: Option<&Ghost>) -> ColorImage {
    let side = SIDE * ZOOM;
    let pixel = |across: u32, up: u32| {
        let is_on_line = |every: u32| [across, up].iter().any(|along| along % (every * CELL * ZOOM) == 0);
        let sand = match moment.field.get(across / ZOOM, up / ZOOM) {
            Pixel::Empty => INK,
            Pixel::Oasis => OASIS,
            Pixel::Mud => MUD,
            Pixel::Wall => STONE,
        };
        let shade = [(MAJOR_LINES, 0.35), (1, 0.14)].into_iter().find(|&(every, _)| is_on_line(every));
        sand.lerp_to_gamma(CREAM, shade.map_or(0.0, |(_, shade)| shade))
    };
    let pixels = (0..side).rev().flat_map(|up| (0..side).map(move |across| pixel(across, up)));
    let mut image = ColorImage::new([side as usize; 2], pixels.collect());

    if let Some(ghost) = ghost {
        for (runs, colour) in [(&ghost.rest, OASIS_LIGHT), (&ghost.mud, MUD_LIGHT), (&ghost.blocks, MUD)] {
            runs.iter().flat_map(|run| run.points()).for_each(|point| tint(&mut image, point, colour, 0.4));
        }
        for claim in ghost.claims.iter().filter(|claim| claim.is_sure) {
            frame(&mut image, token(claim.cell), light(claim.side));
        }
    }
    for (cell, owner) in Cell::all().filter_map(|cell| Some((cell, moment.board.owner(cell)?))) {
        token(cell).points().for_each(|point| tint(&mut image, point, light(owner), 1.0));
        frame(&mut image, token(cell), INK);
    }
    for &(cell, side) in marks {
        frame(&mut image, cell.area(), if side == Side::Oasis { BRASS } else { MUD_LIGHT });
    }
    image
}

fn light(side: Side) -> Color32 {
    [OASIS_LIGHT, MUD_LIGHT][side as usize]
}

fn token(cell: Cell) -> Area {
    let inset = (CELL - TOKEN_SIDE) / 2;
    Area::new(cell.area().left + inset, cell.area().bottom + inset, TOKEN_SIDE, TOKEN_SIDE)
}

fn frame(image: &mut ColorImage, area: Area, colour: Color32) {
    let is_edge = |&(x, y): &(u32, u32)| {
        [area.left, area.right - 1].contains(&x) || [area.bottom, area.top - 1].contains(&y)
    };
    area.points().filter(is_edge).for_each(|point| tint(image, point, colour, 1.0));
}

fn tint(image: &mut ColorImage, (x, y): (u32, u32), colour: Color32, strength: f32) {
    for (across, down) in Area::new(x * ZOOM, (SIDE - 1 - y) * ZOOM, ZOOM, ZOOM).points() {
        let pixel = &mut image.pixels_mut()[(down * SIDE * ZOOM + across) as usize];
        *pixel = pixel.lerp_to_gamma(colour, strength);
    }
}

//! Flat pictures of a puzzle, made on the CPU: for lists, and for the sheet that `match` writes.

use egui::{Color32, ColorImage};

use super::rules::grid::{self, CELL, SIDE};
use super::rules::{Goal, Puzzle};
use crate::sand::materials::{Cell, Material, MaterialField, MaterialSet};
use crate::ui::theme::{ALARM, BRASS, CREAM, INK};

/// Picture pixels to a pixel of the field.
const ZOOM: u32 = 2;
/// Every so many lines of the grid, one is brighter, to count by.
const MAJOR_LINES: u32 = 5;

pub(crate) fn colour(cell: Cell) -> Color32 {
    let [red, green, blue] = cell.screen_colour(MaterialSet::built_in());
    Color32::from_rgb(red, green, blue)
}

/// What a goal's cells are framed in.
pub(crate) fn goal_colour(goal: &Goal) -> Color32 {
    match goal.kind {
        kind if kind.is_guard() => ALARM,
        kind if kind.is_about_lamps() => BRASS,
        _ => colour(goal.material.into()).lerp_to_gamma(CREAM, 0.45),
    }
}

/// `field` with the puzzle's grid, its closed cells and its goals.
pub(crate) fn picture(puzzle: &Puzzle, field: &MaterialField) -> ColorImage {
    let (side, cell_side) = (SIDE * ZOOM, CELL * ZOOM);
    let pixel = |across: u32, up: u32| {
        let (x, y) = (across / ZOOM, up / ZOOM);
        let (cell, held) = (grid::cell_at(x, y), field.get(x, y));
        let is_on_line = |every: u32| [across, up].iter().any(|along| along % (every * cell_side) == 0);
        let is_on_frame = [across, up].iter().any(|along| [1, cell_side - 1].contains(&(along % cell_side)));
        let goal = puzzle.goals.iter().find(|goal| is_on_frame && goal.cells.contains(cell));
        let shade = match goal {
            Some(goal) => return goal_colour(goal),
            None if held.material() == Material::Lamp && field.is_powered(x, y) => return Color32::YELLOW,
            None if held != Cell::EMPTY => return colour(held),
            None if is_on_line(MAJOR_LINES) => 0.3,
            None if puzzle.closed.contains(cell) && (across + up).is_multiple_of(5) => 0.22,
            None if is_on_line(1) => 0.12,
            None => 0.0,
        };
        INK.lerp_to_gamma(CREAM, shade)
    };
    let pixels = (0..side).rev().flat_map(|up| (0..side).map(move |across| pixel(across, up)));
    ColorImage::new([side as usize; 2], pixels.collect())
}

//! A guess at what a settled board is worth: the lines that each side may yet make on it.

use super::board::{Board, CELL, CELLS, Cell, GRAINS_TO_OWN, Side};
use super::score::{DIRECTIONS, SHORTEST_LINE};

/// How likely a side is to win a cell that is empty and lies on the surface.
const EVEN_CHANCE: f32 = 0.42;
/// The factor on a cell's chance for each cell of air beneath it.
const FADE_WITH_HEIGHT: f32 = 0.8;

/// Lines that may come count for this share of lines made.
pub(super) const LINE_WEIGHT: f32 = 0.7;

/// The points by which open lines favour Oasis, weighted to compare with points made.
pub(super) fn promise(board: &Board) -> f32 {
    LINE_WEIGHT * (worth(board, Side::Oasis) - worth(board, Side::Mud))
}

/// The points that `side` can expect from lines that are not yet complete.
pub(super) fn worth(board: &Board, side: Side) -> f32 {
    let mut chances = [[0.0; CELLS as usize]; CELLS as usize];
    for column in 0..CELLS {
        let mut air_beneath = 0.0;
        for row in 0..CELLS {
            let cell = Cell { column, row };
            chances[row as usize][column as usize] = match board.owner(cell) {
                Some(owner) => f32::from(owner == side),
                None => chance(board, cell, side) * FADE_WITH_HEIGHT.powf(air_beneath),
            };
            air_beneath += board.counts(cell).empty as f32 / (CELL * CELL) as f32;
        }
    }
    let line_from = |start: Cell, (columns, rows): (i32, i32)| {
        let cells = (0..SHORTEST_LINE as i32).map(|along| start.moved(columns * along, rows * along));
        cells
            .map(|cell| cell.map_or(0.0, |cell| chances[cell.row as usize][cell.column as usize]))
            .product::<f32>()
    };
    100.0 * Cell::all().flat_map(|start| DIRECTIONS.map(|direction| line_from(start, direction))).sum::<f32>()
}

fn chance(board: &Board, cell: Cell, side: Side) -> f32 {
    let needed = GRAINS_TO_OWN.saturating_sub(board.grains(cell, side)) as f32
        / board.counts(cell).empty.max(1) as f32;
    (2.0 * EVEN_CHANCE * (1.0 - needed)).max(0.0)
}

//! Finds the lines on a board and prices them.

use super::board::{Board, Cell, GRAINS_TO_OWN, Side};

pub(super) const SHORTEST_LINE: usize = 5;
/// The four directions of a line, as steps in columns and rows.
pub(super) const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// A longest run of five or more cells of one owner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub owner: Side,
    pub cells: Vec<Cell>,
}

impl Line {
    pub fn points(&self) -> u32 {
        100 + 50 * (self.cells.len() - SHORTEST_LINE) as u32
    }

    pub fn ends(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[self.cells.len() - 1]]
    }
}

pub(crate) fn lines(board: &Board) -> Vec<Line> {
    lines_among(|cell| board.owner(cell))
}

/// The lines of any grid whose cells have owners.
pub(crate) fn lines_among(owner_of: impl Fn(Cell) -> Option<Side>) -> Vec<Line> {
    let mut lines = Vec::new();
    for start in Cell::all() {
        let Some(owner) = owner_of(start) else { continue };
        let owned = |cell: &Cell| owner_of(*cell) == Some(owner);
        for (columns, rows) in DIRECTIONS {
            if start.moved(-columns, -rows).filter(owned).is_some() {
                continue;
            }
            let cells: Vec<Cell> =
                std::iter::successors(Some(start), |cell| cell.moved(columns, rows).filter(owned)).collect();
            if cells.len() >= SHORTEST_LINE {
                lines.push(Line { owner, cells });
            }
        }
    }
    lines
}

pub(crate) fn points(lines: &[Line], side: Side) -> u32 {
    lines.iter().filter(|line| line.owner == side).map(Line::points).sum()
}

/// Oasis's points less Mud's.
pub(super) fn net_points(lines: &[Line]) -> i64 {
    i64::from(points(lines, Side::Oasis)) - i64::from(points(lines, Side::Mud))
}

/// The lines of five that lack one cell, each with that cell. It must still have room to be won.
pub(crate) fn open_lines(board: &Board) -> Vec<(Line, Cell)> {
    let open_line = |start: Cell, (columns, rows): (i32, i32), owner: Side| {
        let along = (0..SHORTEST_LINE as i32).map(|step| start.moved(columns * step, rows * step));
        let mut lacking =
            along.clone().filter(|cell| cell.is_none_or(|cell| board.owner(cell) != Some(owner)));
        let gap = lacking.next()?.filter(|_| lacking.next().is_none())?;
        let can_be_won =
            board.owner(gap).is_none() && board.grains(gap, owner) + board.counts(gap).empty >= GRAINS_TO_OWN;
        can_be_won.then(|| (Line { owner, cells: along.flatten().collect() }, gap))
    };
    let starts = Cell::all().flat_map(|start| DIRECTIONS.map(|direction| (start, direction)));
    starts
        .flat_map(|(start, direction)| Side::BOTH.map(|owner| open_line(start, direction, owner)))
        .flatten()
        .collect()
}

//! The player's drawing, and what each tool does to it.

use crate::app::toolbox::{History, Transform};
use crate::games::bingo::build::rules::{Drawing, Layer, Mark, Puzzle};
use crate::sand::materials::{Cell, Facing};

const MAX_UNDO_STEPS: usize = 200;
/// The pen adds a point once it has gone this far, in pixels.
const PEN_STEP: f32 = 3.0;
/// A mark can be taken from this far away, and one of its ends from as near.
const REACH: f32 = 5.0;
/// A line this near to level or upright is made so.
const SNAP: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Line,
    Pen,
    Move,
    Erase,
}

impl Tool {
    pub const ALL: [(Self, &str); 4] =
        [(Self::Line, "line"), (Self::Pen, "pen"), (Self::Move, "move"), (Self::Erase, "erase")];
}

/// A press that has not been released.
enum Drag {
    /// The last mark grows. `points` is how it would go with no budget.
    Draw {
        points: Vec<[i32; 2]>,
        is_straight: bool,
        before: Drawing,
    },
    /// `end` is the point that moves, unless the whole mark does.
    Move {
        index: usize,
        original: Mark,
        from: [i32; 2],
        end: Option<usize>,
    },
    Erase,
}

pub(super) struct Sketch {
    pub tool: Tool,
    /// Which of the puzzle's supplies is in hand.
    pub supply: usize,
    facing: Facing,
    drawing: Drawing,
    layer: Layer,
    history: History<Drawing>,
    drag: Option<Drag>,
    /// The last stroke was cut short by the budget.
    pub has_run_out: bool,
}

fn vector([x, y]: [i32; 2]) -> glam::Vec2 {
    glam::vec2(x as f32, y as f32)
}

fn distance_to(mark: &Mark, at: [i32; 2]) -> f32 {
    let from_stroke = |from: glam::Vec2, to: glam::Vec2| {
        let along = (vector(at) - from).dot(to - from) / from.distance_squared(to).max(1.0);
        vector(at).distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    mark.strokes().map(|stroke| from_stroke(vector(stroke.from), vector(stroke.to))).fold(f32::MAX, f32::min)
}

fn snapped(from: [i32; 2], to: [i32; 2]) -> [i32; 2] {
    [0, 1].map(|axis| if from[axis].abs_diff(to[axis]) <= SNAP { from[axis] } else { to[axis] })
}

impl Sketch {
    /// A drawing that the puzzle does not afford is left out.
    pub fn new(puzzle: &Puzzle, drawing: Drawing) -> Self {
        let drawing = if puzzle.affords(&drawing) { drawing } else { Drawing::default() };
        Self {
            tool: Tool::Line,
            supply: 0,
            facing: Facing::Right,
            layer: puzzle.layer(&drawing),
            drawing,
            history: History::new(MAX_UNDO_STEPS),
            drag: None,
            has_run_out: false,
        }
    }

    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    pub fn layer(&self) -> &Layer {
        &self.layer
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// What the supply with this index would put down.
    pub fn cell(&self, puzzle: &Puzzle, supply: usize) -> Cell {
        Cell::new(puzzle.budget[supply].material).pointing(self.facing)
    }

    /// Choosing a machine that is already in hand turns it.
    pub fn choose(&mut self, puzzle: &Puzzle, supply: usize) {
        if !matches!(self.tool, Tool::Line | Tool::Pen) {
            self.tool = Tool::Line;
        } else if supply == self.supply && self.cell(puzzle, supply).facing().is_some() {
            self.facing = Transform::Rotate.of_facing(self.facing);
        }
        self.supply = supply;
    }

    /// The index of the mark that a tool would take at this pixel.
    pub fn mark_at(&self, at: [i32; 2]) -> Option<usize> {
        let distances = self.drawing.marks.iter().map(|mark| distance_to(mark, at)).enumerate();
        let near = distances.filter(|&(_, distance)| distance <= REACH);
        near.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }

    pub fn press(&mut self, puzzle: &Puzzle, tool: Tool, at: [i32; 2]) {
        let at = Mark::clamped(at);
        self.history.begin(self.drawing.clone());
        self.has_run_out = false;
        self.drag = match tool {
            Tool::Line | Tool::Pen => Some(Drag::Draw {
                points: vec![at],
                is_straight: tool == Tool::Line,
                before: self.drawing.clone(),
            }),
            Tool::Move => self.mark_at(at).map(|index| {
                let original = self.drawing.marks[index].clone();
                let is_near = |&end: &usize| vector(original.points[end]).distance(vector(at)) <= REACH;
                let ends: Vec<_> = (0..original.points.len()).filter(is_near).collect();
                let end =
                    if let ([_, _], [end]) = (&original.points[..], &ends[..]) { Some(*end) } else { None };
                Drag::Move { index, original, from: at, end }
            }),
            Tool::Erase => Some(Drag::Erase),
        };
        self.drag_to(puzzle, at);
    }

    pub fn drag_to(&mut self, puzzle: &Puzzle, to: [i32; 2]) {
        let (to, cell, erased) = (Mark::clamped(to), self.cell(puzzle, self.supply), self.mark_at(to));
        let mut drawing = self.drawing.clone();
        match &mut self.drag {
            None => return,
            Some(Drag::Draw { points, is_straight, before }) => {
                let (first, last) = (points[0], points[points.len() - 1]);
                if *is_straight {
                    *points = vec![first, snapped(first, to)];
                    points.dedup();
                } else if !self.has_run_out && vector(last).distance(vector(to)) >= PEN_STEP {
                    points.push(to);
                } else if points.len() > 1 {
                    return;
                }
                drawing = before.clone();
                drawing.marks.push(Mark { cell, points: points.clone() });
                self.has_run_out = !puzzle.affords(&drawing);
                if !puzzle.trim_last_mark(&mut drawing) {
                    drawing.marks.pop();
                }
            }
            Some(Drag::Move { index, original, from, end }) => {
                let moved = original.moved([to[0] - from[0], to[1] - from[1]]);
                drawing.marks[*index] = match *end {
                    Some(end) if to != *from => {
                        let mut mark = original.clone();
                        mark.points[end] = snapped(original.points[1 - end], moved.points[end]);
                        mark
                    }
                    _ => moved,
                };
                self.has_run_out = !puzzle.affords(&drawing);
                if self.has_run_out {
                    return;
                }
            }
            Some(Drag::Erase) => {
                _ = erased.map(|index| drawing.marks.remove(index));
                // A later mark fills the place where the two crossed, and may not have the pixels for that.
                while !puzzle.affords(&drawing) {
                    trim_overspent(puzzle, &mut drawing);
                }
            }
        }
        self.show(puzzle, drawing);
    }

    /// A new mark that put down no pixel is dropped.
    pub fn release(&mut self, puzzle: &Puzzle) {
        match self.drag.take() {
            None => return,
            Some(Drag::Draw { before, .. }) if puzzle.layer(&before) == self.layer => {
                return self.show(puzzle, before);
            }
            Some(Drag::Move { index, original, .. }) if self.drawing.marks[index] == original => return,
            Some(Drag::Erase) => return,
            Some(_) => {}
        }
        self.history.confirm();
    }

    fn show(&mut self, puzzle: &Puzzle, drawing: Drawing) {
        if drawing != self.drawing {
            if matches!(self.drag, Some(Drag::Erase)) {
                self.history.confirm();
            }
            self.layer = puzzle.layer(&drawing);
            self.drawing = drawing;
        }
    }

    pub fn clear(&mut self, puzzle: &Puzzle) {
        self.release(puzzle);
        if !self.drawing.marks.is_empty() {
            self.history.begin(self.drawing.clone());
            self.history.confirm();
            self.show(puzzle, Drawing::default());
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.previous().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.next().is_some()
    }

    pub fn undo(&mut self, puzzle: &Puzzle) {
        self.release(puzzle);
        if let Some(drawing) = self.history.undo(self.drawing.clone()) {
            self.show(puzzle, drawing);
        }
    }

    pub fn redo(&mut self, puzzle: &Puzzle) {
        self.release(puzzle);
        if let Some(drawing) = self.history.redo(self.drawing.clone()) {
            self.show(puzzle, drawing);
        }
    }
}

/// Takes a pixel's length off the last mark of a material that is over its budget.
fn trim_overspent(puzzle: &Puzzle, drawing: &mut Drawing) {
    let material = puzzle.overspent(&puzzle.layer(drawing));
    let index = drawing.marks.iter().rposition(|mark| Some(mark.cell.material()) == material);
    let index = index.unwrap_or(drawing.marks.len() - 1);
    match &mut drawing.marks[index].points[..] {
        [.., from, to] if from == to => _ = drawing.marks[index].points.pop(),
        [.., from, to] => *to = [0, 1].map(|axis| to[axis] + (from[axis] - to[axis]).signum()),
        _ => _ = drawing.marks.remove(index),
    }
}

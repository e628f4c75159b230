//! A build puzzle: a scene, a budget to draw with, and goals.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::drawing::{self, Drawing, Layer};
use super::goal::Goal;
use super::grid::{CellSet, SIDE};
use crate::sand::materials::{Material, MaterialField, RULE_VERSION};

/// So many pixels of a material for the player to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Supply {
    pub material: Material,
    pub pixels: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    /// Saved results go by it. It is empty while the editor has the puzzle.
    pub id: String,
    /// These four are empty in a built-in puzzle, whose texts are translated.
    pub name: String,
    pub maker: String,
    pub caption: String,
    pub hint: String,
    pub scene: Arc<MaterialField>,
    /// Where the player may not draw.
    pub closed: CellSet,
    pub budget: Vec<Supply>,
    pub goals: Vec<Goal>,
    /// The longest that a run lasts.
    pub seconds: u32,
    /// The most pixels for two stars, and for three.
    pub stars: [u32; 2],
    pub solution: Drawing,
    /// The version of the physics under which the solution won.
    pub rule: u32,
}

impl Puzzle {
    pub const EXTENSION: &str = "toml";
    pub const SECONDS: RangeInclusive<u32> = 2..=60;
    pub const SUPPLY_PIXELS: RangeInclusive<u32> = 10..=5000;
    pub const MAX_SUPPLIES: usize = 6;
    pub const MAX_GOALS: usize = 4;
    pub const MAX_NAME_CHARS: usize = 40;
    pub const MAX_CAPTION_CHARS: usize = 120;
    /// What the editor lets a scene take of a file. The rest is room for the longest solution.
    pub const MAX_TASK_BYTES: usize = 160 << 10;

    pub fn blank() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            maker: String::new(),
            caption: String::new(),
            hint: String::new(),
            scene: Arc::new(MaterialField::new(SIDE, SIDE).expect("the size is within the limit")),
            closed: CellSet::default(),
            budget: Vec::new(),
            goals: Vec::new(),
            seconds: 10,
            stars: [0; 2],
            solution: Drawing::default(),
            rule: RULE_VERSION,
        }
    }

    pub fn allowance(&self, material: Material) -> u32 {
        self.budget.iter().find(|supply| supply.material == material).map_or(0, |supply| supply.pixels)
    }

    pub fn all_pixels(&self) -> u32 {
        self.budget.iter().map(|supply| supply.pixels).sum()
    }

    /// For a win with so many pixels.
    pub fn stars_for(&self, pixels: u32) -> u32 {
        1 + self.stars.iter().filter(|&&most| pixels <= most).count() as u32
    }

    /// The pixels that `drawing` adds to the scene.
    pub fn layer(&self, drawing: &Drawing) -> Layer {
        drawing::layer(&self.scene, self.closed, drawing)
    }

    /// The first material of which `layer` has more than the budget allows.
    pub fn overspent(&self, layer: &Layer) -> Option<Material> {
        layer.materials().find(|&material| layer.count(material) > self.allowance(material))
    }

    pub fn affords(&self, drawing: &Drawing) -> bool {
        drawing.is_within_limits() && self.overspent(&self.layer(drawing)).is_none()
    }

    /// Pulls the end of the last mark back until the budget allows the drawing. Returns false, and leaves the
    /// mark with one point, if even that is too much.
    pub fn trim_last_mark(&self, drawing: &mut Drawing) -> bool {
        while !self.affords(drawing) {
            let Some(mark) = drawing.marks.last_mut() else { return false };
            let [.., from, to] = mark.points[..] else { return false };
            let length = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])) as i32;
            let shortened = |steps: i32| {
                let mut drawing = drawing.clone();
                if let Some(end) = drawing.marks.last_mut().and_then(|mark| mark.points.last_mut()) {
                    *end = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * steps / length);
                }
                drawing
            };
            let lengths: Vec<_> = (1..length).collect();
            match lengths.partition_point(|&steps| self.affords(&shortened(steps))) {
                0 => _ = drawing.marks.last_mut().map(|mark| mark.points.pop()),
                steps => *drawing = shortened(steps as i32),
            }
        }
        true
    }

    /// Whether it has all that is needed to play it.
    pub fn is_complete(&self) -> bool {
        !self.budget.is_empty() && !self.goals.is_empty() && !self.goals.iter().any(Goal::lacks_cells)
    }

    /// Whether the same drawings win both.
    pub fn has_task_of(&self, other: &Self) -> bool {
        (&self.scene, self.closed, &self.budget, &self.goals, self.seconds)
            == (&other.scene, other.closed, &other.budget, &other.goals, other.seconds)
    }

    /// Whether its solution has won it as it now stands.
    pub fn is_proven(&self) -> bool {
        !self.solution.marks.is_empty() && self.stars != [0; 2]
    }

    /// The solution stays, for the maker to start from.
    pub fn forget_proof(&mut self) {
        self.stars = [0; 2];
    }

    /// Takes a winning drawing as the solution. Three stars leave a tenth to spare, and two a half.
    pub fn adopt(&mut self, solution: Drawing) {
        let pixels = self.layer(&solution).total();
        self.stars = [pixels + pixels / 2, pixels + pixels / 10].map(|most| most.min(self.all_pixels()));
        self.solution = solution;
        self.rule = RULE_VERSION;
    }
}

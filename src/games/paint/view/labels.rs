//! Floating words over the arena, placed so that they cover neither each other nor a player or a mine.

use egui::{Color32, Painter, Pos2, Rect, vec2};

use crate::ui::paint;
use crate::ui::theme::display;

/// Where a label may go instead, in its own widths and heights, nearest first.
const OFFSETS: [[f32; 2]; 9] = [
    [0.0, 0.0],
    [0.0, -0.5],
    [0.0, -1.0],
    [0.7, 0.0],
    [-0.7, 0.0],
    [0.0, -2.0],
    [0.0, 3.0],
    [0.0, -3.0],
    [0.0, 4.0],
];

/// One frame's labels. Those that are added first get the best places.
pub(super) struct Labels {
    bounds: Rect,
    /// What must stay visible, and the labels so far.
    taken: Vec<Rect>,
}

impl Labels {
    pub fn new(bounds: Rect, keep_clear: Vec<Rect>) -> Self {
        Self { bounds, taken: keep_clear }
    }

    /// Paints `text` centred on `wanted`, or near it. With no room there, it is left out.
    pub fn add(&mut self, painter: &Painter, wanted: Pos2, text: &str, size: f32, colour: Color32) {
        let extent = painter.layout_no_wrap(text.to_owned(), display(size), colour).size() + vec2(6.0, 0.0);
        if let Some(rect) = self.place(Rect::from_center_size(wanted, extent)) {
            paint::outlined(painter, rect.center(), text, display(size), colour);
        }
    }

    fn place(&mut self, wanted: Rect) -> Option<Rect> {
        let centres = self.bounds.shrink2(wanted.size() / 2.0);
        let moved = |offset: [f32; 2]| {
            let centre = wanted.center() + 1.02 * wanted.size() * egui::Vec2::from(offset);
            Rect::from_center_size(centre.max(centres.min).min(centres.max), wanted.size())
        };
        let free = OFFSETS
            .map(moved)
            .into_iter()
            .find(|rect| !self.taken.iter().any(|taken| taken.intersects(*rect)))?;
        self.taken.push(free);
        Some(free)
    }
}

#[test]
fn labels_for_one_point_stay_in_bounds_and_cover_nothing() {
    let bounds = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    for point in [bounds.center(), bounds.left_top(), bounds.center_bottom()] {
        let mine = Rect::from_center_size(point, vec2(20.0, 20.0));
        let (mut labels, mut placed) = (Labels::new(bounds, vec![mine]), vec![mine]);
        for size in [vec2(120.0, 42.0), vec2(80.0, 26.0), vec2(55.0, 22.0)] {
            let Some(rect) = labels.place(Rect::from_center_size(point, size)) else { continue };
            assert!(bounds.contains_rect(rect) && placed.iter().all(|other| !other.intersects(rect)));
            placed.push(rect);
        }
        assert!(placed.len() > 2, "{point:?}: {placed:?}");
    }
}

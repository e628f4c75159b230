//! The bot's view of the last pour.

use egui::{Color32, Mesh, Painter, Rect, Stroke};

use crate::games::bingo::rules::Game;
use crate::games::bingo::rules::board::SIDE;

const BIN: usize = 10;

/// Bars for the grains, a line at their mean and a band for σ. Returns whether there were any.
pub(super) fn histogram(painter: &Painter, plot: Rect, game: &Game, [bars, marks]: [Color32; 2]) -> bool {
    let bins: Vec<u32> = game.poured_by_column.chunks(BIN).map(|columns| columns.iter().sum()).collect();
    let Some(&tallest) = bins.iter().max().filter(|&&tallest| tallest > 0) else { return false };
    let x_of = |x: f64| plot.left() + plot.width() * (x as f32 / SIDE as f32).clamp(0.0, 1.0);
    let stats = game.pour_stats();
    let mut mesh = Mesh::default();
    let spread = Rect::from_x_y_ranges(
        x_of(stats.mean - stats.sigma)..=x_of(stats.mean + stats.sigma),
        plot.y_range(),
    );
    mesh.add_colored_rect(spread, marks.gamma_multiply(0.22));
    for (bin, &grains) in bins.iter().enumerate() {
        let top = plot.bottom() - 1.0 - 0.85 * plot.height() * grains as f32 / tallest.max(120) as f32;
        let left = x_of((bin * BIN) as f64);
        mesh.add_colored_rect(Rect::from_x_y_ranges(left..=left + 5.5, top..=plot.bottom()), bars);
    }
    painter.add(mesh);
    painter.vline(x_of(stats.mean), plot.y_range(), Stroke::new(2.0, marks));
    true
}

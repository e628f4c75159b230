//! The colour picker: a chart of hue and lightness, and a bar of saturation under it.

use egui::{Color32, ColorImage, Mesh, Pos2, Rect, Stroke, TextureHandle, Ui, Vec2, pos2, vec2};

use crate::app::toolbox::Shade;
use crate::ui::theme::{BRASS, CREAM, INK};

/// Each step of the chart is this many texels a side, so that it stays sharp when it is filtered.
const TEXELS: usize = 4;

pub(super) fn colour32([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Hues,
    Saturations,
}

impl Part {
    /// Its columns and rows.
    pub fn steps(self) -> Vec2 {
        match self {
            Self::Hues => vec2(Shade::HUES.into(), Shade::LIGHTNESSES.into()),
            Self::Saturations => vec2(Shade::SATURATIONS.into(), 1.0),
        }
    }

    /// The column and the row of `shade`, from the top left.
    pub fn step_of(self, shade: Shade) -> Vec2 {
        match self {
            Self::Hues => vec2(shade.hue.into(), (Shade::LIGHTNESSES - 1 - shade.lightness).into()),
            Self::Saturations => vec2(shade.saturation.into(), 0.0),
        }
    }

    /// `shade`, moved to the column and the row nearest to `step`.
    pub fn moved_to(self, step: Vec2, shade: Shade) -> Shade {
        let step = step.clamp(Vec2::ZERO, self.steps() - Vec2::splat(1.0));
        let (column, row) = (step.x as u8, step.y as u8);
        match self {
            Self::Hues => Shade { hue: column, lightness: Shade::LIGHTNESSES - 1 - row, ..shade },
            Self::Saturations => Shade { saturation: column, ..shade },
        }
    }
}

#[derive(Default)]
pub(super) struct ColourPicker {
    /// The chart, and the saturation that it was made for.
    chart: Option<(TextureHandle, u8)>,
}

impl ColourPicker {
    pub fn paint(&mut self, ui: &Ui, bounds: Rect, part: Part, shade: Shade, is_gripped: bool) {
        let (painter, step_size) = (ui.painter(), bounds.size() / part.steps());
        let colour_at = |step: Vec2| colour32(part.moved_to(step, shade).colour());
        if part == Part::Hues {
            self.chart.take_if(|(_, saturation)| *saturation != shade.saturation);
            let (chart, _) = self.chart.get_or_insert_with(|| {
                let size = [Shade::HUES, Shade::LIGHTNESSES].map(|steps| usize::from(steps) * TEXELS);
                let texel = |index: usize| {
                    colour_at(vec2((index % size[0]) as f32, (index / size[0]) as f32) / TEXELS as f32)
                };
                let image = ColorImage::new(size, (0..size[0] * size[1]).map(texel).collect());
                (ui.ctx().load_texture("colours of sand", image, Default::default()), shade.saturation)
            });
            painter.image(chart.id(), bounds, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        } else {
            let mut bar = Mesh::default();
            for step in (0..Shade::SATURATIONS).map(|column| vec2(column.into(), 0.0)) {
                bar.add_colored_rect(
                    Rect::from_min_size(bounds.min + step * step_size, step_size),
                    colour_at(step),
                );
            }
            painter.add(bar);
        }
        let marker = bounds.min + (part.step_of(shade) + Vec2::splat(0.5)) * step_size;
        let (radius, ring) = if is_gripped { (9.0, BRASS) } else { (5.0, CREAM) };
        painter.circle_filled(marker, radius + 3.0, INK);
        painter.circle(marker, radius, colour32(shade.colour()), Stroke::new(2.0, ring));
    }
}

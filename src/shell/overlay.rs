//! The F3 overlay: frame time, the time of each pass, and the tiles that are awake.

use std::collections::VecDeque;
use std::time::Instant;

use egui::{Align2, Color32, Key, Mesh, Painter, Rect, Stroke, Ui, pos2, vec2};

use crate::gpu::timers::{self, TimeSource, Timers};
use crate::render::{AwakeTiles, Graphics};
use crate::ui::theme::{ALARM, BRASS, CREAM, FAINT, INK, OASIS, body};
use crate::ui::{self, paint};

const HISTORY: usize = 90;
/// The longest frame that still runs a game at full speed, in milliseconds.
const FULL_SPEED_FRAME: f32 = 25.0;
const WIDTH: f32 = 300.0;
const ROW: f32 = 21.0;

/// Milliseconds, oldest first.
#[derive(Default)]
struct Series(VecDeque<f32>);

impl Series {
    fn push(&mut self, seconds: f64) {
        if self.0.len() == HISTORY {
            self.0.pop_front();
        }
        self.0.push_back(seconds as f32 * 1000.0);
    }

    fn mean(&self) -> f32 {
        self.0.iter().sum::<f32>() / self.0.len().max(1) as f32
    }

    fn most(&self) -> f32 {
        self.0.iter().copied().fold(0.0, f32::max)
    }

    fn plot(&self, painter: &Painter, rect: Rect, top: f32, colour: impl Fn(f32) -> Color32) {
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(rect, INK);
        let pitch = rect.width() / HISTORY as f32;
        for (age, &value) in self.0.iter().rev().enumerate() {
            let right = rect.right() - age as f32 * pitch;
            let height = rect.height() * (value / top).min(1.0);
            mesh.add_colored_rect(
                Rect::from_x_y_ranges(right - pitch..=right, rect.bottom() - height..=rect.bottom()),
                colour(value),
            );
        }
        painter.add(mesh);
    }
}

/// Exists while it is shown, and only then are passes timed.
pub(super) struct Overlay {
    pub tiles: AwakeTiles,
    last_frame: Option<Instant>,
    frames: Series,
    passes: Vec<(String, Series)>,
    timers: Timers,
}

impl Drop for Overlay {
    fn drop(&mut self) {
        self.timers.stop();
    }
}

impl Overlay {
    pub fn toggle_on_key(overlay: &mut Option<Self>, ui: &Ui, graphics: &Graphics) {
        if !ui::pressed(ui, &[Key::F3]) || overlay.take().is_some() {
            return;
        }
        let gpu = &graphics.gpu;
        gpu.timers.start(&gpu.device, TimeSource::Gpu);
        *overlay = Some(Self {
            tiles: AwakeTiles::new(graphics),
            last_frame: None,
            frames: Series::default(),
            passes: Vec::new(),
            timers: gpu.timers.clone(),
        });
    }

    pub fn update(&mut self, ui: &Ui, graphics: &Graphics) {
        let gpu = &graphics.gpu;
        if let Some(last) = self.last_frame.replace(Instant::now()) {
            self.frames.push(last.elapsed().as_secs_f64());
        }
        while let Some(times) = gpu.timers.finished_frame(&gpu.queue) {
            self.take_frame(
                timers::totals(&times).into_iter().map(|pass| (pass.label, pass.seconds)).collect(),
            );
        }
        let painter = ui
            .ctx()
            .layer_painter(egui::LayerId::new(egui::Order::Foreground, ui.scope_id().with("overlay")));
        let source = match gpu.timers.source() {
            // Its drawing happens later, outside any pass.
            TimeSource::Gpu if gpu.is_software() && gpu.adapter.get_info().backend == wgpu::Backend::Gl => {
                "Mean ms; software GL hides drawing time"
            }
            TimeSource::Gpu => "GPU time of each pass, mean ms",
            TimeSource::Cpu => "No GPU timestamps: CPU ms to record",
        };
        self.paint(&painter, ui.ctx().content_rect(), &gpu.name(), source);
        ui.ctx().request_repaint();
    }

    fn take_frame(&mut self, totals: Vec<(String, f64)>) {
        for (label, _) in &totals {
            if !self.passes.iter().any(|(known, _)| known == label) {
                self.passes.push((label.clone(), Series::default()));
            }
        }
        for (label, series) in &mut self.passes {
            series.push(totals.iter().find(|(ran, _)| ran == label).map_or(0.0, |(_, seconds)| *seconds));
        }
    }

    fn paint(&self, painter: &Painter, screen: Rect, adapter: &str, source: &str) {
        let size = vec2(WIDTH, 172.0 + ROW * self.passes.len() as f32);
        let panel = Rect::from_min_size(screen.right_bottom() - size - vec2(8.0, 8.0), size);
        paint::panel(painter, panel, 10.0);
        let inner = panel.shrink(12.0);
        let painter = &painter.with_clip_rect(inner.expand(2.0));
        let line = |y: f32, text: &str, colour| {
            painter.text(pos2(inner.left(), y), Align2::LEFT_CENTER, text, body(13.0), colour)
        };

        line(inner.top() + 6.0, adapter, FAINT);
        let mean = self.frames.mean();
        let summary = format!(
            "Frame {mean:.1} ms, worst {:.1}; {:.0} a second",
            self.frames.most(),
            1000.0 / mean.max(0.1)
        );
        line(inner.top() + 26.0, &summary, CREAM);
        let plot = Rect::from_min_size(inner.min + vec2(0.0, 38.0), vec2(inner.width(), 60.0));
        let top = self.frames.most().max(1.3 * FULL_SPEED_FRAME);
        self.frames.plot(painter, plot, top, |value| if value > FULL_SPEED_FRAME { ALARM } else { OASIS });
        painter.hline(
            plot.x_range(),
            plot.bottom() - plot.height() * FULL_SPEED_FRAME / top,
            Stroke::new(1.0, FAINT),
        );

        line(plot.bottom() + 14.0, source, FAINT);
        for (index, (label, series)) in self.passes.iter().enumerate() {
            let y = plot.bottom() + 35.0 + ROW * index as f32;
            line(y, label, CREAM);
            painter.text(
                pos2(inner.left() + 150.0, y),
                Align2::RIGHT_CENTER,
                format!("{:.2}", series.mean()),
                body(13.0),
                BRASS,
            );
            let spark = Rect::from_x_y_ranges(inner.left() + 160.0..=inner.right(), y - 8.0..=y + 8.0);
            series.plot(painter, spark, series.most().max(0.01), |_| BRASS);
        }
        let legend = inner.bottom() - 6.0;
        for (x, text, colour) in [
            (0.0, "tile changed", Color32::from_rgb(255, 64, 115)),
            (110.0, "tile awake", Color32::from_rgb(77, 255, 115)),
        ] {
            painter.rect_filled(
                Rect::from_center_size(pos2(inner.left() + x + 5.0, legend), vec2(10.0, 10.0)),
                2.0,
                colour,
            );
            painter.text(pos2(inner.left() + x + 16.0, legend), Align2::LEFT_CENTER, text, body(13.0), FAINT);
        }
    }
}

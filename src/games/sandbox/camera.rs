//! Which part of the field is in view. Everything here is in screen pixels and field pixels.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::render::FieldOnScreen;
use crate::sand::{FieldBuffers, Viewport};

const MAX_ZOOM: f32 = 48.0;

pub(super) struct Camera {
    pub viewport: Rect,
    /// Screen pixels per field pixel.
    pub zoom: f32,
    field: Vec2,
    /// The field point in the middle of the viewport.
    centre: Pos2,
    /// Until the user pans or zooms, the whole field stays in view as the window changes.
    fitted: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { viewport: Rect::ZERO, zoom: 1.0, field: Vec2::ZERO, centre: Pos2::ZERO, fitted: true }
    }
}

impl Camera {
    /// Call each frame. A field of another size is shown whole.
    pub fn frame(&mut self, viewport: Rect, [width, height]: [u32; 2]) {
        let field = vec2(width as f32, height as f32);
        // The panels can leave no room in a small window, and an inverted rectangle cannot be clamped to.
        self.viewport = Rect::from_min_size(viewport.min, viewport.size().max(Vec2::splat(4.0)));
        if std::mem::replace(&mut self.field, field) != field || self.fitted {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        self.zoom = self.fitting_zoom();
        self.centre = (self.field / 2.0).to_pos2();
        self.fitted = true;
    }

    pub fn is_fitted(&self) -> bool {
        self.fitted
    }

    fn fitting_zoom(&self) -> f32 {
        let zoom = (self.viewport.size() / self.field).min_elem().clamp(0.001, MAX_ZOOM);
        // A whole number of screen pixels to a grain is sharpest, and worth a small margin.
        if zoom.floor() > 0.9 * zoom { zoom.floor() } else { zoom }
    }

    pub fn pan(&mut self, screen_offset: Vec2) {
        let centre = self.centre + vec2(-screen_offset.x, screen_offset.y) / self.zoom;
        self.centre = centre.clamp(Pos2::ZERO, self.field.to_pos2());
        self.fitted = false;
    }

    /// Keeps the field point under `pivot` where it is.
    pub fn zoom_by(&mut self, factor: f32, pivot: Pos2) {
        let before = self.zoom;
        self.zoom = (before * factor).clamp(self.fitting_zoom() / 2.0, MAX_ZOOM);
        self.pan((pivot - self.viewport.center()) * (1.0 - self.zoom / before));
    }

    /// Where the field's bottom left corner is: on a whole screen pixel, so that a pan shifts the
    /// picture and does not resample it.
    pub fn origin(&self) -> Pos2 {
        (self.viewport.center() + vec2(-self.centre.x, self.centre.y) * self.zoom).round()
    }

    pub fn show<'a>(&self, buffers: &'a FieldBuffers) -> FieldOnScreen<'a> {
        FieldOnScreen { buffers, viewport: self.viewport, origin: self.origin(), zoom: self.zoom }
    }

    pub fn placement(&self) -> Viewport {
        let Rect { min, max } = self.viewport;
        Viewport { rect: [min.x, min.y, max.x, max.y], origin: self.origin().into(), zoom: self.zoom }
    }

    pub fn to_field(&self, screen: Pos2) -> Pos2 {
        pos2(screen.x - self.origin().x, self.origin().y - screen.y) / self.zoom
    }
}

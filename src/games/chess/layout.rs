//! The camera and the overlay, for a window of any shape.

use egui::{Pos2, Rect, Vec2, vec2};
use glam::{Vec3, vec3};

use super::geometry::PickRay;
use crate::render::Camera;

/// The side of the CRT's UI in points. On the table a point is about a pixel at 1280 x 720.
pub(super) const MONITOR_SIZE: f32 = 250.0;

/// The eye, what it looks at, and the tangents of half of what it must see, across and up.
type Viewpoint = (Vec3, Vec3, [f32; 2]);

const OVER_THE_BOARD: Viewpoint = (vec3(-0.5, 13.2, 12.2), vec3(-0.5, 0.9, -1.0), [0.41, 0.23]);
const SEATED: Viewpoint = (vec3(0.6, 5.6, 10.6), vec3(0.6, 2.1, -1.0), [0.65, 0.37]);
/// With no room beside the board, the CRT's picture goes under it.
const NARROW: Viewpoint = (vec3(0.0, 11.6, 8.0), vec3(0.0, 0.0, 0.1), [0.265, 0.41]);

pub(crate) struct Layout {
    pub screen: Rect,
    pub camera: Camera,
    pub menu_button: Rect,
    /// For a menu that leaves the board in view, and for one that need not.
    pub side_menu: Rect,
    pub middle_menu: Rect,
    /// Where the CRT's picture lies on the window, if it does.
    pub(super) flat_monitor: Option<Rect>,
    pub(super) help: Pos2,
}

impl Layout {
    pub fn new(screen: Rect, is_seated: bool) -> Self {
        let (aspect, is_wide) = (screen.aspect_ratio(), screen.aspect_ratio() >= 1.0);
        let (eye, target, [across, up]) = match (is_wide, is_seated) {
            (true, false) => OVER_THE_BOARD,
            (true, true) => SEATED,
            (false, _) => NARROW,
        };
        let field_of_view = 2.0 * up.max(across / aspect).atan().to_degrees();
        let column =
            |middle: Pos2, width| Rect::from_center_size(middle, vec2(width, screen.height() - 32.0));
        let middle_menu = column(screen.center(), 460.0);
        let flat_monitor = (!is_wide).then(|| {
            Rect::from_center_size(
                screen.center_bottom() - vec2(0.0, MONITOR_SIZE / 2.0 + 10.0),
                Vec2::splat(MONITOR_SIZE),
            )
        });
        Self {
            screen,
            camera: Camera::looking_at(eye, target, field_of_view, aspect),
            menu_button: Rect::from_min_size(screen.right_top() + vec2(-112.0, 14.0), vec2(96.0, 36.0)),
            side_menu: if is_wide {
                column(screen.right_center() - vec2(176.0, 0.0), 328.0)
            } else {
                middle_menu
            },
            middle_menu,
            flat_monitor,
            help: if is_wide {
                screen.center_bottom() - vec2(0.0, 17.0)
            } else {
                screen.center_top() + vec2(0.0, 84.0)
            },
        }
    }

    pub fn pick_ray(&self, at: Pos2) -> PickRay {
        PickRay { eye: self.camera.eye, ray: self.camera.ray((at.to_vec2() / self.screen.size()).to_pos2()) }
    }

    /// Whether a click here is meant for the overlay.
    pub fn covers(&self, at: Pos2) -> bool {
        self.menu_button.contains(at) || self.flat_monitor.is_some_and(|monitor| monitor.contains(at))
    }
}

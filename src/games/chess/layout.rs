//! The camera and the overlay, for a window of any shape.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use glam::{Vec3, vec3};

use super::geometry::{BOARD, BORDER, PickRay, SQUARE};
use crate::render::Camera;

/// The side of the CRT's UI in points. On the table a point is about a pixel at 1280 x 720.
pub(super) const MONITOR_SIZE: f32 = 250.0;
const SIDE_MENU_WIDTH: f32 = 328.0;
/// The camera's height in the view from above. From this far, perspective hardly shows.
const OVERHEAD_HEIGHT: f32 = 30.0;

/// The eye, the point that it looks at, and the tangents of the least half-angles of view, across and up.
type Viewpoint = (Vec3, Vec3, [f32; 2]);

const STANDING: Viewpoint = (vec3(-0.5, 13.2, 12.2), vec3(-0.5, 0.9, -1.0), [0.41, 0.23]);
const SEATED: Viewpoint = (vec3(0.6, 5.6, 10.6), vec3(0.6, 2.1, -1.0), [0.65, 0.37]);
/// For a tall window, which has no room for the CRT beside the board.
const NARROW: Viewpoint = (vec3(0.0, 11.6, 8.0), vec3(0.0, 0.0, 0.1), [0.265, 0.41]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CameraMode {
    Standing,
    /// Straight down, with the pieces laid flat as in a diagram, so that none hides another.
    Overhead,
    /// From low down, with the horizon in view.
    Seated,
}

impl CameraMode {
    /// Indexed by the setting `chess_view`.
    pub const ALL: [Self; 3] = [Self::Standing, Self::Overhead, Self::Seated];
}

pub(super) struct Layout {
    pub screen: Rect,
    pub mode: CameraMode,
    pub camera: Camera,
    pub menu_button: Rect,
    pub view_button: Rect,
    /// The area for a menu that leaves the board in view.
    pub side_menu: Rect,
    pub middle_menu: Rect,
    /// Where the monitor's UI is painted flat on the window, in a view that leaves out the CRT.
    pub flat_monitor: Option<Rect>,
    /// The centres of the banner and of the line of help.
    pub banner: Pos2,
    pub help: Pos2,
}

/// Looks straight down, so that the board is as large as fits in `area` and centred in it.
fn overhead(screen: Rect, area: Rect) -> Viewpoint {
    let points_per_unit = area.size().min_elem().max(1.0) / (8.0 * SQUARE + 2.0 * BORDER);
    let offset = (screen.center() - area.center()) / points_per_unit;
    let target = BOARD + vec3(offset.x, 0.0, offset.y);
    let tangents = screen.size() / 2.0 / points_per_unit / OVERHEAD_HEIGHT;
    // The slight tilt defines which way is up on the screen.
    (target + vec3(0.0, 1.0, 0.01) * OVERHEAD_HEIGHT, target, tangents.into())
}

impl Layout {
    pub fn new(screen: Rect, mode: CameraMode) -> Self {
        Self::panned(screen, mode, 0.0)
    }

    /// With the camera moved a little to the right, so that the side menu covers none of the board.
    pub fn beside_menu(screen: Rect, mode: CameraMode) -> Self {
        let is_covered = mode == CameraMode::Standing && screen.aspect_ratio() >= 1.0;
        Self::panned(screen, mode, if is_covered { 0.62 } else { 0.0 })
    }

    fn panned(screen: Rect, mode: CameraMode, pan: f32) -> Self {
        let (aspect, is_wide) = (screen.aspect_ratio(), screen.aspect_ratio() >= 1.0);
        let column =
            |middle: Pos2, width| Rect::from_center_size(middle, vec2(width, screen.height() - 32.0));
        let middle_menu = column(screen.center(), 460.0);
        let side_menu =
            column(screen.right_center() - vec2(SIDE_MENU_WIDTH / 2.0 + 12.0, 0.0), SIDE_MENU_WIDTH);
        let monitor_at = |centre| Rect::from_center_size(centre, Vec2::splat(MONITOR_SIZE));
        let under_board = monitor_at(screen.center_bottom() - vec2(0.0, MONITOR_SIZE / 2.0 + 10.0));
        let beside_board = monitor_at(screen.left_top() + vec2(22.0, 76.0) + Vec2::splat(MONITOR_SIZE / 2.0));
        let ((eye, target, [across, up]), flat_monitor) = match (is_wide, mode) {
            (true, CameraMode::Standing) => (STANDING, None),
            (true, CameraMode::Seated) => (SEATED, None),
            (true, CameraMode::Overhead) => {
                let corner = pos2(side_menu.left() - 6.0, screen.bottom() - 38.0);
                let area = Rect::from_min_max(pos2(beside_board.right() + 18.0, screen.top() + 10.0), corner);
                (overhead(screen, area), Some(beside_board))
            }
            (false, CameraMode::Overhead) => {
                let area =
                    screen.shrink(10.0).with_min_y(screen.top() + 112.0).with_max_y(under_board.top() - 12.0);
                (overhead(screen, area), Some(under_board))
            }
            (false, _) => (NARROW, Some(under_board)),
        };
        let field_of_view = 2.0 * up.max(across / aspect).atan().to_degrees();
        let button_at = |corner| Rect::from_min_size(corner, vec2(96.0, 36.0));
        // From above the table fills a wide window, so the banner and the buttons join the monitor beside it.
        let has_side_panel = is_wide && mode == CameraMode::Overhead;
        let menu_button = button_at(match has_side_panel {
            true => beside_board.center_bottom() + vec2(5.0, 16.0),
            false => screen.right_top() + vec2(-112.0, 14.0),
        });
        Self {
            screen,
            mode,
            camera: Camera::looking_at(eye + Vec3::X * pan, target + Vec3::X * pan, field_of_view, aspect),
            menu_button,
            view_button: button_at(if is_wide {
                menu_button.min - vec2(106.0, 0.0)
            } else {
                screen.min + vec2(16.0, 14.0)
            }),
            side_menu: if is_wide { side_menu } else { middle_menu },
            middle_menu,
            flat_monitor,
            banner: pos2(if has_side_panel { beside_board } else { screen }.center().x, screen.top() + 38.0),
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

    /// Whether a click at this point is meant for the overlay.
    pub fn covers(&self, at: Pos2) -> bool {
        [self.menu_button, self.view_button]
            .into_iter()
            .chain(self.flat_monitor)
            .any(|part| part.contains(at))
    }
}

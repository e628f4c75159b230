//! Where the arena stands in the desert, and where it and the HUD's panels lie on the screen.

use egui::{Pos2, Rect, pos2};
use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use crate::games::paint::rules::{GRID_SIZE, SEATS};
use crate::render::Camera;

/// The arena's slope in degrees. It is the face of a ramp, so that one view holds all of it and the sky too.
pub(super) const SLOPE: f32 = 48.0;
/// The height of the arena's southern edge above the sand.
pub(super) const BASE_HEIGHT: f32 = 2.6;
const EYE: Vec3 = vec3(0.0, 29.0, 105.0);
/// Sizes of the HUD, in points.
const CARD: egui::Vec2 = egui::vec2(178.0, 92.0);
const MARGIN: f32 = 12.0;
const CLOCK_HEIGHT: f32 = 62.0;
const STATUS_BAR_HEIGHT: f32 = 56.0;

/// The transform from arena coordinates (east, up and south, in tiles) to the world.
pub(super) fn to_world() -> Mat4 {
    Mat4::from_translation(Vec3::Y * BASE_HEIGHT)
        * Mat4::from_rotation_x(SLOPE.to_radians())
        * Mat4::from_translation(vec3(-0.5, 0.0, -1.0) * GRID_SIZE as f32)
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub camera: Camera,
    /// The window, in points.
    pub screen: Rect,
    /// The bounding box of the tiles, in points.
    pub arena: Rect,
    pub cards: [Rect; SEATS],
    pub clock: Rect,
    /// The area for a note on the match. It is clear of the tiles, so a note never hides a mine.
    pub note: Rect,
    to_world: Mat4,
}

impl Layout {
    pub fn new(screen: Rect) -> Self {
        let (to_world, side) = (to_world(), GRID_SIZE as f32);
        // Project the arena's corners onto the plane z = 0.
        let seen = |x, z| {
            let point = to_world.transform_point3(vec3(x, 0.0, z));
            EYE.lerp(point, EYE.z / (EYE.z - point.z)).truncate()
        };
        let (low, high) = (seen(0.0, side), vec2(seen(side, side).x, seen(side, 0.0).y));
        let between =
            screen.with_min_y(screen.top() + CLOCK_HEIGHT).with_max_y(screen.bottom() - STATUS_BAR_HEIGHT);
        let beside = between.shrink2(egui::vec2(CARD.x + 2.0 * MARGIN, 0.0));
        let stacked = between.shrink2(egui::vec2(2.0 * MARGIN, CARD.y + 2.0 * MARGIN));
        let scale_in = |area: Rect| (vec2(area.width(), area.height()) / (high - low)).min_element().max(0.5);
        let is_beside = scale_in(beside) >= scale_in(stacked);
        let scale = scale_in(if is_beside { beside } else { stacked });
        let arena = Rect::from_center_size(between.center(), ((high - low) * scale).to_array().into());

        let on_plane = |at: Pos2| low + vec2(at.x - arena.left(), arena.bottom() - at.y) / scale;
        let [from, to] = [screen.left_bottom(), screen.right_top()].map(on_plane);
        // Each card lies by its player's quadrant.
        let cards: [Rect; SEATS] = std::array::from_fn(|seat| {
            let (east, north) = (if seat % 2 == 1 { 1.0 } else { -1.0 }, seat >= 2);
            let beyond = arena.size() / 2.0 + CARD / 2.0;
            let (x, y) = match (is_beside, north) {
                (true, true) => (beyond.x + MARGIN, -0.05 * arena.height()),
                (true, false) => (beyond.x + MARGIN, -0.05 * arena.height() + CARD.y + MARGIN),
                (false, true) => (beyond.x - CARD.x, -beyond.y - 2.0 * MARGIN),
                (false, false) => (beyond.x - CARD.x, beyond.y + 2.0 * MARGIN),
            };
            Rect::from_center_size(arena.center() + egui::vec2(east * x, y), CARD)
        });
        let top = cards[2].top().min(arena.top() - 8.0);
        let clock = Rect::from_center_size(pos2(arena.center().x, top - 27.0), egui::vec2(112.0, 44.0));
        let note = match clock.top() - screen.top() > 2.0 * CLOCK_HEIGHT {
            true => {
                screen.shrink(MARGIN).with_min_y(clock.top() - CLOCK_HEIGHT).with_max_y(clock.top() - MARGIN)
            }
            false => clock
                .with_min_x(clock.right() + MARGIN)
                .with_max_x((clock.right() + 420.0).min(screen.right() - MARGIN)),
        };
        Self {
            camera: Camera::through_window(EYE, [from.x, to.x], [from.y, to.y]),
            screen,
            arena,
            cards,
            clock,
            note,
            to_world,
        }
    }

    /// Projects a point given in tiles to the screen, as fractions of its size.
    pub fn project(&self, position: Vec2, height: f32) -> Pos2 {
        self.camera.project(self.to_world.transform_point3(vec3(position.x, height, position.y)))
    }

    pub fn above(&self, position: Vec2, height: f32) -> Pos2 {
        self.screen.lerp_inside(self.project(position, height).to_vec2())
    }

    pub fn point(&self, position: Vec2) -> Pos2 {
        self.above(position, 0.0)
    }

    /// The width of a tile at `position`, in points.
    pub fn tile(&self, position: Vec2) -> f32 {
        self.point(position + Vec2::X).x - self.point(position).x
    }

    pub fn outline(&self, low: Vec2, high: Vec2) -> Vec<Pos2> {
        [low, low.with_x(high.x), high, high.with_x(low.x)].map(|corner| self.point(corner)).into()
    }

    /// The points of a circle on the floor, or of a `fraction` of one, clockwise from the north.
    pub fn arc(&self, centre: Vec2, radius: f32, fraction: f32) -> Vec<Pos2> {
        let point =
            |step: u32| Vec2::from_angle(std::f32::consts::TAU * (fraction * step as f32 / 24.0 - 0.25));
        (0..=24).map(|step| self.point(centre + radius * point(step))).collect()
    }

    /// A rectangle that the tiles cover completely, as fractions of the screen.
    pub fn covered(&self) -> Rect {
        let [west, east] = [0.0, GRID_SIZE as f32].map(|x| self.project(vec2(x, 0.0), 0.0));
        Rect::from_min_max(west, pos2(east.x, self.project(Vec2::splat(GRID_SIZE as f32), 0.0).y))
    }
}

#[test]
fn the_arena_and_the_hud_fit_any_window_without_meeting() {
    for size in
        [(1280.0, 720.0), (1024.0, 576.0), (680.0, 1040.0), (544.0, 832.0), (1000.0, 1000.0), (3000.0, 720.0)]
    {
        let layout = Layout::new(Rect::from_min_size(Pos2::ZERO, size.into()));
        let drawn = Rect::from_points(&layout.outline(Vec2::ZERO, Vec2::splat(GRID_SIZE as f32)));
        assert!(
            drawn.min.distance(layout.arena.min) + drawn.max.distance(layout.arena.max) < 0.5,
            "{size:?}"
        );
        let all: Vec<_> = layout.cards.into_iter().chain([drawn, layout.clock, layout.note]).collect();
        for (index, part) in all.iter().enumerate() {
            assert!(layout.screen.contains_rect(*part), "{size:?}");
            assert!(all[..index].iter().all(|other| !other.intersects(*part)), "{size:?}");
        }
    }
}

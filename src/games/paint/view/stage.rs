//! Where the arena stands in the desert, and where it and the panels lie on the screen.

use egui::{Pos2, Rect, pos2};
use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use crate::games::paint::rules::{SEATS, SIDE};
use crate::render::Camera;

/// The arena is the face of a ramp, so that one view holds all of it and the sky too. In degrees.
pub(super) const SLOPE: f32 = 48.0;
/// The height of its southern edge above the sand.
pub(super) const FOOT: f32 = 2.6;
const EYE: Vec3 = vec3(0.0, 29.0, 105.0);
/// These are in points.
const CARD: egui::Vec2 = egui::vec2(178.0, 92.0);
const MARGIN: f32 = 12.0;
const CLOCK_ROOM: f32 = 62.0;
const KIT_ROOM: f32 = 56.0;

/// From east, up and south in tiles.
pub(super) fn to_world() -> Mat4 {
    Mat4::from_translation(Vec3::Y * FOOT)
        * Mat4::from_rotation_x(SLOPE.to_radians())
        * Mat4::from_translation(vec3(-0.5, 0.0, -1.0) * SIDE as f32)
}

#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub camera: Camera,
    /// These are in points.
    pub screen: Rect,
    /// Around the tiles.
    pub arena: Rect,
    pub cards: [Rect; SEATS],
    to_world: Mat4,
}

impl Stage {
    pub fn new(screen: Rect) -> Self {
        let (to_world, side) = (to_world(), SIDE as f32);
        // The arena's outline, as seen on the plane z = 0.
        let seen = |x, z| {
            let point = to_world.transform_point3(vec3(x, 0.0, z));
            EYE.lerp(point, EYE.z / (EYE.z - point.z)).truncate()
        };
        let (low, high) = (seen(0.0, side), vec2(seen(side, side).x, seen(side, 0.0).y));
        let between = screen.with_min_y(screen.top() + CLOCK_ROOM).with_max_y(screen.bottom() - KIT_ROOM);
        let beside = between.shrink2(egui::vec2(CARD.x + 2.0 * MARGIN, 0.0));
        let stacked = between.shrink2(egui::vec2(2.0 * MARGIN, CARD.y + 2.0 * MARGIN));
        let scale_in = |room: Rect| (vec2(room.width(), room.height()) / (high - low)).min_element().max(0.5);
        let is_beside = scale_in(beside) >= scale_in(stacked);
        let scale = scale_in(if is_beside { beside } else { stacked });
        let arena = Rect::from_center_size(between.center(), ((high - low) * scale).to_array().into());

        let on_plane = |at: Pos2| low + vec2(at.x - arena.left(), arena.bottom() - at.y) / scale;
        let [from, to] = [screen.left_bottom(), screen.right_top()].map(on_plane);
        // Each card lies by its player's quadrant.
        let cards = std::array::from_fn(|seat| {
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
        Self {
            camera: Camera::through_window(EYE, [from.x, to.x], [from.y, to.y]),
            screen,
            arena,
            cards,
            to_world,
        }
    }

    /// `place` and `height` are in tiles, and the result in shares of the screen.
    pub fn share(&self, place: Vec2, height: f32) -> Pos2 {
        self.camera.project(self.to_world.transform_point3(vec3(place.x, height, place.y)))
    }

    pub fn above(&self, place: Vec2, height: f32) -> Pos2 {
        self.screen.lerp_inside(self.share(place, height).to_vec2())
    }

    pub fn point(&self, place: Vec2) -> Pos2 {
        self.above(place, 0.0)
    }

    /// The width of a tile there, in points.
    pub fn tile(&self, place: Vec2) -> f32 {
        self.point(place + Vec2::X).x - self.point(place).x
    }

    pub fn outline(&self, low: Vec2, high: Vec2) -> Vec<Pos2> {
        [low, low.with_x(high.x), high, high.with_x(low.x)].map(|corner| self.point(corner)).into()
    }

    /// A circle on the floor, or a `share` of one clockwise from the north.
    pub fn arc(&self, centre: Vec2, radius: f32, share: f32) -> Vec<Pos2> {
        let point = |step: u32| Vec2::from_angle(std::f32::consts::TAU * (share * step as f32 / 24.0 - 0.25));
        (0..=24).map(|step| self.point(centre + radius * point(step))).collect()
    }

    /// The part of the screen that the tiles surely cover, in shares of it.
    pub fn covered(&self) -> Rect {
        let [west, east] = [0.0, SIDE as f32].map(|x| self.share(vec2(x, 0.0), 0.0));
        Rect::from_min_max(west, pos2(east.x, self.share(Vec2::splat(SIDE as f32), 0.0).y))
    }
}

#[test]
fn the_arena_and_the_cards_fit_any_window_without_meeting() {
    for size in
        [(1280.0, 720.0), (1024.0, 576.0), (680.0, 1040.0), (544.0, 832.0), (1000.0, 1000.0), (3000.0, 720.0)]
    {
        let stage = Stage::new(Rect::from_min_size(Pos2::ZERO, size.into()));
        let drawn = Rect::from_points(&stage.outline(Vec2::ZERO, Vec2::splat(SIDE as f32)));
        assert!(drawn.min.distance(stage.arena.min) + drawn.max.distance(stage.arena.max) < 0.5, "{size:?}");
        let all: Vec<_> = stage.cards.into_iter().chain([drawn]).collect();
        for (index, part) in all.iter().enumerate() {
            assert!(stage.screen.contains_rect(*part), "{size:?}");
            assert!(all[..index].iter().all(|other| !other.intersects(*part)), "{size:?}");
        }
    }
}

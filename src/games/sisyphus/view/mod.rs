//! A climb as a scene, seen from behind the player.

mod figure;
mod hazards;
mod hud;
mod ice;
mod landscape;
mod models;
mod particles;
mod xray;

use glam::{Vec3, vec3};

use self::figure::Figure;
use self::landscape::THEMES;
use self::particles::Particles;
use super::rules::{BOULDER_RADIUS, CameraAngles, Climb, Event, Input};
use crate::app::screen::Frame;
use crate::base::clock::TICK_SECONDS;
use crate::games::arcade;
use crate::render::{Camera, Graphics, Item, Lamp, Quality, RenderScene};

/// The vertical field of view in degrees, in a wide window and in a tall one.
const FIELD_OF_VIEW: [f32; 2] = [64.0, 84.0];
/// The sun moves in steps of this many of its seconds, so that shadows do not shimmer.
const SUN_STEP: f32 = 2.0;

pub(super) struct View {
    scenery: Vec<Item>,
    fixtures: Vec<Item>,
    figure: Figure,
    particles: Particles,
    /// The boulder's best progress so far, which sets the time of day.
    progress: f32,
    shake_size: f32,
    /// When the latest ward was lit, in seconds.
    ward_lit_at: f32,
}

impl View {
    pub fn new(graphics: &Graphics, stage: usize) -> Self {
        Self {
            scenery: landscape::scenery(graphics, stage),
            fixtures: landscape::fixtures(graphics, stage),
            figure: Figure::default(),
            particles: Particles::default(),
            progress: 0.0,
            shake_size: 0.0,
            ward_lit_at: 0.0,
        }
    }

    pub fn renew(&mut self, graphics: &Graphics, stage: usize) {
        *self = Self { progress: self.progress, ..Self::new(graphics, stage) };
    }

    /// Updates the animation. Call it after each tick.
    pub fn update(&mut self, climb: &Climb, input: Input) {
        self.figure.update(&climb.player, input, climb.time.is_some());
        self.particles.update(climb);
        self.progress = self.progress.max(climb.progress());
        self.shake_size *= 0.95;
        for event in &climb.events {
            match event {
                Event::Struck(_) => self.shake_size = 0.16,
                Event::WardLit => self.ward_lit_at = climb.seconds(),
                _ => {}
            }
        }
    }

    pub fn show(
        &self,
        frame: &Frame<'_>,
        climb: &Climb,
        look: CameraAngles,
        fraction: f32,
        has_hud: bool,
    ) -> RenderScene {
        let (graphics, theme, screen) = (frame.graphics, &THEMES[climb.stage], frame.ui.ctx().content_rect());
        let (seconds, reduced_motion) =
            (climb.seconds() - (1.0 - fraction) * TICK_SECONDS, frame.app.user_data.settings.reduced_motion);
        let ((player, _), (boulder, roll)) =
            (climb.player.body.between(fraction), climb.boulder.between(fraction));
        let shake = vec3((seconds * 67.0).sin(), (seconds * 83.0).sin(), 0.0)
            * if reduced_motion { 0.0 } else { self.shake_size };
        let eye = look.eye(player) + shake;
        let field_of_view = FIELD_OF_VIEW[usize::from(!crate::ui::is_wide(screen))];
        let sun_seconds =
            theme.sun_seconds[0] + (theme.sun_seconds[1] - theme.sun_seconds[0]) * self.progress;
        let sky = arcade::sky_after((sun_seconds / SUN_STEP).round() * SUN_STEP, &frame.app.presets);
        let is_icy = climb.stage == ice::STAGE;
        let sky = if is_icy { ice::sky(sky) } else { sky };
        // Aim at a far point, since a near one would shake with the rounding of the eye's position.
        let camera =
            Camera::looking_at(eye, eye + 100.0 * look.direction(), field_of_view, screen.aspect_ratio());
        if has_hud {
            xray::paint(frame.ui.painter(), screen, camera, climb, fraction);
            hud::paint(frame, climb, climb.seconds() - self.ward_lit_at);
        }

        let mut actors = self.figure.items(graphics, player, look.body(), fraction);
        let stone = Item::new(graphics.mesh(models::boulder), boulder).turned(roll);
        actors.extend(hazards::faded(stone, 2.5 * (eye.distance(boulder) - BOULDER_RADIUS - 0.5)));
        actors.extend(self.fixtures.iter().cloned());
        if is_icy {
            actors.extend(ice::aurora(graphics, eye, if reduced_motion { 0.0 } else { seconds }));
        }
        actors.extend(hazards::debris(graphics, climb, fraction));
        actors.extend(hazards::wards(graphics, climb, seconds));
        actors.extend(hazards::hammers(graphics, climb, seconds, eye));
        let mut scenery = Vec::new();
        if !reduced_motion {
            actors.extend(self.particles.items(graphics, seconds));
            if is_icy {
                scenery.extend(particles::snow(graphics, eye, look.direction(), seconds));
            }
        }
        scenery.extend(self.scenery.iter().cloned());
        let reach = if frame.quality() == Quality::Low { 15.0 } else { 36.0 };
        RenderScene {
            camera,
            camera_moves: true,
            sky,
            heading: theme.heading,
            metres_per_unit: 0.11,
            lamp: Lamp {
                at: player + look.body() * vec3(0.0, 3.5, -1.5),
                colour: vec3(1.1, 0.75, 0.45) * sky.darkness(),
                reach: 6.0,
            },
            shadow_sphere: (player + look.body() * Vec3::Z * 0.45 * reach, reach),
            hidden: egui::Rect::NOTHING,
            scenery,
            actors,
            signs: Vec::new(),
        }
    }
}

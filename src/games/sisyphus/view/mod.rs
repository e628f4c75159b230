//! A climb as a scene, seen from behind the player.

mod chips;
mod figure;
mod hazards;
mod hud;
mod landscape;
mod models;

use glam::{Vec3, vec3};

use self::chips::Chips;
use self::figure::Figure;
use self::landscape::THEMES;
use super::rules::course::STAGES;
use super::rules::{BOULDER_RADIUS, Climb, Event, Input, Look};
use crate::app::screen::Frame;
use crate::base::clock::TICK_SECONDS;
use crate::games::arcade;
use crate::render::{Camera, Graphics, Item, Lamp, Quality, RenderScene};

/// From top to bottom, in degrees, in a wide window and in a tall one.
const FIELD_OF_VIEW: [f32; 2] = [64.0, 84.0];
/// The sun moves by steps of this many of its seconds, between which shadows hold still.
const SUN_STEP: f32 = 2.0;

pub(super) struct View {
    scenery: Vec<Item>,
    fixtures: Vec<Item>,
    figure: Figure,
    chips: Chips,
    /// The boulder's highest, which the sun follows.
    progress: f32,
    tremor: f32,
    /// In seconds.
    ward_lit_at: f32,
}

impl View {
    pub fn new(graphics: &Graphics, stage: usize) -> Self {
        Self {
            scenery: landscape::scenery(graphics, stage),
            fixtures: landscape::fixtures(graphics, stage),
            figure: Figure::default(),
            chips: Chips::default(),
            progress: 0.0,
            tremor: 0.0,
            ward_lit_at: 0.0,
        }
    }

    pub fn renew(&mut self, graphics: &Graphics, stage: usize) {
        *self = Self { progress: self.progress, ..Self::new(graphics, stage) };
    }

    /// Call after each tick.
    pub fn follow(&mut self, climb: &Climb, input: Input) {
        self.figure.follow(&climb.player, input, climb.time.is_some());
        self.chips.follow(climb);
        (self.progress, self.tremor) = (self.progress.max(climb.progress()), self.tremor * 0.95);
        for event in &climb.events {
            match event {
                Event::Struck(_) => self.tremor = 0.16,
                Event::WardLit => self.ward_lit_at = climb.seconds(),
                _ => {}
            }
        }
    }

    pub fn show(
        &self,
        frame: &Frame<'_>,
        climb: &Climb,
        look: Look,
        share: f32,
        has_hud: bool,
    ) -> RenderScene {
        let (graphics, theme, screen) = (frame.graphics, &THEMES[climb.stage], frame.ui.ctx().content_rect());
        let (seconds, is_calm) =
            (climb.seconds() - (1.0 - share) * TICK_SECONDS, frame.app.profile.settings.reduced_motion);
        let ((player, _), (boulder, roll)) = (climb.player.body.between(share), climb.boulder.between(share));
        let shake = vec3((seconds * 67.0).sin(), (seconds * 83.0).sin(), 0.0)
            * if is_calm { 0.0 } else { self.tremor };
        let eye = look.eye(player) + shake;
        let field_of_view = FIELD_OF_VIEW[usize::from(!crate::ui::is_wide(screen))];
        let hour = theme.hours[0] + (theme.hours[1] - theme.hours[0]) * self.progress;
        let sky = arcade::sky_after((hour / SUN_STEP).round() * SUN_STEP, &frame.app.presets);
        if has_hud {
            hud::paint(frame, climb, climb.seconds() - self.ward_lit_at);
        }

        let mut actors = self.figure.items(graphics, player, look.body(), share);
        let stone = Item::new(graphics.mesh(models::boulder), boulder).turned(roll);
        actors.extend(hazards::faded(stone, 2.5 * (eye.distance(boulder) - BOULDER_RADIUS - 0.5)));
        actors.extend(self.fixtures.iter().cloned());
        actors.extend(hazards::debris(graphics, climb, share));
        actors.extend(hazards::wards(graphics, climb, seconds));
        actors.extend(hazards::hammers(graphics, climb, seconds, eye));
        let mut scenery = Vec::new();
        if !is_calm {
            actors.extend(self.chips.items(graphics, seconds));
            if climb.stage + 1 == STAGES.len() {
                scenery.extend(chips::snow(graphics, eye, look.direction(), seconds));
            }
        }
        scenery.extend(self.scenery.iter().cloned());
        let reach = if frame.quality() == Quality::Low { 15.0 } else { 36.0 };
        RenderScene {
            // A far target, since a near one would shake with the rounding of the eye's place.
            camera: Camera::looking_at(
                eye,
                eye + 100.0 * look.direction(),
                field_of_view,
                screen.aspect_ratio(),
            ),
            is_roving: true,
            sky,
            heading: theme.heading,
            metres_a_unit: 0.11,
            lamp: Lamp {
                at: player + look.body() * vec3(0.0, 3.5, -1.5),
                colour: vec3(1.1, 0.75, 0.45) * sky.darkness(),
                reach: 6.0,
            },
            shadowed: (player + look.body() * Vec3::Z * 0.45 * reach, reach),
            hidden: egui::Rect::NOTHING,
            scenery,
            actors,
            signs: Vec::new(),
        }
    }
}

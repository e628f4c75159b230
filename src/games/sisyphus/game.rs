//! Connects a climb to its controls, sounds, view and best times.

use super::records::{FULL_CLIMB, best_time, stage_id, time_text};
use super::rules::road::clearance;
use super::rules::stages::{DebrisKind, STAGES};
use super::rules::{BOULDER_RADIUS, CameraAngles, Climb, Event, Input};
use super::view::View;
use crate::app::audio::Cue;
use crate::app::menus::Rules;
use crate::app::screen::Frame;
use crate::app::user_data::{Best, Progress};
use crate::base::error::Result;
use crate::games::arcade::{Controls, Ending, Game};
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::theme::OASIS_LIGHT;
use crate::ui::{Page, Row};

/// Turn rates in radians: per count of the mouse, and per second of a full stick.
const MOUSE_TURN: f32 = 0.0022;
const STICK_TURN: f32 = 2.4;

#[derive(Clone, Copy)]
pub(super) struct Start {
    stage: usize,
    /// The time of the earlier stages, if the climb began at the first.
    ticks_before: Option<u32>,
}

impl Start {
    pub fn position(stage: usize) -> Self {
        Self { stage, ticks_before: (stage == 0).then_some(0) }
    }
}

pub(super) struct Sisyphus {
    pub climb: Climb,
    pub look: CameraAngles,
    ticks_before: Option<u32>,
    view: View,
}

impl Sisyphus {
    fn cue(&self, event: Event) -> Option<Cue> {
        Some(match event {
            Event::Jumped => Cue::Jump,
            Event::Struck(_) => Cue::Blast,
            Event::Marked(DebrisKind::Ice) => Cue::Warning,
            Event::Marked(DebrisKind::Rock) => Cue::Clunk,
            Event::Broke(DebrisKind::Ice, _) => Cue::Clink,
            Event::Broke(DebrisKind::Rock, _) => return None,
            Event::Respawned(_) => Cue::Warp,
            Event::WardLit => Cue::Chime(self.climb.ward),
            Event::Arrived => Cue::Victory,
        })
    }

    /// The time of the whole climb, if this stage has just completed it.
    fn full_climb_time(&self) -> Option<u32> {
        Some(self.ticks_before? + self.climb.time?).filter(|_| self.climb.stage + 1 == STAGES.len())
    }
}

impl Game for Sisyphus {
    type Start = Start;
    const NAME: &'static str = "sisyphus";
    const RULES: Rules =
        Rules(&["sisyphus-move", "sisyphus-push", "sisyphus-wards", "sisyphus-hazards", "sisyphus-fall"]);
    const CAPTURES_CURSOR: bool = true;

    fn new(graphics: &Graphics, Start { stage, ticks_before }: Start, seed: u32) -> Result<Self> {
        Ok(Self {
            climb: Climb::new(stage, seed),
            look: CameraAngles::UPHILL,
            ticks_before,
            view: View::new(graphics, stage),
        })
    }

    fn starts(progress: &Progress) -> Vec<Row<Start>> {
        let row = |stage: usize| {
            let (id, whole) = (stage_id(stage), best_time(progress, FULL_CLIMB).filter(|_| stage == 0));
            let best = best_time(progress, &id);
            let is_open = stage == 0 || best.or_else(|| best_time(progress, &stage_id(stage - 1))).is_some();
            let mut about = vec![tr!(format!("{id}-about"))];
            about.extend(whole.map(|whole| tr!("sisyphus-whole-best", time = time_text(whole))));
            let value = match best {
                Some(best) => tr!("best-result", result = time_text(best)),
                None if is_open => String::new(),
                None => tr!("locked"),
            };
            Row::new(tr!(id), Start::position(stage)).showing(value).about(about.join("\n")).only_if(is_open)
        };
        (0..STAGES.len()).map(row).collect()
    }

    fn play(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> Result<()> {
        // Turn the camera in every frame, so that it follows the mouse even in a frame with no tick.
        let turn = controls.motion * MOUSE_TURN + controls.look() * STICK_TURN * frame.seconds as f32;
        let settings = &frame.app.user_data.settings;
        let sense = glam::vec2(1.0, if settings.invert_look { -1.0 } else { 1.0 });
        self.look.turn(turn * sense * settings.look_speed as f32 / 100.0);
        for _ in 0..frame.ticks {
            let input =
                Input { walk: controls.take_direction(), look: self.look, jump: controls.take(Action::Pour) };
            self.climb.tick(input);
            self.view.update(&self.climb, input);
            self.climb
                .events
                .iter()
                .filter_map(|&event| self.cue(event))
                .for_each(|cue| frame.app.sound.play(cue));
        }
        let rocks = self.climb.debris.iter().filter_map(|debris| debris.body);
        let rolling = rocks
            .chain([self.climb.boulder])
            .filter(|body| (0.0..1.2 * BOULDER_RADIUS).contains(&clearance(body.position)));
        let loudness = rolling.map(|body| {
            body.velocity.length() / (4.0 + body.position.distance(self.climb.player.body.position))
        });
        frame.app.sound.rumble = loudness.sum::<f32>().min(1.0);
        Ok(())
    }

    fn show(&mut self, frame: &Frame<'_>, fraction: f32, has_hud: bool) -> RenderScene {
        self.view.show(frame, &self.climb, self.look, fraction, has_hud)
    }

    fn ending(&self, progress: &Progress) -> Option<Ending<Start>> {
        let (stage, time) = (self.climb.stage, self.climb.time?);
        let mut lines = vec![tr!(format!("{}-done", stage_id(stage)))];
        let results = [
            ("sisyphus-stage-time", Some(time), &*stage_id(stage)),
            ("sisyphus-whole-time", self.full_climb_time(), FULL_CLIMB),
        ]
        .map(|(message, time, record)| Some((message, time?, best_time(progress, record))));
        for (message, time, best) in results.into_iter().flatten() {
            lines.push(format!("\n{}", tr!(message, time = time_text(time))));
            lines.extend(best.is_none_or(|best| time < best).then(|| tr!("new-best")));
            lines.extend(best.map(|best| tr!("best-before", result = time_text(best))));
        }
        let again = Row::new(tr!("play-again"), Start { stage, ticks_before: self.ticks_before });
        let (heading, onward) = if stage + 1 < STAGES.len() {
            let next =
                Start { stage: stage + 1, ticks_before: self.ticks_before.map(|before| before + time) };
            (tr!("well-done"), Row::new(tr!("next-stage"), next))
        } else {
            (tr!("sisyphus-summit"), Row::new(tr!("sisyphus-again"), Start::position(0)))
        };
        Some(Ending {
            page: Page { heading, colour: OASIS_LIGHT, text: lines.join("\n") },
            rows: vec![onward, again],
        })
    }

    fn record(&self, progress: &mut Progress) {
        for (record, time) in
            [(&*stage_id(self.climb.stage), self.climb.time), (FULL_CLIMB, self.full_climb_time())]
        {
            if let Some(cost) = time {
                progress.record(record, Best { score: 0, cost }, false);
            }
        }
    }

    fn renew(&mut self, graphics: &Graphics) -> Result<()> {
        self.view.renew(graphics, self.climb.stage);
        Ok(())
    }
}

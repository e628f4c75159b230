//! Connects a battle to its controls, sounds, view and best score.

use std::cell::OnceCell;

use super::records::{best_score, record_id};
use super::rules::{Battle, Event, Input, Kind, Outcome, WAVES};
use super::view::{self, View};
use crate::app::audio::Cue;
use crate::app::menus::Rules;
use crate::app::screen::{CustomPass, Frame};
use crate::app::user_data::{Best, Progress};
use crate::base::error::Result;
use crate::games::arcade::{Controls, Ending, Game};
use crate::render::{Graphics, RenderScene};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::theme::{ALARM, OASIS_LIGHT};
use crate::ui::{Page, Row};

pub(super) struct Flight {
    pub battle: Battle,
    first_wave: usize,
    /// The best score when the run began, since the run itself is recorded as it goes.
    best_before: OnceCell<Option<i64>>,
    view: View,
}

impl Flight {
    fn best_before(&self, progress: &Progress) -> Option<i64> {
        *self.best_before.get_or_init(|| best_score(progress, self.first_wave))
    }
}

fn cue(event: Event) -> Option<Cue> {
    Some(match event {
        Event::Fired => Cue::Shot,
        Event::Launched => Cue::Rocket,
        Event::Hit(_) => Cue::Hit,
        Event::Burst(_) => Cue::Clunk,
        Event::Wrecked { kind: Kind::Boss, .. } | Event::ShotDown(_) => Cue::Thunder,
        Event::Wrecked { .. } => Cue::Blast,
        Event::LifeEarned => Cue::Chime(3),
        Event::Wave(wave) => return (wave + 1 == WAVES.len()).then_some(Cue::Warning),
    })
}

impl Game for Flight {
    /// The index of the first wave.
    type Start = usize;
    const NAME: &'static str = "flight";
    const RULES: Rules =
        Rules(&["flight-fly", "flight-gun", "flight-missiles", "flight-enemies", "flight-scoring"]);
    const CAPTURES_CURSOR: bool = false;

    fn new(graphics: &Graphics, wave: usize, seed: u32) -> Result<Self> {
        Ok(Self {
            battle: Battle::new(wave, seed),
            first_wave: wave,
            best_before: OnceCell::new(),
            view: View::new(graphics, wave)?,
        })
    }

    fn starts(progress: &Progress) -> Vec<Row<usize>> {
        let start = Row::new(tr!("start"), 0);
        vec![match best_score(progress, 0) {
            Some(best) => start.showing(tr!("best-result", result = best)),
            None => start,
        }]
    }

    fn play(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> Result<()> {
        let battle = &mut self.battle;
        for _ in 0..frame.ticks {
            let outcome = battle.outcome;
            // A gamepad's trigger arrives as `Action::Pour`.
            let fire = controls.take(Action::Fire) | controls.take(Action::Pour);
            battle.tick(Input {
                steer: controls.take_direction(),
                fire,
                missiles: controls.take(Action::Missiles),
            });
            self.view.update(battle, frame.app.user_data.settings.reduced_motion);
            let ending = battle.outcome.filter(|_| outcome.is_none());
            let fanfare =
                ending.map(|ending| if ending == Outcome::Won { Cue::Victory } else { Cue::Defeat });
            for cue in battle.events.iter().copied().filter_map(cue).chain(fanfare) {
                frame.app.sound.play(cue);
            }
        }
        frame.app.sound.hiss_for(self.view.heap.moving_tiles() / 4);
        self.view.heap.flush()
    }

    fn show(&mut self, frame: &Frame<'_>, fraction: f32, has_hud: bool) -> RenderScene {
        let scene = self.view.show(frame, &self.battle, fraction, has_hud);
        if has_hud {
            view::status_bar(frame, &self.battle, self.best_before(&frame.app.user_data.progress));
        }
        scene
    }

    fn ending(&self, progress: &Progress) -> Option<Ending<usize>> {
        let Battle { score, wave, lives, .. } = self.battle;
        let (heading, colour, story) = match self.battle.outcome? {
            Outcome::Won => (tr!("victory"), OASIS_LIGHT, tr!("flight-won", score = score, lives = lives)),
            Outcome::Lost => {
                (tr!("flight-lost"), ALARM, tr!("flight-lost-in", score = score, wave = wave + 1))
            }
        };
        let best = self.best_before(progress);
        let new_best = match self.first_wave {
            0 => tr!("new-best"),
            index => tr!("flight-new-best-from", wave = index + 1),
        };
        let mut lines = vec![story];
        lines.extend((i64::from(score) > best.unwrap_or(0)).then_some(new_best));
        lines.extend(best.map(|best| tr!("best-before", result = best)));
        Some(Ending {
            page: Page { heading, colour, text: lines.join("\n") },
            rows: vec![Row::new(tr!("play-again"), self.first_wave)],
        })
    }

    fn record(&self, progress: &mut Progress) {
        self.best_before(progress);
        if self.battle.score > 0 {
            progress.record(
                &record_id(self.first_wave),
                Best { score: self.battle.score.into(), cost: 0 },
                false,
            );
        }
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        Some(&mut self.view.heap)
    }

    fn renew(&mut self, graphics: &Graphics) -> Result<()> {
        self.view.renew(graphics)
    }
}

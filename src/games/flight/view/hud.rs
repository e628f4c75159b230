//! The HUD. The status bar lies outside the arena and messages lie under the aircraft, so it hides nothing.

use egui::{Align2, Painter, Rect, vec2};
use glam::Vec2;

use super::super::rules::{Battle, COMBO_TICKS, WAVES};
use super::craft::{self, Pose};
use super::{Arena, SHOT, outlines};
use crate::app::screen::Frame;
use crate::base::clock::{TICK_SECONDS, ticks};
use crate::games::arcade::hud::{self, gauge};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, CREAM, FAINT, OASIS, body, display};

fn wave_text(battle: &Battle) -> String {
    tr!("flight-wave", wave = battle.wave + 1, waves = WAVES.len())
}

/// Paints the score, the combo, the wave or the boss's health, the missiles' charge and the lives.
pub(in crate::games::flight) fn status_bar(frame: &Frame<'_>, battle: &Battle, best: Option<i64>) {
    let (painter, bar) = (frame.ui.painter(), Arena::within(frame.ui.ctx().content_rect()).status_bar());
    let inner = bar.shrink2(vec2(10.0, 5.0));
    let part =
        |from: f32, to: f32| Rect::from_min_max(inner.lerp_inside([from, 0.0]), inner.lerp_inside([to, 1.0]));
    let gauge_in = |area: Rect, fraction, colour| {
        gauge(painter, Rect::from_center_size(area.center(), vec2(area.width(), 8.0)), fraction, colour)
    };
    let caption = best.map_or_else(|| tr!("flight-score"), |best| tr!("best-result", result = best));
    paint::fitted_to(painter, part(0.0, 0.14), Align2::LEFT_TOP, &caption, body(12.0), FAINT);
    paint::fitted_to(
        painter,
        part(0.0, 0.14),
        Align2::LEFT_BOTTOM,
        &battle.score.to_string(),
        display(24.0),
        CREAM,
    );
    if battle.multiplier() > 1 {
        let text = format!("×{}", battle.multiplier());
        paint::fitted_to(painter, part(0.14, 0.19), Align2::RIGHT_CENTER, &text, display(26.0), BRASS);
        gauge_in(part(0.2, 0.27), battle.combo_ticks as f32 / COMBO_TICKS as f32, BRASS);
    }
    match battle.boss() {
        Some(boss) => {
            let (name, health) = part(0.31, 0.69).split_top_bottom_at_fraction(0.55);
            paint::fitted(painter, name, &tr!("flight-boss"), body(15.0), CREAM);
            gauge_in(health, boss.health as f32 / boss.kind.health() as f32, SHOT);
        }
        None => paint::fitted(painter, part(0.31, 0.69), &wave_text(battle), display(22.0), CREAM),
    }
    let charge = battle.plane.missile_charge();
    paint_icon(painter, part(0.725, 0.725).center() - vec2(0.0, 4.0), 28.0, &outlines::MISSILE);
    gauge_in(part(0.745, 0.81), charge, if charge < 1.0 { FAINT } else { OASIS });
    let spacing = (0.034 * inner.width()).min(32.0);
    for life in 0..battle.lives {
        let position = inner.right_center() - vec2(spacing * (life as f32 + 0.5), 2.0);
        paint_icon(painter, position, 0.44 * spacing, &outlines::PLANE);
    }
}

/// Paints the announcement of a wave, and at the start the keys. Call it before the aircraft are painted.
pub(super) fn messages(frame: &Frame<'_>, arena: Arena, battle: &Battle) {
    let painter = frame.ui.painter();
    if battle.outcome.is_none() {
        let (heading, colour) = if battle.wave + 1 == WAVES.len() {
            (tr!("flight-boss"), ALARM)
        } else {
            (wave_text(battle), CREAM)
        };
        let line = tr!(format!("flight-wave-{}", battle.wave + 1));
        let position = arena.rect.center() - vec2(0.0, 3.0 * arena.scale);
        hud::announce(painter, position, battle.wave_ticks as f32 * TICK_SECONDS, [&heading, &line], colour);
    }
    if battle.ticks < ticks(5.0) {
        let keys = &frame.app.user_data.settings.keys;
        let [fire, missiles] = [Action::Fire, Action::Missiles].map(|action| keys.key(action).name());
        let text = tr!("flight-keys", steer = hud::steering_keys(keys), fire = fire, missiles = missiles);
        hud::advise(painter, frame.ui.ctx().content_rect(), 36.0, &text);
    }
}

fn paint_icon(painter: &Painter, position: egui::Pos2, scale: f32, outline: &'static outlines::Outline) {
    let pose = Pose {
        outline,
        position: Vec2::ZERO,
        facing: Vec2::Y,
        aim: Vec2::Y,
        bank: 0.0,
        flash: 0.0,
        time: 0.0,
    };
    craft::paint(painter, Arena { rect: Rect::from_pos(position), scale }, &pose);
}

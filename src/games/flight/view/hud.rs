//! The score, the lives, the missiles' charge, the boss's health and what is announced.

use egui::{Align2, Painter, Rect, vec2};
use glam::Vec2;

use super::super::records::best_score;
use super::super::rules::{Battle, COMBO_TICKS, WAVES};
use super::craft::{self, Pose};
use super::{Arena, SHOT, outlines};
use crate::app::screen::Frame;
use crate::base::clock::{TICK_SECONDS, ticks};
use crate::games::arcade::hud::{self, MARGIN, gauge};
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::paint;
use crate::ui::theme::{ALARM, BRASS, CREAM, FAINT, OASIS, body, display};

pub(super) fn paint(frame: &Frame<'_>, arena: Arena, battle: &Battle) {
    let (painter, screen) = (frame.ui.painter(), frame.ui.ctx().content_rect());
    // In a tall window it all sits above the arena.
    let area = arena.rect.with_min_y((arena.rect.top() - 130.0).max(screen.top()));
    let best = best_score(&frame.app.profile.progress);
    let caption = best.map_or_else(|| tr!("flight-score"), |best| tr!("best-result", result = best));
    let score = hud::readout(painter, area, Align2::LEFT_TOP, &caption, &battle.score.to_string());
    if battle.multiplier() > 1 {
        let row = Rect::from_min_size(score.left_bottom() + vec2(0.0, 8.0), vec2(score.width(), 30.0));
        paint::shadowed(
            painter,
            row.left_center() + vec2(22.0, 0.0),
            &format!("×{}", battle.multiplier()),
            display(28.0),
            BRASS,
        );
        let bar = row.shrink2(vec2(6.0, 12.0)).with_min_x(row.left() + 48.0);
        gauge(painter, bar, battle.combo_ticks as f32 / COMBO_TICKS as f32, BRASS);
    }

    let wave = tr!("flight-wave", wave = battle.wave + 1, waves = WAVES.len());
    let status = hud::readout(painter, area, Align2::RIGHT_TOP, &wave, "");
    for life in 0..battle.lives {
        let position = status.left_bottom() + vec2(26.0 + 26.5 * life as f32, -21.0);
        paint_icon(painter, position, 12.0, &outlines::PLANE);
    }
    let (charge, corner) = (battle.plane.missile_charge(), status.left_bottom());
    paint_icon(painter, corner + vec2(14.0, 20.0), 30.0, &outlines::MISSILE);
    let bar = Rect::from_min_size(corner + vec2(32.0, 18.0), vec2(status.width() - 38.0, 6.0));
    gauge(painter, bar, charge, if charge < 1.0 { FAINT } else { OASIS });

    if let Some(boss) = battle.boss() {
        let width = (status.left() - score.right() - 4.0 * MARGIN).clamp(0.0, 520.0);
        let bar = Rect::from_center_size(area.center_top() + vec2(0.0, 22.0), vec2(width, 10.0));
        gauge(painter, bar, boss.health as f32 / boss.kind.health() as f32, SHOT);
        paint::shadowed(painter, bar.center() + vec2(0.0, 20.0), &tr!("flight-boss"), body(16.0), CREAM);
    }
    if battle.outcome.is_none() {
        let (heading, colour) =
            if battle.wave + 1 == WAVES.len() { (tr!("flight-boss"), ALARM) } else { (wave, CREAM) };
        let line = tr!(format!("flight-wave-{}", battle.wave + 1));
        let position = arena.rect.center() - vec2(0.0, 3.0 * arena.scale);
        hud::announce(painter, position, battle.wave_ticks as f32 * TICK_SECONDS, [&heading, &line], colour);
    }
    if battle.ticks < ticks(7.0) {
        let keys = &frame.app.profile.settings.keys;
        let [fire, missiles] = [Action::Fire, Action::Missiles].map(|action| keys.key(action).name());
        let text = tr!("flight-keys", steer = hud::steering_keys(keys), fire = fire, missiles = missiles);
        hud::advise(painter, screen, 36.0, &text);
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

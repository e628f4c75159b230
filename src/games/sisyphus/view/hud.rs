//! The HUD: the height, the time, the progress and a line of advice.

use egui::{Align2, Rect, Stroke, pos2, vec2};

use super::super::records::{best_time, stage_id, time_text};
use super::super::rules::Climb;
use super::super::rules::road::{LENGTH, WARD_GAP};
use crate::app::screen::Frame;
use crate::base::clock::ticks;
use crate::games::arcade::hud;
use crate::ui::i18n::tr;
use crate::ui::input::Action;
use crate::ui::theme::{BRASS, CREAM, FAINT, INK, OASIS, RAISED};

/// The HUD says where the boulder is once it is this far from the player.
const LOST: f32 = 5.0;

/// `ward_age` is the seconds since the latest ward was lit.
pub(super) fn paint(frame: &Frame<'_>, climb: &Climb, ward_age: f32) {
    let (painter, screen, id) = (frame.ui.painter(), frame.ui.ctx().content_rect(), stage_id(climb.stage));
    let metres = tr!("sisyphus-metres", metres = format!("{:.1}", climb.height()));
    let height = hud::readout(painter, screen, Align2::LEFT_TOP, &tr!("sisyphus-height"), &metres);
    let best = best_time(&frame.app.user_data.progress, &id);
    let caption = best.map_or_else(|| tr!("time"), |best| tr!("best-result", result = time_text(best)));
    hud::readout(painter, screen, Align2::RIGHT_TOP, &caption, &time_text(climb.time.unwrap_or(climb.ticks)));
    let ramp =
        Rect::from_min_size(height.left_bottom() + vec2(10.0, 14.0), vec2(height.width() - 20.0, 36.0));
    paint_progress(painter, ramp, climb);

    let position = pos2(screen.center().x, screen.top() + 0.2 * screen.height());
    hud::announce(painter, position, climb.seconds(), [&tr!(id), &tr!(format!("{id}-about"))], CREAM);
    if let Some(advice) = advice(frame, climb, ward_age).filter(|_| climb.time.is_none()) {
        hud::advise(painter, screen, 36.0, &advice);
    }
}

/// Paints the stage as a ramp seen from the side, with its wards, the player and the boulder.
fn paint_progress(painter: &egui::Painter, ramp: Rect, climb: &Climb) {
    let place = |z: f32| ramp.left_bottom().lerp(ramp.right_top(), (z / LENGTH).clamp(0.0, 1.0));
    let dot = |position, radius: f32, colour| painter.circle(position, radius, colour, Stroke::new(1.5, INK));
    for (z, width, colour) in
        [(LENGTH, 7.0, INK), (LENGTH, 4.0, FAINT), (climb.boulder.position.z, 4.0, BRASS)]
    {
        painter.line_segment([place(0.0), place(z)], Stroke::new(width, colour));
    }
    for ward in 0..=(LENGTH / WARD_GAP) as u32 {
        dot(place(ward as f32 * WARD_GAP), 4.0, if ward <= climb.ward { BRASS } else { RAISED });
    }
    dot(place(climb.player.body.position.z) - vec2(8.0, 6.0), 3.5, OASIS);
    dot(place(climb.boulder.position.z) - vec2(0.0, 10.0), 6.0, CREAM);
}

fn advice(frame: &Frame<'_>, climb: &Climb, ward_age: f32) -> Option<String> {
    let ahead = climb.boulder.position.z - climb.player.body.position.z;
    let metres = ahead.abs().round();
    if !climb.is_boulder_on_road() {
        Some(tr!("sisyphus-gone"))
    } else if ahead < -LOST {
        Some(tr!("sisyphus-below", metres = metres))
    } else if ahead > 3.0 * LOST {
        Some(tr!("sisyphus-above", metres = metres))
    } else if climb.ward > 0 && ward_age < 3.5 {
        Some(tr!("sisyphus-ward-lit"))
    } else {
        let keys = &frame.app.user_data.settings.keys;
        (climb.ticks < ticks(8.0)).then(|| {
            tr!("sisyphus-keys", steer = hud::steering_keys(keys), jump = keys.key(Action::Pour).name())
        })
    }
}

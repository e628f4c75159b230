//! Small pictures of the two who speak.

use egui::{Color32, Painter, Pos2, Rect, Stroke, vec2};

use super::scenes::Speaker;
use crate::ui::theme::{BRASS, CREAM, DARK_BRASS, RAISED};
use crate::world::table::Crt;

pub(super) const SIDE: f32 = 48.0;

pub(super) fn paint(painter: &Painter, centre: Pos2, speaker: Speaker) {
    let at = |x: f32, y: f32| centre + vec2(x, y);
    painter.circle_filled(centre, SIDE / 2.0, RAISED);
    match speaker {
        Speaker::Arm => {
            let joints = [at(-8.0, 13.0), at(-12.0, -5.0), at(6.0, -12.0)];
            painter.rect_filled(Rect::from_two_pos(at(-15.0, 12.0), at(0.0, 17.0)), 2.0, DARK_BRASS);
            painter.line(joints.into(), Stroke::new(5.0, BRASS));
            for finger in [[(5.0, -3.0), (9.0, 3.0)], [(15.0, -9.0), (17.0, -2.0)]] {
                let [knuckle, tip] = finger.map(|(x, y)| at(x, y));
                painter.line(vec![joints[2], knuckle, tip], Stroke::new(2.5, CREAM));
            }
            for joint in joints {
                painter.circle(joint, 3.2, DARK_BRASS, Stroke::new(1.2, CREAM));
            }
        }
        Speaker::Crt => {
            let housing = Color32::from_rgb(220, 204, 170);
            painter.line(vec![at(-6.0, -20.0), at(1.0, -11.0), at(7.0, -19.0)], Stroke::new(1.3, CREAM));
            painter.rect_filled(Rect::from_two_pos(at(-16.0, -12.0), at(16.0, 16.0)), 4.0, housing);
            painter.rect_filled(Rect::from_two_pos(at(-13.0, -9.0), at(13.0, 11.0)), 3.0, Crt::DARK);
            let bell = (-11..=11).map(|x| at(x as f32, 7.0 - 12.0 * (-(x * x) as f32 / 26.0).exp()));
            painter.line(bell.collect(), Stroke::new(1.6, Crt::PHOSPHOR));
        }
    }
}

//! The sound of what the field is doing.

use crate::app::audio::{Cue, Sound};
use crate::sand::Activity;

const SECONDS_BETWEEN_CUES: f64 = 0.4;

#[derive(Default)]
pub(super) struct Ambience {
    /// The times at which the last blast and the last sizzle were heard.
    heard_at: [Option<f64>; 2],
}

impl Ambience {
    /// Call in each frame in which the field runs.
    pub fn follow(&mut self, activity: Activity, sound: &mut Sound, now: f64) {
        let level = |words: f32, loudest: f32| (words / loudest).sqrt().min(1.0);
        sound.hiss = level(activity.powder, 700.0);
        sound.water = level(activity.liquid, 900.0);
        sound.fire = level(activity.fire, 500.0);
        let cues = [(Cue::Blast, activity.blast > 4.0), (Cue::Sizzle, activity.boiling > 0.1)];
        for ((cue, is_due), heard_at) in cues.into_iter().zip(&mut self.heard_at) {
            // The clock starts again after a lost device, so `now` may be the earlier time.
            if is_due && heard_at.is_none_or(|then| (now - then).abs() > SECONDS_BETWEEN_CUES) {
                *heard_at = Some(now);
                sound.play(cue);
            }
        }
    }
}

//! The sound of what the field is doing.

use super::{Cue, Sound};
use crate::sand::Activity;

/// A blast in more rows of tiles than this booms, and a smaller one pops.
const LARGE_BLAST: f32 = 40.0;

#[derive(Default)]
pub(crate) struct Ambience {
    /// The time at which each kind of cue was last heard.
    heard_at: [Option<f64>; 4],
    /// When liquid was last seen to boil.
    boiled_at: Option<f64>,
}

/// The clock starts again after a lost device, so `now` may be the earlier time.
fn has_passed(seconds: f64, since: Option<f64>, now: f64) -> bool {
    since.is_none_or(|then| (now - then).abs() > seconds)
}

impl Ambience {
    /// Call in each frame in which the field runs.
    pub fn follow(&mut self, activity: Activity, sound: &mut Sound, now: f64) {
        let level = |words: f32, loudest: f32| (words / loudest).sqrt().min(1.0);
        sound.hiss = level(activity.powder, 700.0);
        sound.water = level(activity.liquid, 900.0);
        sound.fire = level(activity.fire, 500.0);
        sound.boiling = level(activity.boiling, 40.0);
        sound.sparks = level(activity.sparks, 400.0);
        self.cues(activity, now).into_iter().for_each(|cue| sound.play(cue));
    }

    fn cues(&mut self, activity: Activity, now: f64) -> Vec<Cue> {
        // The loop takes over from the first hiss of steam.
        let begins_to_boil = activity.boiling > 0.0 && has_passed(2.0, self.boiled_at, now);
        self.boiled_at = (activity.boiling > 0.0).then_some(now).or(self.boiled_at);
        // Each with whether it is due, and the seconds before it may come again.
        let cues = [
            (Cue::Blast, activity.blast > LARGE_BLAST, 0.4),
            (Cue::Pop, activity.blast > 0.0 && activity.blast <= LARGE_BLAST, 0.25),
            (Cue::Sizzle, begins_to_boil, 0.0),
            (Cue::Thunder, activity.lightning > 0.0, 2.5),
        ];
        let mut due = Vec::new();
        for ((cue, is_due, gap), heard_at) in cues.into_iter().zip(&mut self.heard_at) {
            if is_due && has_passed(gap, *heard_at, now) {
                *heard_at = Some(now);
                due.push(cue);
            }
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blasts_boiling_sparks_and_lightning_each_have_their_sound() {
        let (mut ambience, calm) = (Ambience::default(), Activity::default());
        assert_eq!(ambience.cues(calm, 0.0), []);
        assert_eq!(ambience.cues(Activity { blast: 8.0, ..calm }, 1.0), [Cue::Pop]);
        let blasts = [1.1, 1.2, 1.6].map(|now| ambience.cues(Activity { blast: 200.0, ..calm }, now).len());
        assert_eq!(blasts, [1, 0, 1]);
        assert_eq!(ambience.cues(Activity { lightning: 8.0, ..calm }, 2.0), [Cue::Thunder]);
        let sizzles =
            [3.0, 4.0, 5.5, 9.0].map(|now| ambience.cues(Activity { boiling: 8.0, ..calm }, now).len());
        assert_eq!(sizzles, [1, 0, 0, 1]);

        let mut sound = Sound::default();
        ambience.follow(Activity { boiling: 8.0, ..calm }, &mut sound, 10.0);
        assert!(sound.boiling > 0.2 && sound.sparks == 0.0);
        ambience.follow(Activity { sparks: 40.0, ..calm }, &mut sound, 11.0);
        assert!(sound.sparks > 0.2 && sound.boiling == 0.0);
    }
}

//! A slow tune for a plucked string, over a drone and a hand drum. It loops.

use std::f32::consts::TAU;

use super::synth::{add, drum, pitch, pluck, samples};

const BEAT: f32 = 0.5;
const BEATS_PER_BAR: usize = 8;
/// The Hijaz scale on D, in semitones, by the digits of the tune.
const SCALE: [f32; 10] = [-5.0, -2.0, 0.0, 1.0, 4.0, 5.0, 7.0, 8.0, 10.0, 12.0];
/// A character for each beat, and the semitones of each bar's bass.
const TUNE: [(&str, f32); 16] = [
    ("2...345.", 0.0),
    ("6...5.4.", 0.0),
    ("5.4.3.4.", -2.0),
    ("2.......", 0.0),
    ("2...456.", 0.0),
    ("7..65.6.", 5.0),
    ("5.45343.", -2.0),
    ("2.......", 0.0),
    ("6...789.", 0.0),
    ("8..76...", -2.0),
    ("7.65.456", 5.0),
    ("6.......", 0.0),
    ("5...4.3.", 5.0),
    ("1...343.", -2.0),
    ("2...0...", 0.0),
    ("........", 0.0),
];

pub(super) fn compose() -> Vec<f32> {
    let bar_seconds = BEAT * BEATS_PER_BAR as f32;
    let mut track = samples(bar_seconds * TUNE.len() as f32, |_| 0.0);
    let (low, high) = (drum(70.0, 0.5), drum(190.0, 0.12));
    for (bar, (notes, bass)) in TUNE.into_iter().enumerate() {
        let start = bar as f32 * bar_seconds;
        // Each swell lasts two bars, so that one hands over to the next.
        let swell = samples(2.0 * bar_seconds, |time| {
            let tone = |semitones: f32| (TAU * pitch(bass + semitones) * time).sin();
            (tone(-24.0) + 0.5 * tone(-12.0) + 0.25 * tone(-5.0))
                * (TAU * time / bar_seconds / 4.0).sin().powi(4)
        });
        add(&mut track, start + (TUNE.len() as f32 - 0.5) * bar_seconds, 0.04, &swell);
        for (beat, note) in
            notes.chars().enumerate().filter_map(|(beat, note)| Some((beat, note.to_digit(10)?)))
        {
            let sound = pluck(pitch(SCALE[note as usize]), 2.6);
            for (echo, gain) in [(0.0, 0.2), (1.5, 0.06), (3.0, 0.02)] {
                add(&mut track, start + (beat as f32 + echo) * BEAT, gain, &sound);
            }
        }
        for (beat, gain, sound) in
            [(0.0, 0.08, &low), (3.0, 0.025, &high), (4.0, 0.05, &low), (6.0, 0.025, &high)]
        {
            add(&mut track, start + beat * BEAT, gain, sound);
        }
    }
    track
}

//! The instruments and the noises, as samples.

use std::f32::consts::TAU;

use super::Cue;
use crate::base::random::Rng;
use crate::platform::thread;

pub(super) const RATE: u32 = 32_000;
/// Semitones above D. Chimes on these sit well over the music.
const CHIME_STEPS: [f32; 8] = [0.0, 4.0, 7.0, 10.0, 12.0, 16.0, 19.0, 24.0];

/// The frequency of the note that is `semitones` above the D over middle C.
pub(super) fn pitch(semitones: f32) -> f32 {
    293.66 * (semitones / 12.0).exp2()
}

pub(super) fn samples(seconds: f32, at: impl FnMut(f32) -> f32) -> Vec<f32> {
    thread::give_way();
    (0..(seconds * RATE as f32) as u32).map(|index| index as f32 / RATE as f32).map(at).collect()
}

/// Applies an envelope with a quick attack, which has decayed to nothing by `seconds`.
fn struck(seconds: f32, mut at: impl FnMut(f32) -> f32) -> Vec<f32> {
    samples(seconds, |time| at(time) * (time * 400.0).min(1.0) * (1.0 - time / seconds).powi(3))
}

/// Mixes `sound` into `track`. What goes past the end wraps around to the start.
pub(super) fn add(track: &mut [f32], start: f32, gain: f32, sound: &[f32]) {
    let (first, length) = ((start * RATE as f32) as usize, track.len());
    sound.iter().enumerate().for_each(|(index, sample)| track[(first + index) % length] += gain * sample);
}

fn bell(hertz: f32, seconds: f32) -> Vec<f32> {
    let partial =
        |time: f32, ratio: f32, decay: f32| (TAU * hertz * ratio * time).sin() * (-decay * time).exp();
    struck(seconds, |time| {
        partial(time, 1.0, 0.5) + 0.35 * partial(time, 2.0, 5.0) + 0.2 * partial(time, 3.01, 11.0)
    })
}

/// A plucked string, by Karplus-Strong synthesis.
pub(super) fn pluck(hertz: f32, seconds: f32) -> Vec<f32> {
    let (mut burst, mut next) = (noise(0.3), 0);
    let mut string: Vec<f32> = (0..(RATE as f32 / hertz + 0.5).round() as usize).map(|_| burst()).collect();
    let offset = string.iter().sum::<f32>() / string.len() as f32;
    struck(seconds, |_| {
        let here = next;
        next = (here + 1) % string.len();
        string[here] = (string[here] + string[next]) / 2.0;
        1.6 * (string[here] - offset)
    })
}

pub(super) fn drum(hertz: f32, seconds: f32) -> Vec<f32> {
    let mut skin = noise(0.25);
    struck(seconds, |time| {
        (TAU * hertz * (time + 0.02 * (1.0 - (-40.0 * time).exp()))).sin() + skin() * (-45.0 * time).exp()
    })
}

/// Low-pass filtered noise. `brightness` goes from near 0, a rumble, to 1, white noise.
fn noise(brightness: f32) -> impl FnMut() -> f32 {
    let (mut rng, mut level) = (Rng::new(7), 0.0);
    move || {
        level += brightness * (rng.between(-1.0, 1.0) - level);
        level
    }
}

/// A soft rush, with the tick of single grains in it.
pub(super) fn hiss() -> Vec<f32> {
    let (mut high, mut low, mut rng) = (noise(0.55), noise(0.16), Rng::new(3));
    samples(3.0, |_| 0.16 * (high() - low()) * if rng.roll(90) == 0 { 2.6 } else { 1.0 })
}

/// The arm's motor. Every partial has a whole number of cycles, so that it loops.
pub(super) fn servo() -> Vec<f32> {
    let tone = |time: f32, hertz: f32| (TAU * hertz * time).sin();
    samples(1.0, |time| {
        let whine =
            tone(time, 220.0) + 0.5 * tone(time, 441.0) + 0.3 * tone(time, 880.0) + 0.14 * tone(time, 1763.0);
        0.05 * whine * (1.0 + 0.3 * tone(time, 37.0))
    })
}

/// Stone rolling on stone.
pub(super) fn rumble() -> Vec<f32> {
    let mut low = noise(0.025);
    samples(2.0, |time| 0.9 * low() * (1.0 + 0.35 * (TAU * 3.0 * time).sin()))
}

/// Running water: band-passed noise, and bubbles whose pitch rises as they burst.
pub(super) fn water() -> Vec<f32> {
    const SECONDS: f32 = 4.0;
    let (mut high, mut low, mut rng) = (noise(0.3), noise(0.1), Rng::new(5));
    let mut track = samples(SECONDS, |time| 0.14 * (high() - low()) * (1.0 + 0.3 * (TAU * 1.5 * time).sin()));
    for _ in 0..110 {
        let hertz = rng.between(450.0, 1400.0);
        let bubble = swept([hertz, 1.6 * hertz], rng.between(0.03, 0.07), 1.0, (1.0, 0.0));
        add(&mut track, rng.between(0.0, SECONDS), rng.between(0.015, 0.06), &bubble);
    }
    track
}

/// A low roar with sharp crackles.
pub(super) fn fire() -> Vec<f32> {
    const SECONDS: f32 = 4.0;
    let (mut roar, mut snap, mut rng) = (noise(0.04), noise(0.9), Rng::new(11));
    let mut track = samples(SECONDS, |time| 0.4 * roar() * (1.0 + 0.3 * (TAU * 0.75 * time).sin()));
    for _ in 0..55 {
        let crackle = struck(rng.between(0.006, 0.02), |_| snap());
        add(&mut track, rng.between(0.0, SECONDS), rng.between(0.05, 0.3), &crackle);
    }
    track
}

/// A pan on the boil: many low bubbles over a thin hiss.
pub(super) fn boiling() -> Vec<f32> {
    const SECONDS: f32 = 3.0;
    let (mut high, mut low, mut rng) = (noise(0.9), noise(0.5), Rng::new(13));
    let mut track = samples(SECONDS, |_| 0.03 * (high() - low()));
    for _ in 0..130 {
        let hertz = rng.between(140.0, 520.0);
        let bubble = swept([hertz, 2.2 * hertz], rng.between(0.05, 0.11), 1.0, (1.0, 0.0));
        add(&mut track, rng.between(0.0, SECONDS), rng.between(0.02, 0.08), &bubble);
    }
    track
}

/// A soft hum with the tick of sparks. The hum has a whole number of cycles, so that it loops.
pub(super) fn sparks() -> Vec<f32> {
    const SECONDS: f32 = 3.0;
    let tone = |time: f32, hertz: f32| (TAU * hertz * time).sin();
    let mut track = samples(SECONDS, |time| 0.012 * (tone(time, 110.0) + 0.5 * tone(time, 330.0)));
    let mut rng = Rng::new(17);
    for _ in 0..45 {
        let tick = swept([rng.between(2500.0, 5000.0), 1200.0], rng.between(0.006, 0.02), 1.0, (1.0, 0.8));
        add(&mut track, rng.between(0.0, SECONDS), rng.between(0.02, 0.07), &tick);
    }
    track
}

/// A tone that slides evenly between two pitches, over a share of noise.
fn swept([from, to]: [f32; 2], seconds: f32, gain: f32, (brightness, share): (f32, f32)) -> Vec<f32> {
    let mut rush = noise(brightness);
    struck(seconds, |time| {
        gain * ((TAU * time * (from + 0.5 * (to - from) * time / seconds)).sin() + share * rush())
    })
}

pub(super) fn cue(cue: Cue) -> Vec<f32> {
    let quieter = |gain: f32, sound: Vec<f32>| sound.into_iter().map(|sample| gain * sample).collect();
    let tune = |notes: &[f32], gap: f32, gain: f32| {
        let mut track = samples(notes.len() as f32 * gap + 1.5, |_| 0.0);
        for (index, &note) in notes.iter().enumerate() {
            add(&mut track, index as f32 * gap, gain, &bell(pitch(note), 1.5));
        }
        track
    };
    let step = |cascade: u32| CHIME_STEPS[(cascade.max(1) as usize - 1).min(CHIME_STEPS.len() - 1)];
    match cue {
        Cue::Tick => quieter(0.05, bell(pitch(19.0), 0.05)),
        Cue::Choose => quieter(0.11, bell(pitch(12.0), 0.2)),
        Cue::Chime(cascade) => tune(&[step(cascade) + 12.0, step(cascade) + 19.0], 0.09, 0.17),
        Cue::LowChime(cascade) => tune(&[step(cascade), step(cascade) - 5.0], 0.12, 0.17),
        Cue::Clink => quieter(0.07, bell(pitch(36.0), 0.35)),
        Cue::Clunk => quieter(0.25, drum(95.0, 0.22)),
        Cue::Thunder => {
            let mut rumble = noise(0.02);
            struck(3.0, |time| 2.2 * rumble() * (1.0 + 0.4 * (TAU * 5.0 * time).sin()))
        }
        Cue::Shot => swept([1100.0, 300.0], 0.09, 0.05, (0.6, 0.6)),
        Cue::Rocket => swept([160.0, 520.0], 0.6, 0.04, (0.3, 5.0)),
        Cue::Hit => swept([330.0, 140.0], 0.08, 0.07, (0.8, 1.2)),
        Cue::Blast => swept([80.0, 25.0], 0.8, 0.14, (0.07, 6.0)),
        Cue::Pop => swept([190.0, 60.0], 0.22, 0.09, (0.35, 2.5)),
        Cue::Warp => swept([260.0, 2600.0], 0.32, 0.16, (0.5, 0.3)),
        Cue::Warning => tune(&[13.0, 13.0], 0.16, 0.07),
        Cue::Jump => swept([150.0, 420.0], 0.16, 0.1, (0.2, 0.8)),
        Cue::Splat => swept([520.0, 90.0], 0.13, 0.1, (0.25, 1.5)),
        Cue::Sizzle => {
            let (mut high, mut low) = (noise(0.95), noise(0.4));
            struck(0.4, |_| 0.2 * (high() - low()))
        }
        Cue::Victory => tune(&[0.0, 4.0, 7.0, 12.0, 16.0, 19.0, 24.0], 0.11, 0.12),
        Cue::Defeat => tune(&[7.0, 5.0, 1.0, 0.0, -12.0], 0.26, 0.15),
    }
}

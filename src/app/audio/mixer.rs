//! Plays the sounds through kira.

use std::time::Duration;

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, Decibels, Frame, Tween};

use super::synth::{self, RATE};
use super::{Cue, Levels, music};

pub(super) enum Command {
    Play(Cue),
    Set(Levels),
}

pub(super) struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    music: StaticSoundHandle,
    hiss: StaticSoundHandle,
    servo: StaticSoundHandle,
    rumble: StaticSoundHandle,
    water: StaticSoundHandle,
    fire: StaticSoundHandle,
    boiling: StaticSoundHandle,
    sparks: StaticSoundHandle,
}

fn data(samples: Vec<f32>) -> StaticSoundData {
    let frames = samples.into_iter().map(Frame::from_mono).collect();
    StaticSoundData { sample_rate: RATE, frames, settings: Default::default(), slice: None }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

impl<B: Backend> Mixer<B> {
    pub fn new(mut manager: AudioManager<B>) -> Result<Self, String> {
        manager
            .main_track()
            .set_volume(Decibels::SILENCE, Tween { duration: Duration::ZERO, ..Default::default() });
        let mut looped = |samples| {
            manager
                .play(data(samples).loop_region(..).volume(Decibels::SILENCE))
                .map_err(|cause| cause.to_string())
        };
        let (music, hiss, servo) =
            (looped(music::compose())?, looped(synth::hiss())?, looped(synth::servo())?);
        let (rumble, water, fire) =
            (looped(synth::rumble())?, looped(synth::water())?, looped(synth::fire())?);
        let (boiling, sparks) = (looped(synth::boiling())?, looped(synth::sparks())?);
        Ok(Self { manager, music, hiss, servo, rumble, water, fire, boiling, sparks })
    }

    /// The seconds into the music, which plays even when it is silent.
    pub fn position(&self) -> f64 {
        self.music.position()
    }

    pub fn run(&mut self, command: Command) {
        let smooth = Tween { duration: Duration::from_millis(60), ..Default::default() };
        match command {
            // The cue is dropped if no voice is free.
            Command::Play(cue) => drop(self.manager.play(data(synth::cue(cue)))),
            Command::Set(Levels { master, music, hiss, servo, rumble, water, fire, boiling, sparks }) => {
                // Squared, so that equal steps of a setting sound about equal.
                self.manager.main_track().set_volume(decibels(master * master), smooth);
                self.music.set_volume(decibels(music * music), smooth);
                self.hiss.set_volume(decibels(hiss), smooth);
                self.rumble.set_volume(decibels(rumble), smooth);
                self.water.set_volume(decibels(water), smooth);
                self.fire.set_volume(decibels(fire), smooth);
                self.boiling.set_volume(decibels(boiling), smooth);
                self.sparks.set_volume(decibels(sparks), smooth);
                self.servo.set_volume(decibels(servo), smooth);
                self.servo.set_playback_rate(0.7 + 0.8 * f64::from(servo), smooth);
            }
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use kira::backend::Renderer;

    use super::*;

    /// Lets a test hear what a device would.
    pub struct Listener(Option<Renderer>);

    impl Backend for Listener {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), RATE))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    fn hear(mixer: &mut Mixer<Listener>, command: Command) -> Vec<f32> {
        mixer.run(command);
        listen(mixer)
    }

    /// Plays half a second, and returns its second half.
    pub fn listen(mixer: &mut Mixer<Listener>) -> Vec<f32> {
        let (renderer, mut heard) =
            (mixer.manager.backend_mut().0.as_mut().unwrap(), vec![0.0; RATE as usize / 2]);
        renderer.on_start_processing();
        renderer.process(&mut heard, 1);
        // This publishes the new position.
        renderer.on_start_processing();
        heard.split_off(RATE as usize / 4)
    }

    pub fn loudness(samples: Vec<f32>) -> f32 {
        (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
    }

    fn mixer() -> Mixer<Listener> {
        Mixer::new(AudioManager::new(Default::default()).unwrap()).unwrap()
    }

    #[test]
    fn each_level_is_heard_and_mute_silences_all() {
        let (mixer, on) = (&mut mixer(), Levels { master: 1.0, ..Default::default() });
        let mut at = |levels| loudness(hear(mixer, Command::Set(levels)));
        let [none, little, much] = [0.0, 0.3, 1.0].map(|hiss| at(Levels { hiss, ..on }));
        assert!(none == 0.0 && little > 0.003 && much > 2.5 * little);
        assert!(at(Levels { servo: 1.0, ..on }) > 0.01 && at(Levels { music: 1.0, ..on }) > 0.01);
        assert!(at(Levels { water: 1.0, ..on }) > 0.01 && at(Levels { fire: 1.0, ..on }) > 0.01);
        assert!(at(Levels { boiling: 1.0, ..on }) > 0.01 && at(Levels { sparks: 1.0, ..on }) > 0.005);
        assert!(at(Levels { master: 0.5, hiss: 1.0, ..on }) < 0.4 * much);
        assert_eq!(
            at(Levels {
                master: 0.0,
                music: 1.0,
                hiss: 1.0,
                servo: 1.0,
                rumble: 1.0,
                water: 1.0,
                fire: 1.0,
                boiling: 1.0,
                sparks: 1.0
            }),
            0.0
        );
        assert_eq!(loudness(hear(mixer, Command::Play(Cue::Victory))), 0.0);
    }

    #[test]
    fn chimes_rise_through_a_cascade() {
        let crossings = |step| {
            synth::cue(Cue::Chime(step))[8000..16000]
                .windows(2)
                .filter(|pair| pair[0] * pair[1] < 0.0)
                .count()
        };
        assert!((1..=6).map(crossings).collect::<Vec<_>>().is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn nothing_clips_and_no_cue_ends_in_a_click() {
        use Cue::*;
        let peak = |samples: &[f32]| samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        for cue in [
            Tick,
            Choose,
            Chime(1),
            Chime(99),
            LowChime(1),
            Clink,
            Clunk,
            Thunder,
            Victory,
            Defeat,
            Shot,
            Rocket,
            Hit,
            Blast,
            Warp,
            Warning,
            Jump,
            Splat,
            Sizzle,
            Pop,
        ] {
            let samples = synth::cue(cue);
            assert!(
                (0.02..0.7).contains(&peak(&samples)) && peak(&samples[samples.len() - 20..]) < 0.005,
                "{cue:?}"
            );
        }
        assert!(
            [
                music::compose(),
                synth::hiss(),
                synth::servo(),
                synth::rumble(),
                synth::water(),
                synth::fire(),
                synth::boiling(),
                synth::sparks()
            ]
            .iter()
            .all(|samples| peak(samples) < 0.5)
        );
    }
}

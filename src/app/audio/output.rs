//! Keeps a sound device open. kira follows a change of the default device by itself, but gives up if there
//! is a moment with none.

use kira::AudioManager;
use kira::backend::Backend;

use super::Levels;
use super::mixer::{Command, Mixer};

/// A change in whether anything can be heard.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum DeviceChange {
    /// There was no device at the start, for this reason.
    Missing(String),
    Lost,
    Found,
}

pub(super) struct Output<B: Backend> {
    mixer: Option<Mixer<B>>,
    /// The latest levels, for a new device to start with.
    levels: Levels,
    /// The music's position at the last check. A device that works moves it on.
    position: Option<f64>,
    has_checked: bool,
}

impl<B: Backend> Output<B> {
    pub fn new() -> Self {
        Self { mixer: None, levels: Levels::default(), position: None, has_checked: false }
    }

    pub fn run(&mut self, command: Command) {
        if let Command::Set(levels) = command {
            self.levels = levels;
        }
        if let Some(mixer) = &mut self.mixer {
            mixer.run(command);
        }
    }

    /// Calls `open` unless the present device has played since the last check.
    pub fn check(&mut self, open: impl FnOnce() -> Result<AudioManager<B>, String>) -> Option<DeviceChange> {
        let position = self.mixer.as_ref().map(Mixer::position);
        if std::mem::replace(&mut self.position, position) != position && position.is_some() {
            return None;
        }
        let (had_device, is_first) =
            (self.mixer.take().is_some(), !std::mem::replace(&mut self.has_checked, true));
        self.position = None;
        match open().and_then(Mixer::new) {
            Ok(mixer) => {
                self.mixer.insert(mixer).run(Command::Set(self.levels));
                (!had_device && !is_first).then_some(DeviceChange::Found)
            }
            Err(cause) if is_first => Some(DeviceChange::Missing(cause)),
            Err(_) => had_device.then_some(DeviceChange::Lost),
        }
    }
}

#[test]
fn sound_follows_a_device_that_comes_goes_and_comes_back() {
    use super::mixer::tests::{listen, loudness};
    let (plugged, unplugged) =
        (|| Ok(AudioManager::new(Default::default()).unwrap()), || Err("none".to_owned()));
    let mut output = Output::new();
    assert_eq!(output.check(unplugged), Some(DeviceChange::Missing("none".into())));
    assert_eq!(output.check(unplugged), None);
    output.run(Command::Set(Levels { master: 1.0, hiss: 1.0, ..Default::default() }));
    for _ in 0..2 {
        assert_eq!(output.check(plugged), Some(DeviceChange::Found));
        for _ in 0..3 {
            assert!(loudness(listen(output.mixer.as_mut().unwrap())) > 0.01);
            assert_eq!(output.check(unplugged), None);
        }
        // Nothing has asked for samples since the last check.
        assert_eq!([output.check(unplugged), output.check(unplugged)], [Some(DeviceChange::Lost), None]);
    }
}

//! Sound, all of it synthesised. With no device the game plays on silently.

mod ambience;
mod mixer;
mod music;
mod output;
mod synth;

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use kira::{AudioManager, DefaultBackend};

pub(crate) use self::ambience::Ambience;
use self::mixer::Command;
pub(crate) use self::output::DeviceChange;
use self::output::Output;
use crate::platform::page;
use crate::platform::service::{Routine, Service};

/// How often the player checks that its device still plays, or looks for one.
const DEVICE_CHECK_INTERVAL: Duration = Duration::from_secs(2);
/// How often it looks whether a page may be heard yet.
const SILENT_CHECK_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Tick,
    Choose,
    /// For the player's lines. The pitch rises with the step of the cascade, which counts from 1.
    Chime(u32),
    /// The chime for a line that the bot scores.
    LowChime(u32),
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
    /// A small blast, such as a firework's.
    Pop,
}

/// The master volume and those of the looping sounds, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Levels {
    pub master: f32,
    pub music: f32,
    pub hiss: f32,
    pub servo: f32,
    pub rumble: f32,
    pub water: f32,
    pub fire: f32,
    pub boiling: f32,
    pub sparks: f32,
}

/// The game's handle on its sound. The default one is silent.
#[derive(Default)]
pub(crate) struct Sound {
    /// A screen sets these in each frame in which it wants them heard.
    pub hiss: f32,
    pub servo: f32,
    pub rumble: f32,
    pub water: f32,
    pub fire: f32,
    pub boiling: f32,
    pub sparks: f32,
    sent: Levels,
    /// The cues played in this frame.
    played: RefCell<Vec<Cue>>,
    player: Option<Service<Command>>,
    device_changes: Option<Receiver<DeviceChange>>,
}

impl Sound {
    /// Opens the device and synthesises the sounds, beside the frames.
    pub fn open() -> Self {
        let (changes, device_changes) = channel();
        let player = Service::start("sound", || Player {
            output: Output::new(),
            changes,
            #[cfg(target_os = "linux")]
            _quiet: alsa::Output::local_error_handler().ok(),
        });
        Self { player: player.ok(), device_changes: Some(device_changes), ..Self::default() }
    }

    /// Plays each cue at most once a frame, since the same sound twice at once is only louder.
    pub fn play(&self, cue: Cue) {
        if !self.played.borrow().contains(&cue) {
            self.played.borrow_mut().push(cue);
            self.send(Command::Play(cue));
        }
    }

    /// Sets the hiss to suit the number of tiles in which sand moves.
    pub fn hiss_for(&mut self, moving_tiles: u32) {
        self.hiss = (moving_tiles as f32 / 24.0).sqrt().min(1.0);
    }

    /// Sends this frame's levels. Returns any news of the device.
    pub fn end_frame(&mut self, master: f32, music: f32) -> Option<DeviceChange> {
        self.played.get_mut().clear();
        let levels = Levels {
            master,
            music,
            hiss: std::mem::take(&mut self.hiss),
            servo: std::mem::take(&mut self.servo),
            rumble: std::mem::take(&mut self.rumble),
            water: std::mem::take(&mut self.water),
            fire: std::mem::take(&mut self.fire),
            boiling: std::mem::take(&mut self.boiling),
            sparks: std::mem::take(&mut self.sparks),
        };
        if std::mem::replace(&mut self.sent, levels) != levels {
            self.send(Command::Set(levels));
        }
        self.device_changes.as_ref()?.try_recv().ok()
    }

    fn send(&self, command: Command) {
        if let Some(player) = &self.player {
            player.send(command);
        }
    }
}

/// Plays on whichever device there is.
struct Player {
    output: Output<DefaultBackend>,
    changes: Sender<DeviceChange>,
    /// ALSA would otherwise print a screenful about each card that it did not find.
    #[cfg(target_os = "linux")]
    _quiet: Option<std::rc::Rc<RefCell<alsa::Output>>>,
}

impl Routine for Player {
    type Message = Command;

    fn wake(&mut self) -> Option<Duration> {
        if !page::may_play_sound() {
            return Some(SILENT_CHECK_INTERVAL);
        }
        let open = || {
            AudioManager::new(Default::default())
                .map_err(|cause: kira::backend::cpal::Error| cause.to_string())
        };
        if let Some(change) = self.output.check(open) {
            let _ = self.changes.send(change);
        }
        Some(DEVICE_CHECK_INTERVAL)
    }

    fn receive(&mut self, command: Command) {
        self.output.run(command);
    }
}

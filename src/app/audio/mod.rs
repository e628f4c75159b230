//! Sound, all of it synthesised. With no device the game plays on silently.

mod mixer;
mod music;
mod output;
mod synth;

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use kira::{AudioManager, DefaultBackend};

use self::mixer::Command;
pub(crate) use self::output::DeviceChange;
use self::output::Output;

/// How often the sound thread checks that its device still plays, or looks for one.
const DEVICE_CHECK_INTERVAL: Duration = Duration::from_secs(2);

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
}

/// The game's handle on the sound thread. The default one is silent.
#[derive(Default)]
pub(crate) struct Sound {
    /// A screen sets these five in each frame in which it wants them heard.
    pub hiss: f32,
    pub servo: f32,
    pub rumble: f32,
    pub water: f32,
    pub fire: f32,
    sent: Levels,
    /// The cues played in this frame.
    played: RefCell<Vec<Cue>>,
    channels: Option<(Sender<Command>, Receiver<DeviceChange>)>,
}

impl Sound {
    /// Opens the device and synthesises the sounds, on a thread of their own.
    pub fn open() -> Self {
        let ((commands, inbox), (outbox, changes)) = (channel(), channel());
        let thread = std::thread::Builder::new().name("sound".into()).spawn(move || play(&inbox, &outbox));
        Self { channels: thread.ok().map(|_| (commands, changes)), ..Self::default() }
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
        };
        if std::mem::replace(&mut self.sent, levels) != levels {
            self.send(Command::Set(levels));
        }
        self.channels.as_ref()?.1.try_recv().ok()
    }

    fn send(&self, command: Command) {
        if let Some((commands, _)) = &self.channels {
            let _ = commands.send(command);
        }
    }
}

/// The sound thread. It ends when its [`Sound`] is dropped.
fn play(commands: &Receiver<Command>, changes: &Sender<DeviceChange>) {
    // ALSA would otherwise print a screenful about each card that it did not find.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();
    let open = || AudioManager::<DefaultBackend>::new(Default::default()).map_err(|cause| cause.to_string());
    let mut output = Output::new();
    loop {
        if let Some(change) = output.check(open) {
            let _ = changes.send(change);
        }
        let next_check = Instant::now() + DEVICE_CHECK_INTERVAL;
        while let Some(wait) = next_check.checked_duration_since(Instant::now()) {
            match commands.recv_timeout(wait) {
                Ok(command) => output.run(command),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

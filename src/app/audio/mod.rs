//! Sound, all of it made in code. With no device the game plays on silently.

mod mixer;
mod music;
mod synth;

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, Sender, channel};

use kira::{AudioManager, DefaultBackend};

use self::mixer::{Mixer, Order};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Tick,
    Choose,
    /// The player's lines, higher at each step of a cascade, from 1.
    Chime(u32),
    /// The same for the bot's.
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
}

/// How loud the sounds that never end are, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Levels {
    pub master: f32,
    pub music: f32,
    pub hiss: f32,
    pub servo: f32,
    pub rumble: f32,
}

/// The default one is silent.
#[derive(Default)]
pub(crate) struct Sound {
    /// A screen sets these three in each frame in which it wants them heard.
    pub hiss: f32,
    pub servo: f32,
    pub rumble: f32,
    sent: Levels,
    /// In this frame.
    played: RefCell<Vec<Cue>>,
    link: Option<(Sender<Order>, Receiver<String>)>,
}

impl Sound {
    /// Opening the device and making the sounds happen on a thread of their own.
    pub fn open() -> Self {
        let ((orders, inbox), (complain, complaints)) = (channel(), channel());
        let work = move || {
            // ALSA would otherwise print a screenful about each card that it did not find.
            #[cfg(target_os = "linux")]
            let _quiet = alsa::Output::local_error_handler();
            match AudioManager::<DefaultBackend>::new(Default::default())
                .map_err(|cause| cause.to_string())
                .and_then(Mixer::new)
            {
                Ok(mut mixer) => inbox.into_iter().for_each(|order| mixer.follow(order)),
                Err(cause) => drop(complain.send(cause)),
            }
        };
        let link =
            std::thread::Builder::new().name("sound".into()).spawn(work).ok().map(|_| (orders, complaints));
        Self { link, ..Self::default() }
    }

    /// Once a frame at most, since the same sound twice at once is only louder.
    pub fn play(&self, cue: Cue) {
        if !self.played.borrow().contains(&cue) {
            self.played.borrow_mut().push(cue);
            self.send(Order::Play(cue));
        }
    }

    /// `moving_tiles` is the amount of sand that moves.
    pub fn hiss_for(&mut self, moving_tiles: u32) {
        self.hiss = (moving_tiles as f32 / 24.0).sqrt().min(1.0);
    }

    /// Returns why there is no sound, once.
    pub fn end_frame(&mut self, master: f32, music: f32) -> Option<String> {
        self.played.get_mut().clear();
        let levels = Levels {
            master,
            music,
            hiss: std::mem::take(&mut self.hiss),
            servo: std::mem::take(&mut self.servo),
            rumble: std::mem::take(&mut self.rumble),
        };
        if std::mem::replace(&mut self.sent, levels) != levels {
            self.send(Order::Set(levels));
        }
        self.link.as_ref()?.1.try_recv().ok()
    }

    fn send(&self, order: Order) {
        if let Some((orders, _)) = &self.link {
            let _ = orders.send(order);
        }
    }
}

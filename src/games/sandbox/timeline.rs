//! The last ten seconds of a field, to wind back and forth in. The rule is exact, so a few snapshots and the
//! commands between them give every moment.

use std::collections::VecDeque;
use std::sync::Arc;

use super::journal::{self, Journal};
use super::world::{Engines, World, WorldSnapshot};
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::Result;
use crate::sand::Command;
use crate::sand::materials::Materials;

/// How far back it reaches, in ticks in which the field ran.
pub(super) const MAX_TICKS_BACK: u32 = 10 * TICKS_PER_SECOND;
const MAX_BYTES: u64 = 128 << 20;
/// A field too large for the first many snapshots has no timeline.
const KEYFRAME_COUNTS: [u64; 2] = [3, 41];
/// A long pause with the brush down leaves thousands of edits, which must not all come in one frame.
const MAX_COMMANDS_A_FRAME: usize = 256;

/// A snapshot, and what happened between it and the next.
struct Keyframe {
    tick: u64,
    snapshot: Arc<dyn WorldSnapshot>,
    journal: Journal,
    /// Each with its tick.
    commands: Vec<(u64, Command<Materials>)>,
}

/// A moment: a keyframe, and how many of its commands have run.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    keyframe: usize,
    commands: usize,
}

#[derive(Default)]
pub(super) struct Timeline {
    keyframes: VecDeque<Keyframe>,
    /// The tick of the next command.
    now: u64,
    /// What the player has asked for. The world may need a few frames to get there.
    ticks_back: u32,
    /// Where the world is, once it has been moved.
    shown: Option<Place>,
}

/// The ticks from one keyframe to the next, or `None` if the field is too large for any.
pub(super) fn keyframe_interval(world: &dyn World) -> Option<u64> {
    let [width, height] = world.size().map(u64::from);
    let bytes = (width * height * world.rule().bits_a_pixel).div_ceil(8);
    let count = (MAX_BYTES / bytes).min(KEYFRAME_COUNTS[1]);
    (count >= KEYFRAME_COUNTS[0]).then(|| u64::from(MAX_TICKS_BACK).div_ceil(count - 1))
}

impl Timeline {
    /// Call before `command` runs on `world`, which is at the present and has this `journal`.
    pub fn record(&mut self, command: &Command<Materials>, world: &mut dyn World, journal: &Journal) {
        let Some(interval) = keyframe_interval(world) else { return };
        if self.keyframes.back().is_none_or(|last| self.now >= last.tick + interval) {
            let oldest_needed = self.now.saturating_sub(MAX_TICKS_BACK.into());
            while self.keyframes.get(1).is_some_and(|second| second.tick <= oldest_needed) {
                self.keyframes.pop_front();
            }
            let (snapshot, journal) = (world.snapshot(), journal.frozen());
            self.keyframes.push_back(Keyframe { tick: self.now, snapshot, journal, commands: Vec::new() });
        }
        if let Some(last) = self.keyframes.back_mut() {
            last.commands.push((self.now, command.clone()));
        }
    }

    /// `world` has become another in a way that no command repeats. Each such moment takes a keyframe, so many of
    /// them shorten the reach.
    pub fn note_jump(&mut self, world: &mut dyn World, journal: &Journal) {
        let Some(interval) = keyframe_interval(world).filter(|_| !self.keyframes.is_empty()) else { return };
        self.keyframes.pop_back_if(|last| last.commands.is_empty());
        if self.keyframes.len() as u64 > u64::from(MAX_TICKS_BACK) / interval + 1 {
            self.keyframes.pop_front();
        }
        let (snapshot, journal) = (world.snapshot(), journal.frozen());
        self.keyframes.push_back(Keyframe { tick: self.now, snapshot, journal, commands: Vec::new() });
    }

    pub fn pass(&mut self, ticks: u32) {
        self.now += u64::from(ticks);
    }

    /// The most ticks that it can go back now.
    pub fn reach(&self) -> u32 {
        self.keyframes
            .front()
            .map_or(0, |first| (self.now + 1 - first.tick).min(MAX_TICKS_BACK.into()) as u32)
    }

    pub fn ticks_back(&self) -> u32 {
        self.ticks_back
    }

    /// Sets where [`Self::seek`] goes.
    pub fn aim(&mut self, ticks_back: u32) {
        self.ticks_back = ticks_back.min(self.reach());
    }

    /// `None` while there is no keyframe.
    fn place(&self, ticks_back: u32) -> Option<Place> {
        let tick = self.now + 1 - u64::from(ticks_back);
        let keyframe = self.keyframes.iter().rposition(|keyframe| keyframe.tick <= tick)?;
        Some(Place {
            keyframe,
            commands: self.keyframes[keyframe].commands.partition_point(|&(at, _)| at < tick),
        })
    }

    /// Whether the world is at an earlier moment than the present.
    pub fn is_rewound(&self) -> bool {
        self.shown.is_some() && self.shown != self.place(0)
    }

    pub fn is_seeking(&self) -> bool {
        self.shown.or(self.place(0)) != self.place(self.ticks_back)
    }

    /// Moves `world` toward the moment that was aimed at, by about `steps` at most. Returns its journal there,
    /// or `None` if it had arrived already.
    pub fn seek(
        &mut self,
        world: &mut Box<dyn World>,
        engines: &Engines,
        mut steps: u32,
    ) -> Result<Option<Journal>> {
        let Some(goal) = self.place(self.ticks_back).filter(|_| self.is_seeking()) else { return Ok(None) };
        let keyframe = &self.keyframes[goal.keyframe];
        let mut done = match self.shown {
            Some(shown) if shown.keyframe == goal.keyframe && shown.commands < goal.commands => {
                shown.commands
            }
            _ => <dyn World>::go_to(world, &*keyframe.snapshot, engines).map(|()| 0)?,
        };
        for (_, command) in keyframe.commands[done..goal.commands].iter().take(MAX_COMMANDS_A_FRAME) {
            journal::run(&mut **world, command);
            done += 1;
            if let Command::Step(count) = command {
                steps = steps.saturating_sub(*count);
            }
            if steps == 0 {
                break;
            }
        }
        self.shown = Some(Place { commands: done, ..goal });
        let commands = keyframe.commands[..done].iter().map(|(_, command)| command.clone());
        Ok(Some(keyframe.journal.followed_by(commands)))
    }

    /// Makes the moment that the world is at the present, and forgets what came after it.
    pub fn cut(&mut self) {
        self.ticks_back = 0;
        let Some(shown) = self.shown.take() else { return };
        self.keyframes.truncate(shown.keyframe + 1);
        let last = &mut self.keyframes[shown.keyframe];
        last.commands.truncate(shown.commands);
        self.now = last.commands.last().map_or(last.tick, |&(tick, _)| tick + 1);
    }
}

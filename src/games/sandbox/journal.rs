//! A field as the CPU knows it: an earlier copy, and all that has been done since. It outlasts the device.

use std::sync::Arc;

use super::world::{Engines, World, WorldSnapshot};
use crate::base::error::Result;
use crate::sand::materials::Materials;
use crate::sand::{Command, Recording};

#[derive(Clone)]
pub(super) struct Journal {
    /// In the CPU's memory.
    base: Arc<dyn WorldSnapshot>,
    since_base: Recording<Materials>,
    /// While a newer base is being read back: what has been done since that.
    since_next_base: Option<Recording<Materials>>,
}

impl Journal {
    pub fn new(base: Arc<dyn WorldSnapshot>) -> Self {
        Self { base, since_base: Recording::default(), since_next_base: None }
    }

    pub fn run(&mut self, world: &mut dyn World, command: Command<Materials>) {
        run(world, &command);
        if let Some(recording) = &mut self.since_next_base {
            recording.push(command.clone());
        }
        self.since_base.push(command);
    }

    /// The world exactly as it is after every command so far.
    pub fn replay(&self, engines: &Engines) -> Result<Box<dyn World>> {
        let mut world = self.base.resume(engines)?;
        for commands in self.since_base.commands().chunks(64) {
            for command in commands {
                run(&mut *world, command);
            }
            world.flush()?;
        }
        Ok(world)
    }

    /// The journal of this moment, to go back to.
    pub fn frozen(&self) -> Self {
        Self { since_base: self.since_base.clone(), ..Self::new(Arc::clone(&self.base)) }
    }

    /// The journal of a later moment.
    pub fn followed_by(&self, commands: impl Iterator<Item = Command<Materials>>) -> Self {
        let mut later = self.frozen();
        for command in commands {
            later.since_base.push(command);
        }
        later
    }

    /// A copy of the present field has been asked for.
    pub fn expect_base(&mut self) {
        self.since_next_base = Some(Recording::default());
    }

    /// Starts from that copy, which keeps a replay short. It is ignored if another journal expected it.
    pub fn take_base(&mut self, base: Arc<dyn WorldSnapshot>) {
        if let Some(since_base) = self.since_next_base.take() {
            *self = Self { since_base, ..Self::new(base) };
        }
    }
}

pub(super) fn run(world: &mut dyn World, command: &Command<Materials>) {
    match command {
        Command::Edit(edit) => world.apply(edit),
        Command::Step(steps) => world.step(*steps),
        Command::Pour(_) | Command::Restart(_) => unreachable!("the sandbox only edits and steps"),
    }
}

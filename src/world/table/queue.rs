//! A turn as a list of timed commands, run one at a time, first in, first out.

use std::collections::VecDeque;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum QueueEvent<Command> {
    Finished(Command),
    TurnEnded,
}

/// The command queue. To pause it, do not advance it; to reset it, replace it.
pub(crate) struct Queue<Command> {
    /// The commands, each with its length in ticks. `None` marks the end of a turn.
    waiting: VecDeque<Option<(Command, u32)>>,
    /// How long the first command has run.
    ticks_run: f32,
    /// How far the latest [`Self::advance`] went.
    last_step: f32,
}

impl<Command> Default for Queue<Command> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), ticks_run: 0.0, last_step: 0.0 }
    }
}

impl<Command> Queue<Command> {
    pub fn push(&mut self, command: Command, ticks: u32) {
        self.waiting.push_back(Some((command, ticks)));
    }

    /// Says that all of a move's commands are in. Its turn ends after the last of them.
    pub fn close_turn(&mut self) {
        self.waiting.push_back(None);
    }

    /// Whether no command is running or waiting. The player may move only then.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The command that is running, and how far it has come from 0 to 1.
    pub fn running(&self) -> Option<(&Command, f32)> {
        self.running_between(1.0)
    }

    /// Like [`Self::running`], but `fraction` of the way from the tick before the latest to the latest.
    pub fn running_between(&self, fraction: f32) -> Option<(&Command, f32)> {
        let (command, ticks) = self.waiting.front()?.as_ref()?;
        let ticks_run = self.ticks_run - (1.0 - fraction) * self.last_step.min(self.ticks_run);
        Some((command, ticks_run / (*ticks).max(1) as f32))
    }

    /// `ticks` is the animation's speed for one tick of the game, or infinity to skip everything.
    pub fn advance(&mut self, ticks: f32) -> Vec<QueueEvent<Command>> {
        let mut progress = Vec::new();
        self.ticks_run += ticks;
        self.last_step = ticks;
        let length = |entry: &Option<(Command, u32)>| entry.as_ref().map_or(0.0, |(_, ticks)| *ticks as f32);
        while let Some(entry) = self.waiting.pop_front_if(|entry| length(entry) <= self.ticks_run) {
            self.ticks_run -= length(&entry);
            progress.push(entry.map_or(QueueEvent::TurnEnded, |(command, _)| QueueEvent::Finished(command)));
        }
        if self.is_idle() {
            self.ticks_run = 0.0;
        }
        progress
    }
}

#[cfg(test)]
mod tests {
    use super::QueueEvent::{Finished, TurnEnded};
    use super::*;

    fn turn_of(commands: &[(char, u32)]) -> Queue<char> {
        let mut queue = Queue::default();
        commands.iter().for_each(|&(command, ticks)| queue.push(command, ticks));
        queue.close_turn();
        queue
    }

    /// The events of the next twenty ticks, each with the number of its tick.
    fn history(queue: &mut Queue<char>, speed: f32) -> Vec<(u32, QueueEvent<char>)> {
        (1..=20).flat_map(|tick| queue.advance(speed).into_iter().map(move |event| (tick, event))).collect()
    }

    #[test]
    fn commands_run_in_order_one_at_a_time_and_the_turn_ends_once_after_the_last() {
        let expected = |a, b| [(a, Finished('a')), (b, Finished('b')), (b, TurnEnded)];
        for (speed, a, b) in [(1.0, 4, 10), (2.0, 2, 5), (0.5, 8, 20), (f32::INFINITY, 1, 1)] {
            assert_eq!(history(&mut turn_of(&[('a', 4), ('b', 6)]), speed), expected(a, b));
        }
    }

    #[test]
    fn a_command_added_while_another_runs_waits() {
        let mut queue = Queue::default();
        queue.push('a', 4);
        queue.advance(1.0);
        queue.push('b', 1);
        assert_eq!(queue.running(), Some((&'a', 0.25)));
        assert_eq!(history(&mut queue, 1.0), [(3, Finished('a')), (4, Finished('b'))]);
    }

    #[test]
    fn progress_between_ticks_runs_from_the_previous_tick_and_never_from_before_the_command() {
        let mut queue = turn_of(&[('a', 8), ('b', 4)]);
        let shown = |queue: &Queue<char>| {
            [0.0, 0.5, 1.0]
                .map(|fraction| queue.running_between(fraction).map_or(-1.0, |(_, progress)| progress))
        };
        assert_eq!(shown(&queue), [0.0; 3]);
        queue.advance(2.0);
        queue.advance(4.0);
        assert_eq!(shown(&queue), [0.25, 0.5, 0.75]);
        assert_eq!(queue.advance(3.0), [Finished('a')]);
        assert_eq!(shown(&queue), [0.0, 0.125, 0.25]);
        queue.advance(f32::INFINITY);
        queue.push('c', 0);
        assert_eq!(shown(&queue), [0.0; 3]);
    }

    #[test]
    fn commands_that_take_no_time_do_not_jam_it() {
        let events = history(&mut turn_of(&[('a', 0), ('b', 0), ('c', 2), ('d', 0)]), 1.0);
        assert_eq!(events.iter().map(|(tick, _)| *tick).collect::<Vec<_>>(), [1, 1, 2, 2, 2]);
    }

    #[test]
    fn no_turn_ends_until_its_move_is_all_queued_and_idle_time_is_not_saved_up() {
        let mut queue = Queue::default();
        assert_eq!(history(&mut queue, 1.0), []);
        queue.push('a', 3);
        assert!(!queue.is_idle());
        assert_eq!(history(&mut queue, 1.0), [(3, Finished('a'))]);
        queue.push('b', 2);
        queue.close_turn();
        assert_eq!(history(&mut queue, 1.0), [(2, Finished('b')), (2, TurnEnded)]);
        assert!(queue.is_idle());
    }

    #[test]
    fn it_can_be_skipped_at_any_tick_and_works_as_before_afterwards() {
        for ticks in 0..12 {
            let mut queue = turn_of(&[('a', 4), ('b', 6)]);
            let mut events: Vec<_> = (0..ticks).flat_map(|_| queue.advance(1.0)).collect();
            events.extend(queue.advance(f32::INFINITY));
            assert_eq!(events, [Finished('a'), Finished('b'), TurnEnded]);
            queue.push('c', 5);
            assert_eq!(history(&mut queue, 1.0), [(5, Finished('c'))]);
        }
    }
}

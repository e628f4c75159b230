//! The spawn table of each wave.

use glam::{Vec2, vec2};

use super::Kind::{self, Barge, Boss, Dart, Falcon, Hornet};
use crate::base::clock::ticks;

/// The pause before each wave's first squad.
const PAUSE_SECONDS: f32 = 2.5;

/// A squad's start in seconds, kind, size, seconds between members, and the x of its first and last member.
struct Squad(f32, Kind, u32, f32, [f32; 2]);

pub(in crate::games::flight) struct Wave {
    pub(super) shot_speed: f32,
    squads: &'static [Squad],
}

pub(in crate::games::flight) const WAVES: [Wave; 8] = [
    Wave {
        shot_speed: 0.8,
        squads: &[
            Squad(0.0, Dart, 4, 0.6, [-4.0, -4.0]),
            Squad(4.0, Dart, 4, 0.6, [5.0, 5.0]),
            Squad(8.5, Dart, 6, 0.6, [-9.0, 9.0]),
        ],
    },
    Wave {
        shot_speed: 0.85,
        squads: &[
            Squad(0.0, Hornet, 2, 0.8, [-5.0, 5.0]),
            Squad(4.0, Dart, 6, 0.45, [10.0, 10.0]),
            Squad(8.0, Hornet, 3, 0.6, [-9.0, 9.0]),
            Squad(12.0, Dart, 6, 0.45, [-10.0, -10.0]),
        ],
    },
    Wave {
        shot_speed: 0.9,
        squads: &[
            Squad(0.0, Falcon, 3, 1.6, [-8.0, 8.0]),
            Squad(5.0, Dart, 8, 0.4, [11.0, -11.0]),
            Squad(9.0, Falcon, 4, 1.0, [10.0, -10.0]),
            Squad(12.0, Hornet, 2, 0.0, [-4.0, 4.0]),
        ],
    },
    Wave {
        shot_speed: 0.95,
        squads: &[
            Squad(0.0, Barge, 1, 0.0, [0.0, 0.0]),
            Squad(3.0, Dart, 6, 0.45, [-11.0, -11.0]),
            Squad(6.0, Dart, 6, 0.45, [11.0, 11.0]),
            Squad(10.0, Barge, 2, 3.0, [-7.0, 7.0]),
            Squad(14.0, Hornet, 2, 1.0, [-2.0, 11.0]),
        ],
    },
    Wave {
        shot_speed: 1.0,
        squads: &[
            Squad(0.0, Hornet, 5, 0.4, [-11.0, 11.0]),
            Squad(5.0, Falcon, 4, 0.9, [-11.0, 11.0]),
            Squad(10.0, Dart, 10, 0.3, [-12.0, 12.0]),
            Squad(13.0, Hornet, 4, 0.4, [9.0, -9.0]),
            Squad(16.0, Dart, 10, 0.3, [12.0, -12.0]),
        ],
    },
    Wave {
        shot_speed: 1.05,
        squads: &[
            Squad(0.0, Barge, 2, 0.0, [-8.0, 8.0]),
            Squad(3.0, Falcon, 5, 1.5, [-4.0, 4.0]),
            Squad(10.0, Dart, 8, 0.35, [-3.0, -3.0]),
            Squad(13.0, Barge, 1, 0.0, [1.0, 1.0]),
            Squad(15.0, Hornet, 4, 0.7, [-11.0, 11.0]),
        ],
    },
    Wave {
        shot_speed: 1.1,
        squads: &[
            Squad(0.0, Dart, 8, 0.35, [-12.0, -2.0]),
            Squad(0.0, Dart, 8, 0.35, [12.0, 2.0]),
            Squad(4.0, Hornet, 4, 0.5, [-10.0, 10.0]),
            Squad(8.0, Barge, 3, 3.0, [-9.0, 9.0]),
            Squad(12.0, Falcon, 6, 1.2, [12.0, -12.0]),
            Squad(20.0, Dart, 12, 0.25, [-12.0, 12.0]),
        ],
    },
    Wave { shot_speed: 1.1, squads: &[Squad(1.0, Boss, 1, 0.0, [0.0, 0.0])] },
];

impl Wave {
    /// Each enemy's spawn tick, kind and destination.
    fn spawns(&self) -> impl Iterator<Item = (u32, Kind, Vec2)> {
        self.squads.iter().flat_map(|&Squad(start, kind, count, gap, [first, last])| {
            (0..count).map(move |member| {
                let x = first + (last - first) * member as f32 / (count - 1).max(1) as f32;
                let tick = ticks(PAUSE_SECONDS + start + gap * member as f32);
                (tick, kind, vec2(x, 5.2 + 1.3 * (member % 2) as f32))
            })
        })
    }

    pub(super) fn spawning_at(&self, now: u32) -> impl Iterator<Item = (Kind, Vec2)> {
        self.spawns().filter(move |&(tick, ..)| tick == now).map(|(_, kind, destination)| (kind, destination))
    }

    pub(super) fn last_spawn_tick(&self) -> u32 {
        self.spawns().map(|(tick, ..)| tick).max().unwrap_or(0)
    }
}

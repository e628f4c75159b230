//! Where a teleport lands and what it takes. The server, the bots and the player's preview all ask here.

use glam::Vec2;

use super::{Input, Seat, Spot, State};

/// In the world's units.
const FINEST_INTERVAL: f32 = 0.05;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Teleport {
    pub direction: Spot,
    pub landing: Spot,
    /// Other players' mines on the way, nearest first, as indexes of [`State::mines`].
    pub thefts: Vec<usize>,
}

impl State {
    /// In tiles.
    pub fn teleport_distance(&self, seat: Seat) -> i32 {
        let level = self.players[seat].level();
        i32::from(self.setup.teleport_base) + i32::from(level >= 3) + i32::from(level >= 5)
    }

    /// What a teleport would do now, cooldown aside. `None` if no tile is valid.
    pub fn plan_teleport(&self, seat: Seat, input: Input) -> Option<Teleport> {
        let (player, start) = (&self.players[seat], self.spot_of(seat));
        let direction = input.direction().unwrap_or(player.facing);
        let landing = (1..=self.teleport_distance(seat))
            .rev()
            .map(|distance| start + direction * distance)
            .find(|&spot| !self.is_blocked(spot) && self.may_claim(seat, spot))?;
        let mines =
            self.way(player.place, self.centre(landing)).into_iter().filter_map(|spot| self.mine_at(spot));
        let thefts = mines.filter(|&mine| self.mines[mine].owner != seat).collect();
        Some(Teleport { direction, landing, thefts })
    }

    /// The tiles under a straight line, each once.
    fn way(&self, from: Vec2, to: Vec2) -> Vec<Spot> {
        let interval = FINEST_INTERVAL.max(self.setup.tile_size / 4.0);
        // With an odd count, no sample of a true diagonal falls on a corner, where four tiles meet.
        let count = (from.distance(to) / interval).ceil() as u32 | 1;
        let mut spots: Vec<_> =
            (0..=count).map(|sample| self.spot_at(from.lerp(to, sample as f32 / count as f32))).collect();
        spots.dedup();
        spots
    }
}

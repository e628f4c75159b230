//! Where a teleport lands and what it takes. The server, the bots and the player's preview all ask here.

use glam::Vec2;

use super::{Cell, Input, Seat, State};

/// The smallest distance between two samples of a teleport's path, in world units.
const MIN_INTERVAL: f32 = 0.05;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Teleport {
    pub direction: Cell,
    pub landing: Cell,
    /// Other players' mines on the path, nearest first, as indexes of [`State::mines`].
    pub thefts: Vec<usize>,
}

impl State {
    /// How far the player teleports, in tiles.
    pub fn teleport_distance(&self, seat: Seat) -> i32 {
        let level = self.players[seat].level();
        i32::from(self.config.teleport_base) + i32::from(level >= 3) + i32::from(level >= 5)
    }

    /// What a teleport would do now, ignoring the cooldown. `None` if there is no tile to land on.
    pub fn plan_teleport(&self, seat: Seat, input: Input) -> Option<Teleport> {
        let (player, start) = (&self.players[seat], self.cell_of(seat));
        let direction = input.direction().unwrap_or(player.facing);
        let landing = (1..=self.teleport_distance(seat))
            .rev()
            .map(|distance| start + direction * distance)
            .find(|&cell| !self.is_blocked(cell) && self.may_claim(seat, cell))?;
        let mines = self
            .cells_along(player.position, self.centre(landing))
            .into_iter()
            .filter_map(|cell| self.mine_at(cell));
        let thefts = mines.filter(|&mine| self.mines[mine].owner != seat).collect();
        Some(Teleport { direction, landing, thefts })
    }

    /// The tiles under a straight line, each once.
    fn cells_along(&self, from: Vec2, to: Vec2) -> Vec<Cell> {
        let interval = MIN_INTERVAL.max(self.config.tile_size / 4.0);
        // With an odd count, no sample of a true diagonal falls on a corner, where four tiles meet.
        let count = (from.distance(to) / interval).ceil() as u32 | 1;
        let mut cells: Vec<_> =
            (0..=count).map(|sample| self.cell_at(from.lerp(to, sample as f32 / count as f32))).collect();
        cells.dedup();
        cells
    }
}

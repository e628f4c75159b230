mod bots;
mod play;
mod teleport;

use glam::ivec2;

use super::*;

/// A tile clear of every home and edge, in the first seat's quadrant.
const MIDDLE: Cell = ivec2(19, 30);

/// A game on an open grid with the zones lifted, and the first player at the centre of `cell`.
fn game_at(cell: Cell, tile_size: f32) -> Game {
    let mut game = Game::new(MatchConfig { tile_size, teleport_base: 2 }, Grid::open());
    game.state.phase = Phase::Play;
    game.state.clock = ZONE_TICKS;
    game.state.players[0].position = game.state.centre(cell);
    game
}

fn game() -> Game {
    game_at(MIDDLE, 1.0)
}

fn set_level(game: &mut Game, level: usize) {
    game.state.players[0].experience = LEVELS[level - 1];
}

fn put_mine(game: &mut Game, cell: Cell, owner: Seat, fuse: u32) {
    game.state.mines.push(Mine { cell, owner, fuse, length: 2, is_stolen: false });
}

fn wait(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.tick());
}

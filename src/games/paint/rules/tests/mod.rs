mod bots;
mod play;
mod teleport;

use glam::ivec2;

use super::*;

/// Clear of every home and edge, in the first seat's quadrant.
const MIDDLE: Spot = ivec2(19, 30);

/// On an open grid with the zones lifted, and the first player in the middle of `spot`.
fn game_at(spot: Spot, tile_size: f32) -> Game {
    let mut game = Game::new(Setup { tile_size, teleport_base: 2 }, Grid::open());
    (game.state.phase, game.state.clock) = (Phase::Play, ZONE_TIME);
    game.state.players[0].place = game.state.centre(spot);
    game
}

fn game() -> Game {
    game_at(MIDDLE, 1.0)
}

fn set_level(game: &mut Game, level: usize) {
    game.state.players[0].experience = LEVELS[level - 1];
}

fn put_mine(game: &mut Game, spot: Spot, owner: Seat, fuse: u32) {
    game.state.mines.push(Mine { spot, owner, fuse, length: 2, is_stolen: false });
}

fn wait(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.tick());
}

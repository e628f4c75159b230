use glam::vec2;

use super::super::game::COOLDOWN_AFTER_THEFT;
use super::*;

const TILE_SIZES: [f32; 3] = [0.1, 1.0, 7.0];

fn eight_directions() -> impl Iterator<Item = Cell> {
    (0..9).map(|index| ivec2(index % 3 - 1, index / 3 - 1)).filter(|&way| way != Cell::ZERO)
}

fn jump(way: Vec2) -> Input {
    Input { teleports: true, ..Input::toward(way) }
}

/// Teleports, checks that the landing is on a tile's centre, and returns the offset in tiles.
fn teleport(game: &mut Game, way: Vec2) -> Cell {
    let (start, count) = (game.state.cell_of(0), game.state.players[0].teleports);
    game.act(0, jump(way));
    let (player, landing) = (game.state.players[0], game.state.cell_of(0));
    assert_eq!((player.teleports, player.position), (count + 1, game.state.centre(landing)));
    landing - start
}

fn owners(game: &Game) -> Vec<Seat> {
    game.state.mines.iter().map(|mine| mine.owner).collect()
}

#[test]
fn it_covers_two_tiles_then_three_then_four_in_every_direction_at_any_tile_size() {
    for (level, tiles) in [(1, 2), (2, 2), (3, 3), (4, 3), (5, 4)] {
        for (size, way) in
            TILE_SIZES.into_iter().flat_map(|size| eight_directions().map(move |way| (size, way)))
        {
            let mut game = game_at(MIDDLE, size);
            set_level(&mut game, level);
            assert_eq!(teleport(&mut game, way.as_vec2()), way * tiles, "level {level}, size {size}");
        }
    }
}

#[test]
fn the_base_is_a_setting_of_at_least_one() {
    for (base, level, tiles) in [(0, 1, 1), (1, 1, 1), (1, 5, 3), (6, 1, 6), (6, 3, 7)] {
        let mut game = game();
        game.state.config = MatchConfig::with_teleport(base);
        set_level(&mut game, level);
        assert_eq!(teleport(&mut game, Vec2::X), Cell::X * tiles);
    }
}

#[test]
fn an_axis_counts_over_a_quarter_and_with_none_it_goes_the_way_the_player_faces() {
    for (way, moved) in [((0.26, 0.25), (2, 0)), ((-0.25, -0.26), (0, -2)), ((1.0, -0.26), (2, -2))] {
        assert_eq!(teleport(&mut game(), way.into()), moved.into());
    }
    for (facing, way) in
        eight_directions().flat_map(|facing| [(facing, Vec2::ZERO), (facing, vec2(0.25, -0.25))])
    {
        let mut game = game();
        game.act(0, Input::toward(facing.as_vec2()));
        assert_eq!(teleport(&mut game, way), facing * 2);
    }
}

#[test]
fn each_kind_of_refused_tile_shortens_it_by_one() {
    let far = MIDDLE + 2 * Cell::X;
    type Prepare = fn(&mut Game, Cell);
    let refusals: [(&str, Cell, Cell, Prepare); 8] = [
        ("a wall", MIDDLE, Cell::X, |game, far| game.state.grid.set(far, Tile::Wall)),
        ("a crate", MIDDLE, Cell::X, |game, far| game.state.grid.set(far, Tile::Crate)),
        ("a mine", MIDDLE, Cell::X, |game, far| put_mine(game, far, 1, FUSE_TICKS)),
        ("one's own mine", MIDDLE, Cell::X, |game, far| put_mine(game, far, 0, FUSE_TICKS)),
        ("the edge", ivec2(1, 30), Cell::NEG_X, |_, _| {}),
        ("one's own home", home_centre(0) + 4 * Cell::X, Cell::NEG_X, |_, _| {}),
        ("another's home", home_centre(3) + 4 * Cell::Y, Cell::NEG_Y, |_, _| {}),
        ("a closed zone", ivec2(23, 30), Cell::X, |game, _| game.state.clock = ZONE_TICKS - 1),
    ];
    for (what, start, way, prepare) in refusals {
        for size in TILE_SIZES {
            let mut game = game_at(start, size);
            prepare(&mut game, far);
            let before = owners(&game);
            assert_eq!((teleport(&mut game, way.as_vec2()), owners(&game)), (way, before), "{what}");
        }
    }
    assert_eq!(teleport(&mut game_at(ivec2(23, 30), 1.0), Vec2::X), 2 * Cell::X);
}

#[test]
fn it_crosses_anything_and_takes_the_farthest_valid_tile() {
    let mut game = game_at(home_centre(0) + ivec2(4, 0), 1.0);
    game.state.config.teleport_base = 10;
    for (x, tile) in [(3, Tile::Wall), (-3, Tile::Crate), (-5, Tile::Wall), (-6, Tile::Crate)] {
        game.state.grid.set(home_centre(0) + ivec2(x, 0), tile);
    }
    assert_eq!(teleport(&mut game, Vec2::NEG_X), ivec2(-8, 0));
}

#[test]
fn with_every_tile_refused_nothing_moves_no_mine_changes_and_no_cooldown_starts() {
    let mut game = game();
    put_mine(&mut game, MIDDLE + Cell::X, 1, FUSE_TICKS);
    game.state.grid.set(MIDDLE + 2 * Cell::X, Tile::Wall);
    game.state.players[0].facing = Cell::X;
    let before = game.state.clone();
    game.act(0, jump(Vec2::ZERO));
    assert_eq!((game.state, game.events), (before, vec![]));
}

#[test]
fn two_mines_on_the_way_are_taken_once_each_with_their_fuses_and_ones_own_is_left_alone() {
    for size in TILE_SIZES {
        let mut game = game_at(MIDDLE, size);
        set_level(&mut game, 5);
        for (step, owner, fuse) in
            [((3, 0), 1, 70), ((2, 0), 0, 300), ((1, 0), 2, 400), ((1, 1), 3, 9), ((5, 0), 3, 9)]
        {
            put_mine(&mut game, MIDDLE + Cell::from(step), owner, fuse);
        }
        let from = game.state.players[0].position;
        teleport(&mut game, Vec2::X);
        let mines: Vec<_> =
            game.state.mines.iter().map(|mine| (mine.owner, mine.fuse, mine.is_stolen)).collect();
        assert_eq!(mines, [(0, 70, true), (0, 300, false), (0, 400, true), (3, 9, false), (3, 9, false)]);
        let stolen = |victim, x| Event::Stolen { seat: 0, victim, cell: MIDDLE + ivec2(x, 0) };
        assert_eq!(
            game.events,
            [Event::Teleported { seat: 0, from, to: MIDDLE + ivec2(4, 0) }, stolen(2, 1), stolen(1, 3)]
        );
    }
}

#[test]
fn a_true_diagonal_takes_the_mine_on_it_and_none_beside_it() {
    for (size, level) in TILE_SIZES.into_iter().flat_map(|size| [1, 3, 5].map(|level| (size, level))) {
        for way in eight_directions().filter(|way| way.x * way.y != 0) {
            let mut game = game_at(MIDDLE, size);
            set_level(&mut game, level);
            for step in [way, way.with_x(0), way.with_y(0), way + way.with_x(0), way + way.with_y(0)] {
                put_mine(&mut game, MIDDLE + step, 1, FUSE_TICKS);
            }
            teleport(&mut game, way.as_vec2());
            assert_eq!(owners(&game), [0, 1, 1, 1, 1], "{way}, size {size}, level {level}");
        }
    }
}

#[test]
fn an_off_centre_start_lands_on_a_centre_and_its_way_begins_where_the_player_stood() {
    for size in TILE_SIZES {
        let mut game = game_at(MIDDLE, size);
        game.state.players[0].position += vec2(0.45, -0.45) * size;
        for step in [Cell::ZERO, Cell::X, Cell::Y] {
            put_mine(&mut game, MIDDLE + step, 1, FUSE_TICKS);
        }
        assert_eq!((teleport(&mut game, Vec2::ONE), owners(&game)), (ivec2(2, 2), vec![0, 0, 1]), "{size}");
    }
}

#[test]
fn the_landing_is_claimed_as_if_walked_on_and_the_way_is_not() {
    for (was, becomes) in [(Tile::Bare, Tile::Paint(0)), (Tile::Paint(1), Tile::Paint(1))] {
        let mut game = game();
        game.state.grid.set(MIDDLE + 2 * Cell::X, was);
        teleport(&mut game, Vec2::X);
        assert_eq!([1, 2].map(|x| game.state.grid.get(MIDDLE + ivec2(x, 0))), [Tile::Bare, becomes]);
    }
}

#[test]
fn the_cooldown_is_three_seconds_or_one_after_a_theft() {
    for (steals, cooldown) in [(false, COOLDOWN_TICKS), (true, COOLDOWN_AFTER_THEFT)] {
        let mut game = game();
        if steals {
            put_mine(&mut game, MIDDLE + Cell::X, 1, FUSE_TICKS);
        }
        teleport(&mut game, Vec2::X);
        for _ in 0..cooldown {
            game.act(0, jump(Vec2::ZERO));
            game.tick();
        }
        assert_eq!(teleport(&mut game, Vec2::ZERO), 2 * Cell::X);
        assert_eq!(game.state.players[0].teleports, 2);
    }
}

#[test]
fn a_stolen_mine_bursts_on_time_in_the_thiefs_colour() {
    let mut game = game();
    put_mine(&mut game, MIDDLE + Cell::X, 1, 50);
    teleport(&mut game, Vec2::X);
    assert_eq!((game.state.mines_in_hand(0), game.state.mines_in_hand(1)), (2, 2));
    wait(&mut game, 49);
    assert_eq!(game.state.grid.get(MIDDLE + ivec2(1, 2)), Tile::Bare);
    game.tick();
    assert_eq!(game.state.grid.get(MIDDLE + ivec2(1, 2)).owner(), Some(0));
}

#[test]
fn a_path_that_only_cuts_the_corner_of_a_tile_takes_its_mine() {
    for size in TILE_SIZES {
        let mut game = game_at(MIDDLE, size);
        // The path runs through the tile to the east for 0.43 of a tile's width, and misses the one to the south.
        game.state.players[0].position += vec2(0.2, -0.2) * size;
        [Cell::X, Cell::Y].into_iter().for_each(|step| put_mine(&mut game, MIDDLE + step, 1, FUSE_TICKS));
        assert_eq!((teleport(&mut game, Vec2::ONE), owners(&game)), (ivec2(2, 2), vec![0, 1]), "{size}");
    }
}

use super::super::game::{CUT_OFF_TICKS, OWN_ROOT_TICKS, ROOT_TICKS};
use super::*;
use crate::base::random::Rng;

const LAY: Input = Input { stick: [0, 0], lays_mine: true, teleports: false };

fn walk(game: &mut Game, way: Vec2, ticks: u32) -> f32 {
    let start = game.state.players[0].position;
    for _ in 0..ticks {
        game.act(0, Input::toward(way));
        game.tick();
    }
    start.distance(game.state.players[0].position)
}

/// Paints a row eastward from the edge of a home. Returns its first tile.
fn paint_row(game: &mut Game, seat: Seat, tiles: i32) -> Cell {
    let first = home_centre(seat) + 3 * Cell::X;
    (0..tiles).for_each(|x| game.state.grid.set(first + ivec2(x, 0), Tile::Paint(seat)));
    game.tick();
    first
}

#[test]
fn an_arena_is_fair_has_both_obstacles_and_shuts_nothing_in_with_walls() {
    for seed in 0..40 {
        let mut grid = Grid::generate(seed);
        let count = |grid: &Grid, tile| (0..TILES).filter(|&index| grid.at(index) == tile).count();
        assert!(count(&grid, Tile::Wall) > 200 && count(&grid, Tile::Crate) > 200);
        assert!((0..SEATS).all(|seat| count(&grid, Tile::Paint(seat)) == 25));
        for cell in (0..TILES).map(Grid::cell).filter(|&cell| grid.get(cell).is_obstacle()) {
            assert_eq!(
                [cell.with_x(49 - cell.x), cell.with_y(49 - cell.y)].map(|twin| grid.get(twin)),
                [grid.get(cell); 2]
            );
        }
        for index in 0..TILES {
            if grid.at(index) != Tile::Wall {
                grid.set(Grid::cell(index), Tile::Paint(0));
            }
        }
        assert_eq!(
            grid.joined().iter().filter(|&&is_joined| is_joined).count(),
            TILES - count(&grid, Tile::Wall)
        );
    }
    assert_ne!(Grid::generate(1), Grid::generate(2));
}

#[test]
fn walking_claims_only_neutral_tiles_and_for_fifteen_seconds_only_in_ones_own_quadrant() {
    for (clock, beyond) in [(0, None), (ZONE_TICKS, Some(0))] {
        let mut game = game_at(ivec2(22, 30), 1.0);
        game.state.clock = clock;
        game.state.grid.set(ivec2(23, 30), Tile::Paint(1));
        walk(&mut game, Vec2::X, ticks(1.2));
        assert_eq!(
            [23, 24, 25].map(|x| game.state.grid.get(ivec2(x, 30)).owner()),
            [Some(1), Some(0), beyond]
        );
    }
}

#[test]
fn a_player_is_faster_on_their_own_paint_and_at_each_level_and_no_faster_on_a_diagonal() {
    let distance = |floor: Tile, level, way| {
        let mut game = game();
        (0..TILES).for_each(|index| game.state.grid.set(Grid::cell(index), floor));
        set_level(&mut game, level);
        (0..ticks(1.0)).for_each(|_| game.act(0, Input::toward(way)));
        game.state.players[0].position.distance(game.state.centre(MIDDLE))
    };
    let rises = |distances: &[f32]| distances.windows(2).all(|pair| pair[1] > 1.03 * pair[0]);
    assert!(rises(&[Tile::Paint(1), Tile::Bare, Tile::Paint(0)].map(|floor| distance(floor, 1, Vec2::X))));
    assert!(rises(&[1, 2, 3, 4, 5].map(|level| distance(Tile::Bare, level, Vec2::X))));
    assert!((distance(Tile::Paint(0), 1, Vec2::ONE) - distance(Tile::Paint(0), 1, Vec2::X)).abs() < 0.01);
}

#[test]
fn no_input_gets_into_an_obstacle_or_a_mine_or_leaves_a_gap_in_the_trail() {
    for (seed, size) in [(1, 0.1), (2, 1.0), (3, 7.0)] {
        let mut game = Game::new(MatchConfig { tile_size: size, teleport_base: 2 }, Grid::generate(seed));
        put_mine(&mut game, home_centre(0) + 3 * Cell::Y, 1, u32::MAX);
        // A trail across another's home would have a gap by right.
        for cell in (0..TILES).map(Grid::cell).filter(|&cell| home_at(cell) > Some(0)) {
            game.state.grid.set(cell, Tile::Wall);
        }
        let (mut rng, mut input) = (Rng::new(seed), Input::default());
        for _ in 0..ticks(60.0) {
            if rng.roll(60) == 0 {
                input.stick = [(); 2].map(|()| [-128, 0, 127, rng.roll(256) as i8][rng.roll(4) as usize]);
            }
            game.state.clock = game.state.clock.max(ZONE_TICKS);
            game.act(0, input);
            game.tick();
            assert!(!game.state.is_blocked(game.state.cell_of(0)));
        }
        let player = game.state.players[0];
        assert!(player.experience > 30 && player.score == 25 + player.experience, "{player:?}");
    }
}

#[test]
fn tiles_that_are_cut_off_stop_counting_and_fade_in_three_seconds_unless_joined_again() {
    for is_mended in [false, true] {
        let mut game = game();
        let first = paint_row(&mut game, 0, 6);
        game.state.grid.set(first + ivec2(6, 1), Tile::Paint(0));
        game.tick();
        assert_eq!(game.state.players[0].score, 31, "a corner joins nothing");
        game.state.grid.set(first + Cell::X, Tile::Bare);
        wait(&mut game, CUT_OFF_TICKS);
        assert_eq!(
            (game.state.players[0].score, game.state.grid.get(first + 2 * Cell::X)),
            (26, Tile::CutOff(0))
        );
        if is_mended {
            game.state.grid.set(first + Cell::X, Tile::Paint(0));
        }
        game.tick();
        let expected = if is_mended { (31, Tile::Paint(0)) } else { (26, Tile::Bare) };
        assert_eq!((game.state.players[0].score, game.state.grid.get(first + 5 * Cell::X)), expected);
    }
}

#[test]
fn a_tile_cut_off_a_second_time_gets_its_whole_three_seconds() {
    let mut game = game();
    let first = paint_row(&mut game, 0, 2);
    for (tile, ticks) in [(Tile::Bare, 200), (Tile::Paint(0), 1), (Tile::Bare, CUT_OFF_TICKS)] {
        game.state.grid.set(first, tile);
        wait(&mut game, ticks);
    }
    assert_eq!(game.state.grid.get(first + Cell::X), Tile::CutOff(0));
}

#[test]
fn a_blast_comes_after_five_seconds_stops_at_obstacles_breaks_one_crate_and_spares_homes() {
    let start = home_centre(0) + 4 * Cell::X;
    let mut game = game_at(start, 1.0);
    set_level(&mut game, 5);
    for (step, tile) in
        [((0, -2), Tile::Wall), ((0, 1), Tile::Crate), ((0, 2), Tile::Crate), ((2, 0), Tile::Paint(1))]
    {
        game.state.grid.set(start + Cell::from(step), tile);
    }
    game.act(0, LAY);
    game.state.mines[0].owner = 2;
    wait(&mut game, FUSE_TICKS - 1);
    assert!(game.state.is_blocked(start));
    game.tick();
    let (theirs, tile) = (Tile::CutOff(2), |x, y| game.state.grid.get(start + ivec2(x, y)));
    assert_eq!(
        [-3, -2, -1, 0, 1, 2].map(|y| tile(0, y)),
        [Tile::Bare, Tile::Wall, theirs, theirs, theirs, Tile::Crate]
    );
    assert_eq!([-2, -1, 2, 4, 5].map(|x| tile(x, 0)), [Tile::Paint(0), theirs, theirs, theirs, Tile::Bare]);
}

#[test]
fn a_blast_sets_off_other_mines_and_roots_whoever_it_reaches() {
    let mut game = game();
    game.state.players[1].position = game.state.centre(MIDDLE + ivec2(2, 1));
    for (step, owner, fuse) in [((2, 0), 1, FUSE_TICKS), ((2, 2), 2, 10), ((4, 3), 3, FUSE_TICKS)] {
        put_mine(&mut game, MIDDLE + Cell::from(step), owner, fuse);
    }
    assert_eq!(game.state.explosion_times(), [10, 10, FUSE_TICKS]);
    wait(&mut game, 10);
    assert_eq!((game.state.mines.len(), game.state.grid.get(MIDDLE).owner()), (1, Some(1)));
    assert_eq!(game.state.players.map(|player| player.rooted), [ROOT_TICKS, ROOT_TICKS, 0, 0]);
    game.act(0, Input { teleports: true, ..LAY });
    assert_eq!(
        (walk(&mut game, Vec2::Y, ROOT_TICKS), game.state.cell_of(0), game.state.mines.len()),
        (0.0, MIDDLE, 1)
    );
    assert!(walk(&mut game, Vec2::Y, 1) > 0.0);
    put_mine(&mut game, MIDDLE, 0, 1);
    game.tick();
    assert_eq!(game.state.players[0].rooted, OWN_ROOT_TICKS);
}

#[test]
fn levels_raise_live_mines_and_blast_length_from_two_to_four() {
    for (level, mines, length) in [(1, 2, 2), (2, 3, 2), (3, 3, 3), (4, 4, 3), (5, 4, 4)] {
        let mut game = game();
        set_level(&mut game, level);
        for cell in [home_centre(0), MIDDLE].into_iter().chain((0..6).map(|x| MIDDLE + ivec2(x, 0))) {
            game.state.players[0].position = game.state.centre(cell);
            game.act(0, LAY);
        }
        let laid: Vec<_> =
            game.state.mines.iter().map(|mine| (mine.cell.x - MIDDLE.x, mine.length)).collect();
        assert_eq!(laid, (0..mines).map(|x| (x, length)).collect::<Vec<_>>());
    }
}

#[test]
fn five_hundred_tiles_win_at_once() {
    let mut game = game();
    let free = (0..TILES).rev().map(Grid::cell).filter(|&cell| cell.x >= 25 && home_at(cell).is_none());
    for (count, cell) in (26..=500).zip(free) {
        assert_eq!(game.state.phase, Phase::Play, "{count}");
        game.state.grid.set(cell, Tile::Paint(1));
        game.tick();
    }
    assert_eq!((game.state.phase, game.state.players[1].score), (Phase::Over(Some(1)), 500));
}

#[test]
fn the_best_score_wins_at_the_end_and_a_tie_gets_up_to_fifteen_seconds_more() {
    for (broken_at, ends_at, winner) in [
        (ZONE_TICKS + 5, MATCH_TICKS, Some(2)),
        (MATCH_TICKS + 99, MATCH_TICKS + 100, Some(2)),
        (0, ticks(165.0), None),
    ] {
        let (mut game, mut clock) = (game(), ZONE_TICKS);
        while game.state.phase == Phase::Play {
            paint_row(&mut game, 2, i32::from(clock == broken_at));
            clock += 1;
        }
        assert_eq!((game.state.phase, clock), (Phase::Over(winner), ends_at));
        assert_eq!(walk(&mut game, Vec2::X, 5), 0.0);
    }
}

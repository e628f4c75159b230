use super::*;

/// Plays a match of bots. Returns its length in ticks, and the game with all its events.
fn whole_match(skills: [Skill; SEATS], seed: u32) -> (u32, Game) {
    let mut game = Game::new(MatchConfig::with_teleport(2), Grid::generate(seed));
    let mut bots: [Bot; SEATS] = std::array::from_fn(|seat| Bot::new(seat, skills[seat], seed));
    let mut lasted = 0;
    while !matches!(game.state.phase, Phase::Over(_)) {
        for (seat, bot) in bots.iter_mut().enumerate() {
            game.act(seat, bot.input(&game.state));
        }
        lasted = game.state.clock;
        game.tick();
    }
    (lasted, game)
}

fn let_play(game: &mut Game, ticks: u32) {
    let mut bot = Bot::new(0, Skill::Hard, 1);
    for _ in 0..ticks {
        game.act(0, bot.input(&game.state));
        game.tick();
    }
}

#[test]
fn a_bot_walks_to_a_mine_and_teleports_over_it() {
    let mut game = game();
    put_mine(&mut game, MIDDLE + ivec2(4, 1), 1, FUSE_TICKS);
    let_play(&mut game, ticks(2.0));
    assert_eq!((game.state.mines[0].owner, game.state.players[0].thefts), (0, 1));
}

#[test]
fn a_bot_leaves_a_blasts_way_on_foot() {
    for step in NEIGHBOURS {
        let mut game = game();
        (0..TILES).for_each(|index| game.state.grid.set(Grid::cell(index), Tile::Paint(0)));
        game.state.grid.set(Cell::ZERO, Tile::Paint(1));
        game.state.players[0].cooldown = FUSE_TICKS;
        put_mine(&mut game, MIDDLE + step, 1, ticks(1.0));
        let mut bot = Bot::new(0, Skill::Hard, 1);
        (0..ticks(0.5)).for_each(|_| game.act(0, bot.input(&game.state)));
        assert!(game.state.blast_cells(MIDDLE + step, 2).all(|cell| cell != game.state.cell_of(0)));
    }
}

#[test]
fn among_ordinary_bots_a_good_player_reaches_level_five_and_all_paint_lay_and_steal() {
    let (mut wins, mut thefts) = (0, [0; SEATS]);
    for seed in 0..6 {
        let (lasted, game) = whole_match([Skill::Hard, Skill::Normal, Skill::Normal, Skill::Normal], seed);
        assert!(lasted > ticks(60.0) && game.state.players[0].level() == 5, "{seed}");
        wins += u32::from(game.state.phase == Phase::Over(Some(0)));
        for (seat, player) in game.state.players.iter().enumerate() {
            let laid = game
                .events
                .iter()
                .filter(|event| matches!(event, Event::Laid { seat: who, .. } if *who == seat));
            assert!(player.experience > 200 && laid.count() > 8, "{seed}: {player:?}");
            thefts[seat] += player.thefts;
        }
    }
    assert!(wins >= 4 && thefts.iter().all(|&count| count >= 6), "{wins} {thefts:?}");
}

#[test]
fn the_same_seed_gives_the_same_match() {
    assert_eq!(whole_match([Skill::Easy; SEATS], 9).1.state, whole_match([Skill::Easy; SEATS], 9).1.state);
}

//! The hint and the oracle.

use super::super::lookahead::Lookahead;
use super::*;

#[test]
fn the_hint_scores_the_open_line_and_its_ghost_is_about_the_pile() {
    on_the_gpu(|sand, lookahead| {
        let mut game = begin(one_cell_short(), 1, sand);
        let advice = lookahead.advise(&Position::of(&game, sand).unwrap()).unwrap();
        while !shows_lines(&game) && !bot_waits(&game) {
            let input = advice.stroke.input(&game);
            run_until(&mut game, sand, input, |_| true);
        }
        assert!(game.oasis_points >= 300);
        let field = sand.read_field().unwrap();
        let ghost: Vec<_> = advice.ghost.iter().flat_map(|run| run.points()).collect();
        let right = ghost.iter().filter(|&&(x, y)| field.get(x, y) == Pixel::Oasis).count();
        assert!(ghost.len() == 800 && right > 680, "{right} of {}", ghost.len());
    });
}

#[test]
fn the_oracle_blocks_the_open_line_with_as_much_mud_as_medium() {
    on_the_gpu(|sand, lookahead| {
        let mut game = begin(Stage { bot: Bot::ORACLE, ..one_cell_short() }, 1, sand);
        run_until(&mut game, sand, pour_at(20, 200), bot_waits);
        let blocks = lookahead.best_drop(&Position::of(&game, sand).unwrap()).unwrap();
        game.tick(&Command::Drop(MudDrop { blocks, rain: 0 }), sand);
        run_until(&mut game, sand, IDLE, |game| shows_lines(game) || game.round == 2);
        assert_eq!(game.board.owner(Cell { column: 8, row: 0 }), Some(Side::Mud));
        let added = sand.read_field().unwrap().count(Pixel::Mud);
        assert_eq!(added as u32, Bot::MEDIUM.grains());
    });
}

#[test]
fn a_choice_depends_on_the_board_and_neither_on_the_seed_nor_on_the_engine() {
    let choose = |seed, sand: &mut dyn Engine, lookahead: &mut Lookahead| {
        let game = begin(campaign::stage(1).unwrap(), seed, sand);
        let stroke = lookahead.best_pour(&Position::of(&game, sand).unwrap(), 4).unwrap();
        assert_eq!(sand.read_field().unwrap(), *game.stage.board);
        stroke
    };
    let expected = choose(1, &mut reference_engine(), &mut Lookahead::new(Box::new(reference_engine())));
    for seed in [2, 3] {
        assert_eq!(on_the_gpu(|sand, lookahead| choose(seed, sand, lookahead)), expected);
    }
}

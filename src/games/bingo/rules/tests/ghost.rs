//! The ghost, and the marks on open lines.

use super::super::ghost::{Ghost, forecast};
use super::*;

fn pixels(runs: &[Area]) -> Vec<(u32, u32)> {
    runs.iter().flat_map(|run| run.points()).collect()
}

#[test]
fn the_ghost_shows_the_pile_the_cell_and_the_line_that_the_pour_then_makes_whatever_the_seed() {
    let sand = &mut cpu_sand();
    let well = Cell { column: 8, row: 0 };
    let ghosts: [Ghost; 2] = [1, 2].map(|seed| {
        let mut game = begin(one_cell_short(), seed, sand);
        let ghost = forecast(&Position::of(&game, sand).unwrap(), &[], [170, 279]).unwrap();
        run_until(&mut game, sand, pour_at(170, 279), shows_lines);
        let field = sand.read_field().unwrap();
        let pile = pixels(&ghost.rest);
        let right = pile.iter().filter(|&&(x, y)| field.get(x, y) == Pixel::Oasis).count();
        assert!(pile.len() == 800 && right > 760, "{right} of {}", pile.len());
        assert_eq!(ghost.lines, [(game.lines[0].clone(), true)]);
        assert!(ghost.claims.iter().any(|claim| claim.cell == well && claim.is_sure && !claim.is_made));
        ghost
    });
    assert_eq!(ghosts[0], ghosts[1]);
}

#[test]
fn in_mid_pour_it_tells_poured_sand_from_the_rest_and_draws_the_bots_real_answer() {
    let sand = &mut cpu_sand();
    let mut game = begin(Stage::against(Bot::HARD), 1, sand);
    let position = Position::of(&game, sand).unwrap();
    run_until(&mut game, sand, pour_at(50, 279), |game| game.event_ticks == 200);
    let ghost = forecast(&position, &game.holds_since(0), [280, 279]).unwrap();
    assert_eq!([&ghost.poured, &ghost.rest, &ghost.mud].map(|runs| pixels(runs).len()), [600, 200, 1200]);
    assert!(ghost.claims.iter().any(|claim| claim.cell == Cell { column: 2, row: 0 } && claim.is_made));
    run_until(&mut game, sand, pour_at(280, 279), bot_waits);
    assert_eq!(ghost.blocks, game.statistical_drop().blocks);
}

#[test]
fn a_cell_that_is_won_by_a_hair_is_doubtful() {
    let sand = &mut cpu_sand();
    let mut game = begin(one_cell_short(), 1, sand);
    for (grains, expected) in [(180, None), (201, Some(false)), (220, Some(true))] {
        game = game.with(|state| state.grains_left = grains);
        let ghost = forecast(&Position::of(&game, sand).unwrap(), &[], [170, 279]).unwrap();
        let claim = ghost.claims.iter().find(|claim| claim.side == Side::Oasis);
        assert_eq!([claim.map(|claim| claim.is_sure), ghost.lines.first().map(|line| line.1)], [expected; 2]);
    }
}

#[test]
fn a_line_is_open_only_while_its_one_missing_cell_can_be_won() {
    let gaps = |blocker: u32| {
        let four = [(cells(0, 0, 2, 1), Pixel::Mud), (cells(3, 0, 2, 1), Pixel::Mud)];
        let board =
            counted(&board_with(&[&four[..], &[(Area::new(40, 0, 20, blocker), Pixel::Wall)]].concat()));
        score::open_lines(&board).into_iter().map(|(line, gap)| (line.owner, gap)).collect::<Vec<_>>()
    };
    assert_eq!([gaps(10), gaps(11)], [vec![(Side::Mud, Cell { column: 2, row: 0 })], vec![]]);
}

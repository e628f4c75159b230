//! The device is destroyed under a running screen.

use super::super::screens::Screens;
use super::super::title::{Title, Topic};
use super::*;
use crate::app::screen::Screen;
use crate::games::bingo::BingoScreen;
use crate::games::bingo::rules::{Bot, Game, Phase, RandomPlayer, Replay, Stage};
use crate::games::{self, Launch};

const SIZE: [u32; 2] = [480, 270];

/// On a device of its own, since the shared one must live.
fn fragile(shared: &Gpu) -> (Compositor, Offscreen) {
    let gpu = Gpu::open(shared.adapter.clone()).unwrap();
    (compositor(&gpu, Quality::Low), Offscreen::new(&gpu, SIZE))
}

fn lose_and_renew(compositor: &mut Compositor, screen: &mut dyn Screen, target: &mut Offscreen) {
    let old = compositor.graphics.gpu.clone();
    assert!(!old.is_lost());
    old.device.destroy();
    // What runs before the loss is noticed must fail without a panic.
    let _ = compositor.offscreen_frame(screen, 3, &target.view);
    assert!(old.is_lost() && compositor.offscreen_frame(screen, 3, &target.view).is_err());
    let gpu = Gpu::open(old.adapter).unwrap();
    *target = Offscreen::new(&gpu, SIZE);
    compositor.renew(Graphics::new(gpu, Offscreen::FORMAT), screen).unwrap();
}

#[test]
fn a_game_goes_on_from_the_same_tick_and_ends_as_it_would_have() {
    let shared = crate::gpu::for_tests();
    let (mut compositor, mut target) = fragile(&shared);
    let mut player = RandomPlayer { seed: 3 };
    let mut screen = BingoScreen::new(&compositor.graphics, Stage::against(Bot::EASY), Some(3)).unwrap();
    screen.scripted_player = Some(player);
    for (turn, phase) in [(1, Phase::Pouring), (5, Phase::Pouring), (8, Phase::Settling)] {
        let is_moment = |game: &Game| (game.turns, game.phase, game.event_ticks) == (turn, phase, 40);
        screen.game_match.fast_forward(&mut player, is_moment).unwrap();
        compositor.offscreen_frame(&mut screen, 3, &target.view).unwrap();
        lose_and_renew(&mut compositor, &mut screen, &mut target);
        assert_eq!((screen.game().turns, screen.game().phase), (turn, phase));
        assert!(screen.game().event_ticks >= 43);
    }
    screen.game_match.fast_forward(&mut player, |_| false).unwrap();
    let unbroken = Replay::read(&crate::sand::tests::case_path("formats/replay-v1.replay")).unwrap();
    assert_eq!(Replay::of(screen.game()), unbroken);
}

#[test]
fn every_screen_draws_again_on_a_new_device() {
    let shared = crate::gpu::for_tests();
    let (mut compositor, mut target) = fragile(&shared);
    let games = games::ALL.iter().flat_map(|game| [false, true].map(|at_once| Some((game, at_once))));
    for game in games.chain([None]) {
        println!("{:?}", game.map(|(game, at_once)| (game.name, at_once)));
        let Compositor { graphics, app, .. } = &mut compositor;
        let mut screen = Screens::new(match game {
            Some((game, at_once)) => {
                (game.open)(graphics, app, &Launch { at_once, ..Default::default() }).unwrap()
            }
            None => Box::new(Title::new(graphics, app, Topic::Menu).unwrap()),
        });
        (0..2).for_each(|_| compositor.offscreen_frame(&mut screen, 30, &target.view).unwrap());
        lose_and_renew(&mut compositor, &mut screen, &mut target);
        compositor.offscreen_frame(&mut screen, 3, &target.view).unwrap();
        let mut colours = target.read_rgb(&compositor.graphics.gpu).unwrap();
        colours.sort_unstable();
        colours.dedup();
        assert!(colours.len() > 500, "{}", colours.len());
    }
}

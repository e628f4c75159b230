//! What the renderer draws.

use egui::{Color32, Rect, pos2};
use glam::{Vec3, vec3};

use super::*;
use crate::games::bingo::BingoScreen;
use crate::games::bingo::rules::{RandomPlayer, campaign};
use crate::render::{Camera, Item, WorldRenderer};
use crate::sand::tests::case_path;
use crate::sky::{Sky, SunClock};
use crate::world::table::{self, Banner};

const SIZE: [u32; 2] = [640, 360];

fn old_dunes(compositor: &Compositor) -> BingoScreen {
    BingoScreen::new(&compositor.graphics, campaign::stage(1).unwrap(), Some(1)).unwrap()
}

fn read_png(path: &std::path::Path) -> Vec<[u8; 3]> {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

/// `RENEW_PICTURES=1` writes the reference pictures anew.
#[test]
fn the_table_looks_like_its_pictures_at_dawn_noon_dusk_and_night() {
    let gpu = crate::gpu::for_tests();
    let mut compositor = compositor(&gpu, Quality::High);
    let target = Offscreen::new(&gpu, SIZE);
    let mut screen = old_dunes(&compositor);
    let mut before = Vec::<Vec<_>>::new();
    for (name, seconds) in [("dawn", 40.0), ("noon", 800.0), ("dusk", 1690.0), ("night", 2130.0)] {
        compositor.app.sun = SunClock::after(seconds);
        compositor.offscreen_frame(&mut screen, 0, &target.view).unwrap();
        let path = case_path(&format!("pictures/{name}.png"));
        let drawn = target.read_rgb(&gpu).unwrap();
        if std::env::var_os("RENEW_PICTURES").is_some() {
            target.save(&gpu, &path).unwrap();
        }
        assert!(difference(&drawn, &read_png(&path)) < 0.01, "{name}");
        assert!(before.iter().all(|other| difference(&drawn, other) > 0.2), "{name}");
        before.push(drawn);
    }
}

#[test]
fn a_frame_kept_up_tile_by_tile_equals_one_drawn_whole() {
    let gpu = crate::gpu::for_tests();
    let mut compositor = compositor(&gpu, Quality::Low);
    let target = Offscreen::new(&gpu, SIZE);
    let mut screen = old_dunes(&compositor);
    compositor.app.user_data.settings.time_scale = 0;
    screen.scripted_player = Some(RandomPlayer { seed: 1 });
    compositor.offscreen_frame(&mut screen, 0, &target.view).unwrap();
    let first = target.read_rgb(&gpu).unwrap();
    compositor.app.sun = SunClock::after(2000.0);
    while screen.game().round < 2 {
        compositor.offscreen_frame(&mut screen, 12, &target.view).unwrap();
    }
    screen.scripted_player = None;
    (0..80).for_each(|_| compositor.offscreen_frame(&mut screen, 12, &target.view).unwrap());
    let kept_up = target.read_rgb(&gpu).unwrap();
    compositor.forget_drawing();
    compositor.offscreen_frame(&mut screen, 0, &target.view).unwrap();
    assert!(difference(&kept_up, &target.read_rgb(&gpu).unwrap()) < 0.0005);
    assert!(difference(&kept_up, &first) > 0.2);
}

#[test]
fn moving_sand_and_a_moving_arm_leave_nothing_stale_in_the_cached_layers() {
    let gpu = crate::gpu::for_tests();
    let mut compositor = compositor(&gpu, Quality::Low);
    let target = Offscreen::new(&gpu, SIZE);
    let other_size = Offscreen::new(&gpu, [64, 36]);
    let mut screen = old_dunes(&compositor);
    compositor.app.user_data.settings.time_scale = 0;
    screen.scripted_player = Some(RandomPlayer { seed: 2 });
    let mut previous = vec![[0; 3]; (SIZE[0] * SIZE[1]) as usize];
    for check in 0..8 {
        (0..9).for_each(|_| compositor.offscreen_frame(&mut screen, 7, &target.view).unwrap());
        compositor.offscreen_frame(&mut screen, 0, &target.view).unwrap();
        let cached = target.read_rgb(&gpu).unwrap();
        // A frame of another size empties every cache.
        compositor.offscreen_frame(&mut screen, 0, &other_size.view).unwrap();
        compositor.offscreen_frame(&mut screen, 0, &target.view).unwrap();
        let stale = difference(&cached, &target.read_rgb(&gpu).unwrap());
        assert!(stale < 0.0001 && difference(&cached, &previous) > 0.0005, "{stale} at check {check}");
        previous = cached;
    }
}

#[test]
fn a_nearer_thing_hides_the_banner_and_fog_tints_it() {
    let gpu = crate::gpu::for_tests();
    let Compositor { graphics, app, .. } = &compositor(&gpu, Quality::Medium);
    let camera = Camera::looking_at(vec3(0.0, 4.0, 60.0), vec3(0.0, 4.0, 0.0), 40.0, 16.0 / 9.0);
    let target = Offscreen::new(&gpu, SIZE);
    let mut banner = Banner::new(graphics);
    let mut middle = |shows_banner: bool, cactus_at: f32, fog: f32| {
        let mut scene =
            table::scene(graphics, camera, Sky { fog, ..Sky::at(&app.sun, &app.presets) }, Vec::new());
        let cactus =
            Item::new(graphics.mesh(crate::world::desert::plants::cactus), vec3(0.0, -10.0, cactus_at));
        scene.actors.push(cactus.stretched(Vec3::splat(30.0)));
        let plane = (camera, 40.0, Rect::from_min_max(pos2(0.3, 0.4), pos2(0.7, 0.6)));
        let sign = banner.sign(graphics, (String::new(), Color32::WHITE), Banner::TICKS / 2, plane);
        scene.signs.extend(sign.filter(|_| shows_banner));
        target.draw_scene(graphics, &mut WorldRenderer::new(Quality::Medium), scene);
        target.read_rgb(&gpu).unwrap()[(SIZE[0] * SIZE[1] / 2 + SIZE[0] / 2) as usize]
    };
    assert_eq!(middle(true, 35.0, 0.0), middle(false, 35.0, 0.0));
    let clear = middle(true, 5.0, 0.0);
    assert_ne!(clear, middle(false, 5.0, 0.0));
    assert!(middle(true, 5.0, 1.0)[0] > clear[0] + 10);
}

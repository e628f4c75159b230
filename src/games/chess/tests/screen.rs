use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use cozy_chess::Color::{Black, White};
use cozy_chess::Square::{self, *};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use glam::{Vec3, vec3};

use super::*;
use crate::app::context::AppContext;
use crate::app::screen::{Frame, Screen};
use crate::app::user_data::settings::Animation;
use crate::games::chess::rules::Ending;
use crate::games::chess::screen::ChessScreen;
use crate::games::chess::{geometry, layout::Layout};
use crate::gpu::{self, Gpu};
use crate::render::{Graphics, Offscreen};
use crate::ui::input::Pad;

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1280.0, 720.0));

struct TestHarness {
    screen: ChessScreen,
    graphics: Graphics,
    context: egui::Context,
    app: AppContext,
    _gpu: MutexGuard<'static, Gpu>,
}

fn on_screen(layout: &Layout, point: Vec3) -> Pos2 {
    (layout.camera.project(point).to_vec2() * layout.screen.size()).to_pos2()
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

impl TestHarness {
    fn new(options: GameOptions) -> Self {
        let (gpu, mut app) = (gpu::for_tests(), AppContext::bare().unwrap());
        app.profile.settings.animation = Animation::Off;
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let screen = ChessScreen::start(&graphics, options).unwrap();
        Self { screen, graphics, context: crate::ui::theme::new_context(), app, _gpu: gpu }
    }

    /// Runs a frame. Returns whether it asks for another.
    fn frame(&mut self, events: Vec<Event>) -> bool {
        let Self { screen, graphics, context, app, .. } = self;
        let time = Some(context.input(|input| input.time) + 0.11);
        let mut output = context.run_ui(
            RawInput { screen_rect: Some(WINDOW), time, events, ..Default::default() },
            |ui| {
                let pad = &Pad::default();
                screen.update(&mut Frame { graphics, ui, pad, app, ticks: 3, seconds: 0.025 }).unwrap();
            },
        );
        output.textures_delta.clear();
        graphics.gpu.check().unwrap();
        output.viewport_output.values().any(|viewport| viewport.repaint_delay < Duration::MAX)
    }

    fn keys(&mut self, names: &str) {
        for key in names.split(' ').map(|name| Key::from_name(name).unwrap()) {
            let event = |pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            self.frame(vec![event(true), event(false)]);
            self.frame(Vec::new());
        }
    }

    fn at(&self, square: Square) -> Pos2 {
        let point = geometry::square(square, self.screen.session.game.player);
        on_screen(&self.screen.layout(WINDOW), point + Vec3::Y * 0.1)
    }

    fn click_at(&mut self, at: Pos2) {
        for event in [Event::PointerMoved(at), button(at, true), button(at, false)] {
            self.frame(vec![event]);
        }
    }

    fn click(&mut self, squares: &[Square]) {
        squares.iter().for_each(|&square| self.click_at(self.at(square)));
    }

    /// Clicks the first, second or third button on the CRT.
    fn click_crt(&mut self, index: usize) {
        let point = geometry::crt().transform_point3(vec3([-0.85, 0.0, 0.85][index], 0.9, 1.03));
        self.click_at(on_screen(&self.screen.layout(WINDOW), point));
    }

    /// Drags within one frame, as on a slow machine.
    fn drag(&mut self, from: Square, to: Square) {
        let [from, to] = [from, to].map(|square| self.at(square));
        self.frame(vec![button(from, true), Event::PointerMoved(to), button(to, false)]);
    }

    fn await_answer(&mut self) {
        let began = Instant::now();
        while self.screen.session.is_thinking() || !self.screen.session.animator.is_idle() {
            assert!(self.frame(Vec::new()) && began.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    /// The player's turns so far, in SAN.
    fn players_turns(&self) -> String {
        let game = &self.screen.session.game;
        let own = game.turns().iter().filter(|turn| turn.before.side_to_move() == game.player);
        own.map(|turn| turn.notation.trim_end_matches('+')).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn either_colour_moves_by_click_by_drag_and_by_keyboard() {
    for (player, [pawn, ahead, knight, leap], expected) in
        [(White, [A2, A3, G1, F3], "e3 a3 Nf3"), (Black, [A7, A6, G8, F6], "e6 a6 Nf6")]
    {
        let mut harness = TestHarness::new(GameOptions {
            level: crate::games::chess::Level::ALL[2],
            ..options(START_FEN, player)
        });
        harness.await_answer();
        // Esc puts a piece down, and does not pause.
        harness.keys("Enter Enter Escape Up Enter Down Enter Up Enter");
        harness.await_answer();
        harness.click(&[knight, pawn, ahead]);
        harness.await_answer();
        harness.drag(knight, D4);
        assert_eq!(harness.screen.session.animator.held, None);
        harness.drag(knight, leap);
        harness.await_answer();
        assert_eq!(harness.players_turns(), expected);
        harness.keys("U U");
        assert_eq!(harness.players_turns(), expected[..2]);
    }
}

#[test]
fn a_king_castles_by_either_square_and_a_pawn_becomes_what_is_chosen() {
    let mut harness = TestHarness::new(options("7k/1P5p/8/8/8/8/8/R3K2R w KQ", White));
    for (squares, keys, turn) in [
        ([E1, G1], "", "O-O"),
        ([E1, A1], "", "O-O-O"),
        ([B7, B8], "Escape", ""),
        ([B7, B8], "Enter", "b8=Q"),
        ([B7, B8], "Down Down Down Enter", "b8=N"),
    ] {
        harness.click(&squares);
        if !keys.is_empty() {
            harness.keys(keys);
        }
        assert_eq!(harness.players_turns(), turn);
        harness.keys("U");
    }
}

#[test]
fn the_crts_buttons_remove_take_back_and_resign_and_a_lost_device_keeps_the_game() {
    let mut harness = TestHarness::new(options(START_FEN, White));
    harness.click_crt(1);
    harness.click(&[E8, D8, A8]);
    assert_eq!(harness.players_turns(), "Qd8");
    harness.graphics = Graphics::new(harness.graphics.gpu.clone(), Offscreen::FORMAT);
    harness.screen.renew(&harness.graphics, &mut harness.app).unwrap();
    assert_eq!(harness.players_turns(), "Qd8");
    harness.click_crt(0);
    harness.click_crt(2);
    assert_eq!(
        (&*harness.players_turns(), harness.screen.session.game.ending()),
        ("", Some(Ending::Resignation))
    );
    // The result comes up, and the key for undoing still works.
    assert!((0..200).any(|_| !harness.frame(Vec::new())));
    harness.keys("U");
    assert_eq!(harness.screen.session.game.ending(), None);
}

#[test]
fn a_missing_engine_is_reported_before_the_first_move_and_the_game_goes_on() {
    let mut harness =
        TestHarness::new(GameOptions { engine: Some("no-such-engine".into()), ..options(START_FEN, White) });
    harness.await_answer();
    assert_eq!(
        harness.app.notices,
        ["The engine no-such-engine was not found. The built-in opponent plays on."]
    );
    harness.drag(E2, E4);
    harness.await_answer();
    assert_eq!((harness.screen.session.game.turns().len(), harness.app.notices.len()), (2, 1));
}

#[test]
fn a_pause_stops_the_arm_and_then_the_frames() {
    let mut harness = TestHarness::new(options(START_FEN, White));
    harness.app.profile.settings.animation = Animation::Slow;
    harness.drag(G1, F3);
    harness.keys("Escape");
    let paused = harness.screen.session.animator.moving();
    assert!((0..200).any(|_| !harness.frame(Vec::new())));
    assert!(paused.is_some() && paused == harness.screen.session.animator.moving());
    harness.keys("Escape F");
    assert_ne!(paused, harness.screen.session.animator.moving());
}

#[test]
fn in_a_window_of_any_shape_every_piece_and_square_is_in_view_and_can_be_picked() {
    let board = cozy_chess::Board::startpos();
    for size in [[1280, 720], [2560, 720], [900, 720], [800, 800], [790, 800], [680, 1040], [480, 1400]] {
        let points = vec2(size[0] as f32, size[1] as f32) / crate::ui::pixels_per_point(size);
        for (player, is_seated) in [(White, false), (Black, false), (White, true)] {
            let layout = Layout::new(Rect::from_min_size(Pos2::ZERO, points), is_seated);
            for square in Square::ALL {
                let (base, piece) = (geometry::square(square, player), board.piece_on(square));
                let at = on_screen(&layout, base);
                assert!(
                    layout.screen.contains_rect(Rect::from_center_size(at, Vec2::splat(50.0))),
                    "{size:?}"
                );
                assert!(!layout.covers(at + vec2(0.0, 25.0)), "{size:?}");
                assert_eq!(
                    layout.pick_ray(at).on_board().and_then(|point| geometry::square_at(point, player)),
                    Some(square)
                );
                if let Some(piece) = piece.filter(|_| !is_seated) {
                    let head = on_screen(&layout, base + Vec3::Y * (geometry::height(piece) - 0.1));
                    assert_eq!(
                        layout.pick_ray(head).touches(&board, board.occupied(), player),
                        Some(square),
                        "{size:?}"
                    );
                }
            }
        }
    }
}

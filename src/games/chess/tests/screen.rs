use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use cozy_chess::Color::{Black, White};
use cozy_chess::Square::{self, *};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use glam::{Vec3, vec3};

use super::*;
use crate::games::chess::rules::Ending;
use crate::games::chess::screen::ChessScreen;
use crate::games::chess::view::{Layout, places};
use crate::gpu::{self, Gpu};
use crate::home::Home;
use crate::input::Pad;
use crate::profile::settings::Animation;
use crate::render::{Graphics, Offscreen};
use crate::screen::{Frame, Screen};

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1280.0, 720.0));

struct Rig {
    screen: ChessScreen,
    graphics: Graphics,
    context: egui::Context,
    home: Home,
    _gpu: MutexGuard<'static, Gpu>,
}

fn on_screen(layout: &Layout, point: Vec3) -> Pos2 {
    (layout.camera.project(point).to_vec2() * layout.screen.size()).to_pos2()
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

impl Rig {
    fn new(terms: Terms) -> Self {
        let (gpu, mut home) = (gpu::for_tests(), Home::bare().unwrap());
        home.profile.settings.animation = Animation::Off;
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let screen = ChessScreen::start(&graphics, terms).unwrap();
        Self { screen, graphics, context: crate::ui::theme::new_context(), home, _gpu: gpu }
    }

    /// Returns whether it asks for another frame.
    fn frame(&mut self, events: Vec<Event>) -> bool {
        let Self { screen, graphics, context, home, .. } = self;
        let time = Some(context.input(|input| input.time) + 0.11);
        let mut output = context.run_ui(
            RawInput { screen_rect: Some(WINDOW), time, events, ..Default::default() },
            |ui| {
                let pad = &Pad::default();
                screen.update(&mut Frame { graphics, ui, pad, home, ticks: 3, seconds: 0.025 }).unwrap();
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
        let point = places::square(square, self.screen.session.game.player);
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

    /// The first, second or third button on the CRT.
    fn click_crt(&mut self, index: usize) {
        let point = places::crt().transform_point3(vec3([-0.85, 0.0, 0.85][index], 0.9, 1.03));
        self.click_at(on_screen(&self.screen.layout(WINDOW), point));
    }

    /// All in one frame, as on a slow machine.
    fn drag(&mut self, from: Square, to: Square) {
        let [from, to] = [from, to].map(|square| self.at(square));
        self.frame(vec![button(from, true), Event::PointerMoved(to), button(to, false)]);
    }

    fn await_answer(&mut self) {
        let began = Instant::now();
        while self.screen.session.is_thinking() || !self.screen.session.director.is_idle() {
            assert!(self.frame(Vec::new()) && began.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    /// What the player has done.
    fn deeds(&self) -> String {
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
        let mut rig = Rig::new(Terms { level: crate::games::chess::Level::ALL[2], ..terms(USUAL, player) });
        rig.await_answer();
        // Esc puts a piece down, and does not pause.
        rig.keys("Enter Enter Escape Up Enter Down Enter Up Enter");
        rig.await_answer();
        rig.click(&[knight, pawn, ahead]);
        rig.await_answer();
        rig.drag(knight, D4);
        assert_eq!(rig.screen.session.director.held, None);
        rig.drag(knight, leap);
        rig.await_answer();
        assert_eq!(rig.deeds(), expected);
        rig.keys("U U");
        assert_eq!(rig.deeds(), expected[..2]);
    }
}

#[test]
fn a_king_castles_by_either_square_and_a_pawn_becomes_what_is_chosen() {
    let mut rig = Rig::new(terms("7k/1P5p/8/8/8/8/8/R3K2R w KQ", White));
    for (squares, keys, deed) in [
        ([E1, G1], "", "O-O"),
        ([E1, A1], "", "O-O-O"),
        ([B7, B8], "Escape", ""),
        ([B7, B8], "Enter", "b8=Q"),
        ([B7, B8], "Down Down Down Enter", "b8=N"),
    ] {
        rig.click(&squares);
        if !keys.is_empty() {
            rig.keys(keys);
        }
        assert_eq!(rig.deeds(), deed);
        rig.keys("U");
    }
}

#[test]
fn the_crts_buttons_remove_take_back_and_resign_and_a_lost_device_keeps_the_game() {
    let mut rig = Rig::new(terms(USUAL, White));
    rig.click_crt(1);
    rig.click(&[E8, D8, A8]);
    assert_eq!(rig.deeds(), "Qd8");
    rig.graphics = Graphics::new(rig.graphics.gpu.clone(), Offscreen::FORMAT);
    rig.screen.renew(&rig.graphics, &mut rig.home).unwrap();
    assert_eq!(rig.deeds(), "Qd8");
    rig.click_crt(0);
    rig.click_crt(2);
    assert_eq!((&*rig.deeds(), rig.screen.session.game.ending()), ("", Some(Ending::Resignation)));
    // The result comes up, and the key for undoing still works.
    assert!((0..200).any(|_| !rig.frame(Vec::new())));
    rig.keys("U");
    assert_eq!(rig.screen.session.game.ending(), None);
}

#[test]
fn a_missing_engine_is_reported_before_the_first_move_and_the_game_goes_on() {
    let mut rig = Rig::new(Terms { engine: Some("no-such-engine".into()), ..terms(USUAL, White) });
    rig.await_answer();
    assert_eq!(
        rig.home.notices,
        ["The engine no-such-engine was not found. The built-in opponent plays on."]
    );
    rig.drag(E2, E4);
    rig.await_answer();
    assert_eq!((rig.screen.session.game.turns().len(), rig.home.notices.len()), (2, 1));
}

#[test]
fn a_pause_stops_the_arm_and_then_the_frames() {
    let mut rig = Rig::new(terms(USUAL, White));
    rig.home.profile.settings.animation = Animation::Slow;
    rig.drag(G1, F3);
    rig.keys("Escape");
    let paused = rig.screen.session.director.travelling();
    assert!((0..200).any(|_| !rig.frame(Vec::new())));
    assert!(paused.is_some() && paused == rig.screen.session.director.travelling());
    rig.keys("Escape F");
    assert_ne!(paused, rig.screen.session.director.travelling());
}

#[test]
fn in_a_window_of_any_shape_every_piece_and_square_is_in_view_and_can_be_picked() {
    let board = cozy_chess::Board::startpos();
    for size in [[1280, 720], [2560, 720], [900, 720], [800, 800], [790, 800], [680, 1040], [480, 1400]] {
        let points = vec2(size[0] as f32, size[1] as f32) / crate::ui::pixels_per_point(size);
        for (player, is_seated) in [(White, false), (Black, false), (White, true)] {
            let layout = Layout::new(Rect::from_min_size(Pos2::ZERO, points), is_seated);
            for square in Square::ALL {
                let (foot, piece) = (places::square(square, player), board.piece_on(square));
                let at = on_screen(&layout, foot);
                assert!(
                    layout.screen.contains_rect(Rect::from_center_size(at, Vec2::splat(50.0))),
                    "{size:?}"
                );
                assert!(!layout.covers(at + vec2(0.0, 25.0)), "{size:?}");
                assert_eq!(
                    layout.sight(at).on_board().and_then(|point| places::square_at(point, player)),
                    Some(square)
                );
                if let Some(piece) = piece.filter(|_| !is_seated) {
                    let head = on_screen(&layout, foot + Vec3::Y * (places::height(piece) - 0.1));
                    assert_eq!(
                        layout.sight(head).touches(&board, board.occupied(), player),
                        Some(square),
                        "{size:?}"
                    );
                }
            }
        }
    }
}

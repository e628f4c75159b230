use std::time::{Duration, Instant};

use cozy_chess::Color::{Black, White};
use cozy_chess::Square::{self, *};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};
use glam::{Vec3, vec3};

use super::*;
use crate::app::screen::Screen;
use crate::app::user_data::settings::Animation;
use crate::games::arcade::test_harness::TestHarness;
use crate::games::chess::controls::Controls;
use crate::games::chess::layout::CameraMode;
use crate::games::chess::rules::Ending;
use crate::games::chess::screen::{ChessScreen, layout};
use crate::games::chess::{geometry, layout::Layout};
use crate::render::{Graphics, Offscreen};

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1280.0, 720.0));

type ChessHarness = TestHarness<ChessScreen>;

fn on_screen(layout: &Layout, point: Vec3) -> Pos2 {
    (layout.camera.project(point).to_vec2() * layout.screen.size()).to_pos2()
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

impl ChessHarness {
    fn start(options: GameOptions) -> Self {
        let mut harness = Self::with(|graphics, app| {
            ChessScreen::start(graphics, app, options.clone(), options.new_game()).unwrap()
        });
        harness.app.user_data.settings.animation = Animation::Off;
        harness
    }

    /// Runs a frame. Returns whether it asks for another.
    fn step(&mut self, events: Vec<Event>) -> bool {
        self.timed_frame(3, 0.11, events);
        self.is_awake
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
            self.step(vec![event(true), event(false)]);
            self.step(Vec::new());
        }
    }

    fn at(&self, square: Square) -> Pos2 {
        let point = geometry::square(square, self.screen.session.game().player);
        on_screen(&layout(WINDOW, &self.app.user_data.settings), point + Vec3::Y * 0.1)
    }

    fn click_at(&mut self, at: Pos2) {
        for event in [Event::PointerMoved(at), button(at, true), button(at, false)] {
            self.step(vec![event]);
        }
    }

    fn click(&mut self, squares: &[Square]) {
        squares.iter().for_each(|&square| self.click_at(self.at(square)));
    }

    /// Clicks the first, second or third button on the CRT.
    fn click_crt(&mut self, index: usize) {
        let point = geometry::crt().transform_point3(vec3([-0.85, 0.0, 0.85][index], 0.9, 1.03));
        self.click_at(on_screen(&layout(WINDOW, &self.app.user_data.settings), point));
    }

    /// Drags within one frame, as on a slow machine.
    fn drag(&mut self, from: Square, to: Square) {
        let [from, to] = [from, to].map(|square| self.at(square));
        self.step(vec![button(from, true), Event::PointerMoved(to), button(to, false)]);
    }

    fn await_answer(&mut self) {
        let began = Instant::now();
        while self.screen.session.is_thinking() || !self.screen.session.animator.is_idle() {
            assert!(self.step(Vec::new()) && began.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    /// The player's turns so far, in SAN.
    fn players_turns(&self) -> String {
        let game = &self.screen.session.game();
        let own = game.turns().iter().filter(|turn| turn.before.side_to_move() == game.player);
        own.map(|turn| turn.notation.trim_end_matches('+')).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn either_colour_moves_by_click_by_drag_and_by_keyboard() {
    for (player, [pawn, ahead, knight, leap], expected) in
        [(White, [A2, A3, G1, F3], "e3 a3 Nf3"), (Black, [A7, A6, G8, F6], "e6 a6 Nf6")]
    {
        let mut harness = ChessHarness::start(GameOptions {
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
    let mut harness = ChessHarness::start(options("7k/1P5p/8/8/8/8/8/R3K2R w KQ", White));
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
    let mut harness = ChessHarness::start(options(START_FEN, White));
    harness.click_crt(1);
    harness.click(&[E8, D8, A8]);
    assert_eq!(harness.players_turns(), "Qd8");
    harness.graphics = Graphics::new(harness.graphics.gpu.clone(), Offscreen::FORMAT);
    harness.screen.renew(&harness.graphics, &mut harness.app).unwrap();
    assert_eq!(harness.players_turns(), "Qd8");
    harness.click_crt(0);
    // Resigning asks first, and Enter alone cancels.
    for (keys, ending) in [("Enter", None), ("Down Enter", Some(Ending::Resignation))] {
        harness.click_crt(2);
        harness.step(Vec::new());
        harness.keys(keys);
        assert_eq!(harness.screen.session.game().ending(), ending);
    }
    assert_eq!(
        (&*harness.players_turns(), harness.screen.session.game().ending()),
        ("", Some(Ending::Resignation))
    );
    // The result comes up, and the key for undoing still works.
    assert!((0..200).any(|_| !harness.step(Vec::new())));
    harness.keys("U");
    assert_eq!(harness.screen.session.game().ending(), None);
}

#[test]
fn a_missing_engine_is_reported_before_the_first_move_and_the_game_goes_on() {
    let mut harness = ChessHarness::start(GameOptions {
        engine: Some(crate::games::chess::opponent::EngineCommand::parse("no-such-engine")),
        ..options(START_FEN, White)
    });
    harness.await_answer();
    assert_eq!(
        harness.app.notices,
        ["The engine no-such-engine was not found. The built-in opponent plays on."]
    );
    harness.drag(E2, E4);
    harness.await_answer();
    assert_eq!((harness.screen.session.game().turns().len(), harness.app.notices.len()), (2, 1));
}

#[test]
fn a_pause_stops_the_arm_and_then_the_frames() {
    let mut harness = ChessHarness::start(options(START_FEN, White));
    harness.app.user_data.settings.animation = Animation::Slow;
    harness.drag(G1, F3);
    harness.keys("Escape");
    let paused = harness.screen.session.animator.moving(1.0);
    assert!((0..200).any(|_| !harness.step(Vec::new())));
    assert!(paused.is_some() && paused == harness.screen.session.animator.moving(1.0));
    harness.keys("Escape F");
    assert_ne!(paused, harness.screen.session.animator.moving(1.0));
}

#[test]
fn the_position_and_the_game_are_copied_and_a_pasted_one_is_previewed_before_it_replaces_anything() {
    let mut harness = ChessHarness::start(options(START_FEN, White));
    harness.drag(E2, E4);
    harness.await_answer();
    let game = harness.screen.session.game().clone();
    harness.step(vec![Event::Copy]);
    assert_eq!(harness.clipboard, game.board().to_string());
    let modifiers = Modifiers::COMMAND | Modifiers::SHIFT;
    harness.step(vec![Event::Key {
        key: Key::C,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    }]);
    let by_shortcut = std::mem::take(&mut harness.clipboard);
    harness.keys("Escape Down Down Down Down Down Down Down Enter");
    assert_eq!(harness.clipboard, by_shortcut);
    assert!(
        harness.clipboard.starts_with("[Event") && harness.clipboard.contains("1. e4 "),
        "{}",
        harness.clipboard
    );

    let mut items_after = |events| {
        harness.step(events);
        harness.screen.take_scene().unwrap().actors.iter().filter(|item| item.tint.w == 1.0).count()
    };
    let before = items_after(Vec::new());
    assert_eq!(items_after(vec![Event::Paste("4k3/8/8/8/8/8/8/R3K3 w".into())]), before - 32 + 3);
    harness.keys("Escape");
    harness.step(vec![Event::Paste("1. e5".into())]);
    assert_eq!(harness.screen.session.game(), &game);
    assert!(harness.app.notices.last().unwrap().contains("not a legal move"));
}

#[test]
fn a_piece_moves_between_two_ticks() {
    let mut session = session(START_FEN, White, "");
    for turn in ["Nf3", "Nf6"] {
        let action = action(session.game().board(), turn);
        begin(&mut session, action);
        let (mut before, mut ticks_moving) = (session.animator.moving(1.0), 0);
        while let Some(last) = before {
            session.tick(1.0);
            let [Some(start), Some(middle), Some(end)] =
                [0.0, 0.5, 1.0].map(|at| session.animator.moving(at))
            else {
                break;
            };
            assert!(start.base.distance(last.base) < 0.1);
            ticks_moving += u32::from(middle.base != start.base && middle.base != end.base);
            before = Some(end);
        }
        assert!(ticks_moving > 20);
    }
}

#[test]
fn in_every_view_and_window_the_centre_of_a_square_picks_it_and_so_does_its_piece() {
    let castled = "2kr1bnr/pppqpppp/2n5/8/8/2N5/PPPQPPPP/2KR1BNR";
    for size in [[1280, 720], [2560, 720], [900, 720], [800, 800], [790, 800], [680, 1040], [480, 1400]] {
        let points = vec2(size[0] as f32, size[1] as f32) / crate::ui::pixels_per_point(size);
        for (player, mode) in CameraMode::ALL.into_iter().flat_map(|mode| [(White, mode), (Black, mode)]) {
            let layout = Layout::new(Rect::from_min_size(Pos2::ZERO, points), mode);
            let game = options(&format!("{castled} {player}"), player).new_game();
            let pick = |selected, point| {
                let mut controls = Controls::default();
                controls.selected = selected;
                controls.read(
                    &Event::PointerMoved(on_screen(&layout, point)),
                    &Default::default(),
                    &layout,
                    &game,
                );
                controls.cursor
            };
            for square in Square::ALL {
                let at = on_screen(&layout, geometry::square(square, player));
                assert!(
                    layout.screen.contains_rect(Rect::from_center_size(at, Vec2::splat(50.0))),
                    "{size:?}"
                );
                assert!(!layout.covers(at + vec2(0.0, 25.0)), "{size:?} {mode:?}");
            }
            for legal in crate::games::chess::rules::legal_moves(game.board()) {
                let [from, to] = [legal.from, legal.to].map(|square| geometry::square(square, player));
                let picked = [pick(None, from), pick(None, from + Vec3::Y * 0.3), pick(Some(legal.from), to)];
                assert_eq!([picked[0], picked[2]], [Some(legal.from), Some(legal.to)], "{size:?} {mode:?}");
                assert!(
                    mode == CameraMode::Seated || picked[1] == Some(legal.from),
                    "{size:?} {mode:?} {legal}"
                );
            }
        }
    }
}

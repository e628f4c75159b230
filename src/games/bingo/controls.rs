//! Turns the mouse, the keyboard and the gamepad into the rules' input.

use egui::{Event, PointerButton, Pos2, Vec2, pos2};

use super::rules::board::{POINTER_X, POINTER_Y};
use super::rules::{Game, Input};
use super::table::BoardRect;
use crate::ui::HeldKeys;
use crate::ui::input::{Action, Bindings};

/// How far keys move the pointer, in board pixels a tick. A whole pour at this speed spreads over about five cells.
const KEY_SPEED_POURING: f32 = 0.4;
const KEY_SPEED: f32 = 1.5;
/// Held keys start slowly, so that a tap aims finely.
const KEY_RAMP_TICKS: f32 = 30.0;

pub(super) struct Controls {
    /// The pointer, in board pixels.
    pointer: Pos2,
    pub stick: Vec2,
    keys: HeldKeys,
    ticks_steered: f32,
    pouring: bool,
    /// A press that no tick has seen yet. It pours even if it is released within the frame.
    fresh_press: bool,
    /// The turn in which the button last went down, if a pour was possible then.
    pressed_in_turn: Option<usize>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            pointer: pos2(150.5, 240.5),
            stick: Vec2::ZERO,
            keys: HeldKeys::default(),
            ticks_steered: 0.0,
            pouring: false,
            fresh_press: false,
            pressed_in_turn: None,
        }
    }
}

impl Controls {
    pub fn at_column(x: u32) -> Self {
        let mut controls = Self::default();
        controls.pointer.x = x as f32 + 0.5;
        controls
    }

    /// Returns whether the pouring button went down.
    pub fn read(&mut self, events: &[Event], keys: &Bindings, board_rect: BoardRect) -> bool {
        let mut was_pressed = false;
        self.follow_pointer(events, board_rect);
        for event in events {
            self.keys.read(event, keys);
            self.pouring = match (event, keys.action(event)) {
                (&Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. }, _) => {
                    pressed && board_rect.rect.expand(16.0).contains(pos)
                }
                (_, Some((Action::Pour, pressed))) => pressed,
                _ => continue,
            };
            was_pressed |= self.pouring;
        }
        self.fresh_press |= was_pressed;
        was_pressed
    }

    pub fn follow_pointer(&mut self, events: &[Event], board_rect: BoardRect) {
        for event in events {
            if let Event::PointerMoved(at) | Event::PointerButton { pos: at, .. } = *event {
                self.aim(board_rect.to_board(at));
            }
        }
    }

    /// Lets go of every key and button.
    pub fn release(&mut self) {
        *self = Self { pointer: self.pointer, ..Self::default() };
    }

    pub fn is_idle(&self) -> bool {
        self.keys.is_idle() && self.stick == Vec2::ZERO && !self.pouring && !self.fresh_press
    }

    /// The input for one tick.
    pub fn tick(&mut self, game: &Game) -> Input {
        let is_fresh = std::mem::take(&mut self.fresh_press);
        if is_fresh {
            self.pressed_in_turn = game.can_pour().then_some(game.turns);
        }
        // A button that is still held from an earlier turn, or from skipping the bot's move, pours nothing.
        let pouring =
            (is_fresh || self.pouring) && game.can_pour() && self.pressed_in_turn == Some(game.turns);
        let direction = self.keys.take_direction();
        self.ticks_steered = if direction == Vec2::ZERO { 0.0 } else { self.ticks_steered + 1.0 };
        let ramp = if pouring { 0.0 } else { (self.ticks_steered / KEY_RAMP_TICKS).min(1.0) };
        let by_keys = direction * egui::lerp(KEY_SPEED_POURING..=KEY_SPEED, ramp);
        // A stick also presses the arrows, for menus. Here its own finer reading wins.
        let step =
            if self.stick == Vec2::ZERO { by_keys } else { self.stick * self.stick.length() * KEY_SPEED };
        self.aim(self.pointer + step);
        self.input(pouring)
    }

    /// The pointer as it is now, which may be newer than the last tick.
    pub fn input(&self, pouring: bool) -> Input {
        Input { x: self.pointer.x as u32, y: self.pointer.y as u32, pouring }
    }

    fn aim(&mut self, at: Pos2) {
        let corner = |x: &u32, y: &u32| pos2(*x as f32 + 0.5, *y as f32 + 0.5);
        self.pointer =
            at.clamp(corner(POINTER_X.start(), POINTER_Y.start()), corner(POINTER_X.end(), POINTER_Y.end()));
    }
}

#[cfg(test)]
mod tests {
    use egui::{Key, Modifiers, Rect, vec2};

    use super::super::rules::{Bot, Phase, Stage};
    use super::super::view::Layout;
    use super::*;
    use crate::sand::tests::reference_engine;
    use crate::ui;

    fn game() -> Game {
        Game::new(Stage::against(Bot::EASY), 1, &mut reference_engine()).unwrap()
    }

    fn place_in(size: [u32; 2]) -> (BoardRect, f32) {
        let scale = ui::pixels_per_point(size);
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32) / scale);
        let board_rect = Layout::new(screen, scale, false).board;
        assert!(screen.contains_rect(board_rect.rect));
        (board_rect, scale)
    }

    fn button(pos: Pos2, pressed: bool) -> Event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
    }

    #[test]
    fn the_pointer_hits_the_grain_drawn_under_it_in_any_window() {
        for size in
            [[1280, 720], [1600, 900], [1920, 1080], [2560, 1440], [3440, 1440], [701, 1233], [900, 900]]
        {
            let (board_rect, scale) = place_in(size);
            let glass = board_rect.case().glass;
            for (x, y) in [(10, 200), (289, 279), (123, 234)] {
                let drawn_at =
                    glass.left_bottom() + vec2(x as f32 + 0.5, -0.5 - y as f32) * glass.width() / 300.0;
                let mut controls = Controls::default();
                controls.read(&[Event::PointerMoved(drawn_at / scale)], &Bindings::default(), board_rect);
                assert_eq!(controls.tick(&game()), Input { x, y, pouring: false }, "{size:?}");
            }
        }
    }

    #[test]
    fn a_click_within_one_frame_pours_for_one_tick_and_one_off_the_board_does_not() {
        let (board_rect, _) = place_in([1280, 720]);
        for (at, pours) in [(board_rect.rect.center(), true), (Pos2::ZERO, false)] {
            let mut controls = Controls::default();
            controls.read(&[button(at, true), button(at, false)], &Bindings::default(), board_rect);
            assert_eq!([(); 2].map(|()| controls.tick(&game()).pouring), [pours, false]);
        }
    }

    #[test]
    fn a_pour_needs_a_press_made_in_its_own_turn() {
        let (board_rect, _) = place_in([1280, 720]);
        let bots_turn = game().with(|state| {
            state.turns = 1;
            state.phase = Phase::BotWaiting { ticks_left: 9 };
        });
        let next_turn = game().with(|state| state.turns = 2);
        for (pressed_during, pours_at_first) in [(game(), true), (bots_turn, false)] {
            let mut controls = Controls::default();
            controls.read(&[button(board_rect.rect.center(), true)], &Bindings::default(), board_rect);
            assert_eq!(controls.tick(&pressed_during).pouring, pours_at_first);
            assert!(!controls.tick(&next_turn).pouring);
            let again = [false, true].map(|pressed| button(board_rect.rect.center(), pressed));
            controls.read(&again, &Bindings::default(), board_rect);
            assert!(controls.tick(&next_turn).pouring);
        }
    }

    #[test]
    fn keys_go_by_their_place_and_a_release_lets_go_of_all() {
        let azerty_left = Event::Key {
            key: Key::Q,
            physical_key: Some(Key::A),
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let mut controls = Controls::default();
        controls.read(&[azerty_left], &Bindings::default(), place_in([1280, 720]).0);
        controls.tick(&game());
        assert_eq!(controls.tick(&game()).x, 149);
        controls.release();
        assert!((0..9).all(|_| !controls.tick(&game()).pouring));
        assert_eq!(controls.tick(&game()).x, 149);
    }
}

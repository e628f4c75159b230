//! The colour picker.

use egui::{Event, Key, Modifiers, Pos2, Rect, vec2};

use super::harness::{TestHarness, stroke};
use crate::app::toolbox::Shade;
use crate::games::sandbox::action::Action;
use crate::sand::materials::Material;
use crate::ui::input;

#[test]
fn the_mouse_and_a_gamepad_pick_a_colour_and_the_eyedropper_finds_it_again() {
    let mut harness = TestHarness::new("empty:200x100");
    harness.press(Key::Num5);
    let buttons = harness.screen.lay_out(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))).buttons;
    let [hues, saturations] = ["sandbox-colour", "sandbox-saturation"]
        .map(|message| buttons.iter().find(|button| button.message == message).unwrap().bounds);
    // A drag that leaves the picker for the field stays at the picker's end, and draws nothing.
    harness.send(stroke(saturations.center(), saturations.center() + vec2(500.0, 0.0)));
    harness.send(stroke(hues.left_top(), hues.center() + vec2(1.0, 0.0)));
    harness.send(vec![Event::PointerMoved(hues.left_top())]);
    assert!(!harness.screen.simulation.is_edited);
    harness.drag([20.0, 20.0], [20.0, 20.0]);
    assert_eq!(harness.cells().get(20, 20).colour(), Some([0, 255, 255]));

    harness.press_pad(input::Action::Hint);
    let sand = buttons.iter().position(|button| button.action == Action::Material(Material::Sand));
    let way_down = std::iter::successors(sand, |&at| {
        Some(crate::games::sandbox::buttons::neighbour(&buttons, at, vec2(0.0, 1.0)))
    });
    for _ in way_down.take(20).take_while(|&at| buttons[at].bounds != hues) {
        harness.press(Key::ArrowDown);
    }
    [Key::Enter, Key::ArrowUp, Key::ArrowLeft].into_iter().for_each(|key| _ = harness.press(key));
    assert_eq!(harness.screen.toolbox.shade, Shade { hue: 26, lightness: 10, saturation: 9 });
    let (key, modifiers) = (Key::ArrowRight, Modifiers::NONE);
    harness.send(vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
    (0..50).for_each(|_| _ = harness.send(Vec::new()));
    assert_eq!(harness.screen.toolbox.shade.hue, 32, "a held arrow repeats");
    harness.send(vec![Event::Key { key, physical_key: None, pressed: false, repeat: false, modifiers }]);
    for key in [Key::Enter, Key::ArrowDown, Key::Enter, Key::ArrowLeft, Key::Escape] {
        harness.press(key);
    }
    assert_eq!(harness.screen.toolbox.shade, Shade { hue: 32, lightness: 10, saturation: 8 });

    harness.press(Key::I);
    harness.drag([20.0, 20.0], [20.0, 20.0]);
    assert_eq!(harness.screen.toolbox.shade.colour(), [0, 255, 255]);
}

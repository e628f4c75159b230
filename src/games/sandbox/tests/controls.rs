//! The keyboard, the gamepad and the camera.

use egui::{Event, Key, Modifiers, Pos2, Rect, Vec2, pos2, vec2};

use super::harness::TestHarness;
use crate::app::toolbox::Tool;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::buttons;
use crate::games::sandbox::camera::Camera;
use crate::games::sandbox::palette::Tab;
use crate::sand::Pixel;
use crate::sand::materials::Material;
use crate::ui::input;

#[test]
fn zooming_keeps_the_point_under_the_pointer() {
    let mut camera = Camera::default();
    camera.frame(Rect::from_min_size(pos2(240.0, 20.0), vec2(1000.0, 650.0)), [16384, 9000]);
    let pivot = pos2(500.0, 300.0);
    let under = camera.to_field(pivot);
    for _ in 0..70 {
        camera.zoom_by(1.1, pivot);
    }
    assert!(camera.zoom > 40.0 && camera.to_field(pivot).distance(under) < 20.0);
}

#[test]
fn keys_go_by_place_shortcuts_by_letter_and_events_in_their_order() {
    let mut harness = TestHarness::new("empty:200x100");
    let key = |key, place, modifiers| Event::Key {
        key,
        physical_key: Some(place),
        pressed: true,
        repeat: false,
        modifiers,
    };
    // On a French keyboard the 3 types a quote, and Z is where W would be.
    let mut events = harness.drag_events([10.0, 80.0], [30.0, 80.0]);
    events.push(key(Key::Quote, Key::Num3, Modifiers::NONE));
    events.extend(harness.drag_events([10.0, 20.0], [30.0, 20.0]));
    harness.send(events);
    assert_eq!([80, 20].map(|y| harness.field().get(20, y)), [Pixel::Oasis, Pixel::Wall]);
    harness.send(vec![key(Key::Z, Key::W, Modifiers::COMMAND)]);
    assert_eq!([80, 20].map(|y| harness.field().get(20, y)), [Pixel::Oasis, Pixel::Empty]);
}

#[test]
fn the_arrows_reach_every_button_and_a_gamepad_draws() {
    let mut harness = TestHarness::new("empty:200x100");
    let sizes = [crate::ui::WIDE, crate::ui::TALL, crate::ui::WIDE / 1.25];
    for window in sizes.map(|size| Rect::from_min_size(Pos2::ZERO, size)) {
        let mut materials = Vec::new();
        for (tab, anchor) in Tab::all().flat_map(|tab| [0, 8, 16].map(|anchor| (tab, anchor))) {
            harness.screen.palette.open(tab);
            harness.screen.palette.anchor = anchor;
            let buttons = harness.screen.lay_out(window).buttons;
            let mut reached = vec![0];
            for next in 0..buttons.len() {
                for direction in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
                    let from =
                        *reached.get(next).unwrap_or_else(|| panic!("{tab:?} in {window}: only {reached:?}"));
                    let neighbour = buttons::neighbour(&buttons, from, direction);
                    reached.extend((!reached.contains(&neighbour)).then_some(neighbour));
                }
            }
            for (index, button) in buttons.iter().enumerate() {
                assert!(window.contains_rect(button.bounds), "{}", button.message);
                assert!(buttons[..index].iter().all(|other| !other.bounds.intersects(button.bounds)));
                match button.action {
                    Action::Material(material) => materials.extend((tab != Tab::Search).then_some(material)),
                    _ => assert!(crate::ui::i18n::find(&format!("{}-about", button.message), None).is_some()),
                }
            }
        }
        assert!(Material::ALL.iter().all(|material| materials.contains(material)));
    }
    harness.screen.palette.open(Tab::Favourites);
    harness.press_pad(input::Action::Hint);
    [Key::ArrowRight, Key::Enter].into_iter().for_each(|key| _ = harness.press(key));
    harness.press_pad(input::Action::Hint);
    harness.press_pad(input::Action::Teleport);
    assert_eq!((harness.screen.toolbox.material, harness.screen.toolbox.tool), (Material::Mud, Tool::Square));
    harness.pad.stick = vec2(1.0, 0.0);
    harness.send(Vec::new());
    harness.press(Key::Enter);
    assert_eq!((harness.field().count(Pixel::Mud), harness.field().get(98, 50)), (9, Pixel::Empty));
    harness.press_pad(input::Action::Undo);
    assert_eq!(harness.field().count(Pixel::Mud), 0);
}

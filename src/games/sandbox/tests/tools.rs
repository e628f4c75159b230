//! The drawing tools.

use egui::{Event, Key, Modifiers, RawInput};

use super::harness::TestHarness;
use crate::app::toolbox::Tool;
use crate::games::sandbox::action::Action;
use crate::sand::Pixel;
use crate::sand::materials::{Cell, Facing, Material, MaterialField};

#[test]
fn each_brush_paints_under_the_pointer_and_undo_takes_strokes_back_one_by_one() {
    let mut harness = TestHarness::new("empty:200x100");
    let mut before = Vec::new();
    for (key, from, to, probe, expected) in [
        (Key::Num3, [20.0, 50.0], [180.0, 50.0], [100, 50], Pixel::Wall),
        (Key::Num1, [100.0, 90.0], [100.0, 10.0], [100, 70], Pixel::Oasis),
        (Key::Num2, [150.0, 80.0], [150.0, 80.0], [151, 80], Pixel::Mud),
        (Key::Num4, [40.0, 60.0], [40.0, 40.0], [40, 50], Pixel::Empty),
    ] {
        before.push(harness.field());
        harness.press(key);
        harness.drag(from, to);
        assert_eq!(harness.field().get(probe[0], probe[1]), expected);
    }
    assert_eq!(harness.field().get(100, 50), Pixel::Wall, "sand replaces nothing");
    while let Some(field) = before.pop() {
        harness.command(Key::Z);
        assert_eq!(harness.field(), field);
    }
    assert!(!harness.screen.simulation.can_undo());
}

#[test]
fn every_tool_does_its_job_on_both_engines() {
    for (solid, loose, keys) in [
        (Material::Wall, Material::Mud, [Key::Num3, Key::Num2]),
        (Material::Wood, Material::Water, [Key::Num8, Key::Num6]),
    ] {
        let mut harness = TestHarness::new("empty:200x100");
        let mut gain = |keys: &[Key], from, to, material| {
            let before = harness.cells().count(material) as isize;
            keys.iter().for_each(|&key| _ = harness.press(key));
            harness.drag(from, to);
            harness.cells().count(material) as isize - before
        };
        assert_eq!(gain(&[keys[0], Key::B], [49.0, 39.0], [10.0, 10.0], solid), 40 * 30, "rectangle");
        assert_eq!(gain(&[Key::Num4], [12.0, 12.0], [47.0, 37.0], solid), -36 * 26, "erasing rectangle");
        assert_eq!(gain(&[keys[1], Key::G], [30.0, 30.0], [30.0, 30.0], loose), 36 * 26, "fill");
        assert_eq!(gain(&[Key::X], [70.0, 80.0], [80.0, 80.0], loose), 13 * 3, "square");
        assert_eq!(gain(&[Key::V], [100.0, 90.0], [120.0, 90.0], loose), 23 * 3, "line");
        assert!((5..60).contains(&gain(&[Key::C], [140.0, 80.0], [180.0, 80.0], loose)), "spray");
        assert_eq!(gain(&[Key::I], [10.0, 10.0], [10.0, 10.0], solid), 0, "eyedropper");
        assert_eq!(gain(&[Key::R, Key::B], [40.0, 30.0], [90.0, 0.0], solid), 8 * 19, "replace");
        harness.send(vec![Event::Copy]);
        harness.drag([10.0, 10.0], [49.0, 39.0]);
        harness.drag([120.0, 25.0], [120.0, 25.0]);
        let field = harness.cells();
        assert!(
            (10..50).all(|x| (10..40).all(|y| field.get(x, y) == field.get(x + 90, y))),
            "copy and paste"
        );
        assert_eq!(harness.screen.simulation.has_materials(), solid == Material::Wood);
    }
}

#[test]
fn a_brush_that_is_held_still_goes_on_pouring_and_the_rainbow_turns() {
    let mut harness = TestHarness::new("empty:60x100");
    harness.press(Key::H);
    harness.press(Key::Space);
    harness.send(harness.drag_events([30.0, 90.0], [30.0, 90.0])[..1].to_vec());
    (0..240).for_each(|_| _ = harness.frame(RawInput::default(), 1));
    let field = harness.cells();
    let colours: std::collections::HashSet<_> = field.cells().filter_map(|cell| cell.colour()).collect();
    assert!(field.count(Material::Sand) > 120 && colours.len() > 2);
}

#[test]
fn the_preview_leaves_a_stamp_that_was_just_put_down_in_sight() {
    let mut harness = TestHarness::new("empty:200x100");
    harness.perform(Action::BuiltInStamp(0));
    let shown =
        [Action::Drag([50, 50]), Action::Press([50, 50]), Action::Drag([51, 49]), Action::Drag([150, 50])]
            .map(|action| {
                harness.perform(action);
                harness.screen.toolbox.preview().is_some()
            });
    assert_eq!(shown, [true, false, false, true]);
}

#[test]
fn strokes_that_come_faster_than_their_readbacks_keep_their_order() {
    let mut harness = TestHarness::new("empty:400x300");
    let actions = [
        Action::Material(Material::Wood),
        Action::Tool(Tool::Rectangle),
        Action::Press([10, 10]),
        Action::Drag([19, 19]),
        Action::Release,
        Action::Material(Material::Water),
        Action::Tool(Tool::Fill),
        Action::Press([15, 15]),
        Action::Press([200, 200]),
        Action::Undo,
    ];
    for action in actions {
        harness.screen.perform(action, &mut harness.app);
    }
    harness.send(Vec::new());
    assert_eq!([Material::Wood, Material::Water].map(|material| harness.cells().count(material)), [0, 100]);
}

#[test]
fn a_stamp_turns_and_mirrors_with_its_machines() {
    let mut harness = TestHarness::new("empty:60x40");
    // A fan that blows toward a post of wood, with a stone under the post.
    let rows = [
        [Material::Empty, Material::Empty, Material::Stone],
        [Material::Fan, Material::Empty, Material::Wood],
    ];
    let stamp = MaterialField::from_fn(3, 2, |x, y| Cell::new(rows[y as usize][x as usize]));
    harness.screen.toolbox.take_stamp(stamp.unwrap());
    for (key, facing, to_wood, to_stone) in [
        (Key::R, Facing::Up, [0, 2], [1, 2]),
        (Key::F, Facing::Up, [0, 2], [-1, 2]),
        (Key::R, Facing::Left, [-2, 0], [-2, -1]),
        (Key::F, Facing::Right, [2, 0], [2, -1]),
    ] {
        harness.press_with(Modifiers::SHIFT, key);
        harness.perform(Action::Press([30, 20]));
        let field = harness.cells();
        let (x, y) =
            field.area().points().find(|&(x, y)| field.get(x, y).material() == Material::Fan).unwrap();
        let beside =
            |[right, up]: [i32; 2]| field.get(x.wrapping_add_signed(right), y.wrapping_add_signed(up));
        assert_eq!(field.get(x, y).facing(), Some(facing));
        assert_eq!([to_wood, to_stone].map(|way| beside(way).material()), [Material::Wood, Material::Stone]);
        harness.perform(Action::Undo);
    }
}

#[test]
fn fish_are_drawn_into_water_and_sand_is_not() {
    let mut harness = TestHarness::new("empty:60x40");
    for (material, side) in [(Material::Water, 19), (Material::Sand, 14), (Material::Fish, 11)] {
        let actions = [
            Action::Material(material),
            Action::Tool(Tool::Rectangle),
            Action::Press([10, 10]),
            Action::Drag([side, side]),
            Action::Release,
        ];
        for action in actions {
            harness.screen.perform(action, &mut harness.app);
        }
    }
    harness.send(Vec::new());
    let counts =
        [Material::Water, Material::Sand, Material::Fish].map(|material| harness.cells().count(material));
    assert_eq!(counts, [96, 0, 4]);
}

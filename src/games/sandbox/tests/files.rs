//! New fields, opening, saving and captures.

use egui::{Event, Key, Modifiers, Pos2, RawInput, Rect};

use super::harness::{SEED, TestHarness};
use crate::app::screen::Transition;
use crate::games::sandbox::action::Action;
use crate::sand::materials::Material;
use crate::sand::tests::{case_field, case_path};
use crate::sand::{Pixel, Source, picture};

#[test]
fn a_dropped_picture_opens_and_a_bad_one_costs_nothing() {
    let mut harness = TestHarness::new("rain:90x60");
    let rain = harness.field();
    harness.drop_file(case_path("sand.json"));
    assert!(harness.app.notices.pop().unwrap().contains("not a PNG"));
    assert_eq!(harness.field(), rain);
    harness.drop_file(case_path("sand/hourglass.png"));
    assert_eq!(harness.field(), case_field(&"sand/hourglass.png".into()));
    harness.command(Key::Z);
    assert_eq!(harness.field(), rain);
}

#[test]
fn saving_asks_before_it_replaces_a_file_and_the_file_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let (typed, path) = (folder.path().join("dune é"), folder.path().join("dune é.png"));
    std::fs::write(&path, "precious").unwrap();
    let mut harness = TestHarness::new("churn:90x60");
    let churn = harness.field();
    harness.command(Key::S);
    harness.retype(typed.to_str().unwrap());
    harness.press(Key::Enter);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    harness.press(Key::Enter);
    assert_eq!(picture::read(&path).unwrap().field, churn);

    harness.press(Key::N);
    assert_ne!(harness.field(), churn);
    harness.command(Key::O);
    harness.retype("dune é.png");
    harness.press(Key::Enter);
    assert_eq!(harness.field(), churn);
}

#[test]
fn a_new_field_takes_any_size_within_the_limit() {
    let mut harness = TestHarness::new("rain:90x60");
    harness.command(Key::N);
    harness.press(Key::PageDown);
    harness.press(Key::ArrowDown);
    harness.send(vec![Event::Text("70".to_owned())]);
    harness.press(Key::Enter);
    assert_eq!(harness.field(), Source::parse("churn:70x60".into()).unwrap().load(SEED).unwrap().field);
    harness.command(Key::N);
    harness.retype("8193");
    harness.press(Key::Enter);
    assert_eq!(harness.screen.simulation.world.size(), [70, 60], "that is too wide for physics");
    harness.press(Key::PageDown);
    for (width, size) in [("16385", [70, 60]), ("wide", [70, 60]), ("16384", [16384, 60])] {
        harness.retype(width);
        harness.press(Key::Enter);
        assert_eq!(harness.screen.simulation.world.size(), size);
    }
    assert!(matches!(harness.press(Key::Escape), Transition::Stay));
    harness.press(Key::ArrowDown);
    assert!(matches!(harness.press(Key::Enter), Transition::Title));
}

#[test]
fn a_dropped_photo_is_scaled_and_holds_still_until_it_is_let_go() {
    let folder = tempfile::tempdir().unwrap();
    let picture = image::RgbImage::from_fn(400, 200, |x, y| image::Rgb([x as u8, y as u8, 99]));
    let [png, jpeg] = ["photo.png", "PHOTO.JPG"].map(|name| folder.path().join(name));
    [&png, &jpeg].into_iter().for_each(|path| picture.save(path).unwrap());
    let mut harness = TestHarness::new("empty:200x150");
    harness.drop_file(png);
    assert_eq!(harness.field().count(Pixel::Empty), 200 * 150, "it asks first");
    harness.press(Key::Enter);
    assert_eq!(harness.cells().count(Material::Photo), 180 * 90);

    harness.drop_file(jpeg);
    let held = harness.cells();
    assert!(!harness.screen.simulation.is_paused, "what is opened runs");
    harness.frame(RawInput::default(), 8);
    assert!(held.count(Material::Photo) == 180 * 90 && harness.cells() == held);
    let buttons = harness.screen.lay_out(Rect::from_min_size(Pos2::ZERO, crate::ui::WIDE)).buttons;
    assert!(buttons.iter().any(|button| button.is_chosen && button.action == Action::LetAllGo));
    harness.press_with(Modifiers::SHIFT, Key::L);
    for _ in 0..3 {
        harness.frame(RawInput::default(), 8);
    }
    let poured = harness.cells();
    assert_eq!(poured.count(Material::Sand), 180 * 90);
    let has_fallen_by =
        |fall: u32| (48..90).all(|y| poured.get(100, y - fall).colour() == held.get(100, y).colour());
    assert!((5..20).any(has_fallen_by));
}

#[test]
fn enter_in_the_leave_dialog_offers_to_save_and_leaves_only_then() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.png");
    let mut harness = TestHarness::new("rain:90x60");
    harness.press(Key::Escape);
    assert!(matches!(harness.press(Key::Enter), Transition::Stay));
    harness.retype(path.to_str().unwrap());
    assert!(matches!(harness.press(Key::Enter), Transition::Title));
    assert_eq!(picture::read(&path).unwrap().field, harness.field());
}

#[test]
fn a_screenshot_and_a_gif_show_the_field() {
    let root = tempfile::tempdir().unwrap();
    let mut harness = TestHarness::with_data(Some("lake:140x80"), Some(root.path()));
    harness.press(Key::Space);
    (0..6).for_each(|_| _ = harness.frame(RawInput::default(), 8));
    harness.press(Key::F12);
    harness.command(Key::R);
    let saved = |kind| {
        let storage = &harness.app.storage;
        storage.path(&storage.newest_first("sandbox/captures", kind).unwrap()[0].name).unwrap()
    };
    let picture = image::open(saved("png")).unwrap().into_rgb8();
    let [air, shallow, deep] = [100, 440, 700].map(|y| picture.get_pixel(200, y).0[2]);
    assert!(
        picture.dimensions() == (1400, 800) && air < 70 && 120 < deep && deep + 20 < shallow,
        "{air} {shallow} {deep}"
    );
    let mut gif = gif::DecodeOptions::new().read_info(std::fs::File::open(saved("gif")).unwrap()).unwrap();
    let delays = std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(delays.collect::<Vec<_>>(), [7, 6, 7, 7, 6, 7]);
}

#[test]
fn a_file_is_not_opened_once_its_dialog_has_been_cancelled() {
    let mut harness = TestHarness::new("rain:90x60");
    let rain = harness.field();
    for action in [Action::AskToOpen, Action::Open(case_path("sand/hourglass.png"))] {
        harness.screen.queue.push_back(action);
    }
    harness.perform(Action::CloseDialog);
    assert_eq!(harness.field(), rain);
}

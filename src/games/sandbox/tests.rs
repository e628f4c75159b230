//! The sandbox driven through its real screen, with no window.

use std::path::{Path, PathBuf};
use std::sync::{Arc, MutexGuard};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use super::action::Action;
use super::camera::Camera;
use super::screen::SandboxScreen;
use super::tools::Tool;
use crate::app::context::AppContext;
use crate::app::screen::{Flow, Frame, Screen};
use crate::app::user_data::Folders;
use crate::games::Launch;
use crate::gpu::{self, Gpu};
use crate::render::{Graphics, Offscreen};
use crate::sand::materials::files::{self, AnyField};
use crate::sand::materials::{Cell, Material, MaterialField, MaterialScene};
use crate::sand::tests::{case_field, case_path};
use crate::sand::{Field, Pixel, Schedule, Source, picture};
use crate::ui::input::{self, GamepadInput};

const SEED: u32 = 1;

struct TestHarness {
    screen: SandboxScreen,
    graphics: Graphics,
    context: egui::Context,
    app: AppContext,
    pad: GamepadInput,
    seconds: f64,
    _gpu: MutexGuard<'static, Gpu>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }
    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

impl TestHarness {
    /// Paused, before the first step.
    fn new(scene: &str) -> Self {
        Self::with_data(Some(scene), None)
    }

    /// `root` holds the player's folders.
    fn with_data(scene: Option<&str>, root: Option<&Path>) -> Self {
        let mut app = AppContext::headless().unwrap();
        app.profile.folders = root.map(Folders::under);
        let gpu = gpu::for_tests();
        // A device of its own, since a test may destroy it.
        let graphics = Graphics::new(Gpu::open(gpu.adapter.clone()).unwrap(), Offscreen::FORMAT);
        let launch = Launch {
            seed: Some(SEED),
            scene: scene.map(|scene| Source::parse(scene.into()).unwrap()),
            ..Default::default()
        };
        let screen = SandboxScreen::new(&graphics, &mut app, &launch).unwrap();
        let mut harness = Self {
            screen,
            graphics,
            context: crate::ui::theme::new_context(),
            app,
            pad: GamepadInput::default(),
            seconds: 0.0,
            _gpu: gpu,
        };
        harness.press(Key::Space);
        harness
    }

    fn frame(&mut self, input: RawInput, ticks: u32) -> Flow {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
            time: Some(self.seconds),
            ..input
        };
        let mut flow = Flow::Stay;
        let (graphics, pad, app) = (&self.graphics, &std::mem::take(&mut self.pad), &mut self.app);
        let mut output = self.context.run_ui(input, |ui| {
            flow = self.screen.update(&mut Frame { graphics, ui, pad, app, ticks, seconds: 0.01 }).unwrap()
        });
        output.textures_delta.clear();
        self.screen.finish_jobs(&mut self.app);
        graphics.gpu.check().unwrap();
        flow
    }

    fn send(&mut self, events: Vec<Event>) -> Flow {
        self.frame(RawInput { events, ..Default::default() }, 0)
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) -> Flow {
        let flow = self.send(
            [true, false]
                .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
                .to_vec(),
        );
        self.send(Vec::new());
        flow
    }

    fn press(&mut self, key: Key) -> Flow {
        self.press_with(Modifiers::NONE, key)
    }

    fn command(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    /// Replaces the text of the focused field.
    fn retype(&mut self, text: &str) {
        self.command(Key::A);
        self.send(vec![Event::Text(text.to_owned())]);
    }

    /// Between the middles of two field pixels.
    fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.send(self.drag_events(from, to));
    }

    fn drag_events(&self, from: [f32; 2], to: [f32; 2]) -> Vec<Event> {
        let camera = &self.screen.camera;
        let [from, to] = [from, to].map(|[x, y]| camera.origin() + vec2(x + 0.5, -y - 0.5) * camera.zoom);
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        vec![button(from, true), Event::PointerMoved(to), button(to, false)]
    }

    fn drop_file(&mut self, path: PathBuf) {
        self.frame(RawInput { dropped_files: vec![Arc::new(Dropped(path))], ..Default::default() }, 0);
    }

    fn field(&mut self) -> Field {
        let AnyField::Sand(field) = self.screen.simulation.read().unwrap() else {
            panic!("it has left the two-bit engine")
        };
        field
    }

    fn cells(&mut self) -> MaterialField {
        self.screen.simulation.read().unwrap().as_materials().unwrap().into_owned()
    }

    fn press_pad(&mut self, action: input::Action) {
        self.pad.pressed = vec![action];
        self.send(Vec::new());
    }

    fn lose_device(&mut self) {
        self.graphics.gpu.device.destroy();
        self.graphics =
            Graphics::new(Gpu::open(self.graphics.gpu.adapter.clone()).unwrap(), Offscreen::FORMAT);
        self.screen.renew(&self.graphics, &mut self.app).unwrap();
    }
}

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
fn steps_speed_and_a_live_switch_of_schedule_follow_the_scalar_twins() {
    let mut harness = TestHarness::new("tower:200x150");
    let mut expected = harness.field();
    let mut step = 0;
    let mut expect = |harness: &mut TestHarness, schedule, steps| {
        for _ in 0..steps {
            expected.step_by(schedule, SEED, step);
            step += 1;
        }
        assert_eq!(harness.field(), expected, "at step {step}");
    };
    harness.frame(RawInput::default(), 3);
    expect(&mut harness, Schedule::Bands, 0);
    harness.press(Key::N);
    expect(&mut harness, Schedule::Bands, 1);
    harness.press(Key::Space);
    harness.frame(RawInput::default(), 2);
    expect(&mut harness, Schedule::Bands, 6);
    harness.press(Key::T);
    harness.press(Key::Period);
    harness.frame(RawInput::default(), 2);
    expect(&mut harness, Schedule::Tiles, 12);

    // A stroke made under one schedule is undone under the other.
    harness.drag([10.0, 140.0], [190.0, 140.0]);
    harness.press(Key::T);
    harness.command(Key::Z);
    harness.frame(RawInput::default(), 1);
    expect(&mut harness, Schedule::Bands, 6);
}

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
    harness.press(Key::ArrowDown);
    harness.send(vec![Event::Text("70".to_owned())]);
    harness.press(Key::Enter);
    assert_eq!(harness.field(), Source::parse("churn:70x60".into()).unwrap().load(SEED).unwrap().field);
    harness.command(Key::N);
    for (width, size) in [("16385", [70, 60]), ("wide", [70, 60]), ("16384", [16384, 60])] {
        harness.retype(width);
        harness.press(Key::Enter);
        assert_eq!(harness.screen.simulation.size(), size);
    }
    assert!(matches!(harness.press(Key::Escape), Flow::Stay));
    harness.press(Key::ArrowDown);
    assert!(matches!(harness.press(Key::Enter), Flow::Title));
}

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
fn a_lost_device_costs_only_what_came_after_the_last_autosave_and_a_living_one_nothing() {
    let mut harness = TestHarness::new("tower:60x60");
    harness.press(Key::N);
    let stepped = harness.field();
    harness.seconds = 20.0;
    harness.send(Vec::new());
    harness.screen.autosave.finish().unwrap();
    harness.press(Key::N);
    let later = harness.field();
    harness.screen.renew(&harness.graphics, &mut harness.app).unwrap();
    assert!(later != stepped && harness.field() == later && harness.app.notices.is_empty());

    harness.lose_device();
    assert_eq!((harness.field(), harness.app.notices.len()), (stepped, 1));
    harness.frame(RawInput::default(), 3);
}

#[test]
fn redo_has_both_shortcuts_and_undo_crosses_between_the_engines() {
    let mut harness = TestHarness::new("empty:200x100");
    let mut fields = vec![harness.cells()];
    for (key, y) in [(Key::Num3, 20.0), (Key::Num6, 60.0)] {
        harness.press(key);
        harness.drag([20.0, y], [90.0, y]);
        fields.push(harness.cells());
    }
    assert!(harness.screen.simulation.has_materials() && fields[2].count(Material::Water) > 100);
    harness.command(Key::Z);
    harness.command(Key::Z);
    assert!(harness.cells() == fields[0] && !harness.screen.simulation.has_materials());
    harness.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(harness.cells(), fields[1]);
    harness.command(Key::Y);
    assert_eq!(harness.cells(), fields[2]);
    harness.command(Key::Z);
    harness.drag([5.0, 5.0], [5.0, 5.0]);
    assert!(!harness.screen.simulation.can_redo());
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
    (0..40).for_each(|_| _ = harness.frame(RawInput::default(), 1));
    let field = harness.cells();
    let colours: std::collections::HashSet<_> =
        field.rows().flatten().filter_map(|cell| cell.colour()).collect();
    assert!(field.count(Material::Sand) > 120 && colours.len() > 2);
}

#[test]
fn the_arrows_reach_every_button_and_a_gamepad_draws() {
    let mut harness = TestHarness::new("empty:200x100");
    for window in [crate::ui::WIDE, crate::ui::TALL] {
        let window = Rect::from_min_size(Pos2::ZERO, window);
        let buttons = harness.screen.lay_out(window).buttons;
        let mut reached = vec![0];
        for next in 0..buttons.len() {
            for direction in [egui::Vec2::LEFT, egui::Vec2::RIGHT, egui::Vec2::UP, egui::Vec2::DOWN] {
                let neighbour = super::buttons::neighbour(&buttons, reached[next], direction);
                reached.extend((!reached.contains(&neighbour)).then_some(neighbour));
            }
        }
        assert!(buttons.iter().all(|button| window.contains_rect(button.place)));
        assert!(
            Material::ALL
                .iter()
                .all(|&material| buttons.iter().any(|button| button.action == Action::Material(material)))
        );
        assert!(
            buttons
                .iter()
                .all(|button| crate::ui::i18n::find(&format!("{}-about", button.message), None).is_some())
        );
    }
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
    harness.frame(RawInput::default(), 8);
    let poured = harness.cells();
    assert_eq!(poured.count(Material::Sand), 180 * 90);
    assert_eq!(poured.get(100, 48 - 12).colour(), held.get(100, 48).colour());
}

#[test]
fn work_is_there_at_the_next_visit_and_goes_to_the_gallery_when_it_is_replaced() {
    let root = tempfile::tempdir().unwrap();
    let sandbox = root.path().join("data/sandbox");
    let kept = || crate::base::store::save_files::newest_first(&sandbox.join("scenes"), "png");
    let mut harness = TestHarness::with_data(Some("empty:200x100"), Some(root.path()));
    harness.press(Key::Num8);
    harness.drag([20.0, 20.0], [90.0, 50.0]);
    let work = harness.cells();
    // As after a kill: only the autosave has run.
    harness.seconds = 20.0;
    harness.send(Vec::new());
    harness.screen.autosave.finish().unwrap();
    drop(harness);

    let mut harness = TestHarness::with_data(None, Some(root.path()));
    assert_eq!(harness.cells(), work);
    harness.drop_file(case_path("sand/hourglass.png"));
    harness.drag([20.0, 20.0], [30.0, 20.0]);
    let more_work = harness.screen.simulation.read().unwrap();
    harness.screen.leave(&mut harness.app);
    assert_eq!(files::read(&kept()[0], None).unwrap().field, AnyField::Materials(work.clone()));
    drop(harness);

    let mut harness = TestHarness::with_data(Some("rain:30x30"), Some(root.path()));
    assert!(kept().iter().any(|path| files::read(path, None).unwrap().field == more_work));
    // The last of the gallery is the oldest of the player's own. What was not edited is not kept.
    harness.command(Key::G);
    (0..5).for_each(|_| _ = harness.press(Key::ArrowDown));
    harness.press(Key::Enter);
    assert_eq!((harness.cells(), kept().len()), (work, 2));
    harness.screen.leave(&mut harness.app);
    drop(harness);

    std::fs::write(sandbox.join("in-progress.png"), "damaged").unwrap();
    let mut harness = TestHarness::with_data(None, Some(root.path()));
    assert!(harness.app.notices[0].contains("removed") && harness.cells().count(Material::Lava) > 0);
}

#[test]
fn enter_in_the_leave_dialog_offers_to_save_and_leaves_only_then() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.png");
    let mut harness = TestHarness::new("rain:90x60");
    harness.press(Key::Escape);
    assert!(matches!(harness.press(Key::Enter), Flow::Stay));
    harness.retype(path.to_str().unwrap());
    assert!(matches!(harness.press(Key::Enter), Flow::Title));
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
        crate::base::store::save_files::newest_first(&root.path().join("data/sandbox/captures"), kind)
            .remove(0)
    };
    let picture = image::open(saved("png")).unwrap().into_rgb8();
    let [air, shallow, deep] = [100, 440, 700].map(|y| picture.get_pixel(200, y).0[2]);
    assert!(
        picture.dimensions() == (1400, 800) && air < 70 && 120 < deep && deep + 20 < shallow,
        "{air} {shallow} {deep}"
    );
    let mut gif = gif::DecodeOptions::new().read_info(std::fs::File::open(saved("gif")).unwrap()).unwrap();
    let delays = std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(delays.collect::<Vec<_>>(), [6, 7, 7, 6, 7, 7]);
}

#[test]
fn every_scene_of_the_gallery_moves_at_once_and_every_stamp_has_something() {
    assert!(MaterialScene::gallery().count() >= 8);
    for name in MaterialScene::gallery() {
        let build = |size: &str| format!("{name}:{size}").parse::<MaterialScene>().unwrap().build(1).unwrap();
        assert!(build("336x216").step(1, 0), "{name}");
        assert_eq!(build("1x3").size(), [1, 3]);
        assert!(crate::ui::i18n::find(&format!("scene-{name}-about"), None).is_some());
    }
    for (index, name) in crate::sand::materials::stamp_names().enumerate() {
        assert!(
            crate::sand::materials::stamp(index)
                .unwrap()
                .rows()
                .flatten()
                .filter(|&&cell| cell != Cell::EMPTY)
                .count()
                > 200
        );
        assert!(crate::ui::i18n::find(&format!("stamp-{name}-about"), None).is_some());
    }
}

#[test]
fn a_file_is_not_opened_once_its_dialog_has_been_cancelled() {
    let mut harness = TestHarness::new("rain:90x60");
    let rain = harness.field();
    for action in [Action::AskToOpen, Action::Open(case_path("sand/hourglass.png")), Action::CloseDialog] {
        harness.screen.perform(action, &mut harness.app);
    }
    harness.screen.finish_jobs(&mut harness.app);
    assert_eq!(harness.field(), rain);
}

#[test]
fn a_small_dam_holds_until_its_long_fuse_has_burnt_and_then_bursts() {
    let mut field = "dam:336x216".parse::<MaterialScene>().unwrap().build(1).unwrap();
    let count_in = |field: &MaterialField, columns: std::ops::Range<usize>, material| {
        field.rows().flat_map(|row| &row[columns.clone()]).filter(|cell| cell.material() == material).count()
    };
    let powder = field.count(Material::Gunpowder);
    let mut step = 0;
    while step < 3000 && count_in(&field, 120..138, Material::Gunpowder) == powder {
        field.step(1, step);
        step += 1;
    }
    println!("the powder held for {step} steps");
    assert!((400..3000).contains(&step), "{step}");
    (step..step + 400).for_each(|step| _ = field.step(1, step));
    assert!(count_in(&field, 145..336, Material::Water) > 100);
}

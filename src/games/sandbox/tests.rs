//! The sandbox driven through its real screen, with no window.

use std::path::{Path, PathBuf};
use std::sync::{Arc, MutexGuard};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use super::camera::Camera;
use super::screen::SandboxScreen;
use crate::app::context::AppContext;
use crate::app::screen::{Flow, Frame, Screen};
use crate::games::Launch;
use crate::gpu::{self, Gpu};
use crate::render::{Graphics, Offscreen};
use crate::sand::tests::{case_field, case_path};
use crate::sand::{Field, Pixel, Schedule, Source, picture};

const SEED: u32 = 1;

struct TestHarness {
    screen: SandboxScreen,
    graphics: Graphics,
    context: egui::Context,
    app: AppContext,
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
        let gpu = gpu::for_tests();
        let graphics = Graphics::new(gpu.clone(), Offscreen::FORMAT);
        let launch = Launch {
            seed: Some(SEED),
            scene: Some(Source::parse(scene.into()).unwrap()),
            ..Default::default()
        };
        let screen = SandboxScreen::new(&graphics, &launch).unwrap();
        let mut harness = Self {
            screen,
            graphics,
            context: crate::ui::theme::new_context(),
            app: AppContext::bare().unwrap(),
            _gpu: gpu,
        };
        harness.press(Key::Space);
        harness
    }

    fn frame(&mut self, input: RawInput, ticks: u32) -> Flow {
        let input =
            RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))), ..input };
        let mut flow = Flow::Stay;
        let (graphics, pad, app) = (&self.graphics, &Default::default(), &mut self.app);
        let mut output = self.context.run_ui(input, |ui| {
            flow = self.screen.update(&mut Frame { graphics, ui, pad, app, ticks, seconds: 0.01 }).unwrap()
        });
        output.textures_delta.clear();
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
        let camera = &self.screen.camera;
        let [from, to] = [from, to].map(|[x, y]| camera.origin() + vec2(x + 0.5, -y - 0.5) * camera.zoom);
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send(vec![button(from, true), Event::PointerMoved(to), button(to, false)]);
    }

    fn drop_file(&mut self, path: PathBuf) {
        self.frame(RawInput { dropped_files: vec![Arc::new(Dropped(path))], ..Default::default() }, 0);
    }

    fn field(&mut self) -> Field {
        self.screen.simulation.sand.read_field().unwrap()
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
    assert!(harness.screen.notice.as_ref().unwrap().0.contains("not a PNG"));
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
fn after_a_lost_device_the_field_is_as_it_last_stood_still() {
    let mut harness = TestHarness::new("tower:60x60");
    harness.press(Key::N);
    let stepped = harness.screen.simulation.sand.read_field().unwrap();
    harness.send(Vec::new());
    harness.press(Key::Space);
    harness.frame(RawInput::default(), 3);
    assert_ne!(harness.screen.simulation.sand.read_field().unwrap(), stepped);

    harness.graphics =
        Graphics::new(Gpu::open(harness.graphics.gpu.adapter.clone()).unwrap(), Offscreen::FORMAT);
    harness.screen.renew(&harness.graphics, &mut harness.app).unwrap();
    assert_eq!(harness.screen.simulation.sand.read_field().unwrap(), stepped);
    harness.frame(RawInput::default(), 3);
}

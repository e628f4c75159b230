use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Screen, Transition};
use crate::base::error::Result;
use crate::platform::storage::Folders;
use crate::render::{Graphics, Offscreen};
use crate::shell::compositor::{Compositor, FrameInput};

/// Remembers what its last frame was given.
#[derive(Default)]
struct Probe {
    ticks: u32,
    width: f32,
    was_clicked: bool,
}

impl Screen for Probe {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let was_clicked = frame.ui.input(|input| input.pointer.any_pressed());
        *self = Self { ticks: frame.ticks, width: frame.ui.ctx().content_rect().width(), was_clicked };
        Ok(Transition::Stay)
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        None
    }

    fn renew(&mut self, _: &Graphics, _: &mut AppContext) -> Result<()> {
        Ok(())
    }
}

fn tap(key: Key) -> Vec<Event> {
    let event =
        |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
    vec![event(true), event(false)]
}

fn click(pos: Pos2) -> Vec<Event> {
    let event = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    vec![event(true), event(false)]
}

#[test]
fn the_profiler_docks_freezes_steps_and_saves_a_trace() {
    let (gpu, folder) = (crate::gpu::for_tests(), tempfile::tempdir().unwrap());
    let app = AppContext::open(Some(Folders::under(folder.path()))).unwrap();
    let mut compositor = Compositor::new(Graphics::new(gpu.clone(), Offscreen::FORMAT), app);
    let (target, mut probe) = (Offscreen::new(&gpu, [320, 180]), Probe::default());
    let mut frame = |events: Vec<Event>| {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(320.0, 180.0)));
        let input = RawInput { screen_rect, events, ..Default::default() };
        let moment = FrameInput { input, ticks: 7, seconds: 0.05, ..Default::default() };
        compositor.frame(&mut probe, moment, &target.view).unwrap();
        crate::gpu::readback::poll(&gpu.device, wgpu::PollType::wait_indefinitely()).unwrap();
        (probe.ticks, probe.width, probe.was_clicked)
    };
    assert_eq!(frame(tap(Key::F3)), (7, 320.0, false));
    assert_eq!(frame(click(pos2(230.0, 49.0))), (7, 240.0, true));
    // This is the Freeze button. The game never sees the click.
    assert_eq!(frame(click(pos2(254.0, 49.0))), (7, 240.0, false));
    assert_eq!([frame(tap(Key::F5)).0, frame(Vec::new()).0, frame(tap(Key::F6)).0], [0, 2, 0]);
    assert_eq!([frame(tap(Key::F4)).0, frame(tap(Key::F3)).0], [0, 7]);
    assert_eq!(frame(Vec::new()), (7, 320.0, false));

    // Only the stepped frame came after the dock had settled and was not frozen.
    let saved = folder.path().join("data/traces").read_dir().unwrap().next().unwrap().unwrap().path();
    let trace: serde_json::Value = serde_json::from_slice(&std::fs::read(saved).unwrap()).unwrap();
    let count = |name: &str| {
        trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["name"] == name).count()
    };
    assert_eq!([count("frame"), count("update"), count("record draw UI")], [1, 1, 1]);
}

//! Random input on every screen. `SOAK_MINUTES=10` makes it the long form, which is to be run alone.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use super::super::compositor::Moment;
use super::super::screens::Screens;
use super::super::title::{Title, Topic};
use super::*;
use crate::app::screen::{Flow, Screen};
use crate::app::user_data::Folders;
use crate::base::random::Rng;
use crate::games::{self, Launch};
use crate::gpu::{GpuOptions, adapter, readback, texture_size};
use crate::ui::input::ACTIONS;

const SIZES: [[u32; 2]; 7] = [[480, 360], [640, 360], [500, 420], [360, 560], [900, 200], [31, 17], [1, 1]];
const MENU_KEYS: [Key; 10] = [
    Key::Enter,
    Key::Enter,
    Key::Escape,
    Key::Tab,
    Key::ArrowDown,
    Key::ArrowUp,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::End,
    Key::F3,
];

struct Monkey {
    compositor: Compositor,
    screens: Screens,
    target: Offscreen,
    rng: Rng,
    frames: u32,
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE }
}

impl Monkey {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.roll(choices.len() as u32) as usize]
    }

    fn resize(&mut self, size: [u32; 2]) {
        self.target = Offscreen::new(&self.compositor.graphics.gpu, size);
    }

    /// The title screen if `None`.
    fn open(&mut self, game: Option<(&games::Entry, Launch)>) {
        let Compositor { graphics, app, .. } = &mut self.compositor;
        self.screens.leave(app);
        self.screens = Screens::new(match game {
            Some((game, launch)) => (game.open)(graphics, app, &launch).unwrap(),
            None => Box::new(Title::new(graphics, app, Topic::Menu).unwrap()),
        });
    }

    fn frame(&mut self, events: Vec<Event>) {
        let (size, context) = (texture_size(&self.target.view), self.compositor.context.clone());
        self.compositor.fit(&self.screens, size, 1.0);
        let points = vec2(size[0] as f32, size[1] as f32) / context.zoom_factor();
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, points));
        // Unseen frames move the same clock, which must never go back.
        let time = Some(context.input(|input| input.time) + 0.1);
        let input = RawInput { screen_rect, time, events, ..Default::default() };
        let moment = Moment { input, ticks: self.pick(&[0, 1, 3, 12]), seconds: 0.1, ..Default::default() };
        let (flow, _) = self.compositor.frame(&mut self.screens, moment, &self.target.view).unwrap();
        // A window waits for its display. Without that, frames would pile up.
        readback::poll(&self.compositor.graphics.gpu.device, wgpu::PollType::wait_indefinitely()).unwrap();
        if matches!(flow, Flow::Quit) {
            self.open(None);
        }
    }

    fn act(&mut self) {
        let screen = self.compositor.context.content_rect();
        let pos =
            pos2(self.rng.between(-0.1, 1.1) * screen.width(), self.rng.between(-0.1, 1.1) * screen.height());
        let (pressed, modifiers) = (self.rng.roll(3) > 0, Modifiers::NONE);
        let button = |button, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let tap = |tapped| vec![key(tapped, true), key(tapped, false)];
        let delta = vec2(self.rng.between(-9.0, 9.0), self.rng.between(-9.0, 9.0));
        let events = match self.rng.roll(40) {
            // A text field may name a file to write or an address to call, so it is left at once.
            _ if self.compositor.context.egui_wants_keyboard_input() => tap(Key::Escape),
            0..=12 => tap(self.pick(&MENU_KEYS)),
            13..=20 => vec![key(self.pick(&ACTIONS).2, pressed)],
            21..=23 => tap(self.pick(Key::ALL)),
            24..=28 => vec![
                Event::PointerMoved(pos),
                button(PointerButton::Primary, true),
                button(PointerButton::Primary, false),
            ],
            29..=32 => vec![
                Event::PointerMoved(pos),
                button(self.pick(&[PointerButton::Primary, PointerButton::Secondary]), pressed),
            ],
            33..=35 => vec![Event::PointerMoved(pos), Event::MouseMoved(delta * 40.0)],
            36 => vec![Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta,
                modifiers,
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
            }],
            37 => vec![Event::WindowFocused(pressed), Event::PointerGone],
            _ => {
                let size = self.pick(&SIZES);
                self.resize(size);
                Vec::new()
            }
        };
        self.frame(events);
        // Lets a text field that has just appeared take the focus.
        (0..2).for_each(|_| self.frame(Vec::new()));
    }

    fn visit_every_screen(&mut self, actions: u32) {
        let games = games::ALL.iter().flat_map(|game| [false, true].map(|at_once| Some((game, at_once))));
        for game in games.chain([None]) {
            let seed = Some(self.rng.roll(1000));
            self.open(game.map(|(game, at_once)| (game, Launch { at_once, seed, ..Default::default() })));
            (0..actions).for_each(|_| self.act());
        }
    }

    /// The buffers, textures, views, bind groups, samplers and query sets that are alive on a fresh title screen.
    fn resources(&mut self, instance: &wgpu::Instance) -> [usize; 6] {
        self.compositor.app.profile.settings = Default::default();
        self.compositor.graphics.forget_meshes();
        self.compositor.forget_drawing();
        self.resize(SIZES[1]);
        self.open(None);
        self.compositor.unseen_frame(&mut self.screens, 0, &self.target.view).unwrap();
        let hub = instance.generate_report().unwrap().hub;
        [hub.buffers, hub.textures, hub.texture_views, hub.bind_groups, hub.samplers, hub.query_sets]
            .map(|kind| kind.num_allocated)
    }
}

/// Zero where the system does not say.
fn resident_megabytes() -> u64 {
    let pages = std::fs::read_to_string("/proc/self/statm")
        .ok()
        .and_then(|text| text.split(' ').nth(1)?.parse().ok());
    pages.unwrap_or(0) * 4096 / 1_000_000
}

#[test]
fn random_input_causes_no_panic_no_validation_error_and_no_growth() {
    let minutes: Option<u64> = std::env::var("SOAK_MINUTES").ok().map(|minutes| minutes.parse().unwrap());
    let _turn = crate::gpu::for_tests();
    // An instance of its own, so that only this test's resources are counted.
    let (instance, folder) = (GpuOptions::default().instance(None), tempfile::tempdir().unwrap());
    let gpu = Gpu::open(adapter::choose(&adapter::ranked(&instance), None, None).unwrap()).unwrap();
    let mut compositor = compositor(&gpu, Quality::Low);
    compositor.app = AppContext::open(Some(Folders::under(folder.path()))).unwrap();
    let screens =
        Screens::new(Box::new(Title::new(&compositor.graphics, &mut compositor.app, Topic::Menu).unwrap()));
    let mut monkey =
        Monkey { compositor, screens, target: Offscreen::new(&gpu, SIZES[0]), rng: Rng::new(9), frames: 0 };

    let (at_first, began, mut memory) = (monkey.resources(&instance), Instant::now(), Vec::new());
    // The overlay must take its timers with it.
    monkey.frame(vec![key(Key::F3, true), key(Key::F3, false)]);
    assert_eq!(monkey.resources(&instance), at_first);
    while memory.is_empty() || began.elapsed() < Duration::from_secs(60 * minutes.unwrap_or(0)) {
        monkey.visit_every_screen(if minutes.is_some() { 70 } else { 25 });
        assert_eq!(monkey.resources(&instance), at_first);
        memory.push(resident_megabytes());
    }
    println!("{} frames; megabytes after each visit of every screen: {memory:?}", monkey.frames);
    if minutes.is_some() {
        // The heap in use, the driver's included, goes up and down by about 12 MB between rounds.
        assert!(memory.len() > 1 && memory.iter().all(|&megabytes| megabytes <= memory[0] + 20));
    }
}

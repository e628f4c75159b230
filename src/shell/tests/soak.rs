//! Random input on every screen, mixed with clicks on the buttons that have been clicked least.
//! `SOAK_MINUTES=10` makes it the long form.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use super::super::compositor::FrameInput;
use super::super::screens::Screens;
use super::super::title::{Title, Topic};
use super::*;
use crate::app::screen::{Screen, Transition};
use crate::base::random::Rng;
use crate::games::bingo::rules::{Replay, Stage};
use crate::games::bingo::{LobbyPage, Route};
use crate::games::{self, Launch};
use crate::gpu::{GpuOptions, adapter, readback, texture_size};
use crate::platform::storage::Folders;
use crate::sand::Source;
use crate::sand::materials::files::ReadAs;
use crate::ui::i18n::tr;
use crate::ui::input::{ACTIONS, GamepadInput};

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

/// The heap in use, the driver's included, goes up and down by about 12 MB between rounds.
const MAX_GROWTH_MEGABYTES: u64 = 20;
/// wgpu's allocator may take one more block when uploads happen to pile up, and then keeps it.
const STAGING_BLOCK_MEGABYTES: u64 = 32;

const PASTES: [&str; 4] = ["", "沙漠\n\0", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "1. e4 e5 2. Nf3 *"];

struct Monkey {
    compositor: Compositor,
    screens: Screens,
    target: Offscreen,
    rng: Rng,
    frames: u32,
    pad: GamepadInput,
    /// The labels and centres of the buttons in the last frame.
    buttons: Vec<(String, Pos2)>,
    /// How often each button has been chosen on purpose, by label.
    clicks: BTreeMap<String, u32>,
    /// The first buttons of each page from which a frame waited for the GPU.
    waits: BTreeSet<String>,
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn tap(tapped: Key) -> Vec<Event> {
    vec![key(tapped, true), key(tapped, false)]
}

fn chord(modifiers: Modifiers, key: Key) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers })
        .into()
}

fn click(pos: Pos2) -> Vec<Event> {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let [down, up] = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    vec![Event::PointerMoved(pos), down, up]
}

/// The screens of Sand Bingo that are too many clicks from the title to be left to chance.
fn deep_screens(data_folder: &Path) -> [Route; 11] {
    let replay = Replay::read(&crate::sand::tests::case_path("formats/replay-v1.replay")).unwrap();
    let (puzzle, _) =
        Stage::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/puzzles/two-cups.toml").as_ref()).unwrap();
    [
        Route::Lobby(LobbyPage::Campaign, String::new()),
        Route::Lobby(LobbyPage::Pouring, String::new()),
        Route::Lobby(LobbyPage::Daily, String::new()),
        Route::Lobby(LobbyPage::Versus, String::new()),
        Route::Retell("water"),
        Route::Play(puzzle, Some(1)),
        Route::Editor(None),
        Route::Build(Box::new(games::bingo::build::rules::chapters::named("build-cannon").unwrap().unwrap())),
        Route::BuildEditor(None),
        Route::Review(Box::new(replay.clone())),
        // An exported GIF goes beside this path.
        Route::Watch(data_folder.join("watched.replay"), Box::new(replay)),
    ]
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
        self.buttons.clear();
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
        let pad = GamepadInput { pressed: std::mem::take(&mut self.pad.pressed), ..self.pad.clone() };
        let moment = FrameInput { input, pad, ticks: self.pick(&[0, 1, 3, 9]), seconds: 0.1 };
        self.compositor.app.tick_fraction = self.rng.between(0.0, 1.0);
        context.enable_accesskit();
        let (drawn, waits) =
            readback::record_waits(|| self.compositor.frame(&mut self.screens, moment, &self.target.view));
        let (flow, output) = drawn.unwrap();
        if !waits.is_empty() {
            let labels: BTreeSet<_> = self.buttons.iter().map(|(label, _)| &**label).collect();
            self.waits.insert(Vec::from_iter(labels.into_iter().take(5)).join(", "));
        }
        let nodes = output.platform_output.accesskit_update.into_iter().flat_map(|tree| tree.nodes);
        let button = |(_, node): (_, egui::accesskit::Node)| {
            let place = node.bounds().filter(|_| node.role() == egui::accesskit::Role::Button)?;
            let centre = pos2((place.x0 + place.x1) as f32, (place.y0 + place.y1) as f32) / 2.0;
            Some((node.label()?.to_owned(), centre))
        };
        self.buttons = nodes.filter_map(button).collect();
        // A window waits for its display. Without that, frames would pile up.
        readback::poll(&self.compositor.graphics.gpu.device, wgpu::PollType::wait_indefinitely()).unwrap();
        if matches!(flow, Transition::Quit) {
            self.open(None);
        }
    }

    /// Clicks the button on the screen that has been clicked least, which in time leads to every page.
    fn explore(&mut self) -> Vec<Event> {
        let least_clicked = self
            .buttons
            .iter()
            .min_by_key(|(label, centre)| (self.clicks.get(label), centre.y as i32, centre.x as i32));
        let Some((label, centre)) = least_clicked.cloned() else { return tap(Key::Escape) };
        *self.clicks.entry(label).or_default() += 1;
        click(centre)
    }

    /// Whether the screen could name a file to write or an address to call, or listen beyond this computer.
    fn is_on_unsafe_page(&self) -> bool {
        self.compositor.context.egui_wants_keyboard_input()
            || self.buttons.iter().any(|(label, _)| [tr!("paint-reach"), tr!("remote-make")].contains(label))
    }

    fn act(&mut self) {
        let screen = self.compositor.context.content_rect();
        let pos =
            pos2(self.rng.between(-0.1, 1.1) * screen.width(), self.rng.between(-0.1, 1.1) * screen.height());
        let (pressed, modifiers) = (self.rng.roll(3) > 0, Modifiers::NONE);
        let button = |button, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let delta = vec2(self.rng.between(-9.0, 9.0), self.rng.between(-9.0, 9.0));
        let events = match self.rng.roll(64) {
            _ if self.is_on_unsafe_page() => tap(Key::Escape),
            0..=12 => tap(self.pick(&MENU_KEYS)),
            13..=20 => vec![key(self.pick(&ACTIONS).2, pressed)],
            21..=23 => tap(self.pick(Key::ALL)),
            24..=28 => click(pos),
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
            38..=39 => {
                let size = self.pick(&SIZES);
                self.resize(size);
                Vec::new()
            }
            40..=41 => {
                let modifiers = self.pick(&[Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT]);
                chord(modifiers, self.pick(&[Key::Z, Key::Y, Key::A, Key::N, Key::O, Key::S]))
            }
            42 => vec![if pressed { Event::Copy } else { Event::Cut }],
            43 => vec![Event::Paste(self.pick(&PASTES).to_owned())],
            44..=45 => {
                let (tilt, action) =
                    (if pressed { delta / 13.0 } else { vec2(0.0, 0.0) }, self.pick(&ACTIONS).0);
                self.pad = GamepadInput {
                    stick: tilt,
                    look: tilt.rot90(),
                    pressed: vec![action],
                    held: vec![action],
                };
                Vec::new()
            }
            _ => self.explore(),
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
        for route in deep_screens(&self.compositor.app.storage.path("").unwrap()) {
            let (Transition::Open(open), Compositor { graphics, app, .. }) =
                (route.open(), &mut self.compositor)
            else {
                panic!("a route opens a screen");
            };
            self.screens.leave(app);
            self.screens = Screens::new(open(graphics, app).unwrap());
            self.frame(Vec::new());
            (0..actions / 2).for_each(|_| self.act());
        }
    }

    /// What takes the largest blocks of memory: a scene and a photo in the sandbox, and captures of each.
    fn open_and_capture(&mut self, photo: &Path) {
        let sandbox = games::ALL.iter().find(|game| game.name == "sandbox").unwrap();
        let scene = Source::parse("volcano:336x216".into()).unwrap();
        for (scene, read_as) in [(scene, None), (Source::File(photo.to_owned()), Some(ReadAs::Photo))] {
            self.open(Some((
                sandbox,
                Launch { at_once: true, scene: Some(scene), read_as, ..Default::default() },
            )));
            for _ in 0..10 {
                self.frame(Vec::new());
            }
            self.frame([tap(Key::F12), chord(Modifiers::COMMAND, Key::R)].concat());
            self.frame(Vec::new());
        }
    }

    /// The buffers, textures, views, bind groups, samplers and query sets that are alive on a fresh title screen.
    fn resources(&mut self, instance: &wgpu::Instance) -> [usize; 6] {
        self.compositor.app.user_data.settings = Default::default();
        self.compositor.graphics.forget_meshes();
        self.compositor.forget_drawing();
        self.resize(SIZES[1]);
        self.open(None);
        self.compositor.offscreen_frame(&mut self.screens, 0, &self.target.view).unwrap();
        let hub = instance.generate_report().unwrap().hub;
        [hub.buffers, hub.textures, hub.texture_views, hub.bind_groups, hub.samplers, hub.query_sets]
            .map(|kind| kind.num_allocated)
    }
}

/// `None` where the system does not say.
fn resident_megabytes() -> Option<u64> {
    let read = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let kibibytes = status.split_once("VmRSS:").unwrap().1.split_whitespace().next().unwrap();
        kibibytes.parse::<u64>().unwrap() * 1024 / 1_000_000
    };
    cfg!(target_os = "linux").then(read)
}

/// Photos of many sizes, since an allocator that hoards is fed by each new one.
fn write_photos(folder: &Path) -> Vec<PathBuf> {
    let write = |size: u32| {
        let path = folder.join(format!("{size}.bmp"));
        let photo =
            image::RgbImage::from_fn(400 * size, 300 * size, |x, y| image::Rgb([x as u8, y as u8, 99]));
        photo.save(&path).unwrap();
        path
    };
    (1..=8).map(write).collect()
}

/// Other tests would count in the resident memory, so the soak runs in a process of its own, with the
/// allocator as the game has it.
#[test]
fn random_input_causes_no_panic_no_validation_error_and_no_growth() {
    const IS_ALONE: &str = "SOAK_IS_ALONE";
    if std::env::var_os(IS_ALONE).is_some() {
        return soak();
    }
    let _turn = crate::gpu::for_tests();
    let mut alone = std::process::Command::new(std::env::current_exe().unwrap());
    let module = module_path!().split_once("::").unwrap().1;
    alone.arg(format!("{module}::random_input")).arg("--nocapture").env(IS_ALONE, "yes");
    for (name, _) in std::env::vars_os() {
        if ["MALLOC_", "GLIBC_TUNABLES"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
            alone.env_remove(name);
        }
    }
    let output = alone.output().unwrap();
    let [results, notices] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    println!("{results}{notices}");
    assert!(output.status.success() && results.contains("1 passed"));
}

fn soak() {
    let minutes: Option<u64> = std::env::var("SOAK_MINUTES").ok().map(|minutes| minutes.parse().unwrap());
    // An instance of its own, so that only this test's resources are counted.
    let (instance, folder) = (GpuOptions::default().instance(None), tempfile::tempdir().unwrap());
    let gpu = Gpu::open(adapter::choose(&adapter::ranked(&instance), None, None).unwrap()).unwrap();
    let mut compositor = compositor(&gpu, Quality::Low);
    compositor.app = AppContext::open(Some(Folders::under(folder.path()))).unwrap();
    let screens =
        Screens::new(Box::new(Title::new(&compositor.graphics, &mut compositor.app, Topic::Menu).unwrap()));
    let mut monkey = Monkey {
        compositor,
        screens,
        target: Offscreen::new(&gpu, SIZES[0]),
        rng: Rng::new(9),
        frames: 0,
        pad: GamepadInput::default(),
        buttons: Vec::new(),
        clicks: BTreeMap::new(),
        waits: BTreeSet::new(),
    };

    let at_first = monkey.resources(&instance);
    // The overlay must take its timers with it.
    monkey.frame(vec![key(Key::F3, true), key(Key::F3, false)]);
    assert_eq!(monkey.resources(&instance), at_first);

    let photos = write_photos(folder.path());
    let mut memory = Vec::new();
    for photo in &photos {
        monkey.open_and_capture(photo);
        assert_eq!(monkey.resources(&instance), at_first);
        memory.extend(resident_megabytes());
    }
    assert_level(&memory, 2);

    let began = Instant::now();
    let mut memory = Vec::new();
    for round in 1.. {
        monkey.visit_every_screen(if minutes.is_some() { 70 } else { 25 });
        monkey.open_and_capture(&photos[round % photos.len()]);
        assert_eq!(monkey.resources(&instance), at_first);
        memory.extend(resident_megabytes());
        if minutes.is_none_or(|minutes| round >= 4 && began.elapsed() > Duration::from_secs(60 * minutes)) {
            break;
        }
    }
    println!(
        "{} frames, and {} different buttons: {:?}",
        monkey.frames,
        monkey.clicks.len(),
        monkey.clicks.keys()
    );
    assert!(monkey.clicks.len() > 30);
    assert!(monkey.waits.is_empty(), "frames waited for the GPU: {:#?}", monkey.waits);
    if minutes.is_some() {
        // Chance takes some rounds to find every page, and with it every shader.
        assert_level(&memory, memory.len() / 2);
    }
}

/// Fails if resident memory has climbed past what it was in the first rounds.
fn assert_level(megabytes: &[u64], first_rounds: usize) {
    println!("megabytes after each round: {megabytes:?}");
    let level = megabytes.iter().take(first_rounds).max().unwrap_or(&0);
    let limit = level + STAGING_BLOCK_MEGABYTES + MAX_GROWTH_MEGABYTES;
    assert!(megabytes.iter().all(|&later| later <= limit), "{megabytes:?}");
}

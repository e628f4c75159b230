//! The settings page and its sections.

use egui::{Event, Key, Rect, Ui};

use super::doctor::DoctorPage;
use crate::app::context::AppContext;
use crate::app::user_data::Settings;
use crate::app::user_data::settings::{ANIMATIONS, LANGUAGES, QUALITIES, name_of};
use crate::platform::{IS_BROWSER, page};
use crate::ui::i18n::tr;
use crate::ui::input::{ACTIONS, Action, Bindings};
use crate::ui::{Menu, Page, Row, StepDirection};

const RESOLUTIONS: [[u32; 2]; 6] =
    [[960, 540], [1280, 720], [1600, 900], [1920, 1080], [2560, 1440], [3840, 2160]];
const UI_SCALES: [u32; 5] = [75, 90, 100, 110, 125];
const TIME_SCALES: [u32; 8] = [0, 1, 3, 5, 10, 20, 50, 150];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Display,
    World,
    Sound,
    Access,
    Keys,
}

const SECTIONS: [(Section, &str); 5] = [
    (Section::Display, "settings-display"),
    (Section::World, "settings-world"),
    (Section::Sound, "settings-sound"),
    (Section::Access, "settings-access"),
    (Section::Keys, "settings-keys"),
];

#[derive(Clone, Copy)]
enum SettingsRow {
    Enter(Section),
    Change(fn(&mut Settings, StepDirection)),
    Adapter,
    Doctor,
    Bind(Action),
    Back,
}

#[derive(Default)]
pub(crate) struct SettingsPage {
    section: Option<Section>,
    menu: Menu,
    /// The action that is waiting for its new key.
    binding: Option<Action>,
    doctor: Option<DoctorPage>,
}

fn stepper(id: &str, value: impl ToString, change: fn(&mut Settings, StepDirection)) -> Row<SettingsRow> {
    Row::stepper(tr!(id), value, SettingsRow::Change(change)).about(tr!(format!("{id}-about")))
}

fn switch(id: &str, is_on: bool, change: fn(&mut Settings, StepDirection)) -> Row<SettingsRow> {
    stepper(id, if is_on { tr!("on") } else { tr!("off") }, change)
}

fn among<T: Copy + PartialEq>(turn: StepDirection, choices: &[(&str, T)], value: T) -> T {
    turn.among(&choices.iter().map(|&(_, choice)| choice).collect::<Vec<_>>(), &value)
}

impl SettingsPage {
    /// Returns true when the player closes the page.
    pub fn show(&mut self, ui: &Ui, area: Rect, app: &mut AppContext) -> bool {
        if let Some(doctor) = &mut self.doctor {
            if doctor.show(ui, area, app) {
                self.doctor = None;
                ui.ctx().request_repaint();
            }
            return false;
        }
        if let Some(action) = self.binding {
            self.wait_for_key(ui, area, action, app);
            return false;
        }
        let mut rows = self.rows(&app.user_data.settings);
        rows.push(Row::new(tr!("back"), SettingsRow::Back));
        let index = SECTIONS.iter().position(|&(section, _)| Some(section) == self.section);
        let page = Page::new(tr!(index.map_or("settings", |index| SECTIONS[index].1)));
        let Some((choice, turn)) = page.show(ui, area, &mut self.menu, &rows, SettingsRow::Back) else {
            return false;
        };
        let settings = &mut app.user_data.settings;
        match (choice, index) {
            (SettingsRow::Back, None) => return true,
            (SettingsRow::Back, Some(index)) => {
                self.section = None;
                self.menu = Menu::at(index + 1);
            }
            (SettingsRow::Enter(section), _) => {
                self.section = Some(section);
                self.menu = Menu::default();
            }
            (SettingsRow::Change(change), _) => change(settings, turn),
            (SettingsRow::Adapter, _) => {
                settings.adapter =
                    turn.among(&[&[String::new()], &app.adapters[..]].concat(), &settings.adapter)
            }
            (SettingsRow::Doctor, _) if IS_BROWSER => page::open_tab("doctor"),
            (SettingsRow::Doctor, _) => self.doctor = Some(DoctorPage::start(app)),
            (SettingsRow::Bind(action), _) => self.binding = Some(action),
        }
        app.save();
        ui.ctx().request_repaint();
        false
    }

    fn wait_for_key(&mut self, ui: &Ui, area: Rect, action: Action, app: &mut AppContext) {
        let free_key = |event: &Event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, .. } => {
                Some(physical_key.unwrap_or(key)).filter(|&key| Bindings::is_free(key))
            }
            _ => None,
        };
        let key: Option<Key> = ui.input(|input| input.events.iter().find_map(free_key));
        let page = Page { text: tr!("press-a-key"), ..Page::new(action_name(action)) };
        let is_cancelled =
            page.show(ui, area, &mut Menu::default(), &[Row::new(tr!("cancel"), ())], ()).is_some();
        if let Some(key) = key {
            app.user_data.settings.keys.bind(action, key);
            app.save();
        }
        self.binding.take_if(|_| key.is_some() || is_cancelled);
        ui.ctx().request_repaint();
    }

    fn rows(&self, now: &Settings) -> Vec<Row<SettingsRow>> {
        let percent = |value: u32| format!("{value}%");
        match self.section {
            None => {
                let language = named("language", name_of(&LANGUAGES, now.language));
                let language = stepper("language", language, |to, turn| {
                    to.language = among(turn, &LANGUAGES, to.language)
                });
                [language]
                    .into_iter()
                    .chain(SECTIONS.map(|(section, id)| Row::new(tr!(id), SettingsRow::Enter(section))))
                    .collect()
            }
            Some(Section::Display) => display_rows(now),
            Some(Section::World) => vec![
                switch("flat-view", now.flat_view, |to, _| to.flat_view ^= true),
                switch("ghost", now.ghost, |to, _| to.ghost ^= true),
                switch("story", now.story, |to, _| to.story ^= true),
                stepper("day-length", day_length(now.time_scale), |to, turn| {
                    to.time_scale = turn.among(&TIME_SCALES, &to.time_scale)
                }),
                stepper("animation", named("animation", name_of(&ANIMATIONS, now.animation)), |to, turn| {
                    to.animation = among(turn, &ANIMATIONS, to.animation)
                }),
                switch("crt-effects", now.crt_effects, |to, _| to.crt_effects ^= true),
            ],
            Some(Section::Sound) => vec![
                stepper("volume", percent(now.volume), |to, turn| {
                    to.volume = turn.along(0..=100, 10, to.volume)
                }),
                stepper("music", percent(now.music), |to, turn| to.music = turn.along(0..=100, 10, to.music)),
                switch("mute", now.mute, |to, _| to.mute ^= true),
            ],
            Some(Section::Access) => vec![
                stepper("ui-scale", percent(now.ui_scale), |to, turn| {
                    to.ui_scale = turn.among(&UI_SCALES, &to.ui_scale)
                }),
                switch("patterns", now.patterns, |to, _| to.patterns ^= true),
                switch("reduced-motion", now.reduced_motion, |to, _| to.reduced_motion ^= true),
                stepper("look-speed", percent(now.look_speed), |to, turn| {
                    to.look_speed = turn.along(25..=400, 25, to.look_speed)
                }),
                switch("invert-look", now.invert_look, |to, _| to.invert_look ^= true),
            ],
            Some(Section::Keys) => {
                let row = |(action, name, ..): (Action, &str, _, _)| {
                    Row::new(action_name(action), SettingsRow::Bind(action))
                        .showing(now.keys.key(action).name())
                        .about(named(&name.replace('_', "-"), "about"))
                };
                let reset =
                    Row::new(tr!("usual-keys"), SettingsRow::Change(|to, _| to.keys = Bindings::default()));
                ACTIONS.map(row).into_iter().chain([reset]).collect()
            }
        }
    }
}

/// A browser decides the size, the vsync and the adapter itself.
fn display_rows(now: &Settings) -> Vec<Row<SettingsRow>> {
    let on_a_desktop = |row| (!IS_BROWSER).then_some(row);
    let resolution = format!("{} × {}", now.resolution[0], now.resolution[1]);
    let adapter = if now.adapter.is_empty() { tr!("adapter-auto") } else { now.adapter.clone() };
    let rows = [
        Some(switch("fullscreen", now.fullscreen, |to, _| to.fullscreen ^= true)),
        on_a_desktop(stepper("resolution", resolution, |to, turn| {
            to.resolution = turn.among(&RESOLUTIONS, &to.resolution)
        })),
        on_a_desktop(switch("vsync", now.vsync, |to, _| to.vsync ^= true)),
        Some(stepper("quality", named("quality", name_of(&QUALITIES, now.quality)), |to, turn| {
            to.quality = among(turn, &QUALITIES, to.quality)
        })),
        Some(switch("adaptive-resolution", now.adaptive_resolution, |to, _| to.adaptive_resolution ^= true)),
        on_a_desktop(Row::stepper(tr!("adapter"), adapter, SettingsRow::Adapter).about(tr!("adapter-about"))),
        Some(Row::new(tr!("doctor"), SettingsRow::Doctor).about(tr!("doctor-about"))),
    ];
    rows.into_iter().flatten().collect()
}

fn named(id: &str, name: &str) -> String {
    tr!(format!("{id}-{name}"))
}

fn action_name(action: Action) -> String {
    tr!(ACTIONS[action as usize].1.replace('_', "-"))
}

fn day_length(time_scale: u32) -> String {
    match crate::sky::DAY_SECONDS / f64::from(time_scale) {
        f64::INFINITY => tr!("sun-stands"),
        seconds @ ..100.0 => tr!("seconds", count = seconds.round()),
        seconds => tr!("minutes", count = (seconds / 60.0).round()),
    }
}

//! The settings, and their TOML file.

use std::ops::RangeInclusive;

use egui::Key;
use toml_edit::{Item, Value};

use crate::base::error::{Error, Result};
use crate::base::store::document::{self, Document, Keys};
use crate::base::store::text;
use crate::platform::storage::Storage;
use crate::render::Quality;
use crate::ui::i18n::Language;
use crate::ui::input::{ACTIONS, Bindings};

pub(crate) const FILE: &str = "settings.toml";
const VERSION: u32 = 1;
pub(crate) const LANGUAGES: [(&str, Option<Language>); 3] =
    [("auto", None), ("en", Some(Language::English)), ("ko", Some(Language::Korean))];
pub(crate) const QUALITIES: [(&str, Option<Quality>); 4] = [
    ("auto", None),
    ("low", Some(Quality::Low)),
    ("medium", Some(Quality::Medium)),
    ("high", Some(Quality::High)),
];
pub(crate) const ANIMATIONS: [(&str, Animation); 4] = [
    ("slow", Animation::Slow),
    ("normal", Animation::Normal),
    ("fast", Animation::Fast),
    ("off", Animation::Off),
];
pub(crate) const MIN_WINDOW_SIZE: [u32; 2] = [480, 360];
const MAX_WINDOW_SIDE: u32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Animation {
    Slow,
    Normal,
    Fast,
    Off,
}

/// Each line declares a key of the file: its type, its default and its [`Codec`].
macro_rules! settings {
    ($($(#[$note:meta])* $name:ident: $kind:ty = $default:expr, $codec:expr;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct Settings {
            $($(#[$note])* pub $name: $kind,)*
            pub keys: Bindings,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)* keys: Bindings::default() }
            }
        }

        impl Settings {
            fn read_values(&mut self, keys: &Keys<'_>, problems: &mut Vec<Error>) {
                $(match $codec.read(keys, stringify!($name)) {
                    Ok(None) => {}
                    Ok(Some(value)) => self.$name = value,
                    Err(problem) => problems.push(problem),
                })*
            }

            fn values(&self) -> Vec<(&'static str, Value)> {
                let keys = ACTIONS.map(|(action, name, ..)| (name, self.keys.key(action).name().into()));
                [$((stringify!($name), $codec.write(&self.$name))),*].into_iter().chain(keys).collect()
            }
        }
    };
}

settings! {
    /// `None` follows the system.
    language: Option<Language> = None, OneOf(&LANGUAGES);
    fullscreen: bool = false, Flag;
    resolution: [u32; 2] = [1280, 720], Size;
    vsync: bool = true, Flag;
    /// `None` picks the level that suits the adapter.
    quality: Option<Quality> = None, OneOf(&QUALITIES);
    /// Whether the 3D scene is drawn with fewer pixels while frames are slow.
    adaptive_resolution: bool = true, Flag;
    /// A part of the adapter's name, or empty for the fastest adapter.
    adapter: String = String::new(), Text;
    /// In percent, as are the volumes.
    ui_scale: u32 = 100, Integer(75..=125);
    flat_view: bool = false, Flag;
    /// Whether Sand Bingo previews where the rest of a pour would land.
    ghost: bool = true, Flag;
    /// Whether the story is told between stages.
    story: bool = true, Flag;
    crt_effects: bool = true, Flag;
    time_scale: u32 = 10, Integer(0..=1000);
    /// A file's path, relative to the settings folder, or empty for the built-in presets.
    sky_presets: String = String::new(), Text;
    animation: Animation = Animation::Normal, OneOf(&ANIMATIONS);
    volume: u32 = 80, Integer(0..=100);
    music: u32 = 50, Integer(0..=100);
    mute: bool = false, Flag;
    patterns: bool = false, Flag;
    reduced_motion: bool = false, Flag;
    /// In percent.
    look_speed: u32 = 100, Integer(25..=400);
    invert_look: bool = false, Flag;
    /// The set-up of the last chess game. The engine is empty for the built-in opponent.
    chess_level: u32 = 2, Integer(1..=5);
    chess_as_black: bool = false, Flag;
    chess_engine: String = String::new(), Text;
    /// The index of the camera view in chess.
    chess_view: u32 = 0, Integer(0..=2);
    /// The names of the sandbox's starred materials, with commas between them.
    favourite_materials: String = String::new(), Text;
    /// The relay on which remote Versus makes its rooms, or empty for the page's or the game's own.
    relay: String = String::new(), Text;
    player_name: String = String::new(), Text;
    /// These two are for Paint War.
    last_server: String = String::new(), Text;
    teleport_tiles: u32 = 2, Integer(1..=49);
}

/// Reads and writes one kind of value.
trait Codec<T> {
    fn read(&self, keys: &Keys<'_>, key: &'static str) -> Result<Option<T>>;
    fn write(&self, value: &T) -> Value;
}

struct Flag;
struct Text;
struct Size;
struct Integer(RangeInclusive<u32>);
struct OneOf<T: 'static>(&'static [(&'static str, T)]);

impl Codec<bool> for Flag {
    fn read(&self, keys: &Keys<'_>, key: &'static str) -> Result<Option<bool>> {
        keys.flag(key)
    }
    fn write(&self, value: &bool) -> Value {
        (*value).into()
    }
}

impl Codec<String> for Text {
    fn read(&self, keys: &Keys<'_>, key: &'static str) -> Result<Option<String>> {
        keys.text(key, 1000)
    }
    fn write(&self, value: &String) -> Value {
        value.into()
    }
}

impl Codec<u32> for Integer {
    fn read(&self, keys: &Keys<'_>, key: &'static str) -> Result<Option<u32>> {
        keys.integer(key, self.0.clone())
    }
    fn write(&self, value: &u32) -> Value {
        i64::from(*value).into()
    }
}

impl Codec<[u32; 2]> for Size {
    fn read(&self, keys: &Keys<'_>, key: &'static str) -> Result<Option<[u32; 2]>> {
        let [min_width, min_height] = MIN_WINDOW_SIZE;
        keys.value(
            key,
            format!("a size from \"{min_width}x{min_height}\" to \"{MAX_WINDOW_SIDE}x{MAX_WINDOW_SIDE}\""),
            |item| {
                let (width, height) = item.as_str()?.split_once(['x', 'X', '×'])?;
                let side = |text: &str, min| {
                    text.trim().parse().ok().filter(|side| (min..=MAX_WINDOW_SIDE).contains(side))
                };
                Some([side(width, min_width)?, side(height, min_height)?])
            },
        )
    }
    fn write(&self, [width, height]: &[u32; 2]) -> Value {
        format!("{width}x{height}").into()
    }
}

impl<T: Copy + PartialEq> Codec<T> for OneOf<T> {
    fn read(&self, keys: &Keys<'_>, key: &'static str) -> Result<Option<T>> {
        keys.choice(key, self.0)
    }
    fn write(&self, value: &T) -> Value {
        name_of(self.0, *value).into()
    }
}

pub(crate) fn name_of<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> &'static str {
    choices.iter().find(|(_, choice)| *choice == value).map_or("", |(name, _)| name)
}

impl Settings {
    /// The ticks of animation that pass per tick of the game.
    pub fn animation_speed(&self) -> f32 {
        let animation = if self.reduced_motion { Animation::Off } else { self.animation };
        [0.6, 1.0, 2.0, f32::INFINITY][animation as usize]
    }

    /// A wrong value leaves its setting at the default, and the others are still read.
    pub(super) fn read(storage: &dyn Storage) -> (Self, Vec<Error>) {
        match read_document(storage) {
            Ok(Some(document)) => Self::from_document(&document),
            missing => (Self::default(), missing.err().into_iter().collect()),
        }
    }

    fn from_document(document: &Document) -> (Self, Vec<Error>) {
        let mut settings = Self::default();
        let mut problems = Vec::new();
        let outcome = document.keys(VERSION).and_then(|keys| {
            settings.read_values(&keys, &mut problems);
            settings.read_bindings(&keys, &mut problems);
            keys.refuse_the_rest()
        });
        problems.extend(outcome.err());
        (settings, problems)
    }

    fn read_bindings(&mut self, keys: &Keys<'_>, problems: &mut Vec<Error>) {
        let named = |item: &Item| {
            let given = text::folded(item.as_str()?);
            let is_meant = |key: &Key| [key.name(), key.symbol_or_name()].map(text::folded).contains(&given);
            Key::ALL.iter().copied().find(is_meant).or(Key::from_name(item.as_str()?))
        };
        let mut taken = Vec::new();
        for (action, name, ..) in ACTIONS {
            let expected =
                "a key such as \"Q\" or \"Space\", other than the arrows, Enter, Escape, F3 and F11";
            match keys.value(name, expected, |item| named(item).filter(|&key| Bindings::is_free(key))) {
                Ok(None) => {}
                Ok(Some(key)) if taken.contains(&key) => {
                    problems.push(keys.wrong(name, "that key already does something else"))
                }
                Ok(Some(key)) => {
                    taken.push(key);
                    self.keys.bind(action, key);
                }
                Err(problem) => problems.push(problem),
            }
        }
    }

    /// Changes only what differs from `before`, so comments and another copy's changes stay.
    pub(super) fn write_changes(&self, before: &Self, storage: &dyn Storage) -> Result<()> {
        let _lock = storage.wait_for_lock(FILE)?;
        let refusal =
            |problem: &Error| Error::new(format!("settings are not saved until this is mended: {problem}"));
        let document = read_document(storage).map_err(|problem| refusal(&problem))?;
        let (stored, problems) = document.as_ref().map(Self::from_document).unwrap_or_default();
        if let Some(problem) = problems.first() {
            return Err(refusal(problem));
        }
        let is_new = document.is_none();
        let mut file = document.map(Document::into_editable).unwrap_or_default();
        if is_new {
            file["version"] = toml_edit::value(i64::from(VERSION));
        }
        // The bindings are written together: a mix of two copies' bindings could give a key two actions.
        let has_new_keys = self.keys != before.keys && self.keys != stored.keys;
        for ((key, mut value), (_, old)) in self.values().into_iter().zip(before.values()) {
            if is_new || value.to_string() != old.to_string() || (has_new_keys && key.starts_with("key_")) {
                let spelling = file
                    .iter()
                    .map(|(written, _)| written)
                    .find(|written| text::folded(written) == key)
                    .unwrap_or(key)
                    .to_owned();
                let item = file.entry(&spelling).or_insert(Item::None);
                item.as_value().inspect(|old| value.decor_mut().clone_from(old.decor()));
                *item = Item::Value(value);
            }
        }
        storage.write(FILE, file.to_string().as_bytes())
    }
}

fn read_document(storage: &dyn Storage) -> Result<Option<Document>> {
    let parse = |bytes: Vec<u8>| Document::parse(storage.describe(FILE), text::decode(&bytes));
    storage.read(FILE, document::MAX_FILE_BYTES)?.map(parse).transpose()
}

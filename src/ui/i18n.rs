//! Translates the window's text into the player's language.

use std::cell::{Cell, LazyCell};

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Korean,
}

macro_rules! source {
    ($tag:literal) => {
        source!($tag: "main", "bingo", "puzzles", "build", "story", "achievements", "sandbox", "workshop", "materials", "sharing", "gallery", "remote", "profiler", "chess", "paint", "sisyphus", "flight")
    };
    ($tag:literal: $($file:literal),*) => {
        ($tag, concat!($(include_str!(concat!("../../assets/locales/", $tag, "/", $file, ".ftl"))),*))
    };
}

const SOURCES: [(&str, &str); 2] = [source!("en"), source!("ko")];

thread_local! {
    static CHOSEN: Cell<Language> = const { Cell::new(Language::English) };
    static IS_BY_TOUCH: Cell<bool> = const { Cell::new(false) };
    static BUNDLES: LazyCell<[FluentBundle<FluentResource>; 2]> = LazyCell::new(|| SOURCES.map(bundle));
}

fn bundle((tag, source): (&str, &str)) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(tag.parse().into_iter().collect());
    // Neither language is right-to-left, and the fonts lack the isolation marks.
    bundle.set_use_isolating(false);
    let source = if cfg!(target_os = "macos") { with_mac_keys(source) } else { source.to_owned() };
    bundle.add_resource_overriding(FluentResource::try_new(source).unwrap_or_else(|(rest, _)| rest));
    bundle
}

/// On macOS shortcuts take Cmd, and F11 belongs to the desktop.
fn with_mac_keys(messages: &str) -> String {
    messages.replace("Ctrl+", "Cmd+").replace("fullscreen-about = F11", "fullscreen-about = Ctrl+Cmd+F")
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    /// The first of the system's languages that the game has.
    pub fn of_the_system() -> Self {
        sys_locale::get_locales().find_map(|tag| Self::from_tag(&tag)).unwrap_or(Self::English)
    }

    fn from_tag(tag: &str) -> Option<Self> {
        match tag.split(['-', '_', '.']).next()?.to_lowercase().as_str() {
            "en" | "c" | "posix" => Some(Self::English),
            "ko" => Some(Self::Korean),
            _ => None,
        }
    }

    pub fn choose(self) {
        CHOSEN.set(self);
    }

    /// A message in this language, whichever is chosen.
    pub fn find(self, id: &str, arguments: Option<&FluentArgs<'_>>) -> Option<String> {
        BUNDLES.with(|bundles| {
            let bundle = &bundles[self as usize];
            Some(
                bundle
                    .format_pattern(bundle.get_message(id)?.value()?, arguments, &mut Vec::new())
                    .into_owned(),
            )
        })
    }
}

/// From now on, a message `ID-touch` stands in for `ID`, so that help speaks of fingers.
pub(crate) fn speak_of_touch(is_by_touch: bool) {
    IS_BY_TOUCH.set(is_by_touch);
}

pub(crate) fn find(id: &str, arguments: Option<&FluentArgs<'_>>) -> Option<String> {
    let language = CHOSEN.get();
    let for_touch = IS_BY_TOUCH.get().then(|| language.find(&format!("{id}-touch"), arguments)).flatten();
    for_touch.or_else(|| language.find(id, arguments))
}

/// `tr!("id", name = value, ...)` translates that message of assets/locales.
macro_rules! tr {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        let id: &str = &$id;
        let arguments: [(&str, fluent_bundle::FluentValue<'_>); _] = [$((stringify!($name), $value.into())),*];
        let found = $crate::ui::i18n::find(id, Some(&arguments.into_iter().collect()));
        assert!(found.is_some() || !crate::gpu::is_debug_build(), "there is no message called {id}");
        found.unwrap_or_else(|| id.to_owned())
    }};
}
pub(crate) use tr;

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;

    use super::*;

    /// Each message with the names of its variables.
    fn messages(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        assert!(FluentResource::try_new(source.to_owned()).is_ok());
        let (mut messages, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in source.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            if !line.starts_with(' ') {
                id = line.split(' ').next().unwrap();
                assert!(!messages.contains_key(id), "{id} is there twice");
            }
            messages
                .entry(id)
                .or_default()
                .extend(line.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap()));
        }
        messages
    }

    fn code_under(folder: &Path) -> String {
        let read = |path: &Path| {
            if path.is_dir() { code_under(path) } else { std::fs::read_to_string(path).unwrap() }
        };
        folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
    }

    #[test]
    fn both_languages_have_every_message_that_the_code_names_with_the_same_variables() {
        let [english, korean] = SOURCES.map(|(_, source)| messages(source));
        let unmatched: Vec<_> =
            english.iter().chain(&korean).filter(|(id, _)| english.get(*id) != korean.get(*id)).collect();
        assert!(unmatched.is_empty(), "{unmatched:?}");
        let code = code_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let code = code.replace("include_str!", "");
        let named = code
            .split(concat!("tr", "!("))
            .skip(1)
            .filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next());
        let missing: Vec<_> = named.filter(|&id| id != "id" && !english.contains_key(id)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }

    #[test]
    fn help_on_macos_names_its_own_keys() {
        for (_, source) in SOURCES {
            let messages = with_mac_keys(source);
            assert_eq!((messages.matches("Ctrl").count(), messages.matches("Ctrl+Cmd+F").count()), (1, 1));
        }
    }

    #[test]
    fn help_speaks_of_fingers_only_while_the_player_uses_them() {
        for is_by_touch in [true, false] {
            speak_of_touch(is_by_touch);
            assert_eq!(tr!("hint-first", key = "Space").contains("finger"), is_by_touch);
            assert_eq!(tr!("back"), "Back");
        }
    }

    #[test]
    fn tags_choose_a_language_and_arguments_stay_text() {
        assert_eq!(
            ["ko-KR", "KO_kr.UTF-8", "kok-IN"].map(Language::from_tag),
            [Some(Language::Korean), Some(Language::Korean), None]
        );
        assert_eq!(tr!("saved-file", file = "{ $x }"), "Saved { $x }");
        Language::Korean.choose();
        assert_eq!(tr!("back"), "뒤로");
    }
}

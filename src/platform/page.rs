//! The web page that the game runs in. A desktop has none.

use std::path::PathBuf;

/// The page's address, without what follows its `#`.
pub(crate) fn address() -> Option<String> {
    None
}

/// Changes what follows the `#` of the page's address, so that a reload leads there.
pub(crate) fn set_fragment(_fragment: &str) {}

pub(crate) fn may_play_sound() -> bool {
    true
}

/// Opens the page again in a new tab, with `fragment` after its `#`.
pub(crate) fn open_tab(_fragment: &str) {}

/// A browser frees a locked pointer at Esc, and may refuse to lock it without a click.
pub(crate) fn keep_pointer_locked(_is_wanted: bool) {}

/// On a touch screen, offers the system's keyboard for the field that holds `text`. Returns any new text for it.
pub(crate) fn offer_keyboard(_text: &str) -> Option<String> {
    None
}

pub(crate) fn hide_keyboard() {}

/// Shows the browser's file picker for these extensions, or with none for all.
pub(crate) fn pick_file(_extensions: &[&str]) {}

/// The file that the user has picked, once it has been read.
pub(crate) fn take_picked_file() -> Option<PathBuf> {
    None
}

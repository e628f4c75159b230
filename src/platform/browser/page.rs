//! The web page that the game runs in.

use std::cell::RefCell;
use std::path::PathBuf;

use wasm_bindgen::closure::Closure;

use crate::platform::js;
use crate::platform::storage::files;

/// What happens to the page, beyond the input that winit reports.
pub(crate) enum PageEvent {
    /// A file has been dropped or pasted, and can be read at this path.
    File(PathBuf),
    /// [`take_picked_file`] or [`offer_keyboard`] has something.
    Answered,
    /// A file was too large to take, or the browser could not read it.
    Unreadable { name: String, cause: String },
    /// Pasted text, or the page's whole address if something follows its `#`.
    Text(String),
    /// The tab is about to be closed.
    Closing,
}

thread_local! {
    static PICKED: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
}

/// `send` must not wait.
pub(crate) fn listen(send: impl Fn(PageEvent) + 'static) {
    let receive = Closure::new(move |kind: String, text: String, bytes: Option<Vec<u8>>| {
        let bytes = bytes.unwrap_or_default();
        match kind.as_str() {
            // One that came along with another, as a stage's picture does.
            "companion" => drop(files::take_in(&text, bytes)),
            "file" => send(PageEvent::File(files::take_in(&text, bytes))),
            "picked" => {
                PICKED.set(Some(files::take_in(&text, bytes)));
                send(PageEvent::Answered);
            }
            "typed" => send(PageEvent::Answered),
            "unreadable" => {
                send(PageEvent::Unreadable { name: text, cause: String::from_utf8_lossy(&bytes).into() });
            }
            "text" => send(PageEvent::Text(text)),
            "closing" => send(PageEvent::Closing),
            _ => log::warn!("the page has sent an unknown event, {kind}"),
        }
    });
    js::listen(&receive);
    receive.forget();
}

pub(crate) fn address() -> Option<String> {
    Some(js::address())
}

pub(crate) fn set_fragment(fragment: &str) {
    js::set_fragment(fragment);
}

/// Only after the first click, touch or key, and while the tab is shown.
pub(crate) fn may_play_sound() -> bool {
    js::may_play_sound()
}

pub(crate) fn open_tab(fragment: &str) {
    js::open_tab(fragment);
}

pub(crate) fn keep_pointer_locked(is_wanted: bool) {
    js::keep_pointer_locked(is_wanted);
}

pub(crate) fn offer_keyboard(text: &str) -> Option<String> {
    js::offer_keyboard(text)
}

pub(crate) fn hide_keyboard() {
    js::hide_keyboard();
}

pub(crate) fn pick_file(extensions: &[&str]) {
    PICKED.take();
    js::pick_file(&extensions.iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(","));
}

pub(crate) fn take_picked_file() -> Option<PathBuf> {
    PICKED.take()
}

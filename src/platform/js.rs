//! The page's side of the platform, which is written in `web/`.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./threads.js")]
extern "C" {
    #[wasm_bindgen(js_name = waitAt)]
    pub(super) fn wait_at(address: usize, milliseconds: f64) -> Promise;
    #[wasm_bindgen(js_name = notifyAt)]
    pub(super) fn notify_at(address: usize);
    #[wasm_bindgen(js_name = nextTurn)]
    pub(super) fn next_turn() -> Promise;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub(super) fn milliseconds() -> f64;
    #[wasm_bindgen(js_namespace = console)]
    pub(crate) fn warn(text: &str);
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub(super) fn read(key: &str) -> Promise;
    pub(super) fn write(key: &str, bytes: &[u8]) -> Promise;
    pub(super) fn remove(key: &str) -> Promise;
    pub(super) fn rename(from: &str, to: &str) -> Promise;
    /// Gives an array of [`Stored`].
    pub(super) fn list(prefix: &str) -> Promise;
    /// Gives whether the lock was free.
    #[wasm_bindgen(js_name = tryLock)]
    pub(super) fn try_lock(key: &str) -> Promise;
    pub(super) fn unlock(key: &str);

    pub(super) type Stored;
    #[wasm_bindgen(method, getter)]
    pub(super) fn key(this: &Stored) -> String;
    #[wasm_bindgen(method, getter)]
    pub(super) fn size(this: &Stored) -> f64;
    /// In microseconds.
    #[wasm_bindgen(method, getter)]
    pub(super) fn modified(this: &Stored) -> f64;
}

#[wasm_bindgen(raw_module = "./system.js")]
extern "C" {
    /// `receive` gets the kind of each event, and its text and bytes if it has any.
    pub(super) fn listen(receive: &Closure<dyn FnMut(String, String, Option<Vec<u8>>)>);
    pub(crate) fn canvas() -> web_sys::HtmlCanvasElement;
    #[wasm_bindgen(js_name = adapterName)]
    pub(crate) fn adapter_name() -> String;
    #[wasm_bindgen(js_name = browserName)]
    pub(crate) fn browser_name() -> String;
    pub(super) fn address() -> String;
    #[wasm_bindgen(js_name = setFragment)]
    pub(super) fn set_fragment(fragment: &str);
    #[wasm_bindgen(js_name = openTab)]
    pub(super) fn open_tab(fragment: &str);
    #[wasm_bindgen(js_name = mayPlaySound)]
    pub(super) fn may_play_sound() -> bool;
    #[wasm_bindgen(js_name = keepPointerLocked)]
    pub(super) fn keep_pointer_locked(is_wanted: bool);
    #[wasm_bindgen(js_name = pickFile)]
    pub(super) fn pick_file(accepted: &str);
    pub(super) fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = copyText)]
    pub(super) fn copy_text(text: &str);
    #[wasm_bindgen(js_name = readClipboard)]
    pub(super) fn read_clipboard() -> Promise;
    /// While there is unsaved work, the browser asks before it closes the tab.
    #[wasm_bindgen(js_name = setHasUnsavedWork)]
    pub(crate) fn set_has_unsaved_work(has_unsaved_work: bool);
}

#[wasm_bindgen(raw_module = "./keyboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = offerKeyboard)]
    pub(super) fn offer_keyboard(text: &str) -> Option<String>;
    #[wasm_bindgen(js_name = hideKeyboard)]
    pub(super) fn hide_keyboard();
}

#[wasm_bindgen(raw_module = "./network.js")]
extern "C" {
    #[wasm_bindgen(js_name = randomBytes)]
    pub(super) fn random_bytes(count: usize) -> Vec<u8>;

    pub(super) type Socket;
    #[wasm_bindgen(constructor)]
    pub(super) fn new(url: &str) -> Socket;
    #[wasm_bindgen(method)]
    pub(super) fn send(this: &Socket, message: &[u8]);
    #[wasm_bindgen(method)]
    pub(super) fn receive(this: &Socket) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    pub(super) fn failure(this: &Socket) -> Option<String>;
    #[wasm_bindgen(method)]
    pub(super) fn close(this: &Socket);
}

#[wasm_bindgen(raw_module = "./view.js")]
extern "C" {
    #[wasm_bindgen(js_name = showGame)]
    pub(crate) fn show_game();
    #[wasm_bindgen(js_name = showChecking)]
    pub(crate) fn show_checking(what: &str);
    #[wasm_bindgen(js_name = showFailure)]
    pub(crate) fn show_failure(cause: &str);
}

pub(super) fn items<T: JsCast>(array: JsValue) -> impl Iterator<Item = T> {
    array.unchecked_into::<Array>().into_iter().map(JsCast::unchecked_into)
}

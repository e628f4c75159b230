//! The browser's clipboard. What the paste key brings comes as an event of the page instead.

use crate::platform::{js, thread};

pub(crate) struct SystemClipboard;

impl SystemClipboard {
    pub fn new() -> Result<Self, String> {
        Ok(Self)
    }

    pub fn set_text(&mut self, text: &str) -> Result<(), String> {
        js::copy_text(text);
        Ok(())
    }

    /// The browser may first ask the user.
    pub fn get_text(&mut self) -> Result<String, String> {
        thread::wait_for(&js::read_clipboard()).map(|text| text.as_string().unwrap_or_default())
    }
}

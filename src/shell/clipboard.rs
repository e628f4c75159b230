//! Connects egui's copy and paste events to the system's clipboard.

use egui::{Event, Key, OutputCommand, ViewportCommand};

use crate::platform::clipboard::SystemClipboard;
use crate::ui;

#[derive(Default)]
pub(super) struct Clipboard {
    /// Opened at its first use. On X11 copied text lives only as long as this does.
    system: Option<SystemClipboard>,
    /// The last copied text, which still pastes within the game where the desktop has no clipboard.
    copied: String,
}

impl Clipboard {
    /// Replaces the key presses for cut, copy and paste by egui's events for them.
    pub fn translate_shortcuts(&mut self, events: &mut [Event]) {
        for event in events {
            let Some((key, modifiers)) = ui::shortcut(event) else { continue };
            *event = match (key, modifiers.command_only(), modifiers.shift_only()) {
                (Key::X, true, _) | (Key::Cut, ..) => Event::Cut,
                (Key::C | Key::Insert, true, _) | (Key::Copy, ..) => Event::Copy,
                (Key::V, true, _) | (Key::Insert, _, true) | (Key::Paste, ..) => self.paste(),
                _ => continue,
            };
        }
    }

    /// Copies what the frame asked to copy. If it asked for a paste, returns the event for the next frame.
    pub fn handle_output(&mut self, output: &egui::FullOutput) -> Option<Event> {
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.copied.clone_from(text);
                if let Some(Err(cause)) = self.system().map(|system| system.set_text(text)) {
                    log::warn!("cannot copy to the clipboard: {cause}");
                }
            }
        }
        let mut commands = output.viewport_output.values().flat_map(|viewport| &viewport.commands);
        commands.any(|command| matches!(command, ViewportCommand::RequestPaste)).then(|| self.paste())
    }

    fn paste(&mut self) -> Event {
        let text = self.system().map(|system| system.get_text().unwrap_or_default());
        Event::Paste(text.unwrap_or_else(|| self.copied.clone()).replace("\r\n", "\n"))
    }

    fn system(&mut self) -> Option<&mut SystemClipboard> {
        if self.system.is_none() {
            self.system =
                SystemClipboard::new().inspect_err(|cause| log::warn!("no clipboard: {cause}")).ok();
        }
        self.system.as_mut()
    }
}

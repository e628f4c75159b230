//! Opens a code or a link that is pasted on any screen, and copies those that screens make.

use egui::Event;

use crate::app::screen::{Frame, Transition};
use crate::app::share_code::{Shared, SharedKind};
use crate::games::bingo::Route;
use crate::games::{self, Launch};
use crate::sand::Source;
use crate::ui;

/// Takes a pasted code from the frame's input, unless the player is typing. On a screen that `has_own_paste`, the
/// last code that was shared or opened is still on the clipboard, and is left to that screen.
pub(super) fn take_pasted(frame: &mut Frame<'_>, has_own_paste: bool) -> Option<Transition> {
    if frame.ui.ctx().egui_wants_keyboard_input() {
        return None;
    }
    let known = frame.app.last_code.as_ref().filter(|_| has_own_paste);
    let (text, shared) = frame.ui.input_mut(|input| {
        let found = input.events.iter().enumerate().find_map(|(index, event)| match event {
            Event::Paste(text) if Some(text) != known => {
                Some((index, text.clone(), Shared::from_text(text)?))
            }
            _ => None,
        });
        let (index, text, shared) = found?;
        input.events.remove(index);
        Some((text, shared))
    })?;
    frame.app.last_code = Some(text);
    let transition = shared.and_then(|shared| match shared.kind {
        SharedKind::Field => {
            let launch = Launch { scene: Some(Source::File(shared.into_path())), ..Launch::default() };
            Ok(Transition::Open(Box::new(move |graphics, app| (games::SANDBOX.open)(graphics, app, &launch))))
        }
        _ => Route::of_file(shared.into_path(), false, frame.app).map(Route::open),
    });
    transition.inspect_err(|problem| frame.app.notices.push(ui::capitalised(&problem.to_string()))).ok()
}

/// Copies what a screen has shared in this frame.
pub(super) fn copy_shared(frame: &mut Frame<'_>) {
    if let Some(text) = frame.app.code_to_copy.take() {
        frame.ui.ctx().copy_text(text.clone());
        frame.app.last_code = Some(text);
    }
}

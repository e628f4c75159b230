//! The event loop's part in keeping the player's work.

use std::time::Duration;

use super::window::GameWindow;
use crate::app::context::AppContext;

/// Saving goes on between frames, since an idle or hidden window has none. Returns when to call again.
pub(super) fn keep_work(window: &mut GameWindow) -> Option<Duration> {
    let (screens, app) = window.screens();
    let shown = |app: &AppContext| (app.notices.len(), app.unsaved().is_some());
    let was_asking = screens.is_asking();
    let was_shown = shown(app);
    let wait = screens.keep_work(app);
    if screens.is_asking() && !was_asking {
        window.come_forward();
    } else if screens.is_asking() != was_asking || shown(app) != was_shown {
        window.request_frame();
    }
    wait
}

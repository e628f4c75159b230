//! Creates the window, and keeps its size and full-screen state in step with the settings and the monitor.

use std::sync::Arc;
use std::time::Duration;

use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Icon, Window};

use crate::app::user_data::settings::{MIN_WINDOW_SIZE, Settings};
use crate::base::error::{Error, Result};

pub(super) const TITLE: &str = "Sand Bingo";
pub(super) const NO_WINDOW_ADVICE: &str =
    "Run it on a desktop, or use `sand-bingo demo`, which needs no display.";

/// The height of a title bar and a taskbar together, in logical pixels. winit cannot tell the work area.
const DESKTOP_BARS: f64 = 104.0;

pub(super) struct Placement {
    /// The two settings as they were last applied to the window.
    fullscreen: bool,
    resolution: [u32; 2],
    /// What the desktop last said, which lags a request and also follows the desktop's own buttons.
    reported_fullscreen: bool,
    starts_maximised: bool,
    /// The monitor's refresh period, or `None` when the window may have moved to another monitor.
    refresh_period: Option<Option<Duration>>,
}

/// A size at which the whole window is on the screen.
#[derive(Debug, PartialEq)]
struct Fit {
    size: LogicalSize<f64>,
    is_maximised: bool,
}

impl Fit {
    fn on(monitor: Option<&MonitorHandle>, wanted: [u32; 2]) -> Self {
        let screen = monitor.map(|monitor| monitor.size().to_logical(monitor.scale_factor()));
        Self::new(wanted, screen, cfg!(target_os = "linux"))
    }

    /// A window that is too large shrinks and keeps its shape. On Linux, where panels can be anywhere and of
    /// any size, it `maximises` instead, which leaves the fitting to the window manager.
    fn new(wanted: [u32; 2], screen: Option<LogicalSize<f64>>, maximises: bool) -> Self {
        let size = LogicalSize::<f64>::from(wanted);
        let Some(screen) = screen.filter(|screen| screen.height > DESKTOP_BARS) else {
            return Self { size, is_maximised: false };
        };
        let scale = (screen.width / size.width).min((screen.height - DESKTOP_BARS) / size.height).min(1.0);
        if maximises {
            let size = LogicalSize::new(size.width.min(screen.width), size.height.min(screen.height));
            return Self { size, is_maximised: scale < 1.0 };
        }
        Self { size: LogicalSize::new(size.width * scale, size.height * scale), is_maximised: false }
    }
}

impl Placement {
    /// The window stays hidden until [`Self::show`].
    pub fn create_window(event_loop: &ActiveEventLoop, settings: &Settings) -> Result<(Arc<Window>, Self)> {
        let (fullscreen, resolution) = (settings.fullscreen, settings.resolution);
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let fit = Fit::on(monitor.as_ref(), resolution);
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_window_icon(icon())
            .with_inner_size(fit.size)
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)))
            .with_min_inner_size(LogicalSize::<u32>::from(MIN_WINDOW_SIZE))
            .with_visible(false);
        // The name of the desktop entry, by which both X11 and Wayland find the icon.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "sand-bingo", "sand-bingo");
        let window = Arc::new(event_loop.create_window(attributes).map_err(cannot_open)?);
        if !fullscreen {
            centre_on_windows(&window, fit.size);
        }
        let reported_fullscreen = window.fullscreen().is_some();
        Ok((
            window,
            Self {
                fullscreen,
                resolution,
                reported_fullscreen,
                starts_maximised: fit.is_maximised,
                refresh_period: None,
            },
        ))
    }

    /// For a canvas, whose size is the page's. A page may go full screen only when the player asks.
    #[cfg(target_family = "wasm")]
    pub fn in_a_page(settings: &mut Settings) -> Self {
        settings.fullscreen = false;
        Self {
            fullscreen: false,
            resolution: settings.resolution,
            reported_fullscreen: false,
            starts_maximised: false,
            refresh_period: None,
        }
    }

    pub fn show(&self, window: &Window) {
        window.set_visible(true);
        // X11 ignores this for a hidden window.
        if self.starts_maximised {
            window.set_maximized(true);
        }
    }

    pub fn on_event(&mut self, event: &WindowEvent) {
        if let WindowEvent::Moved(_) | WindowEvent::Resized(_) | WindowEvent::Focused(_) = event {
            self.refresh_period = None;
        }
    }

    pub fn refresh_period(&mut self, window: &Window) -> Option<Duration> {
        *self.refresh_period.get_or_insert_with(|| {
            Duration::from_secs(1000).checked_div(window.current_monitor()?.refresh_rate_millihertz()?)
        })
    }

    /// Applies changed settings to the window, and reads back a change that the desktop has made, such as
    /// with the green button on macOS.
    pub fn follow_settings(&mut self, window: &Window, settings: &mut Settings) {
        let is_fullscreen = window.fullscreen().is_some();
        let has_desktop_changed =
            std::mem::replace(&mut self.reported_fullscreen, is_fullscreen) != is_fullscreen;
        if settings.fullscreen != self.fullscreen {
            window.set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        } else if has_desktop_changed {
            settings.fullscreen = is_fullscreen;
        }
        self.fullscreen = settings.fullscreen;
        // A size that is chosen in full screen waits until the window is a window again.
        if !self.fullscreen && !is_fullscreen && settings.resolution != self.resolution {
            self.resolution = settings.resolution;
            let fit = Fit::on(window.current_monitor().as_ref(), self.resolution);
            window.set_maximized(fit.is_maximised);
            let _ = window.request_inner_size(fit.size);
            centre_on_windows(window, fit.size);
        }
    }
}

/// Windows cascades new windows down the screen even where their foot then leaves it. Other desktops place
/// a window within the work area themselves.
fn centre_on_windows(window: &Window, size: LogicalSize<f64>) {
    if let Some(monitor) = window.current_monitor().filter(|_| cfg!(windows)) {
        let scale = monitor.scale_factor();
        let (corner, screen) =
            (monitor.position().to_logical::<f64>(scale), monitor.size().to_logical::<f64>(scale));
        let (x, y) = (screen.width - size.width, screen.height - DESKTOP_BARS - size.height);
        window.set_outer_position(LogicalPosition::new(corner.x + x / 2.0, corner.y + y / 2.0));
    }
}

fn icon() -> Option<Icon> {
    let picture =
        image::load_from_memory(include_bytes!("../../assets/desktop/sand-bingo.png")).ok()?.into_rgba8();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

pub(super) fn cannot_open(cause: impl std::fmt::Display) -> Error {
    // winit begins its messages with a place in its own source.
    let cause = cause.to_string();
    let cause = cause
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*cause, |(_, cause)| cause);
    Error::new(format!(
        "cannot open a window on this display: {}. {NO_WINDOW_ADVICE}",
        cause.trim_end_matches('.')
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_with_its_title_bar_fits_above_the_taskbar_and_keeps_its_shape() {
        // 1080p at 100%, 125% and 150%, a small laptop, and a monitor on its side.
        for screen in
            [[1920, 1080], [1536, 864], [1280, 720], [1366, 768], [1080, 1920]].map(LogicalSize::from)
        {
            for wanted in [[1280, 720], [1920, 1080], [3840, 2160]] {
                let Fit { size, .. } = Fit::new(wanted, Some(screen), false);
                assert!(size.width <= screen.width && size.height + 32.0 + 48.0 <= screen.height, "{size:?}");
                assert!((size.width / size.height - 16.0 / 9.0).abs() < 1e-9);
                let on_linux = Fit::new(wanted, Some(screen), true);
                assert_eq!(on_linux.is_maximised, size != wanted.into());
                assert!(on_linux.size.width <= screen.width && on_linux.size.height <= screen.height);
            }
        }
        let untouched = Fit { size: [1280, 720].into(), is_maximised: false };
        assert_eq!(Fit::new([1280, 720], Some([1920, 1080].into()), false), untouched);
        assert_eq!(Fit::new([1280, 720], Some([0, 0].into()), true), untouched);
    }

    #[test]
    fn the_icon_decodes() {
        assert!(icon().is_some());
    }
}

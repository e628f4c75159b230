//! Opens the window's graphics device. It falls back from an adapter that is broken, and counts device losses.

use std::sync::Arc;
use std::time::Duration;

use winit::window::Window;

use super::crash::catch_panic;
use super::surface::{self, Surface};
use crate::app::context::AppContext;
use crate::base::error::{Error, Result};
use crate::gpu::shaders::Sources;
use crate::gpu::{Gpu, adapter};
use crate::platform::clock::{self, Stopwatch};
use crate::render::Graphics;
use crate::sand::autotune;

/// A device that is lost more often than this within a minute is not worth starting again.
const MAX_DEVICE_LOSSES: usize = 5;
/// A driver that is being reset needs a moment.
const RETRY_DELAY: Duration = Duration::from_millis(500);

pub(super) struct Devices {
    /// `None` only between dropping a failed device's swap chain and opening the next device.
    surface: Option<Surface>,
    instance: wgpu::Instance,
    window: Arc<Window>,
    shaders: Sources,
    /// The descriptions of the adapter in use, and of the one to return to after a device loss.
    current: String,
    preferred: String,
    /// What `--adapter` asked for. The first frame is drawn on a matching adapter or not at all.
    required: Option<String>,
    /// Whether the first screen has been opened. Until then the start times the kernels, and not `reopen`.
    pub has_started: bool,
    /// Whether the current device has drawn a frame.
    is_working: bool,
    /// The adapters that opened but could not draw a frame. They are not tried again.
    broken: Vec<String>,
    /// Why the current adapter is not the first choice.
    fallback_reason: Option<String>,
    losses: Vec<Stopwatch>,
}

impl Devices {
    pub fn new(instance: wgpu::Instance, window: Arc<Window>, shaders: Sources) -> Self {
        Self {
            surface: None,
            instance,
            window,
            shaders,
            current: String::new(),
            preferred: String::new(),
            required: None,
            has_started: false,
            is_working: false,
            broken: Vec::new(),
            fallback_reason: None,
            losses: Vec::new(),
        }
    }

    pub fn surface(&mut self) -> Result<&mut Surface> {
        self.surface.as_mut().ok_or_else(|| Error::new("the window has no graphics device."))
    }

    /// Opens the adapter that is `required`, or else the one in the settings, or else the fastest that works.
    pub fn open_first(&mut self, required: Option<&str>, app: &mut AppContext) -> Result<Graphics> {
        app.adapters = self.candidates(None)?.iter().map(|one| adapter::describe(&one.get_info())).collect();
        self.required = required.map(str::to_owned);
        if required.is_none() {
            self.preferred.clone_from(&app.user_data.settings.adapter);
        }
        let graphics = self.reopen()?;
        // An adapter from the settings that has gone must not lock the player out of them.
        if !self.is_on_preferred_adapter() {
            let reason = format!("the adapter in the settings, '{}', cannot be used", self.preferred);
            self.fallback_reason.get_or_insert(reason);
        }
        self.preferred.clone_from(&self.current);
        self.report_fallback(app);
        Ok(graphics)
    }

    /// Drops the swap chain, and opens a device on the preferred adapter or else on the fastest that works.
    pub fn reopen(&mut self) -> Result<Graphics> {
        self.surface = None;
        let mut candidates = self.candidates(self.required.as_deref())?;
        candidates.retain(|one| !self.broken.contains(&adapter::describe(&one.get_info())));
        candidates
            .sort_by_key(|one| !adapter::is_named(&adapter::describe(&one.get_info()), &self.preferred));
        let ((gpu, surface), failures) = adapter::first_that_opens(&candidates, |adapter| {
            let gpu = Gpu::open(adapter.clone())?.with_sources(self.shaders.clone());
            if self.has_started {
                catch_panic(|| autotune::tune(&gpu))?;
            }
            let surface = Surface::new(self.instance.clone(), Arc::clone(&self.window), &gpu)?;
            Ok((gpu, surface))
        })?;
        self.fallback_reason = failures.or(self.fallback_reason.take());
        self.current = adapter::describe(&gpu.adapter.get_info());
        self.is_working = false;
        Ok(Graphics::new(gpu, self.surface.insert(surface).view_format()))
    }

    fn candidates(&self, name: Option<&str>) -> Result<Vec<wgpu::Adapter>> {
        let adapters = adapter::ranked(&self.instance);
        if adapters.is_empty() {
            return Err(adapter::none_found());
        }
        adapter::candidates(&adapters, name, Some(&surface::create(&self.instance, &self.window)?))
    }

    fn is_on_preferred_adapter(&self) -> bool {
        adapter::is_named(&self.current, &self.preferred)
    }

    /// Call when the current device has drawn a frame.
    pub fn mark_as_working(&mut self) {
        self.is_working = true;
        self.required = None;
    }

    /// Decides whether a new device may cure `failure`, which happened on `gpu`. If not, returns the error
    /// to end with.
    pub fn prepare_retry(&mut self, gpu: &Gpu, failure: Error) -> Result<()> {
        if gpu.is_lost() {
            self.losses.retain(|loss| loss.elapsed() < Duration::from_secs(60));
            if self.losses.len() == MAX_DEVICE_LOSSES {
                return Err(Error::new(format!(
                    "the graphics device on {} was lost {} times within a minute. Update your graphics \
                     driver, or choose another adapter with --adapter.",
                    self.current,
                    MAX_DEVICE_LOSSES + 1
                )));
            }
            clock::sleep(RETRY_DELAY * self.losses.len() as u32);
            self.losses.push(Stopwatch::start());
            return Ok(());
        }
        // A device that fails before or in its first frame has a broken driver. Later failures are the game's own.
        let is_the_games = self.has_started && (self.is_working || gpu.check().is_ok());
        if is_the_games || self.broken.contains(&self.current) {
            return Err(failure);
        }
        self.broken.push(self.current.clone());
        let is_left = |one: &wgpu::Adapter| !self.broken.contains(&adapter::describe(&one.get_info()));
        if !self.candidates(self.required.as_deref())?.iter().any(is_left) {
            return Err(failure);
        }
        self.fallback_reason = Some(match gpu.check() {
            Ok(()) => failure.to_string(),
            Err(_) => format!("{} cannot draw the game: {failure}", self.current),
        });
        self.preferred.clear();
        Ok(())
    }

    /// Where a recovery has ended on another adapter, gives the preferred one a few seconds to come back.
    /// Returns whether it has.
    pub fn wait_for_preferred_adapter(&self) -> bool {
        let is_listed = || {
            adapter::ranked(&self.instance)
                .iter()
                .any(|one| adapter::describe(&one.get_info()) == self.preferred)
        };
        !self.is_on_preferred_adapter()
            && (0..8).any(|_| {
                clock::sleep(RETRY_DELAY);
                is_listed()
            })
    }

    /// Tells the player if the adapter in use is not the first choice.
    pub fn report_fallback(&mut self, app: &mut AppContext) {
        let reason = self.fallback_reason.take();
        let reason = match self.is_on_preferred_adapter() {
            // The preferred adapter came back, so what failed meanwhile no longer matters.
            true => reason.filter(|_| self.losses.is_empty()),
            false => reason.or(Some(format!("{} has gone", self.preferred))),
        };
        if let Some(reason) = reason {
            app.report(&adapter::fallback_notice(&self.current, &reason));
        }
        self.preferred.clone_from(&self.current);
    }
}

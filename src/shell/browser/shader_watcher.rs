//! A page has no folder of edited shaders to watch.

use std::time::Duration;

use crate::app::screen::Screen;
use crate::base::error::Result;
use crate::gpu::GpuOptions;
use crate::shell::compositor::Compositor;

pub(super) const PERIOD: Duration = Duration::MAX;

pub(super) enum ShaderWatcher {}

impl ShaderWatcher {
    pub fn new(_: &GpuOptions) -> Option<Self> {
        None
    }

    pub fn poll(&mut self, _: &mut Compositor, _: &mut dyn Screen) -> Result<bool> {
        match *self {}
    }
}

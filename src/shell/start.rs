//! What comes before the first screen: the timing of the kernels, and the compiling of the large shaders. Both
//! can take seconds, so they run beside the window's thread, which shows a notice.

use std::time::Duration;

use super::compositor::Compositor;
use super::crash::catch_panic;
use super::title::{Title, Topic};
use crate::app::context::AppContext;
use crate::app::screen::{CustomPass, Frame, Opener, Screen, Transition};
use crate::base::error::Result;
use crate::games;
use crate::gpu::{self, Gpu};
use crate::platform::clock::Stopwatch;
use crate::platform::tasks::{Task, Worker};
use crate::render::{Graphics, Quality};
use crate::sand::autotune;
use crate::ui::i18n::tr;
use crate::ui::paint;
use crate::ui::theme::{CREAM, body};

/// A shorter wait needs no notice, and the window opens on its first screen.
const PATIENCE: Duration = Duration::from_millis(600);

pub(super) struct Start {
    /// Opens the first screen. Without it, that is the title screen.
    first: Option<Opener>,
    pub notice: Notice,
    pub shows_notice: bool,
    /// `None` on a device that can show no notice.
    waiting_since: Option<Stopwatch>,
    task: Option<Task<()>>,
    /// If the window is closed, the work still ends in order.
    worker: Worker,
}

impl Start {
    pub fn new(first: Option<Opener>) -> Self {
        Self {
            first,
            notice: Notice,
            shows_notice: false,
            waiting_since: None,
            task: None,
            worker: Worker::new("start"),
        }
    }

    /// Begins to prepare the compositor's device, in place of any earlier one.
    pub fn begin(&mut self, Compositor { graphics, app, .. }: &Compositor) {
        let (gpu, format, quality) = (graphics.gpu.clone(), graphics.format, app.quality(&graphics.gpu));
        // OpenGL serves one thread at a time, and wgpu panics in another that has to wait for long.
        self.waiting_since = (gpu.adapter.get_info().backend != wgpu::Backend::Gl).then(Stopwatch::start);
        self.shows_notice = false;
        self.task = Some(self.worker.run(move |(), _| catch_panic(|| prepare(&gpu, format, quality))));
    }

    /// True once for each device, if its preparation is slow.
    pub fn is_notice_due(&mut self) -> bool {
        let is_slow = self.waiting_since.as_ref().is_some_and(|since| since.elapsed() >= PATIENCE);
        is_slow && !std::mem::replace(&mut self.shows_notice, true)
    }

    /// How the preparation has ended, once it has.
    pub fn poll(&mut self) -> Option<Result<()>> {
        Task::poll(&mut self.task)
    }

    pub fn open_first_screen(self, graphics: &Graphics, app: &mut AppContext) -> Result<Box<dyn Screen>> {
        match self.first {
            Some(open) => open(graphics, app),
            None => Ok(Box::new(Title::new(graphics, app, Topic::Menu)?)),
        }
    }
}

fn prepare(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Result<()> {
    autotune::tune(gpu)?;
    // A software adapter takes longer over the frame than over its shaders. An edited shader's mistakes must
    // show in the window's thread, where they are caught.
    if !gpu.is_software() && !gpu.sources().is_edited() {
        compile_shaders(gpu, format, quality)?;
    }
    gpu.check()
}

/// Runs a title screen of its own, whose table has most of the games' shaders, and the sandbox's engines. The
/// device keeps the pipelines.
pub(super) fn compile_shaders(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Result<()> {
    let other = gpu.clone();
    let sandbox = Task::spawn("shaders", move |_| games::compile_sandbox(&Graphics::new(other, format)));
    let draw_title = || {
        let (graphics, mut app) = (Graphics::new(gpu.clone(), format), AppContext::headless()?);
        app.user_data.settings.quality = Some(quality);
        let mut title = Title::new(&graphics, &mut app, Topic::Menu)?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let target = gpu::texture(&gpu.device, "title", [640, 360], format, usage);
        Compositor::new(graphics, app).offscreen_frame(&mut title, 2, &target)
    };
    catch_panic(draw_title).and(sandbox.wait())
}

pub(super) struct Notice;

impl Screen for Notice {
    fn update(&mut self, frame: &mut Frame<'_>) -> Result<Transition> {
        let screen = frame.ui.ctx().content_rect();
        let text = format!("{}\n{}", tr!("preparing"), tr!("preparing-about"));
        paint::pill(frame.ui.painter(), screen.center(), screen.width() - 80.0, &text, body(22.0), CREAM);
        Ok(Transition::Stay)
    }

    fn custom_pass(&mut self) -> Option<&mut dyn CustomPass> {
        None
    }

    fn renew(&mut self, _: &Graphics, _: &mut AppContext) -> Result<()> {
        Ok(())
    }
}

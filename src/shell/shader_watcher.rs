//! Reloads the shaders of `--shader-dir` when they are saved. Shaders with an error never replace
//! working ones.

use std::time::Duration;

use super::compositor::Compositor;
use super::crash::caught_by;
use crate::app::screen::Screen;
use crate::base::console;
use crate::base::error::{Error, Result};
use crate::base::store::text::single_spaced;
use crate::gpu::GpuOptions;
use crate::gpu::shaders::Sources;
use crate::gpu::shaders::folder::ShaderFolder;
use crate::platform::clock::Stopwatch;
use crate::render::Graphics;
use crate::ui::i18n::tr;

/// How often the folder is read.
pub(super) const PERIOD: Duration = Duration::from_millis(200);

pub(super) struct ShaderWatcher {
    folder: ShaderFolder,
    last_read: Stopwatch,
    /// What the folder held at the last reading, and what was last acted on. A change counts once it
    /// has been read twice, because an editor may be halfway through saving.
    seen: Contents,
    handled: Contents,
    running: Sources,
    /// What ran before that, to go back to.
    previous: Sources,
    /// Catches what only wgpu can find, such as a binding that no longer fits. Pipelines are made when
    /// they are first used, so it stays open for as long as edited shaders run.
    errors: Option<wgpu::ErrorScopeGuard>,
    /// The notice that is repeated until the folder is put right.
    problem: Option<String>,
}

type Contents = std::result::Result<Sources, String>;

impl ShaderWatcher {
    /// `None` without `--shader-dir`.
    pub fn new(options: &GpuOptions) -> Option<Self> {
        Some(Self {
            folder: ShaderFolder(options.shader_folder.clone()?),
            last_read: Stopwatch::start(),
            seen: Ok(options.shaders.clone()),
            handled: Ok(options.shaders.clone()),
            running: options.shaders.clone(),
            previous: Sources::default(),
            errors: None,
            problem: None,
        })
    }

    /// Call before each frame, and at least once a [`PERIOD`]. Returns true if it has renewed the
    /// compositor, which then has a new egui context.
    pub fn poll(&mut self, compositor: &mut Compositor, screen: &mut dyn Screen) -> Result<bool> {
        let (mut failure, mut is_renewed) = (self.caught_error(), false);
        // A device that replaced a lost one has the shaders of the start.
        if *compositor.graphics.gpu.sources() != self.running {
            self.switch_to(self.running.clone(), compositor, screen)?;
            is_renewed = true;
        }
        if failure.is_none()
            && let Some(contents) = self.settled_change()
        {
            match contents.map_err(Error::new).and_then(|new| self.folder.check(&new).map(|()| new)) {
                Err(error) => self.show_problem(compositor, Some(&error)),
                Ok(new) if new == self.running => self.show_problem(compositor, None),
                Ok(new) => {
                    self.previous = self.running.clone();
                    let outcome = self.switch_to(new, compositor, screen);
                    failure = self.caught_error().or(outcome.err());
                    is_renewed = true;
                    if failure.is_none() {
                        self.show_problem(compositor, None);
                    }
                }
            }
        }
        if let Some(error) = failure {
            let previous = std::mem::take(&mut self.previous);
            self.switch_to(previous, compositor, screen)?;
            self.show_problem(compositor, Some(&error));
            is_renewed = true;
        }
        self.catch_errors(compositor);
        if compositor.app.notices.is_empty() {
            compositor.app.notices.extend(self.problem.clone());
        }
        Ok(is_renewed)
    }

    fn settled_change(&mut self) -> Option<Contents> {
        // A little early is as good, or a frame that is woken for this could come just too soon.
        if self.last_read.elapsed() < PERIOD * 3 / 4 {
            return None;
        }
        self.last_read = Stopwatch::start();
        let contents = self.folder.read().map_err(|error| error.to_string());
        let is_settled = std::mem::replace(&mut self.seen, contents) == self.seen;
        (is_settled && self.seen != self.handled).then(|| {
            self.handled = self.seen.clone();
            self.seen.clone()
        })
    }

    fn switch_to(
        &mut self,
        sources: Sources,
        compositor: &mut Compositor,
        screen: &mut dyn Screen,
    ) -> Result<()> {
        self.running = sources.clone();
        self.catch_errors(compositor);
        // Drops the notice of a lost device that `renew` posts, since none was lost.
        let notices = std::mem::take(&mut compositor.app.notices);
        let graphics =
            Graphics::new(compositor.graphics.gpu.with_sources(sources), compositor.graphics.format);
        let outcome = compositor.renew(graphics, screen);
        compositor.app.notices = notices;
        outcome
    }

    fn catch_errors(&mut self, compositor: &Compositor) {
        if self.errors.is_none() && self.running.is_edited() {
            self.errors =
                Some(compositor.graphics.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation));
        }
    }

    fn caught_error(&mut self) -> Option<Error> {
        let cause = caught_by(self.errors.take()?)?;
        Some(Error::new(format!(
            "the edited shaders do not fit the program. If a binding is no longer used, keep it with `_ = name;`. {}",
            single_spaced(cause)
        )))
    }

    /// With no error, says that the folder's shaders are running.
    fn show_problem(&mut self, compositor: &mut Compositor, error: Option<&Error>) {
        let (notices, old) = (&mut compositor.app.notices, self.problem.take());
        notices.retain(|notice| Some(notice) != old.as_ref() && *notice != tr!("shaders-reloaded"));
        let Some(error) = error else {
            console::notice("note: the shaders have been reloaded");
            return notices.push(tr!("shaders-reloaded"));
        };
        console::notice(format_args!("error: {error}"));
        // The window's font is not monospaced, so the underline would point at the wrong place.
        let summary: Vec<_> = error
            .to_string()
            .lines()
            .take(2)
            .map(|line| line.trim_start_matches([' ', '|']).to_owned())
            .collect();
        self.problem = Some(format!("{}\n{}", tr!("shaders-kept"), summary.join("\n")));
    }
}

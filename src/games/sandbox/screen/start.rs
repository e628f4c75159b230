//! Opens the sandbox on the scene that was asked for, the field of the last visit, or else the volcano.

use std::collections::VecDeque;

use super::SandboxScreen;
use super::dialogs::Dialog;
use crate::app::audio::Ambience;
use crate::app::context::AppContext;
use crate::app::keeper::Resumed;
use crate::app::toolbox::{Canvas, Toolbox};
use crate::base::error::{Error, Result};
use crate::base::random::seed_or_new;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::autosave::Autosave;
use crate::games::sandbox::camera::Camera;
use crate::games::sandbox::capture::Recorder;
use crate::games::sandbox::controls::Controls;
use crate::games::sandbox::folder::{self, FIELD_IN_PROGRESS};
use crate::games::sandbox::packs::Packs;
use crate::games::sandbox::palette::Palette;
use crate::games::sandbox::picture_dialog::{self, Found};
use crate::games::sandbox::probe::Probe;
use crate::games::sandbox::simulation::Simulation;
use crate::games::sandbox::status::Outline;
use crate::games::sandbox::thumbnails::Thumbnails;
use crate::games::sandbox::world::{Engines, snapshot_of};
use crate::games::{Launch, MaterialsEngine};
use crate::gpu::Gpu;
use crate::gpu::adapter::speed_class;
use crate::platform::storage::files as user_files;
use crate::platform::tasks::{Task, TaskQueue};
use crate::render::Graphics;
use crate::sand::materials::check::check_shader;
use crate::sand::materials::files::{self, AnyField, Opened, SavedState};
use crate::sand::materials::{Material, MaterialSet};
use crate::sand::{Field, Source};

/// The first visit's scene has already run for so many steps.
const HEAD_START: u32 = 60;

/// The size of the gallery's scenes, and the two-bit pixel-steps that a frame may ask for.
pub(in super::super) fn suited_to(adapter: wgpu::DeviceType) -> ([u32; 2], f32) {
    match adapter {
        wgpu::DeviceType::Cpu => ([672, 432], 1.7e7),
        wgpu::DeviceType::DiscreteGpu => ([1344, 864], 2.1e9),
        _ => ([1008, 648], 2.7e8),
    }
}

fn last_visit(app: &mut AppContext) -> Option<Resumed<Opened>> {
    let resumed = app.keeper.resume_slot(&FIELD_IN_PROGRESS, |name, png| {
        let opened =
            files::decode(png, None).map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
        Ok((opened, png.to_vec()))
    });
    let Resumed { value: (opened, png), work, is_precious } =
        resumed.inspect_err(|problem| app.report(problem)).ok()??;
    if opened.state != SavedState::BeforePhysics {
        return Some(Resumed { value: opened, work, is_precious });
    }
    // The next save would replace the field as the older rule left it. Without a copy, it goes elsewhere.
    let is_kept =
        folder::keep_older_field(&*app.storage, &png).inspect_err(|problem| app.report(problem)).is_ok();
    let work = if is_kept { work } else { app.keeper.begin(&FIELD_IN_PROGRESS) };
    Some(Resumed { value: opened, work, is_precious: false })
}

pub(super) fn begin_check(gpu: &Gpu) -> Option<Task<()>> {
    // There wgpu panics if a frame has to wait a second for another thread's compiler.
    let is_wgl = cfg!(windows) && gpu.adapter.get_info().backend == wgpu::Backend::Gl;
    let gpu = (!gpu.is_software() && !is_wgl).then(|| gpu.clone())?;
    Some(Task::spawn("check of the shader", move |_| check_shader(&gpu)))
}

impl SandboxScreen {
    pub fn new(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Self> {
        let (usual_size @ [width, height], frame_budget) =
            suited_to(speed_class(&graphics.gpu.adapter.get_info()));
        let seed = seed_or_new(launch.seed);
        let (mut dialog, mut work, mut is_edited, mut head_start) = (None, None, false, 0);
        let mut packs = Packs::open(app);
        let given = match &launch.packs[..] {
            [] => MaterialSet::of_packs(packs.current()).unwrap_or_default(),
            files => files::PackFile::set_of(files)?,
        };
        let opened = match &launch.scene {
            Some(Source::File(path)) => match picture_dialog::open(path, launch.read_as, usual_size, &given)?
            {
                Found::Field(opened) => opened,
                Found::Ambiguous(question) => {
                    dialog = Some(Dialog::Picture(question));
                    Opened::exactly(AnyField::Sand(Field::new(width, height)?))
                }
            },
            Some(scene) => scene.open(seed, None)?,
            None => match last_visit(app) {
                Some(resumed) => {
                    work = Some(resumed.work);
                    is_edited = resumed.is_precious;
                    resumed.value
                }
                None => {
                    head_start = HEAD_START;
                    Source::parse(format!("volcano:{width}x{height}").into())?.open(seed, None)?
                }
            },
        };
        // Before a pack moves on to its next version.
        packs.recognise(opened.field.materials());
        for file in &launch.packs {
            if let Err(problem) = packs.take(file.clone(), app) {
                app.report(&problem);
            }
        }
        let mut simulation =
            Simulation::new(Engines::new(graphics), snapshot_of(&opened.field, seed), seed, frame_budget)?;
        simulation.is_edited = is_edited;
        if launch.timed_on == Some(MaterialsEngine::Shader) && simulation.has_materials() {
            check_shader(&graphics.gpu)?;
            simulation.move_materials_to_gpu()?;
        }
        simulation.step(head_start);
        if let Some(scene) = &launch.scene {
            app.notices.extend(opened.notice(scene));
        }
        let material = if simulation.has_materials() { Material::Water } else { Material::Oasis };
        let mut screen = Self {
            toolbox: Toolbox::new(simulation.size()[0], material),
            simulation,
            palette: Palette::new(&app.user_data.settings.favourite_materials),
            packs,
            fitting: None,
            workshop: Default::default(),
            discoveries: Default::default(),
            camera: Camera::default(),
            autosave: Autosave::new(work.unwrap_or_else(|| app.keeper.begin(&FIELD_IN_PROGRESS))),
            controls: Controls::default(),
            recorder: Recorder::default(),
            queue: VecDeque::new(),
            errand: None,
            incoming: None,
            jobs: TaskQueue::new("sandbox"),
            check: launch.timed_on.is_none().then(|| begin_check(&graphics.gpu)).flatten(),
            has_news: false,
            probe: Probe::default(),
            dialog,
            closed_dialogs: 0,
            usual_size,
            last_folder: user_files::current_folder(),
            scale: 1.0,
            ambience: Ambience::default(),
            is_leaving: false,
            art: None,
            thumbnails: Thumbnails::new(&app.storage),
            outline: Outline::default(),
        };
        if let Some(file) = launch.packs.last().filter(|_| launch.timed_on.is_none()) {
            screen.queue.extend([Action::ConvertToMaterials, Action::TakeFromPack(file.pack.clone())]);
        }
        screen.offer_to_let_go(opened.read_as, app);
        if launch.timed_on.is_none() {
            screen.pause_if_older(opened.state, app);
        }
        Ok(screen)
    }
}

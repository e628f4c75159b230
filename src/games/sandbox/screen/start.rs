//! Opens the sandbox on the scene that was asked for, the field of the last visit, or else the volcano.

use super::SandboxScreen;
use super::dialogs::Dialog;
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::base::random::seed_or_new;
use crate::games::Launch;
use crate::games::sandbox::ambience::Ambience;
use crate::games::sandbox::autosave::Autosave;
use crate::games::sandbox::camera::Camera;
use crate::games::sandbox::capture::Recorder;
use crate::games::sandbox::controls::Controls;
use crate::games::sandbox::folder::Folder;
use crate::games::sandbox::jobs::Jobs;
use crate::games::sandbox::picture_dialog::{self, Found};
use crate::games::sandbox::simulation::Simulation;
use crate::games::sandbox::status::Outline;
use crate::games::sandbox::thumbnails::Thumbnails;
use crate::games::sandbox::tools::Toolbox;
use crate::games::sandbox::world::{Engines, View};
use crate::gpu::adapter::speed_class;
use crate::render::Graphics;
use crate::sand::materials::Material;
use crate::sand::materials::files::{AnyField, Opened};
use crate::sand::{Field, Source};

/// The first visit's scene has already run for so many steps.
const HEAD_START: u32 = 240;

/// The size of the gallery's scenes, and the two-bit pixel-steps that a frame may ask for.
fn suited_to(adapter: wgpu::DeviceType) -> ([u32; 2], f32) {
    match adapter {
        wgpu::DeviceType::Cpu => ([672, 432], 1.7e7),
        wgpu::DeviceType::DiscreteGpu => ([1344, 864], 2.1e9),
        _ => ([1008, 648], 2.7e8),
    }
}

impl SandboxScreen {
    pub fn new(graphics: &Graphics, app: &mut AppContext, launch: &Launch) -> Result<Self> {
        let (usual_size @ [width, height], frame_budget) =
            suited_to(speed_class(&graphics.gpu.adapter.get_info()));
        let (seed, folder) = (
            seed_or_new(launch.seed),
            app.user_data.folders.as_ref().map(|folders| Folder::under(&folders.data)),
        );
        let (mut dialog, mut is_edited, mut head_start) = (None, false, 0);
        let opened = match &launch.scene {
            Some(Source::File(path)) => match picture_dialog::open(path, launch.read_as, usual_size)? {
                Found::Field(opened) => opened,
                Found::Ambiguous(question) => {
                    dialog = Some(Dialog::Picture(question));
                    Opened::exactly(AnyField::Sand(Field::new(width, height)?))
                }
            },
            Some(scene) => scene.open(seed, None)?,
            None => match folder
                .as_ref()
                .map_or(Ok(None), Folder::resume)
                .inspect_err(|problem| app.report(problem))
            {
                Ok(Some((field, was_edited))) => {
                    is_edited = was_edited;
                    Opened::exactly(field)
                }
                _ => {
                    head_start = HEAD_START;
                    Source::parse(format!("volcano:{width}x{height}").into())?.open(seed, None)?
                }
            },
        };
        let mut simulation = Simulation::new(Engines::new(graphics, seed), &opened.field, frame_budget)?;
        simulation.is_edited = is_edited;
        simulation.step(head_start);
        if let Some(scene) = &launch.scene {
            folder
                .as_ref()
                .map_or(Ok(()), Folder::keep_last_visit)
                .unwrap_or_else(|problem| app.report(&problem));
            app.notices.extend(opened.notice(scene));
        }
        let material = if simulation.has_materials() { Material::Water } else { Material::Oasis };
        let mut screen = Self {
            toolbox: Toolbox::new(simulation.size()[0], material),
            simulation,
            camera: Camera::default(),
            autosave: Autosave::new(folder, opened.field),
            controls: Controls::default(),
            recorder: Recorder::default(),
            jobs: Jobs::default(),
            dialog,
            closed_dialogs: 0,
            usual_size,
            last_folder: std::env::current_dir().unwrap_or_default(),
            scale: 1.0,
            ambience: Ambience::default(),
            is_leaving: false,
            view: View::new(&graphics.gpu.device, graphics.format),
            art: None,
            thumbnails: Thumbnails::default(),
            outline: Outline::default(),
        };
        screen.offer_to_let_go(opened.read_as, app);
        Ok(screen)
    }
}

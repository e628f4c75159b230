//! Carries out each action, or hands it to the part that does.

use super::SandboxScreen;
use super::dialogs::Dialog;
use crate::app::context::AppContext;
use crate::base::error::Result;
use crate::games::sandbox::action::Action;
use crate::games::sandbox::folder::Kind;
use crate::games::sandbox::scene_dialog::SceneDialog;
use crate::games::sandbox::toolbar;
use crate::games::sandbox::tools::Tool;
use crate::sand::materials::{self, MaterialEdit, files};
use crate::sand::{Area, MAX_SIDE, Source};
use crate::ui::file_dialog::FileDialog;
use crate::ui::i18n::tr;
use crate::ui::{self, Menu};

const ZOOM_PER_KEY: f32 = std::f32::consts::SQRT_2;

impl SandboxScreen {
    /// A bad file or a full disk must not cost the player the field, so a failure is only shown. That
    /// of a device shows again when the frame's work is flushed.
    pub fn perform(&mut self, action: Action, app: &mut AppContext) {
        let outcome = self.try_to_perform(action, app);
        self.show_failure(outcome, app);
    }

    pub(super) fn show_failure(&mut self, outcome: Result<()>, app: &mut AppContext) {
        let Err(error) = outcome else { return };
        self.toolbox.drag = None;
        match &mut self.dialog {
            Some(Dialog::File(dialog, _)) => dialog.problem = Some(ui::capitalised(&error.to_string())),
            Some(Dialog::Name(dialog, _)) => dialog.problem = Some(ui::capitalised(&error.to_string())),
            _ => app.notices.push(ui::capitalised(&error.to_string())),
        }
    }

    fn try_to_perform(&mut self, action: Action, app: &mut AppContext) -> Result<()> {
        let (simulation, toolbox) = (&mut self.simulation, &mut self.toolbox);
        let next = |now: usize, places: isize, count: usize| {
            (now as isize + places).rem_euclid(count as isize) as usize
        };
        match action {
            Action::Press(at) => toolbox.press(at, simulation)?,
            Action::Drag(to) if toolbox.drag.is_some_and(|drag| drag.end != to) => {
                toolbox.drag_to(to, simulation)?
            }
            Action::Drag(_) => {}
            Action::Release => toolbox.release(simulation)?,
            Action::Material(material) => toolbox.choose_material(material),
            Action::Colour(shade) => toolbox.choose_colour(Some(shade)),
            Action::Rainbow => toolbox.choose_colour(None),
            Action::Tool(Tool::Paste) if toolbox.stamp.is_none() => self.show_shelf(Kind::Stamps, None)?,
            Action::Tool(tool) => toolbox.choose_tool(tool),
            Action::ToggleReplace => toolbox.replaces_one = !toolbox.replaces_one,
            Action::NextMaterial(places) => {
                let palette = toolbar::palette();
                let now = palette.iter().position(|&material| material == toolbox.material).unwrap_or(0);
                toolbox.choose_material(palette[next(now, places, palette.len())]);
            }
            Action::NextTool(places) => {
                toolbox.choose_tool(Tool::ALL[next(toolbox.tool as usize, places, Tool::ALL.len())].0)
            }
            Action::BrushSize(places) => toolbox.resize_brush(places),
            Action::Speed(places) => simulation.change_speed(places),
            Action::Zoom(places) => {
                self.camera.zoom_by(ZOOM_PER_KEY.powi(places as i32), self.controls.pivot(&self.camera))
            }
            Action::Fit => self.camera.fit(),
            Action::LetAllGo => {
                simulation.remember();
                simulation.edit(MaterialEdit::release_photos(Area::new(0, 0, MAX_SIDE, MAX_SIDE)))?;
            }
            Action::Pause => simulation.is_paused = !simulation.is_paused,
            Action::Step => {
                simulation.is_paused = true;
                simulation.step(1);
            }
            Action::Undo if !simulation.can_undo() => app.notices.push(tr!("nothing-to-undo")),
            Action::Redo if !simulation.can_redo() => app.notices.push(tr!("sandbox-nothing-to-redo")),
            Action::Undo | Action::Redo => {
                toolbox.drag = None;
                if action == Action::Undo { simulation.undo() } else { simulation.redo() }?;
            }
            Action::Screenshot | Action::RecordGif => self.capture(action == Action::RecordGif, app)?,
            Action::ShowGallery => self.show_shelf(Kind::Scenes, None)?,
            Action::ShowStamps => self.show_shelf(Kind::Stamps, None)?,
            Action::AskForScene => self.dialog = Some(Dialog::Scene(SceneDialog::new(simulation.size()))),
            Action::AskToOpen => {
                self.dialog =
                    Some(Dialog::File(FileDialog::to_open_any(&self.last_folder, &files::EXTENSIONS), false));
            }
            Action::AskToSave | Action::SaveAndLeave => {
                self.dialog = Some(Dialog::File(
                    FileDialog::to_save(&self.last_folder, "png"),
                    action == Action::SaveAndLeave,
                ));
            }
            Action::AskToLeave => self.dialog = Some(Dialog::Leave(Menu::default())),
            Action::Build(scene) => {
                let opened = Source::parse(scene.into())?.open(simulation.engines.seed, None)?;
                self.load(&opened.field, app)?;
            }
            Action::Open(path) => self.open(path, None),
            Action::Save(path) => self.save(&path, app)?,
            Action::Keep(kind) => self.keep(kind)?,
            Action::BuiltInStamp(index) => {
                toolbox.take_stamp(materials::stamp(index)?);
                self.dialog = None;
            }
            Action::OwnStamp(path) => {
                toolbox.take_stamp(files::read(&path, None)?.field.as_materials()?.into_owned());
                self.dialog = None;
            }
            Action::AskForName(path) => self.ask_for_name(path),
            Action::Rename(path, name) => self.rename(&path, &name)?,
            Action::AskToRemove(path) => self.ask_to_remove(path),
            Action::Remove(path) => self.remove(&path, app)?,
            Action::BackToShelf => self.back_to_shelf(),
            Action::CloseDialog => self.close_dialog(),
            Action::Leave => self.is_leaving = true,
        }
        Ok(())
    }
}

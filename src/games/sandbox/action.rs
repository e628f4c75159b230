//! What a button, a key, the pointer or a dialog asks the sandbox to do.

use std::path::PathBuf;

use super::folder::Kind;
use super::palette::Tab;
use crate::app::toolbox::{Shade, Tool, Transform};
use crate::sand::materials::{Material, MaterialView, Pack};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    /// The tool goes down at a field pixel, moves to one, and is lifted.
    Press([i32; 2]),
    Drag([i32; 2]),
    Release,
    Material(Material),
    /// Chooses sand of this colour.
    Colour(Shade),
    Rainbow,
    /// Turns a classic field into one of materials.
    ConvertToMaterials,
    Tool(Tool),
    ToggleReplace,
    Transform(Transform),
    Tab(Tab),
    /// Turns to the palette's page that has this place of its list.
    ShowPageOf(usize),
    /// These two are about the material in hand.
    ToggleFavourite,
    MoreFacts,
    View(MaterialView),
    NextView,
    /// These six go up or down their list by so many places.
    NextTab(isize),
    NextMaterial(isize),
    NextTool(isize),
    BrushSize(isize),
    Speed(isize),
    Zoom(isize),
    Fit,
    LetAllGo,
    Pause,
    Step,
    /// Goes back in time by so many ticks, or forward again if they are negative.
    Rewind(i32),
    /// Goes to so many ticks before the present.
    RewindTo(u32),
    Undo,
    Redo,
    Screenshot,
    RecordGif,
    ShowGallery,
    ShowStamps,
    ToggleWorkshop,
    ShowBook,
    /// Takes a material in hand from the book, from the workshop by its name there, or the first of a pack.
    TryMaterial(Material),
    TakeOwnMaterial(String),
    TakeFromPack(Pack),
    PourSample,
    AskToOpenPack,
    AskToSavePack,
    AskForScene,
    AskToOpen,
    AskToSave,
    Share,
    AskToLeave,
    /// A built-in scene, as `NAME:WxH`.
    Build(String),
    BuildWithPhysics(String),
    Open(PathBuf),
    Save(PathBuf),
    /// Puts the field among the scenes, or the copy among the stamps.
    Keep(Kind),
    BuiltInStamp(usize),
    /// These six hold the name in the storage of one of the player's own scenes or stamps.
    OwnScene(String),
    OwnStamp(String),
    AskForName(String),
    Rename {
        name: String,
        title: String,
    },
    AskToRemove(String),
    Remove(String),
    BackToShelf,
    SaveAndLeave,
    CloseDialog,
    Leave,
}

impl Action {
    /// Whether it has to know if the edits before it have changed anything.
    pub fn goes_by_history(&self) -> bool {
        matches!(
            self,
            Self::Press(_)
                | Self::Release
                | Self::ConvertToMaterials
                | Self::LetAllGo
                | Self::PourSample
                | Self::Undo
                | Self::Redo
                | Self::Save(_)
                | Self::Keep(_)
        )
    }

    pub fn picks_material(&self) -> bool {
        matches!(
            self,
            Self::Material(_)
                | Self::TryMaterial(_)
                | Self::Colour(_)
                | Self::Rainbow
                | Self::NextMaterial(_)
                | Self::BuiltInStamp(_)
                | Self::OwnStamp(_)
        )
    }
}

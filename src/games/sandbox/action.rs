//! What a button, a key, the pointer or a dialog asks the sandbox to do.

use std::path::PathBuf;

use super::folder::Kind;
use super::shade::Shade;
use super::tools::Tool;
use crate::sand::materials::Material;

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
    Tool(Tool),
    ToggleReplace,
    /// These five go up or down their list by so many places.
    NextMaterial(isize),
    NextTool(isize),
    BrushSize(isize),
    Speed(isize),
    Zoom(isize),
    Fit,
    LetAllGo,
    Pause,
    Step,
    Undo,
    Redo,
    Screenshot,
    RecordGif,
    ShowGallery,
    ShowStamps,
    AskForScene,
    AskToOpen,
    AskToSave,
    AskToLeave,
    /// A built-in scene, as `NAME:WxH`.
    Build(String),
    Open(PathBuf),
    Save(PathBuf),
    /// Puts the field among the scenes, or the copy among the stamps.
    Keep(Kind),
    BuiltInStamp(usize),
    OwnStamp(PathBuf),
    /// These four are for one of the player's own scenes or stamps.
    AskForName(PathBuf),
    Rename(PathBuf, String),
    AskToRemove(PathBuf),
    Remove(PathBuf),
    BackToShelf,
    SaveAndLeave,
    CloseDialog,
    Leave,
}

//! What a button, a key, the pointer or a dialog asks the sandbox to do.

use std::path::PathBuf;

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
    Colour([u8; 3]),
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
    SwitchSchedule,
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
    KeepInGallery,
    KeepAsStamp,
    BuiltInStamp(usize),
    OwnStamp(PathBuf),
    /// Takes one of the player's scenes or stamps off its shelf.
    Remove(PathBuf),
    SaveAndLeave,
    CloseDialog,
    Leave,
}

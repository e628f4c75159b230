//! What each key asks for.

use egui::{Key, Modifiers};

use super::action::Action;
use super::catalogue::DIGIT_MATERIALS;
use super::palette::Tab;
use crate::app::toolbox::{Force, Tool, Transform};

/// With Ctrl or Cmd, keys go by their letter.
pub(super) fn shortcut_action((key, modifiers): (Key, Modifiers), repeat: bool) -> Option<Action> {
    Some(match key {
        Key::Z if modifiers.shift => Action::Redo,
        Key::Z => Action::Undo,
        Key::Y => Action::Redo,
        _ if repeat => return None,
        Key::C => Action::Tool(Tool::Copy),
        Key::V => Action::Tool(Tool::Paste),
        Key::F => Action::Tab(Tab::Search),
        Key::D => Action::ToggleFavourite,
        Key::E => Action::ToggleWorkshop,
        Key::G => Action::ShowGallery,
        Key::N => Action::AskForScene,
        Key::O => Action::AskToOpen,
        Key::S => Action::AskToSave,
        Key::R => Action::RecordGif,
        _ => return None,
    })
}

/// Plain keys go by their `place` on a US keyboard. Only plus and minus also go by their `symbol`.
pub(super) fn key_action(symbol: Key, place: Key, modifiers: Modifiers, repeat: bool) -> Option<Action> {
    const DIGITS: [Key; 10] = {
        use Key::*;
        [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0]
    };
    if let Some(index) = DIGITS.iter().position(|&digit| digit == place) {
        return Some(Action::Material(DIGIT_MATERIALS[index]));
    }
    Some(match place {
        _ if symbol == Key::Plus => Action::Zoom(1),
        _ if symbol == Key::Minus => Action::Zoom(-1),
        Key::Equals => Action::Zoom(1),
        Key::Minus => Action::Zoom(-1),
        Key::OpenBracket => Action::BrushSize(-1),
        Key::CloseBracket => Action::BrushSize(1),
        Key::Q => Action::NextMaterial(-1),
        Key::E => Action::NextMaterial(1),
        Key::PageUp => Action::NextTab(-1),
        Key::PageDown => Action::NextTab(1),
        Key::N => Action::Step,
        _ if repeat => return None,
        Key::Z => Action::Tool(Tool::Round),
        Key::X => Action::Tool(Tool::Square),
        Key::C => Action::Tool(Tool::Spray),
        Key::T => Action::Tool(Tool::Force(Force::Heat)),
        Key::Y => Action::Tool(Tool::Force(Force::Cool)),
        Key::U => Action::Tool(Tool::Force(Force::Blow)),
        Key::O => Action::Tool(Tool::Force(Force::Grab)),
        Key::Slash => Action::Tab(Tab::Search),
        Key::V if modifiers.shift => Action::NextView,
        Key::V => Action::Tool(Tool::Line),
        Key::B => Action::Tool(Tool::Rectangle),
        Key::G => Action::Tool(Tool::Fill),
        Key::I => Action::Tool(Tool::Eyedropper),
        Key::L if modifiers.shift => Action::LetAllGo,
        Key::L => Action::Tool(Tool::LetGo),
        Key::J => Action::ShowBook,
        Key::K => Action::ShowStamps,
        Key::R if modifiers.shift => Action::Transform(Transform::Rotate),
        Key::F if modifiers.shift => Action::Transform(Transform::Mirror),
        Key::R => Action::ToggleReplace,
        Key::H => Action::Rainbow,
        Key::Comma => Action::Speed(-1),
        Key::Period => Action::Speed(1),
        Key::Space | Key::P => Action::Pause,
        Key::F | Key::Home => Action::Fit,
        Key::F12 => Action::Screenshot,
        Key::Escape => Action::AskToLeave,
        _ => return None,
    })
}

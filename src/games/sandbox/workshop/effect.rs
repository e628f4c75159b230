//! What a line of the workshop does when it is used, and the kinds of line that its pages are made of.

use std::rc::Rc;

use egui::Color32;

use super::super::colour_picker::colour32;
use super::super::packs::draft::{Draft, Section};
use super::editor::Editor;
use crate::sand::materials::{Material, MaterialSet, Pack};
use crate::ui::form::{self, Control, Gesture};
use crate::ui::i18n::{self, tr};

pub(super) type Line = form::Line<Rc<dyn Fn(Gesture) -> Effect>>;
pub(super) type Edit = Rc<dyn Fn(&mut Draft)>;
/// What follows once a material has been picked or a name typed.
pub(super) type Then = Rc<dyn Fn(&str) -> Effect>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Page {
    Materials,
    Packs,
    /// A material by its name in the pack, and one of its tabs.
    Material(String, usize),
    /// With the reaction's place in the pack.
    Reaction(String, usize),
}

#[derive(Clone)]
pub(super) enum Effect {
    Nothing,
    Edit(Edit),
    EditAndGo(Edit, Page),
    Go(Page),
    /// Asks for a material that the pack can name, or one of the `extras`, each a value and its label.
    Pick {
        heading: String,
        extras: Vec<(String, String)>,
        now: String,
        then: Then,
    },
    AskForName {
        now: String,
        then: Then,
    },
    AskForBase,
    /// These two hold the name of the base in the field's set.
    NameCopy(String),
    AddCopy {
        base: String,
        label: String,
    },
    Remove(String),
    OpenPack,
    SavePack,
    RemovePack(Pack),
    KeepPack(Pack),
    FollowNamesake(Pack),
}

/// Which table of the pack a line changes.
#[derive(Clone)]
pub(super) enum Target {
    Material(String),
    Reaction(usize),
}

impl Target {
    pub fn edit(&self, change: impl Fn(&mut Section) + 'static) -> Effect {
        let target = self.clone();
        Effect::Edit(Rc::new(move |draft| {
            let section = match &target {
                Self::Material(name) => draft.material_mut(name),
                Self::Reaction(index) => draft.reactions.get_mut(*index),
            };
            if let Some(section) = section {
                change(section);
            }
        }))
    }

    /// A slider with the `stops`, which rise. `write` puts one in the table.
    pub fn slider(
        &self,
        text: &str,
        (now, shown): (i32, String),
        stops: Vec<i32>,
        write: impl Fn(&mut Section, i32) + Clone + 'static,
    ) -> Line {
        let (target, below) = (self.clone(), stops.partition_point(|&stop| stop < now));
        let place = below.min(stops.len() - 1) as f32 / (stops.len() - 1) as f32;
        line(text, Control::Slider(place, shown, Vec::new()), move |gesture| {
            // A value between two stops is one step from each.
            let is_between = stops.get(below) != Some(&now);
            let stop = match gesture {
                Gesture::Press => return Effect::Nothing,
                Gesture::Step(1) if is_between => stops[below.min(stops.len() - 1)],
                _ => stops[gesture.along(below, stops.len())],
            };
            let write = write.clone();
            target.edit(move |section| write(section, stop))
        })
    }

    /// A slider for a key that holds a number.
    pub fn number(&self, key: &'static str, now: i32, stops: impl IntoIterator<Item = i32>) -> Line {
        let write = move |section: &mut Section, value| section.set(key, i64::from(value));
        self.slider(&message_of(key), (now, now.to_string()), stops.into_iter().collect(), write)
    }

    /// A dial for a key that holds one of the `choices`. `write` puts one's name in the table.
    pub fn dial<T: PartialEq>(
        &self,
        key: &'static str,
        choices: &'static [(&'static str, T)],
        now: &T,
        write: fn(&mut Section, &str, &str),
    ) -> Line {
        let (target, index) =
            (self.clone(), choices.iter().position(|(_, choice)| choice == now).unwrap_or(0));
        let shown = tr!(message_of(&format!("{key}-{}", choices[index].0)));
        line(&message_of(key), Control::Dial(shown), move |gesture| {
            let name = choices[gesture.around(index, choices.len())].0;
            target.edit(move |section| write(section, key, name))
        })
    }
}

fn message_of(key: &str) -> String {
    format!("workshop-{}", key.replace('_', "-"))
}

pub(super) fn write_text(section: &mut Section, key: &str, text: &str) {
    section.set(key, text);
}

pub(super) fn line(text: &str, control: Control, effect: impl Fn(Gesture) -> Effect + 'static) -> Line {
    Line::new(Rc::new(effect), text, control)
}

pub(super) fn button(text: &str, control: Control, effect: Effect) -> Line {
    line(text, control, move |_| effect.clone())
}

/// A button that shows the material `now`, or else one of the `extras`, and lets another be picked.
pub(super) fn picker_line(
    editor: &Editor,
    text: &str,
    now: &str,
    extras: Vec<(String, String)>,
    then: impl Fn(&str) -> Effect + 'static,
) -> Line {
    let (shown, colour) = match extras.iter().find(|(value, _)| value == now) {
        Some((_, label)) => (label.clone(), None),
        None => look_of_name(editor, now),
    };
    let pick = Effect::Pick { heading: tr!(text), extras, now: now.to_owned(), then: Rc::new(then) };
    button(text, Control::Value(shown, colour), pick)
}

/// The label and the colour of what the pack calls `name`.
pub(super) fn look_of_name(editor: &Editor, name: &str) -> (String, Option<Color32>) {
    match (editor.material(name), name.strip_prefix("any_")) {
        (Some(material), _) => look_of(&editor.set, material),
        (None, Some(tag)) => (
            i18n::find(&format!("workshop-any-{tag}"), None)
                .unwrap_or_else(|| tr!("workshop-any", tag = tag)),
            None,
        ),
        (None, None) => (name.to_owned(), None),
    }
}

/// The palette calls emptiness the eraser, which nothing turns into.
pub(in super::super) fn look_of(set: &MaterialSet, material: Material) -> (String, Option<Color32>) {
    match material {
        Material::Empty => (tr!("workshop-nothing"), None),
        _ => (super::super::catalogue::label(set, material), Some(colour32(set.properties(material).colour))),
    }
}
